public class Minesweeper
{
    public static void main(String[] args)
    {
        Boardgame b = new Boardgame();
        b.run();
    }
}
