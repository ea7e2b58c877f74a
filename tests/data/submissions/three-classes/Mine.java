/** One square of the grid. */
public class Mine {
    char symbol = '-';
    boolean armed;
}
