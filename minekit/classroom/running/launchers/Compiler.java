package minekit;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import javax.tools.ToolProvider;

/** javac, kept warm for a whole class: a line of arguments in, its complaints out. */
public final class Compiler {
    public static void main(String[] words) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        System.out.print(System.getProperty("java.specification.version") + "\0minekit:wait\0");
        for (String line; (line = lines.readLine()) != null; ) {
            int status = ToolProvider.getSystemJavaCompiler()
                    .run(null, System.out, System.out, line.split("\0"));
            System.out.print("\nstatus " + status + "\0minekit:wait\0");
        }
    }
}
