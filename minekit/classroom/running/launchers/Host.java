package minekit;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;

/**
 * Runs a program again and again in one JVM, each time in a new class loader. hosts.py has the
 * protocol. Usage: Host CLASSPATH MAIN [ARGUMENT...]
 */
public final class Host {
    static final BufferedReader COMMANDS =
            new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in)));
    static volatile Run run;
    static int edition;

    public static void main(String[] words) throws Exception {
        Properties properties = (Properties) System.getProperties().clone();
        Locale locale = Locale.getDefault();
        for (String command; (command = COMMANDS.readLine()) != null; ) {
            if (command.startsWith("S")) {
                String[] start = command.substring(1).split(" "); // its seed and its edition
                if (Integer.parseInt(start[1]) != edition) {
                    edition = Integer.parseInt(start[1]);
                    Loader.CODE.clear();
                }
                ClassLoader loader = new Loader(words[0].split(File.pathSeparator));
                String[] arguments = Arrays.copyOfRange(words, 2, words.length);
                run = new Run(Long.parseLong(start[0]));
                if (!run.play(() -> callMain(loader, words[1], arguments), loader)) {
                    break; // a thread will not stop, so only a new JVM is clean
                }
                System.setProperties((Properties) properties.clone());
                Locale.setDefault(locale);
                TimeZone.setDefault(null);
                Thread.setDefaultUncaughtExceptionHandler(null);
                run.announce("exit");
            }
        }
        Runtime.getRuntime().halt(0);
    }

    static void callMain(ClassLoader loader, String name, String[] arguments) {
        try {
            Class<?> program = Class.forName(name, true, loader);
            Method main;
            Object[] parameters = {arguments};
            try {
                main = program.getDeclaredMethod("main", String[].class);
            } catch (NoSuchMethodException newerForm) {
                main = program.getDeclaredMethod("main");
                parameters = new Object[0];
            }
            main.setAccessible(true);
            main.invoke(Modifier.isStatic(main.getModifiers()) ? null : create(program), parameters);
        } catch (Throwable thrown) {
            boolean wrapped = thrown instanceof InvocationTargetException;
            run.uncaughtException(Thread.currentThread(), wrapped ? thrown.getCause() : thrown);
        }
    }

    /** Since Java 25, main() need not be static. */
    private static Object create(Class<?> program) throws ReflectiveOperationException {
        Constructor<?> constructor = program.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    /** It defines the classes afresh, and so gives them new statics, but reads each file once. */
    private static final class Loader extends java.net.URLClassLoader {
        private static final Map<String, byte[]> CODE = new HashMap<>();
        private final Path folder;

        /** The classes are in the first of the folders, and resources in any. */
        Loader(String[] folders) throws IOException {
            super(new java.net.URL[0]);
            for (String each : folders) {
                addURL(Paths.get(each).toUri().toURL());
            }
            folder = Paths.get(folders[0]);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            synchronized (CODE) {
                if (!CODE.containsKey(name)) {
                    CODE.put(name, read(folder.resolve(name.replace('.', '/') + ".class")));
                }
                byte[] code = CODE.get(name);
                if (code == null) {
                    return getParent().loadClass(name);
                }
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, code, 0, code.length);
            }
        }

        private static byte[] read(Path file) {
            try {
                return Files.readAllBytes(file);
            } catch (IOException notTheirs) {
                return null;
            }
        }
    }
}
