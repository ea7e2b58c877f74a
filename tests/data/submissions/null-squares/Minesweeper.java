import java.util.Random;
import java.util.Scanner;

public class Minesweeper {
    public static void main(String[] args) {
        Boardgame myGame = new Boardgame();
        myGame.run();
    }
}

class Mine {
    public char letter = '-';
    public boolean hasMine = false;
}

class Boardgame {
    public static final int TEN = 10;
    Mine[][] squares = new Mine[8][8]; // makes the 64 squares
    Scanner sc = new Scanner(System.in);

    // constructor hides the mines
    Boardgame() {
        Random r = new Random();
        int hidden = 0;
        while (hidden < TEN) {
            int x = r.nextInt(8);
            int y = r.nextInt(8);
            if (squares[x][y].hasMine == false) {
                squares[x][y].hasMine = true;
                hidden = hidden + 1;
            }
        }
    }

    void drawIt(boolean hint) {
        for (int x = 0; x < 8; x++) {
            for (int y = 0; y < 8; y++) {
                if (hint == true && squares[x][y].hasMine == true) {
                    System.out.print("B ");
                } else {
                    System.out.print(squares[x][y].letter + " ");
                }
            }
            System.out.println("");
        }
    }

    public void run() {
        System.out.println("Minesweeper Game!");
        System.out.print("Will you be playing today? (y/n) : ");
        if (sc.next().equals("n")) return;
        int got = 0;
        while (got < TEN) {
            drawIt(false);
            System.out.print("Would you like a hint? (y/n): ");
            if (sc.next().equals("y")) drawIt(true);
            System.out.print("Enter a row number: ");
            int x = sc.nextInt() - 1;
            System.out.print("Enter a column number: ");
            int y = sc.nextInt() - 1;
            System.out.print("Does it have a mine? (y/n): ");
            if (sc.next().equals("y") != squares[x][y].hasMine) break;
            if (squares[x][y].hasMine) {
                squares[x][y].letter = 'B';
                got++;
            } else {
                squares[x][y].letter = '0'; // TODO count them once it runs
            }
        }
        System.out.println(got == TEN ? "You won" : "You lost");
        System.out.print("Would you like to play again? (y/n): ");
        if (sc.next().equals("y")) new Boardgame().run();
    }
}
