package minekit;

import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Runs a class's main() unchanged, and announces each time that it waits for input. */
public class Launcher extends FileInputStream {
    private static final byte[] WAITING = "\0minekit is waiting\0".getBytes();
    private final FileOutputStream out = new FileOutputStream(FileDescriptor.out);
    private boolean ended;

    private Launcher() {
        super(FileDescriptor.in);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (!ended && available() == 0) {
            System.out.flush();
            out.write(WAITING);
        }
        int count = super.read(buffer, offset, length);
        ended = count < 0;
        return count;
    }

    public static void main(String[] arguments) throws Throwable {
        System.setIn(new BufferedInputStream(new Launcher()));
        Class<?> program = Class.forName(arguments[0]);
        Method main;
        Object[] parameters = {new String[0]};
        try {
            main = program.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException newerForm) {
            main = program.getDeclaredMethod("main");
            parameters = new Object[0];
        }
        main.setAccessible(true);
        try {
            main.invoke(Modifier.isStatic(main.getModifiers()) ? null : create(program), parameters);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    /** Since Java 25, main() need not be static. */
    private static Object create(Class<?> program) throws ReflectiveOperationException {
        Constructor<?> constructor = program.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }
}
