/**
 * Minesweeper for the console. Its Python twin is minesweeper.py.
 *
 * <p>Play it with {@code javac *.java} and {@code java Minesweeper}.
 */
public class Minesweeper {
    public static void main(String[] arguments) {
        try {
            if (arguments.length > 0) {
                Options.play(arguments);
            } else {
                Boardgame game = new Boardgame();
                game.run();
            }
        } catch (IllegalArgumentException error) { // a bad option, or a changed constant
            System.err.println("minesweeper: " + error.getMessage());
            System.exit(2);
        }
        // Java needs no more: Ctrl-C ends it quietly, and System.out ignores a failed write.
    }
}
