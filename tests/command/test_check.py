import itertools
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from harness import (JOGAK, ROOT, assert_contest_case, jogak, moved, output, refusal, regions, shape)

SOLUTIONS = Path(__file__).parent / "solutions"
QUIRKS = {path.suffix: path for path in SOLUTIONS.iterdir()}
SUM = "min(holes[shape], pieces[shape]) * len(shape)"
STEPS = "(0, 1), (1, 0), (0, -1), (-1, 0)"
HEXOMINO = "((0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (0, 5))"


def write(folder, suffix, text):
    path = folder / f"my solution{suffix}"
    path.write_text(text)
    return path


def edited(folder, suffix, old, new):
    text = QUIRKS[suffix].read_text().replace("../../..", str(ROOT))
    assert old in text
    return write(folder, suffix, text.replace(old, new))


def check(*arguments, **options):
    result = jogak("check", "--json", *arguments, **options)
    report = json.loads(result.out)
    assert result.returncode == (report["verdict"] != "AC")
    if report["counterexample"]:
        assert_contest_case(report["counterexample"])
    return report


@pytest.mark.parametrize("path", [*QUIRKS.values(), ROOT / "examples" / "solution.c"], ids=str)
def test_right_solutions_pass(path):
    report = check(path)
    assert (report["verdict"], report["counterexample"], report["hint"]) == ("AC", None, None)
    assert report["cases"] > 150


@pytest.mark.parametrize("suffix, old, new, size, hint", [
    (".py", "return min(forms)", "return min(forms + [normalised([(r, -c) for r, c in form]) "
     "for form in forms])", 3, "flipped"),
    (".py", "range(4)", "range(1)", 3, "never turns"),
    (".py", SUM, "bool(pieces[shape]) * holes[shape] * len(shape)", 3, "piece twice"),
    (".py", SUM, "pieces[shape] * len(shape)", 3, "hole twice"),
    (".py", STEPS, STEPS + ", (1, 1), (1, -1), (-1, 1), (-1, -1)", 3, "diagonal"),
    (".py", " * len(shape)", "", 3, "counts pieces"),
    (".py", "return min(forms)", "return (0,) * len(cells)", 3, "sizes instead"),
    (".py", "range(4)", "range(3)", 3, None),
    (".py", "(c, -r)", "(c, r)", 3, None),
    (".py", "(c, -r)", "(-r, -c)", 3, None),
    (".py", SUM, "bool(pieces[shape]) * len(shape)", 3, None),
    (".py", "0 <= c < size", "-size <= c < size", 3, None),
    (".py", "for top in range(size)", "for top in range(size - 1)", 3, None),
    (".py", ", (-1, 0)", "", 3, None),
    (".py", "tuple(sorted(", "tuple(list(", 3, None),
    (".py", "return min(forms)", "return min(tuple(r for r, c in form) for form in forms)", 4, None),
    (".py", SUM, f"{SUM} * (shape != {HEXOMINO})", 6, None),
    (".py", "return min(forms)", f"return forms[0] if {HEXOMINO} in forms else min(forms)", 6, None),
    (".py", "return min(forms)", "return min(forms)[:5] + (0,) * (len(cells) > 5)", 6, None),
    (".py", "holes[shape], pieces[shape])", "holes[shape], pieces[shape], 2)", 3, None),
    (".py", "for left in range(size)", "for left in range(min(size, 32))", 34, None),
    (".js", "count > 0", "count >= 0", 3, None),
    (".js", "100 * row", "4 * row", 6, None),
    (".java", ">= 0) {", "> 0) {", 3, None),
    (".java", "8 * (cell[0]", "5 * (cell[0]", 6, None),
    (".cpp", "hole.clear();", "", 3, "hole twice"),
    (".c", "visit + read", "(signed char)visit + read", 50, None),
])
def test_faults_are_caught_and_shrunk(tmp_path, suffix, old, new, size, hint):
    report = check(edited(tmp_path, suffix, old, new), "--tle", 5)
    case = report["counterexample"]
    assert report["verdict"] == "WA" and case["got"] not in (case["expected"], None)
    assert len(case["table"]) <= size
    assert hint in report["hint"] if hint else report["hint"] is None


BODIES = {
    ".py": "import os, sys\ndef solution(board, table):\n    {}\n",
    ".js": "// line 1\nfunction solution(board, table) {{\n  {}\n}}\n",
    ".java": "class Solution {{\nstatic Object solution(int[][] board, int[][] table) {{\n{}\n}} }}\n",
    ".c": "#include <stdlib.h>\nint solution(int **b, size_t r, size_t c, int **t, size_t h, size_t w) {{\n{}\n}}\n",
    ".cpp": "#include <vector>\nint solution(std::vector<std::vector<int>> &b, "
            "std::vector<std::vector<int>> t) {{\n{}\n}}\n",
}


@pytest.mark.parametrize("suffix, body, verdict, sign", [
    (".py", "return board[99]", "RE", 'solution.py", line 3'),
    (".py", "return (", "CE", 'solution.py", line 3'),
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
    (".py", "pass\nwhile True: pass", "TLE", ""),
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
    (".c", "return *(volatile int *)0;", "RE", "Segmentation fault"),
    (".c", "return nothing;", "CE", "solution.c:3"),
    (".c", "exit(0);", "RE", "exited with status 0"),
    (".c", "for (;;) *(volatile char *)malloc(999) = 1;", "MLE", ""),
    (".cpp", "return b.at(99)[0];", "RE", "out_of_range"),
    (".cpp", "*(volatile int *)0 = 1;", "RE", "no return statement"),
    (".c", "}\n#define solution another\nvoid f(void) {", "CE", "must define\n    int solution(int**"),
    (".cpp", "return nothing;", "CE", "solution.cpp:3"),
    (".cpp", "t[0].resize(1L << 50); return t[0][9];", "MLE", ""),
])
def test_each_misdeed_gets_its_verdict(tmp_path, suffix, body, verdict, sign):
    path = write(tmp_path, suffix, BODIES[suffix].format(body))
    report = check(path, "--tle", 0.3 if verdict == "TLE" else 20, "--mle", 64)
    assert report["verdict"] == verdict
    assert sign in f"{report['cause']} {report['messages']}"
    assert "driver" not in (report["messages"] or "").lower()
    if verdict != "CE":
        assert report["counterexample"]["got"] is None and len(report["counterexample"]["table"]) == 3


def test_slowness_is_told_from_wrongness(tmp_path):
    path = edited(tmp_path, ".py", "    return total", "    while sum(holes.values()) > 1000: pass\n    return total")
    result = jogak("check", path, "--tle", 2)
    assert result.returncode == 1 and result.out.startswith("TLE") and "slow on the largest" in result.out


def test_a_hang_on_larger_grids_is_shrunk(tmp_path):
    path = edited(tmp_path, ".py", "    return total", "    while len(table) > 7: pass\n    return total")
    report = check(path, "--tle", 1)
    assert (report["verdict"], len(report["counterexample"]["table"])) == ("TLE", 8)


def test_a_neighbouring_file_hides_no_module(tmp_path):
    (tmp_path / "heapq.py").write_text("input()")
    assert check(edited(tmp_path, ".py", "total = 0", "import heapq; total = 0"))["verdict"] == "AC"


def test_a_fault_that_needs_a_thousand_pieces(tmp_path):
    report = check(edited(tmp_path, ".py", "pieces[shape])", "pieces[shape], 1000)"))
    assert report["verdict"] == "WA" and report["counterexample"]["got"] == 1000


def test_the_suite_covers_every_pair_of_shapes(tmp_path):
    log = tmp_path / "log"
    assert check("--command", f"tee -a '{log}' | '{JOGAK}' solve")["verdict"] == "AC"
    numbers = iter(map(int, log.read_text().split()))
    fixed, matched, contrasted, most = set(), set(), set(), 0
    for size in numbers:
        board, table = ([[next(numbers) for _ in range(size)] for _ in range(size)] for _ in range(2))
        holes, pieces = ([moved(cells) for cells in regions(*side)] for side in ((board, 0), (table, 1)))
        assert holes and pieces and max(map(len, holes + pieces)) <= 6
        fixed.update(holes)
        most = max(most, min(len(holes), len(pieces)))
        by_hole, by_piece = ({shape(cells): cells for cells in side} for side in (holes, pieces))
        # A missed match must cost cells, and a false one must gain them.
        if len(by_hole) == len(holes) and len(by_piece) == len(pieces):
            matched.update((by_hole[key], by_piece[key]) for key in by_hole.keys() & by_piece.keys())
        if not by_hole.keys() & by_piece.keys():
            contrasted.update(itertools.product(set(holes), set(pieces)))
    assert (len(fixed), most) == (307, 1250)
    shapes = {cells: shape(cells) for cells in fixed}
    for hole, piece in itertools.product(fixed, repeat=2):
        if len(hole) == len(piece):
            assert (hole, piece) in (matched if shapes[hole] == shapes[piece] else contrasted)


@pytest.mark.parametrize("command, verdict", [
    ("echo 1 2 three", "WA"), ("true", "WA"), ("echo 14; exit 4", "RE"), ("yes", "TLE")])
def test_any_command(command, verdict):
    assert check("--command", command, "--tle", 0.3 if verdict == "TLE" else 20)["verdict"] == verdict


def test_the_report_and_its_replay(tmp_path):
    path = edited(tmp_path, ".py", "range(4)", "range(1)").rename(tmp_path / "-it's $(touch x).py")
    result = jogak("check", "--", path.name, cwd=tmp_path)
    assert all(part in result.out for part in ("expected  ", "Likely mistake", "1. Find", "game_board = [["))
    replay = subprocess.run(["bash", "-c", result.out.splitlines()[-1]], cwd=tmp_path, capture_output=True,
                            env={**os.environ, "PATH": f"{Path(JOGAK).parent}:{os.environ['PATH']}"})
    assert replay.stdout.startswith(b"WA: wrong answer on case 1 (3 x 3)")
    assert list(tmp_path.iterdir()) == [path]

    case = check(path, "--save", tmp_path / "case")["counterexample"]
    assert output("solve", tmp_path / "case") == f"{case['expected']}\n"
    assert "already exists" in refusal("check", path, "--save", tmp_path / "case")


def test_own_cases_must_be_contest_cases():
    assert "not a contest case" in refusal("check", QUIRKS[".py"], "--cases", "-", stdin="[[0]] [[1]]")


def test_control_codes_are_shown_as_text(tmp_path):
    path = write(tmp_path, ".py", BODIES[".py"].format(r"raise Exception('\033[2J\x9b 한글')"))
    assert r"\x1B[2J\xC2\x9B 한글" in jogak("check", path).out
    assert "\033[2J" in check(path)["messages"]


@pytest.mark.parametrize("suffix, program", [
    (".c", "cc"), (".cpp", "c++"), (".java", "java"), (".py", "python3"), (".js", "node")])
def test_a_missing_toolchain_is_named(suffix, program):
    assert f"cannot run {program}" in refusal("check", QUIRKS[suffix], code=3, env={"PATH": "/none"})


def test_a_missing_command_is_not_the_solutions_fault():
    assert "no-such-program" in refusal("check", "--command", "no-such-program", code=3)


@pytest.mark.parametrize("interrupt", [False, True])
def test_nothing_is_left_behind(tmp_path, interrupt):
    temporary, ids = tmp_path / "temporary", tmp_path / "ids"
    temporary.mkdir()
    path = write(tmp_path, ".py", BODIES[".py"].format(
        "import subprocess, tempfile, time; tempfile.mkstemp(); "
        "child = subprocess.Popen(['sleep', '600'], start_new_session=True); "
        f"print(child.pid, os.getpid(), file=open('{ids}', 'a'), flush=True); "
        f"time.sleep({600 * interrupt})"))
    with subprocess.Popen([JOGAK, "check", path, "--tle", "600"], stdout=subprocess.DEVNULL,
                          env={**os.environ, "TMPDIR": str(temporary)},
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        while interrupt and process.poll() is None and not (ids.exists() and ids.read_text()):
            time.sleep(0.05)
        if interrupt:
            process.send_signal(signal.SIGINT)
    assert process.returncode == (-signal.SIGINT if interrupt else 1)
    assert ids.read_text() and not any(Path("/proc", pid).exists() for pid in ids.read_text().split())
    assert not list(temporary.iterdir())
