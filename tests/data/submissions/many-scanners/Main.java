import java.util.Random;
import java.util.Scanner;

public class Main {
    public static final int NUM_MINES = 10;

    public static void main(String[] args) {
        System.out.println("Welcome to my minesweeper");
        while (Questions.yesOrNo("Do you want to play a game? (y/n)")) {
            Random rand = new Random();
            char[][] answers = new char[8][8];
            char[][] player = new char[8][8];
            int needed = NUM_MINES;
            // go over every square and give it a fair chance of being a mine
            for (int i = 0; i < 64; i++) {
                player[i / 8][i % 8] = '-';
                answers[i / 8][i % 8] = '-';
                if (rand.nextInt(64 - i) < needed) {
                    answers[i / 8][i % 8] = 'B';
                    needed--;
                }
            }
            int score = 0;
            boolean dead = false;
            while (!dead && score < NUM_MINES) {
                display(player);
                if (Questions.yesOrNo("Do you need a hint? (y/n)")) {
                    display(answers);
                }
                int col = Questions.number("Please type the column (1 to 8)") - 1;
                int row = Questions.number("Please type the row (1 to 8)") - 1;
                boolean thinksMine = Questions.yesOrNo("Do you think that is a mine? (y/n)");
                if (thinksMine && answers[row][col] == 'B') {
                    if (player[row][col] != 'B') score++;
                    player[row][col] = 'B';
                } else if (!thinksMine && answers[row][col] != 'B') {
                    int count = 0;
                    for (int i = row - 1; i < row + 2; i++)
                        for (int j = col - 1; j < col + 2; j++)
                            if (i > -1 && j > -1 && i < 8 && j < 8 && answers[i][j] == 'B') count++;
                    player[row][col] = Character.forDigit(count, 10);
                } else {
                    dead = true;
                }
            }
            display(player);
            System.out.println(dead ? "Sorry, you have lost." : "Congratulations, you have won!");
        }
        System.out.println("Okay, bye");
    }

    public static void display(char[][] grid) {
        System.out.println();
        for (char[] line : grid) {
            System.out.println(new String(line).replace("", " ").trim());
        }
    }
}
