// Assignment 4: Minesweeper
public class Minesweeper
{
    public static void main(String[] args)
    {
        Boardgame myGame = new Boardgame();
        myGame.run();
    }
}
