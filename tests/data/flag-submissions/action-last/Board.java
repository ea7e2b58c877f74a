import java.util.Random;

public class Board {
    boolean[][] mine = new boolean[8][8], dug = new boolean[8][8], marked = new boolean[8][8];
    int score;
    boolean over;

    Board() {
        Random r = new Random();
        for (int i = 0; i < 9; i++) {
            int p;
            do p = r.nextInt(64); while (mine[p / 8][p % 8]);
            mine[p / 8][p % 8] = true;
        }
    }

    int near(int r, int c) {
        int n = 0;
        if (r > 0 && c > 0 && mine[r - 1][c - 1]) n++;
        if (r > 0 && mine[r - 1][c]) n++;
        if (r > 0 && c < 7 && mine[r - 1][c + 1]) n++;
        if (c > 0 && mine[r][c - 1]) n++;
        if (c < 7 && mine[r][c + 1]) n++;
        if (r < 7 && c > 0 && mine[r + 1][c - 1]) n++;
        if (r < 7 && mine[r + 1][c]) n++;
        if (r < 7 && c < 7 && mine[r + 1][c]) n++;
        return n;
    }

    void mark(int r, int c) {
        marked[r][c] = !marked[r][c];
    }

    void dig(int r, int c) {
        if (r < 0 || r > 7 || c < 0 || c > 7 || dug[r][c] || mine[r][c]) return;
        dug[r][c] = true;
        score++;
        if (near(r, c) == 0)
            for (int i = -1; i < 2; i++)
                for (int j = -1; j < 2; j++) dig(r + i, c + j);
    }

    public String toString() {
        String s = "   0 1 2 3 4 5 6 7\n";
        for (int r = 0; r < 8; r++) {
            s += r + ":";
            for (int c = 0; c < 8; c++)
                s += " " + (over && mine[r][c] ? "X" : dug[r][c] ? "" + near(r, c) : marked[r][c] ? "?" : "*");
            s += "\n";
        }
        return s;
    }
}
