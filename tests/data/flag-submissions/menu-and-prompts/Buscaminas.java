import java.util.Scanner;

public class Buscaminas {
    static Scanner teclado = new Scanner(System.in);
    static int[][] minas;
    static char[][] tablero;
    static int lado, libres;

    static int leer(String texto, int min, int max) {
        while (true) {
            System.out.print(texto);
            try {
                int v = Integer.parseInt(teclado.nextLine().trim());
                if (v >= min && v <= max) return v;
                System.out.println("Valor fuera de rango.");
            } catch (NumberFormatException e) {
                System.out.println("Eso no es un numero.");
            }
        }
    }

    static void mostrar() {
        System.out.print("   ");
        for (int c = 0; c < lado; c++) System.out.print(" " + c + " ");
        System.out.println();
        for (int f = 0; f < lado; f++) {
            System.out.print(f + "  ");
            for (char ch : tablero[f]) System.out.print("[" + ch + "]");
            System.out.println();
        }
    }

    static void destapar(int f, int c) {
        if (f < 0 || c < 0 || f >= lado || c >= lado) return;
        if (Character.isDigit(tablero[f][c])) return;
        int suma = 0;
        for (int i = f - 1; i <= f + 1; i++)
            for (int j = c - 1; j <= c + 1; j++)
                if (i >= 0 && j >= 0 && i < lado && j < lado) suma += minas[i][j];
        tablero[f][c] = (char) ('0' + suma);
        libres--;
        if (suma == 0) {
            destapar(f - 1, c);
            destapar(f + 1, c);
            destapar(f, c - 1);
            destapar(f, c + 1);
        }
    }

    public static void main(String[] args) {
        System.out.println("===== BUSCAMINAS =====");
        System.out.println("1. Facil (6x6, 5 minas)\n2. Medio (8x8, 10 minas)\n3. Dificil (10x10, 20 minas)");
        int nivel = leer("Elige una opcion: ", 1, 3);
        lado = 4 + 2 * nivel;
        int total = nivel == 3 ? 20 : 5 * nivel;
        minas = new int[lado][lado];
        tablero = new char[lado][lado];
        for (char[] fila : tablero) java.util.Arrays.fill(fila, ' ');
        libres = lado * lado - total;
        while (total > 0) {
            int f = (int) (Math.random() * lado), c = (int) (Math.random() * lado);
            if (minas[f][c] == 0) {
                minas[f][c] = 1;
                total--;
            }
        }
        while (libres > 0) {
            mostrar();
            int accion = leer("1) Destapar  2) Poner/quitar bandera: ", 1, 2);
            int f = leer("Fila: ", 0, lado - 1);
            int c = leer("Columna: ", 0, lado - 1);
            if (accion == 2) {
                if (tablero[f][c] == 'P') tablero[f][c] = ' ';
                if (tablero[f][c] == ' ') tablero[f][c] = 'P';
            } else if (minas[f][c] == 1) {
                System.out.println("Has pisado una mina. Has perdido!");
                return;
            } else {
                destapar(f, c);
            }
        }
        mostrar();
        System.out.println("Enhorabuena, has ganado!");
    }
}
