import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.NoSuchElementException;

/** Lines of standard input in bounded memory, which Python has built in as readline(limit). */
class Keyboard {
    private static final int BYTE_ORDER_MARK = 0xFEFF;
    private static final Reader IN =
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));

    private static int skipIfNext = BYTE_ORDER_MARK;

    /** The next line, cut to limit characters. Like Scanner, it throws if there is none. */
    static String readLine(int limit) {
        int character = read();
        if (character == skipIfNext) {
            character = read();
        }
        if (character == -1) {
            throw new NoSuchElementException();
        }
        StringBuilder line = new StringBuilder();
        while (character != -1 && character != '\n' && character != '\r') {
            if (line.length() < limit) {
                line.append((char) character);
            }
            character = read();
        }
        skipIfNext = character == '\r' ? '\n' : -1;
        return line.toString();
    }

    private static int read() {
        try {
            return IN.read();
        } catch (IOException unreadable) {
            return -1;
        }
    }
}
