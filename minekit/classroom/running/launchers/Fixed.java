package minekit;

import java.time.Clock;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** What a program calls in place of the JDK's chance, time and exit. rewiring.py lists them. */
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

    public static double random() {
        return ThreadLocalRandom.current().nextDouble();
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
        Host.run.finish();
        throw new Run.Over();
    }

    public static void exit(Runtime runtime, int status) {
        exit(status);
    }

    public static void addShutdownHook(Runtime runtime, Thread hook) {
        Host.run.shutdownHooks.add(hook);
    }
}
