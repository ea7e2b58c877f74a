import java.util.Random;

/**
 * Minesweeper for the console. Its Python twin is minesweeper.py.
 *
 * <p>Play it with {@code javac -d build design/java/*.java && java -cp build Minesweeper}.
 */
public class Minesweeper {
    public static void main(String[] arguments) {
        Options options;
        try {
            options = new Options(arguments);
        } catch (IllegalArgumentException error) {
            System.err.println("minesweeper: " + error.getMessage());
            System.exit(2);
            return;
        }
        Random random = options.seed == null ? new Random() : new Random(options.seed);
        Boardgame game;
        if (options.rules.equals("guess")) {
            game = new Boardgame(options.rows, options.columns, options.mines, random);
        } else {
            game = new FlagBoardgame(options.rows, options.columns, options.mines, random);
        }
        game.run();
    }
}
