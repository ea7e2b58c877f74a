import java.util.*;

public class Boardgame
{
    private static final int MAX_MINES = 10;
    private Scanner keyboard = new Scanner(System.in);
    private boolean[][] m;
    private String[][] view;

    public void run()
    {
        System.out.println("Minesweeper Game!");
        String again = prompt("Will you be playing today? (y/n) : ", "y n Y N");
        while (again.equalsIgnoreCase("y"))
        {
            m = new boolean[8][8];
            view = new String[8][8];
            for (String[] line : view) Arrays.fill(line, "-");
            new Random().ints(0, 64).distinct().limit(MAX_MINES).forEach(n -> m[n / 8][n % 8] = true);
            showBoard(false);
            turns();
            System.out.println("Thanks for playing.");
            again = prompt("Would you like to play again? (y/n): ", "y n Y N");
        }
        System.out.println("Thank you!");
    }

    private void turns()
    {
        int flags = 0;
        while (flags != MAX_MINES)
        {
            if (prompt("Would you like a hint? (y/n): ", "y n Y N").equalsIgnoreCase("y"))
                showBoard(true);
            int r = Integer.valueOf(prompt("Enter a row number: ", "1 2 3 4 5 6 7 8")) - 1;
            int c = Integer.valueOf(prompt("Enter a column number: ", "1 2 3 4 5 6 7 8")) - 1;
            String g = prompt("Does row " + (r + 1) + " and column " + (c + 1) + " have a mine? (y/n): ", "y n Y N");
            if (g.equals("y") && !m[r][c] || g.equalsIgnoreCase("n") && m[r][c])
            {
                System.out.println("You lost");
                return;
            }
            if (m[r][c] && view[r][c].equals("-")) flags++;
            view[r][c] = m[r][c] ? "B" : "" + around(r, c);
            showBoard(false);
        }
        System.out.println("You won");
    }

    private int around(int r, int c)
    {
        int n = 0;
        if (r > 0 && c > 0 && m[r - 1][c - 1]) n++;
        if (r > 0 && m[r - 1][c]) n++;
        if (r > 0 && c < 7 && m[r - 1][c + 1]) n++;
        if (c > 0 && m[r][c - 1]) n++;
        if (c < 8 && m[r][c + 1]) n++;
        if (r < 7 && c > 0 && m[r + 1][c - 1]) n++;
        if (r < 7 && m[r + 1][c]) n++;
        if (r < 7 && c < 7 && m[r + 1][c + 1]) n++;
        return n;
    }

    private void showBoard(boolean all)
    {
        for (int i = 0; i < 64; i++)
        {
            System.out.print(all && m[i / 8][i % 8] ? "B" : view[i / 8][i % 8]);
            System.out.print(i % 8 == 7 ? "\n" : " ");
        }
    }

    private String prompt(String text, String options)
    {
        System.out.print(text);
        if (!keyboard.hasNext()) System.exit(0);
        String s = keyboard.next();
        if (Arrays.asList(options.split(" ")).contains(s)) return s;
        System.out.println("Please try again");
        return prompt(text, options);
    }
}
