import java.io.*;
import java.util.Scanner;

public class Game {
    static Board board = new Board();

    public static void main(String[] args) throws IOException {
        Scanner scan = new Scanner(System.in);
        System.out.print("What is your name? ");
        String name = scan.nextLine();
        int best = 0;
        File file = new File("highscore.txt");
        if (file.exists()) {
            Scanner f = new Scanner(file);
            best = Integer.parseInt(f.nextLine());
            System.out.println("The record is " + best + " by " + f.nextLine());
        }
        System.out.println("Good luck " + name + ", 9 mines are hidden.");
        boolean dead = false;
        while (!dead && board.score < 55) {
            System.out.print(board);
            System.out.println("Score: " + board.score);
            System.out.print("Enter row, column and D (dig) or M (mark), like 2 5 D: ");
            String[] t = scan.nextLine().trim().toUpperCase().split("\\s+");
            try {
                int r = Integer.parseInt(t[0]), c = Integer.parseInt(t[1]);
                if (t[2].equals("M")) board.mark(r, c);
                else if (!t[2].equals("D")) System.out.println("D or M please.");
                else if (board.mine[r][c]) dead = true;
                else board.dig(r, c);
            } catch (RuntimeException e) {
                System.out.println("Bad move, try again.");
            }
        }
        board.over = true;
        System.out.print(board);
        System.out.println(dead ? "Ouch, " + name + ". That was a mine." : "Victory, " + name + "!");
        if (board.score > best) {
            System.out.println("New high score: " + board.score + "!");
            try (PrintWriter out = new PrintWriter(file)) {
                out.println(board.score);
                out.println(name);
            }
        }
    }
}
