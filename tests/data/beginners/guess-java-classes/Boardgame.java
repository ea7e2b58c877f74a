import java.util.InputMismatchException;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.Scanner;

public class Boardgame
{
    private static final int ROWS = 8;
    private static final int COLS = 8;
    private static final int TOTAL_MINES = 10;

    private Mine[][] grid;
    private int minesLeft;
    private Scanner keyboard = new Scanner(System.in);

    public void run()
    {
        System.out.println("Minesweeper Game!");
        try
        {
            char answer = getLetter("Will you be playing today? (y/n) : ");
            while (answer == 'y')
            {
                createGrid();
                playOneGame();
                System.out.println("Thanks for playing.");
                answer = getLetter("Would you like to play again? (y/n): ");
            }
        }
        catch (NoSuchElementException e)
        {
            // there is nothing more to read
            System.out.println();
        }
        System.out.println("Thank you!");
    }

    private void createGrid()
    {
        grid = new Mine[ROWS][COLS];
        for (int i = 0; i < ROWS; i++)
        {
            for (int j = 0; j < COLS; j++)
            {
                grid[i][j] = new Mine();
            }
        }
        Random generator = new Random();
        minesLeft = 0;
        while (minesLeft < TOTAL_MINES)
        {
            int row = generator.nextInt(ROWS);
            int col = generator.nextInt(COLS);
            if (!grid[row][col].getHasMine())
            {
                grid[row][col].plantMine();
                minesLeft++;
            }
        }
    }

    private void playOneGame()
    {
        boolean alive = true;
        while (alive && minesLeft > 0)
        {
            displayGrid(false);
            if (getLetter("Would you like a hint? (y/n): ") == 'y')
            {
                displayGrid(true);
            }
            alive = takeGuess();
        }
        if (alive)
        {
            displayGrid(false);
            System.out.println("You won");
        }
        else
        {
            System.out.println("You lost");
        }
    }

    // returns false if the guess was wrong
    private boolean takeGuess()
    {
        int row = getNumber("Enter a row number: ", ROWS);
        int col = getNumber("Enter a column number: ", COLS);
        char guess = getLetter("Does row " + row + " and column " + col + " have a mine? (y/n): ");
        Mine square = grid[row - 1][col - 1];
        if (guess == 'y' && square.getHasMine())
        {
            if (square.getDisplay() == '-')
            {
                minesLeft--;
            }
            square.setDisplay('B');
            return true;
        }
        if (guess == 'n' && !square.getHasMine())
        {
            int total = countAround(row - 1, col - 1);
            square.setDisplay((char) (total + 48));
            return true;
        }
        return false;
    }

    private int countAround(int row, int col)
    {
        int total = 0;
        total += mineAt(row - 1, col - 1);
        total += mineAt(row - 1, col);
        total += mineAt(row - 1, col + 1);
        total += mineAt(row, col - 1);
        total += mineAt(row, col + 1);
        total += mineAt(row + 1, col - 1);
        total += mineAt(row + 1, col);
        total += mineAt(row + 1, col + 1);
        return total;
    }

    private int mineAt(int row, int col)
    {
        if (row < 0 || row >= ROWS || col < 0 || col >= COLS)
        {
            return 0;
        }
        if (grid[row][col].getHasMine())
        {
            return 1;
        }
        return 0;
    }

    private void displayGrid(boolean showMines)
    {
        System.out.println();
        for (int i = 0; i < ROWS; i++)
        {
            for (int j = 0; j < COLS; j++)
            {
                char letter = grid[i][j].getDisplay();
                if (showMines && grid[i][j].getHasMine())
                {
                    letter = 'B';
                }
                System.out.print(letter + " ");
            }
            System.out.println();
        }
    }

    private char getLetter(String question)
    {
        System.out.print(question);
        String word = keyboard.next().toLowerCase();
        while (!word.equals("y") && !word.equals("n"))
        {
            keyboard.nextLine();
            System.out.println("Please try again");
            System.out.print(question);
            word = keyboard.next().toLowerCase();
        }
        return word.charAt(0);
    }

    private int getNumber(String question, int biggest)
    {
        int number = 0;
        boolean valid = false;
        do
        {
            System.out.print(question);
            try
            {
                number = keyboard.nextInt();
                valid = number >= 1 && number <= biggest;
            }
            catch (InputMismatchException e)
            {
                keyboard.nextLine(); // throw the bad input away
            }
            if (!valid)
            {
                System.out.println("Please try again");
            }
        } while (!valid);
        return number;
    }
}
