import java.util.Random;
import java.util.Scanner;

public class Boardgame {
    public static final int NUM_MINES = 10;
    public static final int SIZE = 8;
    private Mine[][] board = new Mine[SIZE][SIZE];
    private Scanner in = new Scanner(System.in);
    private Random rand = new Random();
    private int found = 0;

    private void setup() {
        found = 0;
        for (int r = 0; r < SIZE; r++)
            for (int c = 0; c < SIZE; c++)
                board[r][c] = new Mine();
        for (int i = 0; i < NUM_MINES; i++) {
            int r = rand.nextInt(SIZE);
            int c = rand.nextInt(SIZE);
            if (board[r][c].isBomb()) i--; else board[r][c].setBomb(true);
        }
    }

    private int count(int row, int col) {
        int n = 0;
        for (int r = row - 1; r <= row + 1; r++)
            for (int c = col - 1; c < col + 1; c++)
                if (r >= 0 && r < SIZE && c >= 0 && c < SIZE && board[r][c].isBomb())
                    n++;
        return n;
    }

    private void print(boolean hint) {
        for (int r = 0; r < SIZE; r++) {
            for (int c = 0; c < SIZE; c++) {
                if (hint && board[r][c].isBomb()) System.out.print("B ");
                else System.out.print(board[r][c].getSymbol() + " ");
            }
            System.out.println();
        }
    }

    private boolean yesNo(String prompt) {
        while (true) {
            System.out.print(prompt);
            String s = in.next();
            if (s.equalsIgnoreCase("y")) return true;
            if (s.equalsIgnoreCase("n")) return false;
            System.out.println("Please try again");
        }
    }

    private int number(String prompt) {
        while (true) {
            System.out.print(prompt);
            if (in.hasNextInt()) {
                int n = in.nextInt();
                if (n >= 1 && n <= SIZE) return n;
            } else {
                in.next();
            }
            System.out.println("Please try again");
        }
    }

    public void run() {
        System.out.println("Minesweeper Game!");
        boolean play = yesNo("Will you be playing today? (y/n) : ");
        while (play) {
            setup();
            boolean over = false;
            print(false);
            while (!over) {
                if (yesNo("Would you like a hint? (y/n): ")) print(true);
                int row = number("Enter a row number: ");
                int col = number("Enter a column number: ");
                boolean guess = yesNo("Does row " + row + " and column " + col + " have a mine? (y/n): ");
                Mine m = board[row - 1][col - 1];
                if (guess != m.isBomb()) {
                    System.out.println("You lost");
                    over = true;
                } else {
                    if (guess) {
                        if (m.getSymbol() != 'B') found++;
                        m.setSymbol('B');
                    } else {
                        m.setSymbol((char) ('0' + count(row - 1, col - 1)));
                    }
                    print(false);
                    if (found == NUM_MINES) {
                        System.out.println("You won");
                        over = true;
                    }
                }
            }
            System.out.println("Thanks for playing.");
            play = yesNo("Would you like to play again? (y/n): ");
        }
        System.out.println("Thank you!");
    }
}
