import java.util.Random;
import java.util.Scanner;

/*
 * Assignment 3
 * -1 in the field is a mine, anything else is the number of mines next to it
 */
public class Sweeper {
    static final int BOMBS = 10;
    static Scanner input = new Scanner(System.in);
    static int[][] field;
    static boolean[][] done;

    public static void main(String[] args) {
        System.out.println("*** Minesweeper ***");
        if (read("Start the game? (y/n) ", false) == 0) return;
        do {
            makeField();
            int squaresLeft = 64;
            output(false);
            while (squaresLeft > 0) {
                if (read("Show a hint? (y/n) ", false) == 1) output(true);
                int r = read("Row: ", true) - 1;
                int c = read("Column: ", true) - 1;
                int isMine = field[r][c] == -1 ? 1 : 0;
                if (read("Mine here? (y/n) ", false) != isMine) break;
                if (!done[r][c]) squaresLeft--;
                done[r][c] = true;
                output(false);
            }
            if (squaresLeft == 0) System.out.println("You won!!!");
            else System.out.println("BOOM! You lost!!!");
        } while (read("Play again? (y/n) ", false) == 1);
        System.out.println("Goodbye");
    }

    static int read(String label, boolean wantNumber) {
        while (true) {
            try {
                System.out.print(label);
                String text = input.nextLine();
                if (wantNumber) return Integer.parseInt(text);
                if (text.equalsIgnoreCase("y")) return 1;
                if (text.equalsIgnoreCase("n")) return 0;
                throw new Exception();
            } catch (Exception e) {
                System.out.println("Please try again");
            }
        }
    }

    static void makeField() {
        field = new int[8][8];
        done = new boolean[8][8];
        Random generator = new Random();
        int k = BOMBS;
        while (k != 0) {
            int r = generator.nextInt(8);
            int c = generator.nextInt(8);
            if (field[r][c] == -1) continue;
            field[r][c] = -1;
            k--;
            for (int a = r - 1; a <= r + 1; a++) {
                for (int b = c - 1; b <= c + 1; b++) {
                    if (a < 0 || a > 7 || b < 0 || b > 7) continue;
                    if (field[a][b] != -1) field[a][b]++;
                }
            }
        }
    }

    static void output(boolean mines) {
        System.out.println("+-----------------+");
        for (int r = 0; r < 8; r++) {
            System.out.print("| ");
            for (int c = 0; c < 8; c++) {
                if (field[r][c] == -1 && (mines || done[r][c])) System.out.print("B ");
                else if (done[r][c]) System.out.print(field[r][c] + " ");
                else System.out.print("- ");
            }
            System.out.println("|");
        }
        System.out.println("+-----------------+");
    }
}
