/**
 * Minesweeper for the console. Its Python twin is minesweeper.py.
 *
 * <p>Play it with {@code javac *.java} and {@code java Minesweeper}.
 */
public class Minesweeper {
    public static void main(String[] arguments) {
        if (arguments.length > 0) {
            Options.play(arguments);
        } else {
            Boardgame game = new Boardgame();
            game.run();
        }
    }
}
