import java.util.*;

public class Minensuche {
    static final int N = 7, MINEN = 7;
    static Scanner sc = new Scanner(System.in);
    static boolean[][] bombe;
    static char[][] feld;
    static int offen;

    public static void main(String[] args) {
        try {
            do {
                spiele();
            } while (frage("Noch eine Runde? (j/n) ", "[jn]").equals("j"));
        } catch (NoSuchElementException e) {
            System.out.println();
        }
        System.out.println("Auf Wiedersehen!");
    }

    static String frage(String text, String muster) {
        while (true) {
            System.out.print(text);
            String s = sc.nextLine().trim().toLowerCase();
            if (s.matches(muster)) return s;
            System.out.println("Ungueltige Eingabe!");
        }
    }

    static void spiele() {
        bombe = new boolean[N][N];
        feld = new char[N][N];
        offen = 0;
        for (char[] z : feld) Arrays.fill(z, '~');
        new Random().ints(0, N * N).distinct().limit(MINEN).forEach(i -> bombe[i / N][i % N] = true);
        System.out.println("Neues Spiel mit " + MINEN + " Minen.");
        while (offen < N * N - MINEN) {
            zeichne(false);
            int s = Integer.parseInt(frage("Spalte (1-7): ", "[1-7]")) - 1;
            int z = Integer.parseInt(frage("Zeile (1-7): ", "[1-7]")) - 1;
            if (frage("(a)ufdecken oder (m)arkieren? ", "[am]").equals("m")) {
                if (feld[z][s] == '~') feld[z][s] = 'X';
                else if (feld[z][s] == 'X') feld[z][s] = '~';
            } else if (bombe[z][s]) {
                zeichne(true);
                System.out.println("Leider verloren.");
                return;
            } else {
                aufdecken(z, s);
            }
        }
        zeichne(true);
        System.out.println("Du hast gewonnen!");
    }

    static void aufdecken(int z, int s) {
        if (feld[z][s] != '~' && feld[z][s] != 'X') return;
        List<int[]> nachbarn = new ArrayList<>();
        int anzahl = 0;
        for (int i = Math.max(z - 1, 0); i <= Math.min(z + 1, N - 1); i++)
            for (int j = Math.max(s - 1, 0); j <= Math.min(s + 1, N - 1); j++) {
                nachbarn.add(new int[] {i, j});
                if (bombe[i][j]) anzahl++;
            }
        feld[z][s] = " 12345678".charAt(anzahl);
        offen++;
        if (anzahl == 0) for (int[] n : nachbarn) aufdecken(n[0], n[1]);
    }

    static void zeichne(boolean ende) {
        System.out.println("    1 2 3 4 5 6 7\n  #################");
        for (int z = 0; z < N; z++) {
            System.out.print((z + 1) + " # ");
            for (int s = 0; s < N; s++) System.out.print((ende && bombe[z][s] ? 'O' : feld[z][s]) + " ");
            System.out.println("# " + (z + 1));
        }
        System.out.println("  #################");
    }
}
