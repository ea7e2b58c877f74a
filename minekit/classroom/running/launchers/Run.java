package minekit;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.atomic.AtomicLong;

/** One run of the program: its threads, streams, seeds and clock. */
final class Run extends ThreadGroup {
    private static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static final InputStream KEYBOARD = new Keyboard(); // the JDK may keep hold of it
    private static final int MOST_OUTPUT = 200_000; // as in hosts.py
    // For a program that also writes to the descriptor itself, or its lines would change places
    private static final boolean UNBUFFERED = Boolean.getBoolean("minekit.unbuffered");
    private static final long MILLISECONDS_TO_TYPE = 250;
    private static final int MOST_PLACES = 20;
    private static final int FUEL = 300_000; // rounds of loops, for one answer

    /** Thrown into the program's threads to end them. */
    static final class Over extends Error {
        private static final long serialVersionUID = 1;

        Over() {
            super(null, null, false, false);
        }
    }

    boolean isPlain;
    final AtomicLong clock;
    final List<Thread> shutdownHooks = new ArrayList<>();
    private final SplittableRandom seeds;
    private long seed;
    private volatile boolean over;
    private volatile Thread main;
    private volatile Thread reader;
    private volatile boolean waits; // for a line
    private volatile boolean isSlow; // it has not asked for one since we last looked
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final Map<Thread, ByteArrayOutputStream> heldBack = new HashMap<>();
    private byte[] line = new byte[0];
    private int flushed; // since it last waited
    private int position;
    private int burnt;
    private boolean inputEnded;
    private boolean inputClosed;

    Run(long seed) {
        super("main");
        this.seed = seed;
        seeds = new SplittableRandom(seed);
        clock = new AtomicLong(1_700_000_000_000L + seeds.nextLong(100_000_000_000L));
    }

    /** For Plain, which keeps the real streams and lets the JVM end by itself. */
    static Run plain(long seed) {
        Run run = new Run(seed);
        run.main = Thread.currentThread();
        run.isPlain = true;
        return run;
    }

    /** The thread that reads is in front, and typing takes time. */
    void afterALine() {
        reader = Thread.currentThread();
        clock.addAndGet(MILLISECONDS_TO_TYPE);
        burnt = 0;
    }

    void burn() {
        if (!isPlain && ++burnt == FUEL) {
            sayWhere(Thread.currentThread());
            System.out.print("\0minekit:fuel\0");
            over = true;
        }
        stopIfOver();
    }

    /** The run's own seed first, so that the first new Random() is new Random(seed). */
    synchronized long nextSeed() {
        long next = seed;
        seed = seeds.nextLong();
        return next;
    }

    /** Whether this thread carries the dialogue, unlike a clock that ticks beside it. */
    boolean isInFront() {
        return Thread.currentThread() == main || Thread.currentThread() == reader;
    }

    /** Play to the end, and say whether every thread is gone. */
    @SuppressWarnings("removal")
    boolean play(Runnable program, ClassLoader loader) throws IOException, InterruptedException {
        System.setIn(KEYBOARD);
        System.setOut(new Printer(new Screen()));
        System.setErr(new Printer(new Screen()));
        main = new Thread(this, program, "main", 2 << 20);
        main.setContextClassLoader(loader);
        main.start();
        for (Thread next = main; next != null && !over; next = living(false)) {
            isSlow = true;
            next.join(100);
            if (isSlow && !waits) {
                sayWhere(next);
            }
            flush(); // in case it hangs
        }
        finish();
        interrupt();
        for (int tries = 0; tries < 4 && living(true) != null; tries++) {
            Thread last = living(true);
            (last == null ? main : last).join(50);
        }
        flush();
        boolean clean = living(true) == null;
        if (clean && activeCount() == 0) {
            destroy(); // before Java 19, its parent would keep it for ever
        }
        return clean;
    }

    /** What a JVM does as it exits. */
    void finish() {
        reader = Thread.currentThread();
        while (!over && !shutdownHooks.isEmpty()) {
            shutdownHooks.remove(0).run();
        }
        over = true;
    }

    void stopIfOver() {
        if (over) {
            throw new Over();
        }
    }

    synchronized void announce(String state) throws IOException {
        printed.write(("\0minekit:" + state + "\0").getBytes());
        flush();
        flushed = 0;
    }

    /** Which of the program's lines this thread is running. */
    private void sayWhere(Thread thread) {
        List<String> places = new ArrayList<>();
        for (StackTraceElement frame : thread.getStackTrace()) {
            if (!frame.getClassName().matches("(java|jdk|sun|minekit)\\..*")) {
                places.add(0, frame.getFileName() + ":" + frame.getLineNumber());
            }
        }
        String outermost = String.join("|", places.subList(0, Math.min(places.size(), MOST_PLACES)));
        byte[] signal = ("\0minekit:at " + outermost + "\0").getBytes(StandardCharsets.UTF_8);
        synchronized (this) {
            if (!waits && !places.isEmpty()) {
                printed.write(signal, 0, signal.length);
            }
        }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        if (!over) {
            super.uncaughtException(thread, thrown);
        }
    }

    private synchronized void flush() {
        flushed += printed.size();
        try {
            printed.writeTo(OUT);
        } catch (IOException nobodyListens) {
            Runtime.getRuntime().halt(0);
        }
        printed.reset();
    }

    private Thread living(boolean orDaemon) {
        Thread[] threads = new Thread[activeCount() + 8];
        for (int i = enumerate(threads) - 1; i >= 0; i--) {
            boolean isTheJdks = threads[i] instanceof ForkJoinWorkerThread;
            if (!isTheJdks && threads[i].isAlive() && (orDaemon || !threads[i].isDaemon())) {
                return threads[i];
            }
        }
        return null;
    }

    private void awaitLine() throws IOException {
        synchronized (this) {
            afterALine();
            if (heldBack.containsKey(reader)) {
                heldBack.remove(reader).writeTo(printed);
            }
            waits = true;
            announce("wait");
        }
        String command = Host.COMMANDS.readLine();
        waits = isSlow = false;
        over |= command == null || command.equals("K");
        stopIfOver();
        inputEnded = command.equals("E");
        line = (inputEnded ? "" : command.substring(1) + System.lineSeparator()).getBytes();
        position = 0;
    }

    private static final class Keyboard extends InputStream {
        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            Run run = Host.run;
            run.stopIfOver();
            if (available() == 0 && !run.inputEnded && length > 0) {
                run.awaitLine();
            }
            int count = Math.min(length, available());
            System.arraycopy(run.line, run.position, buffer, offset, count);
            run.position += count;
            return run.inputEnded ? -1 : count;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int available() throws IOException {
            if (Host.run.inputClosed) {
                throw new IOException("Stream closed");
            }
            return Host.run.line.length - Host.run.position;
        }

        @Override
        public void close() {
            Host.run.inputClosed = true;
        }
    }

    /** Programs print a square at a time, and PrintStream's own way is most of their cost. */
    private static final class Printer extends PrintStream {
        private final Screen screen;

        Printer(Screen screen) throws IOException {
            super(screen, false, "UTF-8");
            this.screen = screen;
        }

        @Override
        public void print(String text) {
            byte[] bytes = String.valueOf(text).getBytes(StandardCharsets.UTF_8);
            if (out != null) { // unless it is closed
                screen.write(bytes, 0, bytes.length);
            }
        }

        @Override
        public void print(char character) {
            print(String.valueOf(character));
        }

        @Override
        public void println() {
            print(System.lineSeparator());
        }

        @Override
        public void println(String text) {
            print(text + System.lineSeparator());
        }
    }

    /** Another thread's output is held back until it asks for input, or it would tear boards. */
    private final class Screen extends OutputStream {
        @Override
        public void write(byte[] bytes, int offset, int length) {
            stopIfOver();
            synchronized (Run.this) {
                ByteArrayOutputStream to = isInFront() ? printed : heldBack.computeIfAbsent(
                        Thread.currentThread(), thread -> new ByteArrayOutputStream());
                if (to == printed || to.size() < 100_000) {
                    to.write(bytes, offset, length);
                }
                if (printed.size() + flushed > MOST_OUTPUT) {
                    sayWhere(Thread.currentThread());
                    over = true;
                }
                if (UNBUFFERED) {
                    Run.this.flush();
                }
            }
        }

        @Override
        public void write(int one) {
            write(new byte[] {(byte) one}, 0, 1);
        }
    }
}
