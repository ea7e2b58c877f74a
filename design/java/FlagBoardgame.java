import java.util.ArrayList;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The flag game: open every safe square, and flag the mines if that helps.
 *
 * <p>Its Python twin is minekit/flag_game.py. The rules come first and the dialogue second.
 */
public class FlagBoardgame extends Boardgame {
    static final char FLAG = 'F';
    static final int ASK = 0;
    static final int CHANCES = 3;
    static final int LOWEST = 10; // what the prompts allow, for a side and for the mines
    static final int HIGHEST = 30;
    static final String A_MOVE = "type a move such as 3,2 or 3,2 F";
    static final String NO_HINTS = "For hints, start minesweeper.py with --hints explain";
    static final int TALLEST_ON_A_SCREEN = 20;
    static final int WIDEST_ROOMY_GRID = 25; // at three characters a square, 26 overflow 80

    static final String SIZE_PROMPT = "Enter the size of the grid ("
            + LOWEST + "x" + LOWEST + " to " + HIGHEST + "x" + HIGHEST + "): ";
    static final String START_PROMPT = "Enter the coordinates of a cell (x,y) to start: ";
    static final String MOVE_PROMPT =
            "Enter the coordinates of a cell (x,y) and 'F' to place a flag on a mine, "
                    + "or the coordinates and 'C' to clear up / check the adjacent cells: ";
    static final Pattern SIZE_PATTERN = Pattern.compile("([0-9]+)(?: ?x ?([0-9]+))?");
    static final Pattern MOVE_PATTERN = Pattern.compile(
            "(?:([fc]) ?,? ?)?\\(? ?([0-9]+)(?: ?, ?| )([0-9]+) ?\\)?(?: ?,? ?([fc]))?");

    private boolean asksSize;
    private boolean asksMines;
    private int chances;
    private int opened;
    private ArrayList<Mine> flags;

    /** A size or number of mines that is ASK is asked for by run(). */
    public FlagBoardgame(int rows, int columns, int mines, Random random) {
        // Until then it holds a stand-in, which must not use up the seed's numbers.
        super(rows == ASK ? LOWEST : rows, columns == ASK ? LOWEST : columns, 1, new Random());
        setMines(mines);
        setRandom(random);
        asksSize = rows == ASK || columns == ASK;
        asksMines = mines == ASK;
        if (!asksSize && !asksMines) {
            newGame();
        }
    }

    // ---- The rules ----

    @Override
    public void layMines(int[][] squares) {
        super.layMines(squares);
        chances = CHANCES;
        opened = 0;
        flags = new ArrayList<>();
    }

    /** Make the move F (isMine) or C. A move that would do nothing throws. */
    @Override
    public void guess(int row, int column, boolean isMine) {
        checkMove(row, column);
        char display = squareAt(row, column).getDisplay();
        if (isMine) {
            toggleFlag(row, column);
        } else if (display == FLAG) {
            throw new IllegalArgumentException("that cell has a flag; F removes it");
        } else if (display != Mine.COVERED) {
            chord(row, column);
        } else if (opened == 0) {
            firstPick(row, column);
        } else {
            flood(row, column);
        }
        afterMove(row, column, isMine);
    }

    @Override
    public boolean isWon() {
        return opened == getRows() * getColumns() - getMines();
    }

    @Override
    public String[] view(boolean showMines) {
        String[] lines = super.view(showMines);
        for (int row = 0; row < getRows(); row++) {
            lines[row] = lines[row].replace(Mine.COVERED, '?').replace('0', '.');
        }
        return lines;
    }

    void toggleFlag(int row, int column) {
        Mine square = squareAt(row, column);
        if (square.getDisplay() == FLAG) {
            square.setDisplay(Mine.COVERED);
            flags.remove(square);
        } else if (!square.isCovered()) {
            throw new IllegalArgumentException("that cell is open already");
        } else if (flags.size() == getMines()) {
            throw new IllegalArgumentException("every flag is in use; remove one first");
        } else {
            square.setDisplay(FLAG);
            flags.add(square);
        }
    }

    /** Until the grid is open, a mine only costs a chance. */
    void firstPick(int row, int column) {
        if (!squareAt(row, column).hasMine()) {
            flood(row, column);
            return;
        }
        chances--;
        setLost(chances == 0);
        if (flags.size() == getMines()) {
            flags.remove(getMines() - 1).setDisplay(Mine.COVERED); // the newest flag makes way
        }
        squareAt(row, column).setDisplay(FLAG);
        flags.add(0, squareAt(row, column));
    }

    /** On a number with as many flags around it, open its other neighbours. */
    void chord(int row, int column) {
        ArrayList<int[]> covered = new ArrayList<>();
        int flagged = 0;
        for (int[] next : neighbours(row, column)) {
            Mine square = squareAt(next[0], next[1]);
            if (square.isCovered()) {
                covered.add(next);
            } else if (square.getDisplay() == FLAG) {
                flagged++;
            }
        }
        if (covered.isEmpty()) {
            throw new IllegalArgumentException("there is nothing left to open around that cell");
        }
        if (flagged != adjacentMines(row, column)) {
            throw new IllegalArgumentException(
                    "the flags around that cell do not match its number");
        }
        for (int[] next : covered) {
            flood(next[0], next[1]);
        }
    }

    /** Open a square and, if no mine touches it, its neighbours in turn. */
    void flood(int row, int column) {
        if (squareAt(row, column).hasMine()) {
            setLost(true);
            return;
        }
        ArrayList<int[]> waiting = new ArrayList<>(); // recursion would overflow the stack
        waiting.add(new int[] {row, column});
        while (!waiting.isEmpty()) {
            int[] next = waiting.remove(waiting.size() - 1);
            Mine square = squareAt(next[0], next[1]);
            if (square.isCovered()) {
                square.uncover(adjacentMines(next[0], next[1]));
                opened++;
                if (square.getDisplay() == '0') {
                    waiting.addAll(neighbours(next[0], next[1]));
                }
            }
        }
    }

    // ---- The dialogue ----

    @Override
    void playGames() {
        if (asksSize || asksMines) {
            setUp();
        }
        playGame();
        while (askReplay()) {
            setUp();
            playGame();
        }
    }

    void setUp() {
        if (asksSize) {
            askUntilValid(SIZE_PROMPT, "size");
        }
        if (asksMines) {
            String range = fewestMines() + " to " + mostMines();
            askUntilValid("Enter the number of mines (" + range + "): ", "mines");
        }
        newGame();
    }

    @Override
    void playGame() {
        System.out.println("x is the column and y is the row.");
        String news = opened > 0 ? counter() : introduction();
        while (!isOver()) {
            System.out.println(draw(view(false)));
            System.out.println(news);
            int before = chances;
            playTurn();
            if (chances < before) {
                news = "That was a mine. " + chancesLeft();
            } else {
                news = counter();
            }
        }
        System.out.println(drawMines());
    }

    @Override
    void playTurn() {
        askUntilValid(opened > 0 ? MOVE_PROMPT : START_PROMPT, "move");
    }

    boolean askReplay() {
        String verdict = isWon() ? "Congratulations! You win!" : "Sorry, you lose!";
        String answer = ask(verdict + " Do you want to replay (Y/N)? ");
        return answer.equals("y") || answer.equals("yes");
    }

    void readSize(String answer) {
        Matcher match = SIZE_PATTERN.matcher(answer.isEmpty() ? "" + LOWEST : answer);
        if (!match.matches()) {
            throw new IllegalArgumentException("type a size such as 12 or 12x20");
        }
        int width = toInt(match.group(1));
        int height = match.group(2) == null ? width : toInt(match.group(2));
        if (Math.min(width, height) < LOWEST || Math.max(width, height) > HIGHEST) {
            throw new IllegalArgumentException(
                    "each side must be from " + LOWEST + " to " + HIGHEST);
        }
        if (!asksMines && getMines() >= width * height) {
            throw new IllegalArgumentException(getMines() + " mines need a larger grid");
        }
        setSize(height, width);
    }

    /** 10 to 30, unless the options chose a grid that is too small for that. */
    int fewestMines() {
        return mostMines() >= LOWEST ? LOWEST : 1;
    }

    int mostMines() {
        return Math.min(HIGHEST, getRows() * getColumns() - 1);
    }

    void readMines(String answer) {
        String text = answer.isEmpty() ? "" + fewestMines() : answer;
        if (!isNumber(text) || toInt(text) < fewestMines() || toInt(text) > mostMines()) {
            throw new IllegalArgumentException(
                    "type a number from " + fewestMines() + " to " + mostMines());
        }
        setMines(toInt(text));
    }

    void readMove(String answer) {
        if (answer.equals("hint") || answer.equals("help") || answer.equals("?")) {
            throw new IllegalArgumentException(A_MOVE + ". " + NO_HINTS);
        }
        Matcher match = MOVE_PATTERN.matcher(answer);
        if (!match.matches() || (match.group(1) != null && match.group(4) != null)) {
            throw new IllegalArgumentException(A_MOVE);
        }
        int x = toInt(match.group(2));
        int y = toInt(match.group(3));
        if (x < 1 || x > getColumns() || y < 1 || y > getRows()) {
            throw new IllegalArgumentException(
                    "x must be from 1 to " + getColumns() + " and y from 1 to " + getRows());
        }
        guess(y - 1, x - 1, answer.contains("f"));
    }

    String introduction() {
        String total = isOrAre(getMines()) + " a total of " + count(getMines(), "mine");
        return "There " + total + ". " + chancesLeft();
    }

    String chancesLeft() {
        return "You have " + count(chances, "chance") + " to open the grid.";
    }

    /** It counts flags, right or wrong, so that it gives nothing away. */
    String counter() {
        int left = getMines() - flags.size();
        String rest = isOrAre(left) + " " + count(left, "mine") + " left.";
        if (flags.isEmpty()) {
            return "There " + rest;
        }
        return "You have uncovered " + count(flags.size(), "mine") + ", and there " + rest;
    }

    @Override
    String draw(String[] view) {
        int width = getColumns() <= WIDEST_ROOMY_GRID ? 3 : 2;
        ArrayList<String> heading = new ArrayList<>();
        for (String labels : columnLabels(width)) {
            heading.add("   " + labels);
        }
        ArrayList<String> lines = new ArrayList<>(heading);
        for (int y = 1; y <= getRows(); y++) {
            String line = padLeft("" + y, 3);
            for (char display : view[y - 1].toCharArray()) {
                line += padLeft("" + display, width);
            }
            lines.add(line);
        }
        if (getRows() > TALLEST_ON_A_SCREEN) { // the heading has scrolled out of sight
            lines.addAll(heading);
        }
        return String.join(System.lineSeparator(), lines);
    }

    /** One line of numbers or, where squares are narrow, a line for each digit. */
    String[] columnLabels(int width) {
        int digits = ("" + getColumns()).length();
        String[] lines = new String[width == 3 ? 1 : digits];
        for (int i = 0; i < lines.length; i++) {
            lines[i] = "";
            for (int x = 1; x <= getColumns(); x++) {
                if (width == 3) {
                    lines[i] += padLeft("" + x, 3);
                } else {
                    lines[i] += " " + padLeft("" + x, digits).charAt(i);
                }
            }
        }
        return lines;
    }

    /** Ask until an answer is accepted. The methods that read one refuse it by throwing. */
    void askUntilValid(String prompt, String wanted) {
        while (true) {
            String answer = ask(prompt).replaceAll("[ \t]+", " ");
            try {
                if (wanted.equals("size")) {
                    readSize(answer);
                } else if (wanted.equals("mines")) {
                    readMines(answer);
                } else {
                    readMove(answer);
                }
                return;
            } catch (IllegalArgumentException cause) {
                System.out.println(TRY_AGAIN + ": " + cause.getMessage());
            }
        }
    }

    static String count(int number, String noun) {
        return number + " " + (number == 1 ? noun : noun + "s");
    }

    static String isOrAre(int number) {
        return number == 1 ? "is" : "are";
    }

    static String padLeft(String text, int width) {
        while (text.length() < width) {
            text = " " + text;
        }
        return text;
    }
}
