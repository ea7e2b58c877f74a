import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.*;
import javax.tools.*;

/** Compiles programs in memory and runs them, for running.py. A message is a length and UTF-8. */
public class Host {
    static final DataInputStream IN = new DataInputStream(System.in);
    static final DataOutputStream OUT = new DataOutputStream(System.out);
    static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    static final JavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);
    static final Map<String, ByteArrayOutputStream> CLASSES = new HashMap<>();
    static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream();
    static Random seeds;
    static int budget;
    static int turns;

    static class Stop extends Error {
        Stop(String why) {
            super(why);
        }
    }

    public static Random random() {
        return new Random(seeds.nextLong());
    }

    public static void exit(int status) {
        throw new Stop("exit");
    }

    public static void tick() {
        if (++turns > budget) throw new Stop("hang");
    }

    public static void main(String[] args) throws IOException {
        budget = Integer.parseInt(args[0]);
        System.setOut(new PrintStream(PRINTED));
        for (String order = receive(); !order.equals("quit"); order = receive()) {
            if (order.equals("compile")) send(compile(receive()) ? "yes" : "no", "");
            else send(run(Long.parseLong(receive())), PRINTED.toString());
        }
    }

    static String receive() throws IOException {
        return new String(IN.readNBytes(IN.readInt()), StandardCharsets.UTF_8);
    }

    static void send(String state, String text) throws IOException {
        byte[] bytes = (state + "\n" + text).getBytes(StandardCharsets.UTF_8);
        OUT.writeInt(bytes.length);
        OUT.write(bytes);
        OUT.flush();
        PRINTED.reset();
    }

    /** The files come as names and texts in turn, with NUL between them. */
    static boolean compile(String files) {
        String[] parts = files.split("\0");
        List<JavaFileObject> sources = new ArrayList<>();
        for (int i = 0; i < parts.length; i += 2) sources.add(source(parts[i], parts[i + 1]));
        CLASSES.clear();
        return JAVAC.getTask(null, new Memory(), problem -> {}, List.of("-proc:none"), null, sources)
                .call();
    }

    static JavaFileObject source(String name, String text) {
        return new SimpleJavaFileObject(URI.create("memory:///" + name), JavaFileObject.Kind.SOURCE) {
            public CharSequence getCharContent(boolean lenient) {
                return text;
            }
        };
    }

    static String run(long seed) {
        seeds = new Random(seed);
        turns = 0;
        System.setIn(new Keyboard());
        try {
            new Loader().loadClass("Minesweeper").getMethod("main", String[].class)
                    .invoke(null, (Object) new String[0]);
            return "exit";
        } catch (InvocationTargetException thrown) {
            Throwable cause = thrown.getCause();
            return cause instanceof Stop ? cause.getMessage() : "crash " + cause.getClass().getName();
        } catch (ReflectiveOperationException | LinkageError thrown) {
            return "crash " + thrown.getClass().getName();
        }
    }

    static class Memory extends ForwardingJavaFileManager<JavaFileManager> {
        Memory() {
            super(FILES);
        }

        public JavaFileObject getJavaFileForOutput(
                Location place, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:///" + name), kind) {
                public OutputStream openOutputStream() {
                    return CLASSES.computeIfAbsent(name, key -> new ByteArrayOutputStream());
                }
            };
        }
    }

    static class Loader extends ClassLoader {
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!CLASSES.containsKey(name)) throw new ClassNotFoundException(name);
            byte[] bytes = CLASSES.get(name).toByteArray();
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    /** Gives one short line at each read, as a terminal does. "" ends the input, NUL the run. */
    static class Keyboard extends InputStream {
        boolean closed;
        boolean ended;

        public int read() {
            throw new UnsupportedOperationException("only whole lines are read");
        }

        public int read(byte[] buffer, int offset, int length) throws IOException {
            if (closed) throw new IOException("Stream closed");
            if (ended) return -1;
            send("read", PRINTED.toString());
            turns = 0;
            byte[] line = receive().getBytes(StandardCharsets.UTF_8);
            if (line.length == 1 && line[0] == 0) throw new Stop("exit");
            System.arraycopy(line, 0, buffer, offset, line.length);
            ended = line.length == 0;
            return ended ? -1 : line.length;
        }

        public void close() {
            closed = true;
        }
    }
}
