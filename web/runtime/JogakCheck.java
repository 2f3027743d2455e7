package jogak;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Checks a solution to Programmers problem 84021. Run it beside Solution.java, or name the file:
 *
 * <pre>java JogakCheck.java [FILE]</pre>
 */
final class JogakCheck {
    private static final int SECONDS = 10;
    private static final int MOST_PRINTED = 4000;
    private static final PrintStream OUT = System.out;

    /** The answer, the side, the board and the table. The smallest come first. */
    private static final String[] CASES = {
        "CASES",
    };

    private final int expected;
    private final int side;
    private final String[] fields;
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream() {
        @Override
        public synchronized void write(byte[] bytes, int start, int length) {
            super.write(bytes, start, Math.max(0, Math.min(length, MOST_PRINTED - size())));
        }
    };

    private JogakCheck(String line) {
        fields = line.split(" ");
        expected = Integer.parseInt(fields[0]);
        side = Integer.parseInt(fields[1]);
    }

    /** The page puts these sentences into its own language. */
    private static void say(String sentence, Object... values) {
        OUT.println(String.format(sentence, values));
    }

    private int[][] grid(int field) {
        int[][] grid = new int[side][side];
        for (int cell = 0; cell < side * side; cell++) {
            grid[cell / side][cell % side] = fields[field].charAt(cell) - '0';
        }
        return grid;
    }

    private boolean passes(String owner) throws InterruptedException, ExecutionException {
        PrintStream prints = new PrintStream(printed, true, StandardCharsets.UTF_8);
        FutureTask<String> task =
                new FutureTask<>(() -> Driver.run(owner, grid(2), grid(3), prints, prints, () -> { }));
        Thread thread = new Thread(task);
        thread.start();
        try {
            String reply = task.get(SECONDS, TimeUnit.SECONDS);
            if (reply.equals("value " + expected)) {
                return true;
            } else if (reply.startsWith("value ")) {
                say("WA: expected %s, and got %s.", expected, reply.substring("value ".length()));
            } else if (reply.equals("memory")) {
                say("MLE: it ran out of memory.");
            } else {
                say("RE: it ended with an error.");
            }
        } catch (TimeoutException late) {
            say("TLE: no answer within %s s. It was here:", SECONDS);
            Driver.printFrames(thread.getStackTrace(), OUT);
        }
        if (printed.size() > 0) {
            say("Its output and messages:");
        }
        OUT.println(printed.toString(StandardCharsets.UTF_8));
        say("Paste these two lines into Solve, on the page, to see why the answer is %s:", expected);
        OUT.println("game_board = " + Arrays.deepToString(grid(2)).replace(" ", ""));
        OUT.println("table = " + Arrays.deepToString(grid(3)).replace(" ", ""));
        return false;
    }

    private static boolean load(Path file) throws IOException, URISyntaxException {
        Path jar = Files.createTempFile("jogak", ".jar");
        try {
            boolean compiled = Compile.compile(jar, null, file);
            Driver.readClasses(jar.toString());
            return compiled;
        } finally {
            Files.delete(jar);
        }
    }

    private static boolean check(Path file) throws Exception {
        if (!Files.isRegularFile(file)) {
            say("There is no %s. Run this in the folder that has your solution.", file);
            return false;
        }
        String owner = load(file) ? Driver.findOwner() : null;
        if (owner == null) {
            say("CE: it does not compile, or has no method solution(int[][], int[][]).");
            return false;
        }
        for (String line : CASES) {
            if (!new JogakCheck(line).passes(owner)) {
                return false;
            }
        }
        say("AC: all %s cases passed.", CASES.length);
        return true;
    }

    public static void main(String[] arguments) throws Exception {
        Thread onExit = new Thread(() -> say("RE: it called System.exit instead of returning an answer."));
        Runtime.getRuntime().addShutdownHook(onExit);
        boolean passes;
        try {
            passes = check(Path.of(arguments.length > 0 ? arguments[0] : "Solution.java"));
        } finally {
            Runtime.getRuntime().removeShutdownHook(onExit);
        }
        System.exit(passes ? 0 : 1);
    }
}
