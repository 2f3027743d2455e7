"""Right programs pass, and each kind of fault gets its own verdict and its line."""

import pytest
from checking import QUIRKS, check, edited, scratch, thorough, write
from harness import ROOT, jogak, some

EXAMPLE = (ROOT / "examples" / "solution.c").read_text()


@pytest.mark.parametrize("path", [*QUIRKS.values(), ROOT / "examples" / "solution.c"], ids=str)
def test_right_solutions_pass(path):
    report = check(path)
    assert (report["verdict"], report["counterexample"], report["hint"]) == ("AC", None, None)
    assert sum(group["passed"] for group in report["groups"]) == report["cases"] > 150
    assert 0 <= report["seconds"] < 10 and report["line"] is report["output"] is None


@pytest.mark.parametrize("suffix, old, new", some([
    (".c", "int visit,", "#define size 51\n#define row 0\nuntyped() { return abs(0); }\nint visit,"),
    (".cpp", "int main()", "#include <span>\nstatic_assert(sizeof(span<int>));\nmain()"),
    (".js", "const solution =", 'import "node:assert";\nexport const solution ='),
    (".js", "return table instanceof", "for (i = 0; i < 3e6; i++);\nreturn structuredClone(table) instanceof"),
    (".java", "return total;", "System.out.close();\ntry { System.in.read(); System.in.close(); } "
     "catch (java.io.IOException error) { return -1; }\nreturn total;"),
    (".py", "def solution(game_board, table):", "from concurrent.futures import ThreadPoolExecutor\n"
     "pool = ThreadPoolExecutor(2)\ndef solution(*grids): return pool.submit(plain, *grids).result()\n"
     "def plain(game_board, table):"),
], lambda row: row[0] == ".py"))
def test_a_solution_behaves_as_in_its_own_runtime(tmp_path, suffix, old, new):
    assert check(edited(tmp_path, suffix, old, new), "--tle", 2)["verdict"] == "AC"


@pytest.mark.parametrize("old, new, line, cause", some([
    ("bool inside = row >= 0 && row < side &&", "bool inside = row >= 0 && row < side && grid[row][column] < 2 &&",
     31, "outside an array"),
    # GCC does not check where a call's struct is stored, so this is the element's first use.
    ("MAX_REGIONS = MAX_SIDE * MAX_SIDE / 2", "MAX_REGIONS = 1000", 52, "outside an array"),
    ("int filled = 0;", "int filled;", None, "never set"),
    ("bool used[MAX_REGIONS] = {false};", "char *used = malloc(MAX_REGIONS);", None, "never set"),
], lambda row: row[3]))
def test_memory_faults_that_often_go_unnoticed(tmp_path, old, new, line, cause):
    report = check(write(tmp_path, ".c", EXAMPLE.replace(old, new)))
    assert report["verdict"] == "RE" and cause in report["cause"] and line in (None, report["line"])


@pytest.mark.parametrize("suffix", some([".c", ".cpp"], lambda suffix: "any"))
def test_an_overflow_of_a_global_array_has_the_line_of_the_access(tmp_path, suffix):
    body = "int *volatile cells = counts;\nreturn cells[3];"
    report = check(write(tmp_path, suffix, "int counts[3];\n" + BODIES[suffix].format(body)))
    assert "global-buffer-overflow" in report["messages"] and report["line"] == 5


@pytest.mark.parametrize("suffix, text, verdict, sign", [
    (".py", "import no_such_module", "RE", "no_such_module"), (".py", "while True: pass", "TLE", ""),
    (".js", "null.x", "RE", "TypeError"),
    (".java", "class Solution { static int a = 1 / 0; int solution(int[][] b, int[][] t) { return a; } }",
     "RE", "zero"),
])
def test_a_failure_while_loading_has_no_case(tmp_path, suffix, text, verdict, sign):
    report = check(write(tmp_path, suffix, text), "--tle", 0.5)
    assert (report["verdict"], report["counterexample"], report["line"]) == (verdict, None, 1)
    assert "while loading" in report["cause"] and sign in (report["messages"] or "")
    assert report["hint"] is None


@pytest.mark.parametrize("suffix, body, verdict", some([
    (".py", "return board[99]", "RE"), (".py", "while True: pass", "TLE"),
    (".js", "return board[99][0];", "RE"), (".js", "for (;;);", "TLE")], lambda row: row[0]))
def test_a_fault_that_stops_the_files_own_call_still_gets_a_case(tmp_path, suffix, body, verdict):
    path = write(tmp_path, suffix, BODIES[suffix].format(body) + "solution([[0]], [[1]])\n")
    report = check(path, "--tle", 0.3)
    assert (report["verdict"], report["line"], len(report["counterexample"]["table"])) == (verdict, 3, 3)
    assert "own call" in report["cause"]


@pytest.mark.parametrize("suffix, call", [
    (".py", "solution(0, 0)"), (".py", "assert solution([[0]], [[1]]) == 99"), (".js", "solution(0, 0);")])
def test_an_own_call_that_alone_fails_is_named(tmp_path, suffix, call):
    result = jogak("check", write(tmp_path, suffix, f"{QUIRKS[suffix].read_text()}{call}\n"))
    assert result.out.startswith("RE") and "while loading" in result.out and "Remove that call" in result.out


@pytest.mark.parametrize("is_stale, change", some([
    ("typeof mark !== 'undefined'", "mark = 1"),
    ("[].mark", "Array.prototype.mark = 1"),
    ("({}).mark", "Object.prototype.mark = 1"),
    ("Math.hypot() !== 0", "Math.hypot = () => 1"),
    ("!Math.hypot", "delete Math.hypot"),
    ("!Reflect.ownKeys", "Reflect.ownKeys = null"),
    ("[].values().mark", "Object.getPrototypeOf([].values()).mark = 1"),
    ("[].mark", "Object.defineProperty(Array.prototype, 'mark', { value: 1 })"),
    ("Object.isFrozen(Math)", "Object.freeze(Math)"),
    ("process.env.MARK", "process.env.MARK = 1"),
    ("require('node:os').mark", "require('node:os').mark = 1"),
], lambda row: "any"))
def test_javascript_starts_each_case_afresh(tmp_path, is_stale, change):
    path = edited(tmp_path, ".js", "let total = 0;", f"let total = ({is_stale}) ? 99 : 0;\n{change};")
    assert check(path)["verdict"] == "AC"


def test_a_javascript_module_starts_each_case_afresh(tmp_path):
    assert check(edited(tmp_path, ".js", "const solution =", "export const solution ="))["verdict"] == "AC"


BODIES = {
    ".py": "import os, sys\ndef solution(board, table):\n    {}\n",
    ".js": "// line 1\nfunction solution(board, table) {{\n  {}\n}}\n",
    ".java": "class Solution {{\nstatic Object solution(int[][] board, int[][] table) {{\n{}\n}} }}\n",
    ".c": "#include <stdlib.h>\nint solution(int **b, size_t r, size_t c, int **t, size_t h, size_t w) {{\n{}\n}}\n",
    ".cpp": "#include <vector>\nint solution(std::vector<std::vector<int>> &b, "
            "std::vector<std::vector<int>> t) {{\n{}\n}}\n",
    ".kt": "class Solution {{\nfun solution(board: Array<IntArray>, table: Array<IntArray>): Int {{\n{}\n}} }}\n",
    ".cs": "public class Solution {{\npublic int solution(int[,] board, int[,] table) {{\n{}\n}} }}\n",
    ".go": "package solution\nfunc solution(board [][]int, table [][]int) int {{\n{}\n}}\n",
}


@pytest.mark.parametrize("suffix, body, verdict, sign", some([
    (".py", "return board[99]", "RE", 'solution.py", line 3'),
    (".py", "return (", "CE", 'solution.py", line 3'),
    (".py", "return\u00a00", "CE", "no-break spaces"),
    (".py", "pass\ndel solution", "CE", "no function"),
    (".py", "sys.exit(0)", "RE", "SystemExit"),
    (".py", "os._exit(0)", "RE", "exited with status 0"),
    (".py", "os.abort()", "RE", "signal 6"),
    (".py", "return int(input())", "RE", "EOFError"),
    (".py", "print(14)", "WA", "None, is not an integer"),
    (".py", "return 14.0", "WA", "14.0, is not"),
    (".py", "return '14'", "WA", "'14', is not"),
    (".py", "while True: pass", "TLE", ""),
    (".py", "while True: print('x' * 999)", "TLE", ""),
    (".py", "import time; time.sleep(600)", "TLE", ""),
    (".py", "while True: board.append(b'x' * 10**6)", "MLE", ""),
    (".py", "return bytes(1 << 60)", "MLE", ""),
    (".js", "return board[99][0];", "RE", "solution.js:3"),
    (".js", "return (;", "CE", "solution.js:3"),
    (".js", "process.exit(0);", "RE", "exited with status 0"),
    (".js", "return 0 / 0;", "WA", "NaN, is not"),
    (".js", "for (;;) console.log('x');", "TLE", ""),
    (".js", "for (;;) board.push(new Array(1e5).fill(1));", "MLE", ""),
    (".java", "return board[99];", "RE", "solution.java:3"),
    (".java", "return nothing;", "CE", "solution.java:3"),
    (".java", "return solution(board, table);", "RE", "StackOverflowError"),
    (".java", "System.exit(0); return 0;", "RE", "exited with status 0"),
    (".java", "return 14.5;", "WA", "14.5, is not"),
    (".java", "for (;;) { }", "TLE", ""),
    (".java", "return new long[1 << 28];", "MLE", ""),
    (".c", "return *(volatile int *)0;", "RE", "null pointer"),
    (".c", "return nothing;", "CE", "solution.c:3"),
    (".c", "exit(0);", "RE", "exited with status 0"),
    (".c", "for (;;) *(volatile char *)malloc(999) = 1;", "MLE", ""),
    (".cpp", "return b.at(99)[0];", "RE", "out_of_range"),
    (".cpp", "return b[0][b.size()];", "RE", "outside an array"),
    (".cpp", "for (volatile int i = 0;; i = 0) {}", "TLE", ""),
    (".c", "return b[0][-1];", "RE", "outside an array"),
    (".c", "static int a[3][3]; return a[0][r];", "RE", "outside an array"),
    (".c", "volatile int a[1250][50][50]; a[0][0][0] = 0; return a[0][0][0];", "RE", "stack overflowed"),
    (".c", "int big = 2147483647; return big + (int)r;", "RE", "overflows"),
    (".c", "for (;;) r++;", "TLE", ""),
    (".kt", "return board[99][0]", "RE", "outside an array"),
    (".kt", "return nothing", "CE", "solution.kt:3"),
    (".cs", "return board[99, 0];", "RE", "outside an array"),
    (".cs", "return 1 + solution(board, table);", "RE", "stack overflowed"),
    (".cs", "return nothing;", "CE", "solution.cs(3"),
    (".cs", "for (;;) { }", "TLE", ""),
    (".cs", "return new long[1 << 27].Length;", "MLE", ""),
    (".go", "return board[99][0]", "RE", "outside an array"),
    (".go", "return nothing", "CE", "solution.go:3"),
    (".go", "for { board[0][0]++ }", "TLE", ""),
    (".go", "for { board = append(board, append(make([]int, 0, 999), 1)) }", "MLE", ""),
    (".c", "}\n#define solution another\nvoid f(void) {", "CE", "must define\n    int solution(int**"),
    (".cpp", "return nothing;", "CE", "solution.cpp:3"),
    (".cpp", "t[0].resize(1L << 50); return t[0][9];", "MLE", ""),
], lambda row: row[2] if row[0] == ".py" else row[0]))
def test_each_misdeed_gets_its_verdict(tmp_path, suffix, body, verdict, sign):
    path = write(tmp_path, suffix, BODIES[suffix].format(body))
    report = check(path, "--tle", 0.3 if verdict == "TLE" else 20, "--mle", 64)
    assert report["verdict"] == verdict
    assert sign in f"{report['cause']} {report['messages']}"
    assert "driver" not in (report["messages"] or "").lower()
    if verdict in ("RE", "TLE") and "exit" not in body and "abort" not in body:
        assert report["line"] == (2 if "1250" in body else 3)
    assert report["timing"] == ("endless" if verdict == "TLE" else None)
    if verdict != "CE":
        assert report["counterexample"]["got"] is None and len(report["counterexample"]["table"]) == 3


def slowed(tmp_path, seconds, total="total"):
    return edited(tmp_path, ".py", "    return total", f"""    import time
    while time.process_time() < {seconds}: pass
    return {total}""")


def test_slowness_is_told_from_an_endless_loop(tmp_path):
    result = jogak("check", slowed(tmp_path, "(sum(holes.values()) / 1000) ** 4"), "--tle", 1, env=scratch(tmp_path))
    assert result.returncode == 1 and result.out.startswith("TLE") and "slow on the largest" in result.out
    [saved] = tmp_path.glob("jogak-case-*")
    assert str(saved) in result.out


@thorough
def test_a_slow_solution_still_has_its_small_cases_checked(tmp_path):
    path = slowed(tmp_path, "(sum(holes.values()) / 80) ** 6", "total + (len(table) == 7)")
    report = check(path, "--tle", 0.4)
    assert (report["verdict"], len(report["counterexample"]["table"])) == ("WA", 7)


def test_waiting_is_not_working(tmp_path):
    """A busy machine makes a solution wait, as sleeping does."""
    path = edited(tmp_path, ".py", "    return total",
                  "    import time; time.sleep(0.8 * (total == 14 and len(table) == 6))\n    return total")
    assert check(path, "--tle", 0.4)["verdict"] == "AC"


@thorough
def test_a_hang_on_larger_grids_is_shrunk(tmp_path):
    path = edited(tmp_path, ".py", "    return total", "    while len(table) > 7: pass\n    return total")
    report = check(path, "--tle", 1)
    assert (report["verdict"], len(report["counterexample"]["table"]), report["timing"]) == ("TLE", 8, "endless")


def test_a_neighbouring_file_hides_no_module(tmp_path):
    (tmp_path / "heapq.py").write_text("input()")
    assert check(edited(tmp_path, ".py", "total = 0", "import heapq; total = 0"))["verdict"] == "AC"
