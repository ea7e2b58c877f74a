import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The flag game: open every safe square, and flag the mines if that helps.
 *
 * <p>Its Python twin is minekit/flag_game.py. The rules come first and the dialogue second.
 */
public class FlagBoardgame extends Boardgame {
    static final char FLAG = 'F';
    static final int CHANCES = 3;
    static final int LOWEST = 10; // what the prompts allow, for a side and for the mines
    static final int HIGHEST = 30;
    static final int WIDEST_ROOMY_GRID = 25; // at three characters a square, 26 overflow 80

    static final String SIZE_PROMPT = "Enter the size of the grid (10x10 to 30x30): ";
    static final String START_PROMPT = "Enter the coordinates of a cell (x,y) to start: ";
    static final String MOVE_PROMPT =
            "Enter the coordinates of a cell (x,y) and 'F' to place a flag on a mine, "
                    + "or the coordinates and 'C' to clear up / check the adjacent cells: ";
    static final Pattern SIZE_PATTERN = Pattern.compile("([0-9]+)(?: ?x ?([0-9]+))?");
    static final Pattern MOVE_PATTERN = Pattern.compile(
            "(?:([fc]) ?,? ?)?\\(? ?([0-9]+)(?: ?, ?| )([0-9]+) ?\\)?(?: ?,? ?([fc]))?");

    final boolean asksSize;
    final boolean asksMines;
    boolean dealt;
    int chances;
    int opened;
    List<Square> flags;

    /** A size or number of mines that is null is asked for by run(). */
    public FlagBoardgame(Integer rows, Integer columns, Integer mines, Random random) {
        // Until then it holds a stand-in, which must not use up the seed's numbers.
        super(Objects.requireNonNullElse(rows, LOWEST),
                Objects.requireNonNullElse(columns, LOWEST), 1, new Random());
        this.mines = Objects.requireNonNullElse(mines, 1);
        this.random = random;
        asksSize = rows == null || columns == null;
        asksMines = mines == null;
        dealt = false;
        if (!asksSize && !asksMines) {
            newGame();
        }
    }

    // ---- The rules ----

    @Override
    public void layMines(Set<Square> squares) {
        super.layMines(squares);
        dealt = true;
        chances = CHANCES;
        opened = 0;
        flags = new ArrayList<>();
    }

    /** Make the move F (isMine) or C. A move that would do nothing throws. */
    @Override
    public void guess(int row, int column, boolean isMine) {
        checkMove(row, column);
        char display = board[row][column].display;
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
    }

    @Override
    public boolean isWon() {
        return opened == rows * columns - mines;
    }

    @Override
    public List<String> view(boolean showMines) {
        List<String> lines = super.view(showMines);
        lines.replaceAll(line -> line.replace(Mine.COVERED, '?').replace('0', '.'));
        return lines;
    }

    void toggleFlag(int row, int column) {
        Mine square = board[row][column];
        if (square.display == FLAG) {
            square.display = Mine.COVERED;
            flags.remove(new Square(row, column));
        } else if (!square.isCovered()) {
            throw new IllegalArgumentException("that cell is open already");
        } else if (flags.size() == mines) {
            throw new IllegalArgumentException("every flag is in use; remove one first");
        } else {
            square.display = FLAG;
            flags.add(new Square(row, column));
        }
    }

    /** Until the grid is open, a mine only costs a chance. */
    void firstPick(int row, int column) {
        if (!board[row][column].hasMine) {
            flood(row, column);
            return;
        }
        chances--;
        lost = chances == 0;
        if (flags.size() == mines) {
            Square newest = flags.get(mines - 1);
            toggleFlag(newest.row(), newest.column()); // the player's newest flag makes way
        }
        board[row][column].display = FLAG;
        flags.add(0, new Square(row, column));
    }

    /** On a number with as many flags around it, open its other neighbours. */
    void chord(int row, int column) {
        List<Square> covered = new ArrayList<>();
        int flagged = 0;
        for (Square next : neighbours(row, column)) {
            Mine square = board[next.row()][next.column()];
            if (square.isCovered()) {
                covered.add(next);
            } else if (square.display == FLAG) {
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
        for (Square next : covered) {
            flood(next.row(), next.column());
        }
    }

    /** Open a square and, if no mine touches it, its neighbours in turn. */
    void flood(int row, int column) {
        if (board[row][column].hasMine) {
            lost = true;
            return;
        }
        Deque<Square> waiting = new ArrayDeque<>(); // recursion would overflow the stack
        waiting.add(new Square(row, column));
        while (!waiting.isEmpty()) {
            Square next = waiting.removeLast();
            Mine square = board[next.row()][next.column()];
            if (square.isCovered()) {
                square.uncover(adjacentMines(next.row(), next.column()));
                opened++;
                if (square.display == '0') {
                    waiting.addAll(neighbours(next.row(), next.column()));
                }
            }
        }
    }

    // ---- The dialogue ----

    @Override
    void playGames() {
        if (!dealt) {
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
            askUntilValid(SIZE_PROMPT, this::readSize);
        }
        if (asksMines) {
            String range = fewestMines() + " to " + mostMines();
            askUntilValid("Enter the number of mines (" + range + "): ", this::readMines);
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
        askUntilValid(opened > 0 ? MOVE_PROMPT : START_PROMPT, this::readMove);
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
            throw new IllegalArgumentException("each side must be from 10 to 30");
        }
        if (!asksMines && mines >= width * height) {
            throw new IllegalArgumentException(mines + " mines need a larger grid");
        }
        rows = height;
        columns = width;
    }

    /** 10 to 30, unless the options chose a grid that is too small for that. */
    int fewestMines() {
        return mostMines() >= LOWEST ? LOWEST : 1;
    }

    int mostMines() {
        return Math.min(HIGHEST, rows * columns - 1);
    }

    void readMines(String answer) {
        String text = answer.isEmpty() ? "" + fewestMines() : answer;
        if (!isNumber(text) || toInt(text) < fewestMines() || toInt(text) > mostMines()) {
            throw new IllegalArgumentException(
                    "type a number from " + fewestMines() + " to " + mostMines());
        }
        mines = toInt(text);
    }

    void readMove(String answer) {
        Matcher match = MOVE_PATTERN.matcher(answer);
        if (!match.matches() || (match.group(1) != null && match.group(4) != null)) {
            throw new IllegalArgumentException("type a move such as 3,2 or 3,2 F");
        }
        int x = toInt(match.group(2));
        int y = toInt(match.group(3));
        if (x < 1 || x > columns || y < 1 || y > rows) {
            throw new IllegalArgumentException(
                    "x must be from 1 to " + columns + " and y from 1 to " + rows);
        }
        guess(y - 1, x - 1, answer.contains("f"));
    }

    String introduction() {
        String total = isOrAre(mines) + " a total of " + count(mines, "mine");
        return "There " + total + ". " + chancesLeft();
    }

    String chancesLeft() {
        return "You have " + count(chances, "chance") + " to open the grid.";
    }

    /** It counts flags, right or wrong, so that it gives nothing away. */
    String counter() {
        int left = mines - flags.size();
        String rest = isOrAre(left) + " " + count(left, "mine") + " left.";
        if (flags.isEmpty()) {
            return "There " + rest;
        }
        return "You have uncovered " + count(flags.size(), "mine") + ", and there " + rest;
    }

    @Override
    String draw(List<String> view) {
        int width = columns <= WIDEST_ROOMY_GRID ? 3 : 2;
        List<String> lines = new ArrayList<>();
        for (String labels : columnLabels(width)) {
            lines.add("   " + labels);
        }
        for (int y = 1; y <= rows; y++) {
            StringBuilder line = new StringBuilder(padLeft(y, 3));
            for (char display : view.get(y - 1).toCharArray()) {
                line.append(padLeft(display, width));
            }
            lines.add(line.toString());
        }
        return String.join(System.lineSeparator(), lines);
    }

    /** One line of numbers or, where squares are narrow, a line for each digit. */
    List<String> columnLabels(int width) {
        int digits = String.valueOf(columns).length();
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < (width == 3 ? 1 : digits); i++) {
            StringBuilder line = new StringBuilder();
            for (int x = 1; x <= columns; x++) {
                line.append(width == 3 ? padLeft(x, 3) : " " + padLeft(x, digits).charAt(i));
            }
            lines.add(line.toString());
        }
        return lines;
    }

    /** Ask until read accepts an answer. It refuses one by throwing. */
    static void askUntilValid(String prompt, Consumer<String> read) {
        while (true) {
            String answer = ask(prompt).replaceAll("[ \t]+", " ");
            try {
                read.accept(answer);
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

    static String padLeft(Object value, int width) {
        String text = value.toString();
        return " ".repeat(width - text.length()) + text;
    }
}
