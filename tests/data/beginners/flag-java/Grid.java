import java.util.Random;

public class Grid {
    int size;
    int flags = 0;
    int opened = 0;
    boolean[][] mine;
    boolean[][] open;
    boolean[][] flag;

    public Grid(int size, int mines) {
        this.size = size;
        mine = new boolean[size][size];
        open = new boolean[size][size];
        flag = new boolean[size][size];
        Random random = new Random();
        for (int i = 0; i < mines; i++) {
            int row = random.nextInt(size);
            int col = random.nextInt(size);
            while (mine[row][col]) {
                row = random.nextInt(size);
                col = random.nextInt(size);
            }
            mine[row][col] = true;
        }
    }

    public boolean inside(int row, int col) {
        return row >= 0 && row < size && col >= 0 && col < size;
    }

    public int count(int row, int col) {
        int count = 0;
        for (int r = row - 1; r <= row + 1; r++) {
            for (int c = col - 1; c <= col + 1; c++) {
                if (inside(r, c) && mine[r][c]) {
                    count++;
                }
            }
        }
        return count;
    }

    // opens a cell, and its neighbours too if there is no mine next to it
    public void uncover(int row, int col) {
        if (!inside(row, col) || open[row][col] || flag[row][col]) {
            return;
        }
        open[row][col] = true;
        opened++;
        if (count(row, col) == 0) {
            for (int r = row - 1; r <= row + 1; r++) {
                for (int c = col - 1; c <= col + 1; c++) {
                    uncover(r, c);
                }
            }
        }
    }

    public void toggleFlag(int row, int col) {
        flag[row][col] = !flag[row][col];
        if (flag[row][col]) {
            flags++;
        } else {
            flags--;
        }
    }

    public void print(boolean gameOver) {
        System.out.print("   ");
        for (int col = 1; col <= size; col++) {
            System.out.printf("%3d", col);
        }
        System.out.println();
        for (int row = 0; row < size; row++) {
            System.out.printf("%3d", row + 1);
            for (int col = 0; col < size; col++) {
                String cell = "?";
                if (gameOver && mine[row][col]) {
                    cell = "*";
                } else if (flag[row][col]) {
                    cell = "F";
                } else if (open[row][col]) {
                    cell = String.valueOf(count(row, col));
                }
                System.out.print("  " + cell);
            }
            System.out.println();
        }
    }
}
