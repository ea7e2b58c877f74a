package minekit;

import java.io.FilterInputStream;
import java.io.IOException;
import java.util.Arrays;

/** Runs a program once, with its real streams and only its seed from us. Usage: Plain MAIN... */
public final class Plain {
    public static void main(String[] words) {
        Host.run = Run.plain(Long.parseLong(System.getenv("MINEKIT_SEED")));
        System.setIn(new FilterInputStream(System.in) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                Host.run.afterALine();
                return super.read(buffer, offset, length);
            }
        });
        String[] arguments = Arrays.copyOfRange(words, 1, words.length);
        Host.callMain(Plain.class.getClassLoader(), words[0], arguments);
    }
}
