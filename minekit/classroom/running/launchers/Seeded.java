package java.lang;

/**
 * Stands in for System inside a copy of java.util.Random, whose default seed is a fixed sequence
 * XOR System.nanoTime(). Cancelling the sequence's first term makes the first new Random() equal
 * new Random(seed). Later ones differ from it, but repeat from run to run.
 */
public final class Seeded {
    public static long nanoTime() {
        return 8682522807148012L * 1181783497276652981L ^ Long.getLong("minekit.seed");
    }

    /** With a path, copy the installed Random.class there. Without, print a random number. */
    public static void main(String[] arguments) throws java.io.IOException {
        if (arguments.length == 0) {
            System.out.print(new java.util.Random().nextInt(1000000007));
        } else {
            java.nio.file.Files.copy(Object.class.getResourceAsStream("/java/util/Random.class"),
                    java.nio.file.Path.of(arguments[0]));
        }
    }
}
