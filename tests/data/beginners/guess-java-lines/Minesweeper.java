import java.util.*;

public class Minesweeper {
  public static void main(String[] args) {
    new Boardgame().run();
  }
}

class Mine {
  char ch = '-';
  boolean mine = false;
  int near = 0;
}

class Boardgame {
  static final int MINES = 10;
  static final int N = 8;
  Mine[][] b = new Mine[N][N];
  Scanner sc = new Scanner(System.in);
  Random rnd = new Random();

  String read(String msg) {
    System.out.print(msg);
    if (!sc.hasNextLine()) {
      System.out.println();
      System.exit(0);
    }
    return sc.nextLine().trim();
  }

  boolean ask(String msg) {
    String s = read(msg);
    if (s.equalsIgnoreCase("y") || s.equalsIgnoreCase("yes")) {
      return true;
    } else if (s.equalsIgnoreCase("n") || s.equalsIgnoreCase("no")) {
      return false;
    }
    System.out.println("Please try again");
    return ask(msg);
  }

  int askIndex(String msg) {
    while (true) {
      int v;
      try {
        v = Integer.parseInt(read(msg));
      } catch (NumberFormatException ex) {
        v = -1;
      }
      if (v > 0 && v <= N) {
        return v - 1;
      }
      System.out.println("Please try again");
    }
  }

  // take 10 squares out of a hat, and add one to everything next to them
  void reset() {
    ArrayList<Integer> hat = new ArrayList<>();
    for (int k = 0; k < N * N; k++) {
      b[k / N][k % N] = new Mine();
      hat.add(k);
    }
    for (int m = 0; m < MINES; m++) {
      int pick = hat.remove(rnd.nextInt(hat.size()));
      int r = pick / N;
      int c = pick % N;
      b[r][c].mine = true;
      for (int i = Math.max(r - 1, 0); i <= Math.min(r + 1, N - 1); i++) {
        for (int j = Math.max(c - 1, 0); j <= Math.min(c + 1, N - 1); j++) {
          b[i][j].near++;
        }
      }
    }
  }

  void draw(boolean cheat) {
    for (Mine[] line : b) {
      String out = "";
      for (Mine m : line) {
        out += (cheat && m.mine ? 'B' : m.ch) + " ";
      }
      System.out.println(out.trim());
    }
  }

  public void run() {
    System.out.println("Minesweeper Game!");
    boolean again = ask("Will you be playing today? (y/n) : ");
    while (again) {
      reset();
      draw(false);
      int score = 0;
      while (true) {
        if (ask("Would you like a hint? (y/n): ")) {
          draw(true);
        }
        int r = askIndex("Enter a row number: ");
        int c = askIndex("Enter a column number: ");
        while (b[r][c].ch != '-') {
          System.out.println("Please try again");
          r = askIndex("Enter a row number: ");
          c = askIndex("Enter a column number: ");
        }
        boolean says = ask("Does row " + (r + 1) + " and column " + (c + 1) + " have a mine? (y/n): ");
        if (says != b[r][c].mine) {
          draw(true);
          System.out.println("You lost");
          break;
        }
        if (says) {
          b[r][c].ch = 'B';
          score += 1;
        } else {
          b[r][c].ch = Character.forDigit(b[r][c].near, 10);
        }
        draw(false);
        if (score == MINES) {
          System.out.println("You won");
          break;
        }
      }
      System.out.println("Thanks for playing.");
      again = ask("Would you like to play again? (y/n): ");
    }
    System.out.println("Thank you!");
  }
}
