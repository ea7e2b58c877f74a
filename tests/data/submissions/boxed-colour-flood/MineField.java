import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Random;

// Démineur — with a frame and colours ☺
public class MineField {
  static final int TOTAL_MINES = 10;
  static final String RED = "\u001B[31m", CYAN = "\u001B[1;36m", RESET = "\u001B[0m";
  static BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));

  // 10 x 10 so that the edges need no special case
  int[][] value = new int[10][10];
  boolean[][] mine = new boolean[10][10];
  boolean[][] open = new boolean[10][10];

  MineField() {
    for (int n = 0; n < TOTAL_MINES; n++) {
      int r, c;
      do {
        r = new Random().nextInt(8) + 1;
        c = new Random().nextInt(8) + 1;
      } while (mine[r][c]);
      mine[r][c] = true;
      for (int k = 0; k < 9; k++) value[r + k / 3 - 1][c + k % 3 - 1]++;
    }
  }

  void uncover(int r, int c) {
    if (r < 1 || r > 8 || c < 1 || c > 8 || open[r][c]) return;
    open[r][c] = true;
    if (value[r][c] == 0) {
      for (int k = 0; k < 9; k++) uncover(r + k / 3 - 1, c + k % 3 - 1);
    }
  }

  void paint(boolean cheat) {
    System.out.println("    1 2 3 4 5 6 7 8");
    System.out.println("  ┌─────────────────┐");
    for (int r = 1; r <= 8; r++) {
      String line = r + " │ ";
      for (int c = 1; c <= 8; c++) {
        if (mine[r][c] && (cheat || open[r][c])) line += RED + "*" + RESET + " ";
        else if (open[r][c]) line += CYAN + value[r][c] + RESET + " ";
        else line += "- ";
      }
      System.out.println(line + "│");
    }
    System.out.println("  └─────────────────┘");
  }

  static int pick(String text, int max) throws IOException {
    for (;;) {
      System.out.println(text);
      String typed = reader.readLine();
      if (typed == null) System.exit(0);
      for (int i = 1; i <= max; i++) {
        if (typed.trim().equals("" + i)) return i;
      }
      System.out.println(RED + "✗ Invalid choice" + RESET);
    }
  }

  void play() throws IOException {
    paint(false);
    if (pick("Cheat and see the mines? You only get one chance. 1 = yes, 2 = no", 2) == 1) paint(true);
    int left = TOTAL_MINES;
    while (left > 0) {
      int r = pick("Which row? (1-8)", 8);
      int c = pick("Which column? (1-8)", 8);
      boolean said = pick("Is it a mine? 1 = yes, 2 = no", 2) == 1;
      if (said != mine[r][c]) {
        System.out.println(RED + "☠ You lose ☠" + RESET);
        return;
      }
      if (said && !open[r][c]) left--;
      uncover(r, c);
      paint(false);
    }
    System.out.println(CYAN + "★ You win ★" + RESET);
  }

  public static void main(String[] args) throws IOException {
    System.out.println("═══ MINE FIELD ═══");
    do {
      new MineField().play();
    } while (pick("Play again? 1 = yes, 2 = no", 2) == 1);
    System.out.println("À bientôt!");
  }
}
