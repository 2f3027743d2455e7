package jogak;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * Runs a Java solution. runner.c describes what is sent and replied. Each case loads the solution's
 * classes anew, so static fields start afresh.
 */
public final class Driver extends ClassLoader {
    private static final int FRAMES_SHOWN = 12;
    private static final Map<String, byte[]> CLASSES = new LinkedHashMap<>();
    private static final PrintStream ERRORS =
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);

    private Driver() {
        super(getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] code = CLASSES.get(name);
        if (code == null) {
            throw new ClassNotFoundException(name);
        }
        return defineClass(name, code, 0, code.length);
    }

    private static void readClasses(String path) throws IOException {
        try (ZipInputStream jar = new ZipInputStream(new FileInputStream(path))) {
            for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
                String name = entry.getName().replaceAll("\\.class$", "").replace('/', '.');
                CLASSES.put(name, jar.readAllBytes());
            }
        }
        CLASSES.remove(Driver.class.getName());
    }

    private Method methodIn(String className) throws ReflectiveOperationException {
        return loadClass(className).getDeclaredMethod("solution", int[][].class, int[][].class);
    }

    /** The class that has the method, and of several the one called Solution. */
    private static String findOwner() {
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

    private static String explain(Throwable thrown) {
        Throwable error = thrown;
        while (error instanceof InvocationTargetException
                || error instanceof ExceptionInInitializerError && error.getCause() != null) {
            error = error.getCause();
        }
        if (error instanceof OutOfMemoryError) {
            return "memory";
        }
        ERRORS.println(error);
        int shown = 0;
        for (StackTraceElement frame : error.getStackTrace()) {
            if (CLASSES.containsKey(frame.getClassName()) && shown++ < FRAMES_SHOWN) {
                ERRORS.println("\tat " + frame);
            }
        }
        return "error";
    }

    private static String run(String owner, int[][] board, int[][] table) {
        if (owner == null) {
            ERRORS.println("no class has a method solution(int[][], int[][])");
            return "invalid";
        }
        try {
            Method method = new Driver().methodIn(owner);
            method.setAccessible(true);
            boolean isStatic = Modifier.isStatic(method.getModifiers());
            Object value = method.invoke(
                    isStatic ? null : instanceOf(method.getDeclaringClass()), board, table);
            String text = value instanceof String ? "\"" + value + "\"" : String.valueOf(value);
            return "value " + text.replace('\n', ' ');
        } catch (ReflectiveOperationException | Error error) {
            return explain(error);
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
        try (BufferedReader requests = new BufferedReader(
                     new InputStreamReader(new FileInputStream("/dev/fd/3"), StandardCharsets.UTF_8));
                PrintStream replies =
                        new PrintStream(new FileOutputStream("/dev/fd/4"), true, StandardCharsets.UTF_8)) {
            do {
                replies.println("ready");
                int size = Integer.parseInt(requests.readLine());
                replies.println(run(owner, readGrid(requests, size), readGrid(requests, size)));
            } while (requests.readLine() != null);
        }
    }
}
