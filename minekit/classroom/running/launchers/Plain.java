package minekit;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.util.Arrays;

/** Runs a program once, with its real streams, and says when it waits. Usage: Plain MAIN... */
public final class Plain {
    public static void main(String[] words) {
        Host.run = Run.plain(Long.parseLong(System.getenv("MINEKIT_SEED")));
        System.setIn(new Keyboard());
        String[] arguments = Arrays.copyOfRange(words, 1, words.length);
        Host.callMain(Plain.class.getClassLoader(), words[0], arguments);
    }

    private static final class Keyboard extends FilterInputStream {
        private final FileOutputStream signals = new FileOutputStream(FileDescriptor.err);
        private boolean hasEnded;

        Keyboard() {
            super(System.in);
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            if (length > 0 && !hasEnded && available() == 0) {
                Host.run.afterALine();
                signals.write("\0minekit:wait\0".getBytes("UTF-8"));
            }
            int count = super.read(buffer, offset, length);
            hasEnded = count < 0;
            return count;
        }
    }
}
