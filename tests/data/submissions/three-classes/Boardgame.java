import java.util.Random;
import java.util.Scanner;

public class Boardgame {
    private static final int SIZE = 8;
    private static final int MINES = 10;
    private final Scanner in = new Scanner(System.in);
    private final Random random = new Random();
    private Mine[][] board;

    public void run() {
        System.out.println("Minesweeper Game!");
        boolean playing = yes("Will you be playing today? (y/n) : ");
        while (playing) {
            setUp();
            System.out.println(playRound() ? "You won" : "You lost");
            System.out.println("Thanks for playing.");
            playing = yes("Would you like to play again? (y/n): ");
        }
        System.out.println("Thank you!");
    }

    private void setUp() {
        board = new Mine[SIZE][SIZE];
        for (int r = 0; r < SIZE; r++)
            for (int c = 0; c < SIZE; c++)
                board[r][c] = new Mine();
        int placed = 0;
        while (placed < MINES) {
            Mine square = board[random.nextInt(SIZE)][random.nextInt(SIZE)];
            if (!square.armed) {
                square.armed = true;
                placed++;
            }
        }
    }

    private boolean playRound() {
        int found = 0;
        print(false);
        while (found < MINES) {
            if (yes("Would you like a hint? (y/n): ")) print(true);
            int row = Integer.parseInt(ask("Enter a row number: ", "[1-8]"));
            int col = Integer.parseInt(ask("Enter a column number: ", "[1-8]"));
            boolean guess = yes("Does row " + row + " and column " + col + " have a mine? (y/n): ");
            Mine square = board[row - 1][col - 1];
            if (guess != square.armed) return false;
            if (square.armed && square.symbol == '-') found++;
            square.symbol = square.armed ? 'B' : adjacent(row - 1, col - 1);
            print(false);
        }
        return true;
    }

    private char adjacent(int row, int col) {
        char digit = '0';
        for (int r = Math.max(0, row - 1); r <= Math.min(SIZE - 1, row + 1); r++)
            for (int c = Math.max(0, col - 1); c <= Math.min(SIZE - 1, col + 1); c++)
                if (board[r][c].armed) digit++;
        return digit;
    }

    private void print(boolean hint) {
        for (Mine[] row : board) {
            for (Mine square : row) System.out.print((hint && square.armed ? 'B' : square.symbol) + " ");
            System.out.println();
        }
    }

    private boolean yes(String prompt) {
        return ask(prompt, "[yYnN]").equalsIgnoreCase("y");
    }

    // Keeps asking until the answer fits the pattern.
    private String ask(String prompt, String pattern) {
        while (true) {
            System.out.print(prompt);
            if (!in.hasNextLine()) System.exit(0);
            String answer = in.nextLine().trim();
            if (answer.matches(pattern)) return answer;
            System.out.println("Please try again");
        }
    }
}
