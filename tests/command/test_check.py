import itertools
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from checking import QUIRKS, check, edited, scratch, write
from harness import JOGAK, jogak, moved, output, refusal, regions, shape

BODY = "import os\ndef solution(board, table):\n    {}\n"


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
    for part in "expected  ", "Hint (turning)", "Passes:", "tiny grids", "print(solution(":
        assert part in result.out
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
    path = write(tmp_path, ".py", BODY.format(r"raise Exception('\033[2J\x9b 한글')"))
    assert r"\x1B[2J\xC2\x9B 한글" in jogak("check", path).out
    assert "\033[2J" in check(path)["messages"]


@pytest.mark.parametrize("suffix, program", [
    (".c", "cc"), (".cpp", "c++"), (".java", "java"), (".py", "python3"), (".js", "node"), (".kt", "kotlinc"),
    (".cs", "mcs"), (".go", "go")])
def test_a_toolchain_that_is_missing_or_broken_is_named(tmp_path, suffix, program):
    assert f"it needs {program}" in refusal("check", QUIRKS[suffix], code=3, env={"PATH": "/none"})
    (tmp_path / program).write_text("#!/bin/sh\necho unsupported option >&2\nexit 1\n")
    (tmp_path / program).chmod(0o755)
    broken = refusal("check", QUIRKS[suffix], code=3, env=scratch(tmp_path, PATH=f"{tmp_path}:{os.environ['PATH']}"))
    assert "unsupported option" in broken and f"it needs {program}" in broken


@pytest.mark.parametrize("name, advice", [("a.swift", "--command"), ("a.md", "code block"), ("a.ipynb", "cells")])
def test_other_files_get_advice(tmp_path, name, advice):
    (tmp_path / name).touch()
    assert advice in refusal("check", tmp_path / name)


def test_an_inherited_child_is_left_alone(tmp_path):
    script = f"""('{JOGAK}' check --command "'{JOGAK}' solve" > >(tee log; touch done); echo $? > code) | cat"""
    subprocess.run(["bash", "-c", script], cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "code").read_text() == "0\n" and (tmp_path / "log").read_text().startswith("AC")


@pytest.mark.parametrize("default_signals", [True, False])
def test_a_fault_is_exit_1_though_nobody_reads(default_signals):
    reader, writer = os.pipe()
    os.close(reader)
    assert jogak("check", "--command", "echo 0", stdout=writer, restore_signals=default_signals).returncode == 1
    os.close(writer)


def test_a_missing_command_is_not_the_solutions_fault():
    assert "no-such-program" in refusal("check", "--command", "no-such-program", code=3)


@pytest.mark.parametrize("interrupt", [False, True])
def test_nothing_is_left_behind(tmp_path, interrupt):
    temporary, ids = tmp_path / "temporary", tmp_path / "ids"
    temporary.mkdir()
    path = write(tmp_path, ".py", BODY.format(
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
