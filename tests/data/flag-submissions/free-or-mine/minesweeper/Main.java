package minesweeper;

import java.util.*;

public class Main {
    static char[][] real = new char[9][9];
    static char[][] user = new char[9][9];

    public static void main(String[] args) {
        // write your code here
        Scanner sc = new Scanner(System.in);
        System.out.print("How many mines do you want on the field? > ");
        int n = sc.nextInt();
        for (char[] row : user) Arrays.fill(row, '.');
        for (int k = 0; k < n; ) {
            int a = new Random().nextInt(9);
            int b = new Random().nextInt(9);
            if (real[a][b] != 'X') {
                real[a][b] = 'X';
                k++;
            }
        }
        show();
        while (true) {
            System.out.print("Set/unset mine marks or claim a cell as free: > ");
            int x = sc.nextInt() - 1;
            int y = sc.nextInt() - 1;
            switch (sc.next()) {
                case "mine":
                    if (user[y][x] == '.') user[y][x] = '*';
                    else if (user[y][x] == '*') user[y][x] = '.';
                    break;
                case "free":
                    if (real[y][x] == 'X') {
                        for (int i = 0; i < 9; i++)
                            for (int j = 0; j < 9; j++)
                                if (real[i][j] == 'X') user[i][j] = 'X';
                        show();
                        System.out.println("You stepped on a mine and failed!");
                        System.exit(0);
                    }
                    free(y, x);
            }
            show();
            int stars = 0, dots = 0;
            for (char[] row : user)
                for (char ch : row) {
                    if (ch == '*') stars++;
                    if (ch == '.') dots++;
                }
            if (stars == n || stars + dots == n) break;
        }
        System.out.println("Congratulations! You found all mines!");
    }

    static void free(int y, int x) {
        if (y < 0 || x < 0 || y > 8 || x > 8) return;
        if (user[y][x] != '.' && user[y][x] != '*') return;
        int m = 0;
        for (int i = y - 1; i < y + 2; i++)
            for (int j = x - 1; j < x + 2; j++)
                if (i >= 0 && j >= 0 && i < 9 && j < 9 && real[i][j] == 'X') m++;
        user[y][x] = m == 0 ? '/' : (char) (48 + m);
        if (m == 0)
            for (int k = 0; k < 9; k++) free(y - 1 + k / 3, x - 1 + k % 3);
    }

    static void show() {
        System.out.println();
        System.out.println(" |123456789|");
        System.out.println("-|---------|");
        for (int i = 0; i < 9; i++) System.out.println(i + 1 + "|" + new String(user[i]) + "|");
        System.out.println("-|---------|");
    }
}
