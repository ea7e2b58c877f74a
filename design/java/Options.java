import java.math.BigInteger;

/** The command line. Its Python twin is minekit/options.py. */
class Options {
    private static final int LONGEST_SIDE = 500;

    String rules = "guess";
    Long seed;
    Integer rows; // null is a size that the flag game asks for
    Integer columns;
    Integer mines;
    private String minesText; // its range depends on the size, so it is read last

    Options(String[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            String[] pair = arguments[i].split("=", 2);
            if (pair.length == 2) {
                read(pair[0], pair[1]);
            } else {
                read(pair[0], ++i < arguments.length ? arguments[i] : "");
            }
        }
        settleSize();
    }

    private void read(String option, String text) {
        switch (option) {
            case "--rules" -> rules = text;
            case "--seed" -> seed = number(option, text, Long.MIN_VALUE, Long.MAX_VALUE);
            case "--rows" -> rows = (int) number(option, text, 1, LONGEST_SIDE);
            case "--columns" -> columns = (int) number(option, text, 1, LONGEST_SIDE);
            case "--mines" -> minesText = text;
            default -> throw new IllegalArgumentException(
                    "the options are --rules, --seed, --rows, --columns and --mines");
        }
        if (!rules.equals("guess") && !rules.equals("flag")) {
            throw new IllegalArgumentException("--rules must be guess or flag");
        }
    }

    private void settleSize() {
        boolean guess = rules.equals("guess");
        int squares = FlagBoardgame.HIGHEST * FlagBoardgame.HIGHEST;
        if (guess || rows != null || columns != null) {
            int side = guess ? Boardgame.SIZE : FlagBoardgame.LOWEST;
            rows = rows == null ? side : rows;
            columns = columns == null ? side : columns;
            squares = rows * columns;
        }
        if (squares == 1) {
            throw new IllegalArgumentException(
                    "a board needs at least 2 squares: raise --rows or --columns");
        }
        if (minesText != null) {
            mines = (int) number("--mines", minesText, 1, squares - 1);
        } else if (guess && squares <= Boardgame.NUMBER_OF_MINES) {
            throw new IllegalArgumentException(
                    "10 mines do not fit: give --mines from 1 to " + (squares - 1));
        } else if (guess) {
            mines = Boardgame.NUMBER_OF_MINES;
        }
    }

    private static long number(String option, String text, long lowest, long highest) {
        if (text.matches("-?[0-9]+") && new BigInteger(text).bitLength() < Long.SIZE) {
            long value = Long.parseLong(text);
            if (lowest <= value && value <= highest) {
                return value;
            }
        }
        throw new IllegalArgumentException(option + " must be a whole number from " + lowest
                + " to " + highest + ", not '" + text.replaceAll("\\p{Cc}", "?") + "'");
    }
}
