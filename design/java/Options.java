import java.util.Random;

/** The command line, which is no part of the assignment. Its Python twin is minekit/cli/. */
class Options {
    static final int LONGEST_SIDE = 500;

    String rules = "guess";
    Random random = new Random();
    int rows = FlagBoardgame.ASK;
    int columns = FlagBoardgame.ASK;
    int mines = FlagBoardgame.ASK;
    String minesText; // its range depends on the size, so it is read last

    static void play(String[] arguments) {
        Options options = new Options();
        options.readAll(arguments);
        options.newGame().run();
    }

    Boardgame newGame() {
        if (rules.equals("guess")) {
            return new Boardgame(rows, columns, mines, random);
        }
        return new FlagBoardgame(rows, columns, mines, random);
    }

    void readAll(String[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            String[] pair = arguments[i].split("=", 2);
            if (pair.length == 2) {
                read(pair[0], pair[1]);
            } else {
                i++;
                read(pair[0], i < arguments.length ? arguments[i] : "");
            }
        }
        settleSize();
    }

    void read(String option, String text) {
        if (option.equals("--rules")) {
            if (!text.equals("guess") && !text.equals("flag")) {
                throw new IllegalArgumentException("--rules must be guess or flag");
            }
            rules = text;
        } else if (option.equals("--seed")) {
            random = new Random(number(option, text, Long.MIN_VALUE, Long.MAX_VALUE));
        } else if (option.equals("--rows")) {
            rows = (int) number(option, text, 1, LONGEST_SIDE);
        } else if (option.equals("--columns")) {
            columns = (int) number(option, text, 1, LONGEST_SIDE);
        } else if (option.equals("--mines")) {
            minesText = text;
        } else {
            throw new IllegalArgumentException(
                    "the options are --rules, --seed, --rows, --columns and --mines");
        }
    }

    void settleSize() {
        boolean guess = rules.equals("guess");
        int squares = FlagBoardgame.HIGHEST * FlagBoardgame.HIGHEST;
        if (guess || rows != FlagBoardgame.ASK || columns != FlagBoardgame.ASK) {
            int side = guess ? Boardgame.SIZE : FlagBoardgame.LOWEST;
            rows = rows == FlagBoardgame.ASK ? side : rows;
            columns = columns == FlagBoardgame.ASK ? side : columns;
            squares = rows * columns;
        }
        if (squares == 1) {
            throw new IllegalArgumentException(
                    "a board needs at least 2 squares: raise --rows or --columns");
        }
        if (minesText != null) {
            mines = (int) number("--mines", minesText, 1, squares - 1);
        } else if (guess && squares <= Boardgame.NUMBER_OF_MINES) {
            throw new IllegalArgumentException(Boardgame.NUMBER_OF_MINES
                    + " mines do not fit: give --mines from 1 to " + (squares - 1));
        } else if (guess) {
            mines = Boardgame.NUMBER_OF_MINES;
        }
    }

    static long number(String option, String text, long lowest, long highest) {
        try {
            long value = Long.parseLong(text);
            if (text.matches("-?[0-9]+") && lowest <= value && value <= highest) {
                return value;
            }
        } catch (NumberFormatException noLong) {
            // It is refused below, like a number that is out of range.
        }
        String shown = text.replaceAll("[^ -~]", "?"); // so that it cannot steer the terminal
        throw new IllegalArgumentException(option + " must be a whole number from " + lowest
                + " to " + highest + ", not '" + shown + "'");
    }
}
