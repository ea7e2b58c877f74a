package minekit;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/** What a program calls in place of the JDK's chance, time, console and exit. rewiring.py lists them. */
public final class Fixed {
    private static Run owner;
    private static ThreadLocalRandom shared;

    public static class Random extends java.util.Random {
        private static final long serialVersionUID = 1;

        public Random() {
            super(Host.run.nextSeed());
        }

        public Random(long seed) {
            super(seed);
        }
    }

    public static class SecureRandom extends java.security.SecureRandom {
        private static final long serialVersionUID = 1;
        private final Random source = new Random();

        @Override
        public void nextBytes(byte[] bytes) {
            source.nextBytes(bytes);
        }
    }

    public static class ThreadLocalRandom extends Random {
        private static final long serialVersionUID = 1;

        public static synchronized ThreadLocalRandom current() {
            if (owner != Host.run) {
                owner = Host.run;
                shared = new ThreadLocalRandom();
            }
            return shared;
        }

        public int nextInt(int lowest, int bound) {
            return lowest + nextInt(bound - lowest);
        }

        public double nextDouble(double bound) {
            return nextDouble() * bound;
        }

        public double nextDouble(double lowest, double bound) {
            return lowest + nextDouble(bound - lowest);
        }
    }

    public static class Date extends java.util.Date {
        private static final long serialVersionUID = 1;

        public Date() {
            super(currentTimeMillis());
        }
    }

    /** Its author had a terminal. Without one, the JDK has no console to give. */
    public static final class Console {
        public String readLine() throws IOException {
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            byte[] one = new byte[1];
            int count;
            while ((count = System.in.read(one, 0, 1)) > 0 && one[0] != '\n') {
                line.write(one[0]);
            }
            return count < 0 && line.size() == 0 ? null : line.toString("UTF-8").replace("\r", "");
        }

        public String readLine(String format, Object... values) throws IOException {
            return printf(format, values).readLine();
        }

        public Console printf(String format, Object... values) {
            System.out.printf(format, values);
            return this;
        }

        public Console format(String format, Object... values) {
            return printf(format, values);
        }

        public PrintWriter writer() {
            return new PrintWriter(System.out, true);
        }

        public Reader reader() {
            return new InputStreamReader(System.in);
        }

        public void flush() {
            System.out.flush();
        }
    }

    public static Console console() {
        return new Console();
    }

    /** A copy that is being mended calls this in each round of a loop. */
    public static boolean burn(boolean goesOn) {
        Host.run.burn();
        return goesOn;
    }

    /** A copy that holds many edits asks which of them is to run. */
    public static boolean is(int edition) {
        return Host.edition == edition;
    }

    public static double random() {
        return ThreadLocalRandom.current().nextDouble();
    }

    public static java.util.Random generator() {
        return new Random();
    }

    public static SecureRandom secure() {
        return new SecureRandom();
    }

    public static SplittableRandom splittable() {
        return new SplittableRandom(Host.run.nextSeed());
    }

    /** JDK 8 has no RandomGeneratorFactory, so these two reach it by its name. */
    public static Object of(String algorithm) throws ReflectiveOperationException {
        Class<?> factories = Class.forName("java.util.random.RandomGeneratorFactory");
        return create(factories.getMethod("of", String.class).invoke(null, algorithm));
    }

    public static Object create(Object factory) throws ReflectiveOperationException {
        Class<?> factories = factory.getClass();
        if (factories.getMethod("name").invoke(factory).equals("SecureRandom")) {
            return secure(); // the real one takes no seed
        }
        return factories.getMethod("create", long.class).invoke(factory, Host.run.nextSeed());
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, ThreadLocalRandom.current());
    }

    /** Only the dialogue moves the clock, so that another thread cannot change a seed. */
    public static long currentTimeMillis() {
        return Host.run.clock.addAndGet(Host.run.isInFront() ? 1 : 0);
    }

    public static long nanoTime() {
        return currentTimeMillis() * 1_000_003;
    }

    public static Instant instantNow() {
        return Instant.ofEpochMilli(currentTimeMillis());
    }

    public static LocalDateTime localDateTimeNow() {
        return LocalDateTime.now(Clock.fixed(instantNow(), ZoneOffset.UTC));
    }

    public static LocalTime localTimeNow() {
        return localDateTimeNow().toLocalTime();
    }

    public static void sleep(long milliseconds) throws InterruptedException {
        Host.run.stopIfOver();
        if (Host.run.isInFront() && milliseconds >= 0) {
            Host.run.clock.addAndGet(milliseconds);
            return;
        }
        try {
            Thread.sleep(milliseconds);
        } finally {
            Host.run.stopIfOver();
        }
    }

    public static void sleep(TimeUnit unit, long time) throws InterruptedException {
        sleep(Math.max(0, unit.toMillis(time)));
    }

    public static void exit(int status) {
        if (Host.run.isPlain) {
            System.exit(status);
        }
        Host.run.finish();
        throw new Run.Over();
    }

    public static void exit(Runtime runtime, int status) {
        exit(status);
    }

    public static void addShutdownHook(Runtime runtime, Thread hook) {
        if (Host.run.isPlain) {
            runtime.addShutdownHook(hook);
        } else {
            Host.run.shutdownHooks.add(hook);
        }
    }
}
