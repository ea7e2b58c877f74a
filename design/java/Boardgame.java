import java.util.ArrayList;
import java.util.Arrays;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.Scanner;

/**
 * The guess game: say of each square whether it has a mine, and find them all.
 *
 * <p>Its Python twin is boardgame.py. The rules come first, and neither read nor print. The
 * dialogue comes second. Rows and columns count from 0 in the code and from 1 on the screen. A
 * square is an array of two numbers, {row, column}.
 */
public class Boardgame {
    public static final int NUMBER_OF_MINES = 10;
    public static final int SIZE = 8;
    private static final int LONGEST_ANSWER = 1000;
    static final String TRY_AGAIN = "Please try again";
    private static final Scanner KEYBOARD = new Scanner(System.in);

    private int rows;
    private int columns;
    private int mines;
    private Random random;
    private Mine[][] board;
    private int minesFound;
    private boolean lost;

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

    @Override
    public String toString() {
        String state = isWon() ? "won" : isLost() ? "lost" : "in play";
        return "<Boardgame " + state + ": " + Arrays.toString(view(false))
                + ", mines at " + Arrays.deepToString(minedSquares()) + ">";
    }

    // ---- The rules ----

    /** Start again on a new board. */
    public void newGame() {
        deal();
    }

    /** Choose the board. A subclass may choose it in another way. */
    public void deal() {
        placeMines();
    }

    /** Lay the mines at random. A square that comes up twice counts once. */
    void placeMines() {
        checkMines(mines);
        int[][] squares = new int[mines][];
        boolean[][] taken = new boolean[rows][columns];
        int count = 0;
        while (count < mines) {
            int row = random.nextInt(rows);
            int column = random.nextInt(columns);
            if (!taken[row][column]) {
                taken[row][column] = true;
                squares[count] = new int[] {row, column};
                count++;
            }
        }
        layMines(squares);
    }

    /** Start again on a covered board with mines on these squares. */
    public void layMines(int[][] squares) {
        Mine[][] newBoard = new Mine[rows][columns];
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                newBoard[row][column] = new Mine();
            }
        }
        int count = 0;
        for (int[] square : squares) {
            checkSquare(square[0], square[1]);
            if (!newBoard[square[0]][square[1]].hasMine()) {
                newBoard[square[0]][square[1]].setMine();
                count++;
            }
        }
        checkMines(count);
        board = newBoard;
        mines = count;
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
        if (isMine != square.hasMine()) {
            lost = true;
        } else {
            square.uncover(adjacentMines(row, column));
            if (isMine) {
                minesFound++;
            }
        }
        afterMove(row, column, isMine);
    }

    /** Nothing, unless a subclass wants to hear of each move. */
    public void afterMove(int row, int column, boolean isMine) {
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
    ArrayList<int[]> neighbours(int row, int column) {
        ArrayList<int[]> squares = new ArrayList<>();
        for (int r = row - 1; r <= row + 1; r++) {
            for (int c = column - 1; c <= column + 1; c++) {
                boolean isItself = r == row && c == column;
                if (0 <= r && r < rows && 0 <= c && c < columns && !isItself) {
                    squares.add(new int[] {r, c});
                }
            }
        }
        return squares;
    }

    int adjacentMines(int row, int column) {
        int count = 0;
        for (int[] square : neighbours(row, column)) {
            if (board[square[0]][square[1]].hasMine()) {
                count++;
            }
        }
        return count;
    }

    int[][] minedSquares() {
        ArrayList<int[]> squares = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                if (board[row][column].hasMine()) {
                    squares.add(new int[] {row, column});
                }
            }
        }
        return squares.toArray(new int[0][]);
    }

    /** The board as the player sees it: a string for each row. */
    public String[] view(boolean showMines) {
        String[] lines = new String[rows];
        for (int row = 0; row < rows; row++) {
            lines[row] = "";
            for (Mine square : board[row]) {
                lines[row] += showMines && square.hasMine() ? Mine.MINE : square.getDisplay();
            }
        }
        return lines;
    }

    void checkMines(int count) {
        if (rows < 1 || count < 1 || count >= rows * columns) {
            String size = count + " mines on " + rows + " by " + columns;
            throw new IllegalArgumentException(
                    "a board needs a mine and a safe square, not " + size);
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
            System.out.println(hint());
        }
        int[] square = askSquare();
        int row = square[0];
        int column = square[1];
        String question = "Does row " + (row + 1) + " and column " + (column + 1)
                + " have a mine? (y/n): ";
        guess(row, column, askYesNo(question));
    }

    /** The text of a hint. A subclass may give another. */
    public String hint() {
        return drawMines();
    }

    int[] askSquare() {
        while (true) {
            int row = askNumber("Enter a row number: ", rows) - 1;
            int column = askNumber("Enter a column number: ", columns) - 1;
            if (board[row][column].isCovered()) {
                return new int[] {row, column};
            }
            System.out.println(TRY_AGAIN);
        }
    }

    String draw(String[] view) {
        String[] lines = new String[view.length];
        for (int row = 0; row < view.length; row++) {
            lines[row] = String.join(" ", view[row].split(""));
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
        for (char character : text.toCharArray()) {
            if (character < '0' || character > '9') {
                return false;
            }
        }
        return !text.isEmpty();
    }

    /** Integer.parseInt would throw on a very long number, so this stops at a million. */
    static int toInt(String digits) {
        int value = 0;
        for (char digit : digits.toCharArray()) {
            value = Math.min(10 * value + (digit - '0'), 1000000);
        }
        return value;
    }

    /** Read one answer, trimmed and in lower case. Scanner throws if there is none. */
    static String ask(String prompt) {
        System.out.print(prompt);
        if (System.out.checkError()) { // nobody reads the output any more
            throw new NoSuchElementException();
        }
        String line = KEYBOARD.nextLine();
        if (line.length() > LONGEST_ANSWER) {
            return "too long"; // which no prompt accepts
        }
        return strip(line).toLowerCase();
    }

    /** As Python's strip(). Java's trim() would take control characters too. */
    static String strip(String text) {
        while (!text.isEmpty() && Character.isWhitespace(text.charAt(0))) {
            text = text.substring(1);
        }
        while (!text.isEmpty() && Character.isWhitespace(text.charAt(text.length() - 1))) {
            text = text.substring(0, text.length() - 1);
        }
        return text;
    }

    // ---- For a subclass. The port needs none of these, since Python has no private fields. ----

    public int getRows() {
        return rows;
    }

    public int getColumns() {
        return columns;
    }

    public int getMines() {
        return mines;
    }

    public int getMinesFound() {
        return minesFound;
    }

    protected Mine squareAt(int row, int column) {
        return board[row][column];
    }

    protected void setSize(int rows, int columns) {
        this.rows = rows;
        this.columns = columns;
    }

    protected void setMines(int mines) {
        this.mines = mines;
    }

    protected void setRandom(Random random) {
        this.random = random;
    }

    protected void setLost(boolean lost) {
        this.lost = lost;
    }
}
