import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.Set;

/**
 * The guess game: say of each square whether it has a mine, and find them all.
 *
 * <p>Its Python twin is boardgame.py. The rules come first, and neither read nor print. The
 * dialogue comes second. Rows and columns count from 0 in the code and from 1 on the screen.
 */
public class Boardgame {
    public static final int NUMBER_OF_MINES = 10;
    public static final int SIZE = 8;
    static final int LONGEST_ANSWER = 1000;
    static final String TRY_AGAIN = "Please try again";

    public record Square(int row, int column) {}

    int rows;
    int columns;
    int mines;
    Random random;
    Mine[][] board;
    int minesFound;
    boolean lost;

    public Boardgame() {
        this(SIZE, SIZE, NUMBER_OF_MINES, new Random());
    }

    public Boardgame(int rows, int columns, int mines, Random random) {
        this.rows = rows;
        this.columns = columns;
        this.mines = mines;
        this.random = random;
        newGame();
    }

    // ---- The rules ----

    /** Start again on a new board. */
    public void newGame() {
        placeMines();
    }

    /** Lay the mines at random. A square that comes up twice counts once. */
    void placeMines() {
        checkMines(mines);
        Set<Square> squares = new HashSet<>();
        while (squares.size() < mines) {
            int row = random.nextInt(rows);
            int column = random.nextInt(columns);
            squares.add(new Square(row, column));
        }
        layMines(squares);
    }

    /** Start again on a covered board with mines on these squares. */
    public void layMines(Set<Square> squares) {
        checkMines(squares.size());
        Mine[][] newBoard = new Mine[rows][columns];
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                newBoard[row][column] = new Mine();
            }
        }
        for (Square square : squares) {
            checkSquare(square.row(), square.column());
            newBoard[square.row()][square.column()].hasMine = true;
        }
        board = newBoard;
        mines = squares.size();
        minesFound = 0;
        lost = false;
    }

    /** Say whether a square has a mine. An illegal move throws IllegalArgumentException. */
    public void guess(int row, int column, boolean isMine) {
        checkMove(row, column);
        Mine square = board[row][column];
        if (!square.isCovered()) {
            throw new IllegalArgumentException("that square was guessed already");
        }
        if (isMine != square.hasMine) {
            lost = true;
        } else {
            square.uncover(adjacentMines(row, column));
            if (isMine) {
                minesFound++;
            }
        }
    }

    public boolean isWon() {
        return minesFound == mines;
    }

    public boolean isLost() {
        return lost;
    }

    public boolean isOver() {
        return isWon() || isLost();
    }

    /** The squares that touch this one: eight, or fewer at an edge. */
    List<Square> neighbours(int row, int column) {
        List<Square> squares = new ArrayList<>();
        for (int r = row - 1; r <= row + 1; r++) {
            for (int c = column - 1; c <= column + 1; c++) {
                if (0 <= r && r < rows && 0 <= c && c < columns) {
                    squares.add(new Square(r, c));
                }
            }
        }
        squares.remove(new Square(row, column));
        return squares;
    }

    int adjacentMines(int row, int column) {
        int count = 0;
        for (Square next : neighbours(row, column)) {
            if (board[next.row()][next.column()].hasMine) {
                count++;
            }
        }
        return count;
    }

    /** The board as the player sees it: a string for each row. */
    public List<String> view(boolean showMines) {
        List<String> lines = new ArrayList<>();
        for (Mine[] row : board) {
            StringBuilder line = new StringBuilder();
            for (Mine square : row) {
                line.append(showMines && square.hasMine ? Mine.MINE : square.display);
            }
            lines.add(line.toString());
        }
        return lines;
    }

    void checkMines(int count) {
        if (rows < 1 || count < 1 || count >= rows * columns) {
            throw new IllegalArgumentException(
                    "a board needs at least one mine and one safe square");
        }
    }

    void checkSquare(int row, int column) {
        if (row < 0 || row >= rows || column < 0 || column >= columns) {
            throw new IllegalArgumentException("that square is off the board");
        }
    }

    void checkMove(int row, int column) {
        if (isOver()) {
            throw new IllegalArgumentException("the game is over");
        }
        checkSquare(row, column);
    }

    // ---- The dialogue ----

    /** Play at the console until the player has had enough. */
    public void run() {
        try {
            playGames();
        } catch (NoSuchElementException endOfInput) { // in the middle of a prompt
            System.out.println();
        }
        System.out.println("Thank you!");
    }

    void playGames() {
        System.out.println("Minesweeper Game!");
        if (!askYesNo("Will you be playing today? (y/n) : ")) {
            return;
        }
        playGame();
        while (askYesNo("Would you like to play again? (y/n): ")) {
            newGame();
            playGame();
        }
    }

    void playGame() {
        while (!isOver()) {
            System.out.println(draw(view(false)));
            playTurn();
        }
        System.out.println(drawMines());
        System.out.println(isWon() ? "You won" : "You lost");
        System.out.println("Thanks for playing.");
    }

    void playTurn() {
        if (askYesNo("Would you like a hint? (y/n): ")) {
            System.out.println(drawMines());
        }
        Square square = askSquare();
        String question = "Does row " + (square.row() + 1) + " and column "
                + (square.column() + 1) + " have a mine? (y/n): ";
        guess(square.row(), square.column(), askYesNo(question));
    }

    Square askSquare() {
        while (true) {
            int row = askNumber("Enter a row number: ", rows) - 1;
            int column = askNumber("Enter a column number: ", columns) - 1;
            if (board[row][column].isCovered()) {
                return new Square(row, column);
            }
            System.out.println(TRY_AGAIN);
        }
    }

    String draw(List<String> view) {
        List<String> lines = new ArrayList<>();
        for (String line : view) {
            lines.add(String.join(" ", line.split("")));
        }
        return String.join(System.lineSeparator(), lines);
    }

    String drawMines() {
        return draw(view(true));
    }

    static boolean askYesNo(String prompt) {
        while (true) {
            String answer = ask(prompt);
            if (answer.equals("y") || answer.equals("yes")) {
                return true;
            }
            if (answer.equals("n") || answer.equals("no")) {
                return false;
            }
            System.out.println(TRY_AGAIN);
        }
    }

    static int askNumber(String prompt, int highest) {
        while (true) {
            String answer = ask(prompt);
            if (isNumber(answer) && 1 <= toInt(answer) && toInt(answer) <= highest) {
                return toInt(answer);
            }
            System.out.println(TRY_AGAIN);
        }
    }

    static boolean isNumber(String text) {
        return text.matches("[0-9]+");
    }

    /** Integer.parseInt would throw on a number that is too large for an int. */
    static int toInt(String digits) {
        return new BigInteger(digits).min(BigInteger.valueOf(Integer.MAX_VALUE)).intValue();
    }

    /** Read one answer, trimmed and in lower case. Throw if there is none. */
    static String ask(String prompt) {
        System.out.print(prompt);
        if (System.out.checkError()) { // it flushes, and tells whether anyone is still reading
            throw new NoSuchElementException();
        }
        String line = Keyboard.readLine(LONGEST_ANSWER + 1);
        if (line.length() > LONGEST_ANSWER) {
            return "too long"; // which no prompt accepts
        }
        // Python's strip() takes no-break spaces too; Java's does not.
        String space = "[\\p{IsWhite_Space}\\p{javaWhitespace}]+";
        return line.replaceAll("^" + space + "|" + space + "\\z", "").toLowerCase(Locale.ROOT);
    }
}
