// One square of the board
public class Mine
{
    private char display;
    private boolean hasMine;

    public Mine()
    {
        display = '-';
        hasMine = false;
    }

    public char getDisplay()
    {
        return display;
    }

    public void setDisplay(char display)
    {
        this.display = display;
    }

    public boolean getHasMine()
    {
        return hasMine;
    }

    public void plantMine()
    {
        hasMine = true;
    }
}
