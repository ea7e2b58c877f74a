import java.util.Random;
import java.util.Scanner;

public class Minesweeper {
   public static void main(String[] args) {
      new Boardgame().run();
   }
}

class Mine {
   private char c = '-';
   private boolean bomb = false;
   public char getC() { return c; }
   public void setC(char c) { this.c = c; }
   public boolean isBomb() { return bomb; }
   public void setBomb() { bomb = true; }
}

class Boardgame {
   final int MINE_COUNT = 10;
   Mine[][] grid = new Mine[8][8];
   Scanner scnr = new Scanner(System.in);

   public void run() {
      System.out.println("Minesweeper Game!");
      char play = getLetter("Will you be playing today? (y/n) : ");
      while (play == 'y') {
         for (int i = 0; i < 8; ++i)
            for (int j = 0; j < 8; ++j)
               grid[i][j] = new Mine();
         Random randGen = new Random();
         for (int i = 0; i < MINE_COUNT; ++i) {
            int a = randGen.nextInt(8), b = randGen.nextInt(8);
            if (grid[a][b].isBomb()) --i;
            grid[a][b].setBomb();
         }
         int correct = 0;
         printGrid('n');
         while (true) {
            if (getLetter("Would you like a hint? (y/n): ") == 'y') printGrid('y');
            int userRow = getNum("Enter a row number: ");
            int userCol = getNum("Enter a column number: ");
            char userGuess = getLetter("Does row " + userRow + " and column " + userCol + " have a mine? (y/n): ");
            Mine m = grid[userRow - 1][userCol - 1];
            if (userGuess == 'y' && m.isBomb()) {
               m.setC('B');
               correct++;
            } else if (userGuess == 'n' && !m.isBomb()) {
               int total = 0;
               for (int i = 0; i < 8; ++i)
                  for (int j = 0; j < 8; ++j)
                     if (grid[i][j].isBomb() && Math.abs(i + 1 - userRow) < 2 && Math.abs(j + 1 - userCol) < 2) total++;
               m.setC((char) (total + 48));
            } else {
               System.out.println("You lost");
               break;
            }
            printGrid('n');
            if (correct == MINE_COUNT) {
               System.out.println("You won");
               break;
            }
         }
         System.out.println("Thanks for playing.");
         play = getLetter("Would you like to play again? (y/n): ");
      }
      System.out.println("Thank you!");
   }

   int getNum(String msg) {
      System.out.print(msg);
      int num = scnr.nextInt();
      while (num < 1 || num > 8) {
         System.out.print("Please try again\n" + msg);
         num = scnr.nextInt();
      }
      return num;
   }

   char getLetter(String msg) {
      System.out.print(msg);
      String word = scnr.next().toLowerCase();
      while (!word.equals("y") && !word.equals("n")) {
         System.out.print("Please try again\n" + msg);
         word = scnr.next().toLowerCase();
      }
      return word.charAt(0);
   }

   void printGrid(char hint) {
      for (int i = 0; i < 8; ++i) {
         for (int j = 0; j < 8; ++j)
            System.out.printf("%c ", hint == 'y' && grid[i][j].isBomb() ? 'B' : grid[i][j].getC());
         System.out.println();
      }
   }
}
