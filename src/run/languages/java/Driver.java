package jogak;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Runs a Java or Kotlin solution. runner.c describes what is sent and replied. Each case loads the
 * solution's classes anew, so static fields start afresh.
 */
public final class Driver extends ClassLoader {
    private static final int FRAMES_SHOWN = 12;
    private static final Map<String, byte[]> CLASSES = new LinkedHashMap<>();

    private Driver() {
        super(getPlatformClassLoader());
    }

    /** A solution may close it, and the next case still has its own. */
    private static PrintStream unclosable(OutputStream stream) {
        return new PrintStream(stream, true, StandardCharsets.UTF_8) {
            @Override
            public void close() {
                flush();
            }
        };
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] code = CLASSES.get(name);
        if (code == null) {
            return getSystemClassLoader().loadClass(name);
        }
        return defineClass(name, code, 0, code.length);
    }

    /** Kotlin's library is in the jar too, and is loaded only once. */
    static void readClasses(String path) throws IOException {
        Pattern own = Pattern.compile("(?!jogak/|kotlin/|META-INF/|org/(?:intellij|jetbrains)/)(.*)\\.class");
        try (ZipFile jar = new ZipFile(path)) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                Matcher name = own.matcher(entry.getName());
                if (name.matches()) {
                    CLASSES.put(name.group(1).replace('/', '.'), jar.getInputStream(entry).readAllBytes());
                }
            }
        }
    }

    private Method methodIn(String className) throws ReflectiveOperationException {
        return loadClass(className).getDeclaredMethod("solution", int[][].class, int[][].class);
    }

    /** The class that has the method, and of several the one called Solution. */
    static String findOwner() {
        String owner = null;
        for (String name : CLASSES.keySet()) {
            try {
                Method method = new Driver().methodIn(name);
                if (!Modifier.isAbstract(method.getModifiers())
                        && (owner == null || name.matches("(.*[.$])?Solution"))) {
                    owner = name;
                }
            } catch (ReflectiveOperationException absent) {
                continue;
            }
        }
        return owner;
    }

    /** Inner classes need an instance of the class around them. */
    private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getDeclaringClass();
        Constructor<?> constructor =
                outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
        constructor.setAccessible(true);
        return outer == null ? constructor.newInstance() : constructor.newInstance(instanceOf(outer));
    }

    static void printFrames(StackTraceElement[] frames, PrintStream stream) {
        int shown = 0;
        for (StackTraceElement frame : frames) {
            if (CLASSES.containsKey(frame.getClassName()) && shown++ < FRAMES_SHOWN) {
                stream.println("\tat " + frame);
            }
        }
    }

    private static String explain(Throwable thrown, PrintStream errors) {
        Throwable error = thrown;
        while (error instanceof InvocationTargetException
                || error instanceof ExceptionInInitializerError && error.getCause() != null) {
            error = error.getCause();
        }
        if (error instanceof OutOfMemoryError) {
            return "memory";
        }
        errors.println(error);
        printFrames(error.getStackTrace(), errors);
        return "error 0";
    }

    static String run(
            String owner, int[][] board, int[][] table, PrintStream out, PrintStream err, Runnable onLoad) {
        if (owner == null) {
            err.println("no class has a method solution(int[][], int[][])");
            return "invalid";
        }
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(unclosable(out));
        System.setErr(unclosable(err));
        try {
            Driver loader = new Driver();
            Class<?> type = Class.forName(owner, true, loader);
            Method method = loader.methodIn(owner);
            method.setAccessible(true);
            Object instance = Modifier.isStatic(method.getModifiers()) ? null : instanceOf(type);
            onLoad.run();
            Object value = method.invoke(instance, board, table);
            String text = value instanceof String ? "\"" + value + "\"" : String.valueOf(value);
            return "value " + text.replace('\n', ' ');
        } catch (ReflectiveOperationException | Error error) {
            return explain(error, err);
        }
    }

    private static int[][] readGrid(BufferedReader requests, int size) throws IOException {
        int[][] grid = new int[size][size];
        for (int[] row : grid) {
            String line = requests.readLine();
            for (int column = 0; column < size; column++) {
                row[column] = line.charAt(2 * column) - '0';
            }
        }
        return grid;
    }

    public static void main(String[] arguments) throws IOException {
        readClasses(arguments[0]);
        String owner = findOwner();
        PrintStream replies = unclosable(new FileOutputStream("/dev/fd/4"));
        PrintStream out = unclosable(new FileOutputStream(FileDescriptor.out));
        PrintStream errors = unclosable(new FileOutputStream(FileDescriptor.err));
        try (BufferedReader requests = new BufferedReader(
                new InputStreamReader(new FileInputStream("/dev/fd/3"), StandardCharsets.UTF_8))) {
            do {
                replies.println("ready");
                int size = Integer.parseInt(requests.readLine());
                replies.println(run(owner, readGrid(requests, size), readGrid(requests, size), out, errors,
                        () -> replies.println("loaded")));
            } while (requests.readLine() != null);
        }
    }
}
