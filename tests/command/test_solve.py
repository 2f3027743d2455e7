import json
import os
import random
import signal
import subprocess

import pytest
from harness import (CASES, JOGAK, KNOWN, answer, jogak, moved, noise, output, refusal, regions,
                     rows_text, shape)

RULES = [(c, s) for c in (4, 8) for s in ("none", "rotate", "flip")]


def test_published_cases():
    answers = output("solve", CASES / "known.jsonl").split()
    assert answers[:2] == ["14", "0"]
    assert answers == [str(case["expected"]) for case in KNOWN]


@pytest.mark.parametrize("connectivity, symmetry", RULES)
def test_placements_replay(connectivity, symmetry):
    dice = random.Random(connectivity)
    cases = [(noise(dice, dice.randint(1, 30), dice.randint(1, 70), 0.75),
              noise(dice, dice.randint(1, 70), dice.randint(1, 30), 0.25)) for _ in range(20)]
    lines = output("solve", "-", "--json", "--connectivity", connectivity, f"--symmetry={symmetry}",
                   stdin=json.dumps(cases)).splitlines()
    assert len(lines) == len(cases)
    for (board, table), result in zip(cases, map(json.loads, lines)):
        holes, pieces = ({cells[0]: cells for cells in regions(grid, value, connectivity == 8)}
                         for grid, value in ((board, 0), (table, 1)))
        assert (result["holes"], result["pieces"]) == (len(holes), len(pieces))
        for placed in result["placements"]:
            hole, piece = holes.pop(tuple(placed["hole"])), pieces.pop(tuple(placed["piece"]))
            assert moved(piece, placed["turns"], placed["flipped"]) == moved(hole)
            assert placed["cells"] == len(hole)
        assert result["filled"] == sum(placed["cells"] for placed in result["placements"])
        assert result["filled"] == answer(board, table, symmetry, connectivity == 8)


@pytest.mark.parametrize("value", [0, 1])
@pytest.mark.parametrize("connectivity, symmetry", RULES)
def test_census(connectivity, symmetry, value):
    grid = noise(random.Random(1), 40, 70, 0.3 if value else 0.7)
    census = json.loads(output("shapes", "--json", "--of", value, "--connectivity", connectivity,
                               "--symmetry", symmetry, stdin=json.dumps(grid)))
    shapes = [shape(cells, symmetry) for cells in regions(grid, value, connectivity == 8)]
    assert (census["regions"], census["distinct"]) == (len(shapes), len(set(shapes)))
    counts = [entry["count"] for entry in census["shapes"]]
    assert counts == sorted(counts, reverse=True) and sum(counts) == len(shapes)
    for entry in census["shapes"]:
        [cells] = regions(entry["rows"], "1", connectivity == 8)
        assert (entry["count"], entry["cells"]) == (shapes.count(shape(cells, symmetry)), len(cells))


def test_threads_and_processor_change_nothing():
    dice = random.Random(2)
    large = b"".join(b"P4 1200 1000\n" + dice.randbytes(150000) for _ in range(2))
    small = output("gen", "--count", 1500).encode()
    for command, data in (("solve", small), ("solve", large * 2), ("shapes", large[:150013])):
        results = {output(command, "--json", "--threads", threads, stdin=data,
                          env={**os.environ, "JOGAK_BASELINE": baseline})
                   for threads, baseline in ((1, ""), (2, "1"), (5, ""))}
        assert len(results) == 1 and len(results.pop()) > 10000


@pytest.mark.parametrize("threads", [1, 2])
def test_two_large_files(tmp_path, threads):
    board, table = tmp_path / "board", tmp_path / "table"
    board.write_text(("01" * 200 + "\n") * 300)
    table.write_text(("1" * 300 + "\n" + "0" * 300 + "\n") * 150)
    assert output("solve", "--threads", threads, board, table) == f"{150 * 300}\n"
    for path in table, board:
        path.write_text(path.read_text() + "01\n")
        assert f"{path}:301:1: row 301" in refusal("solve", "--threads", threads, board, table)


@pytest.mark.parametrize("threads", [1, 3])
def test_answers_come_before_an_error(threads):
    result = jogak("solve", "--threads", threads, stdin="[[0]] [[1]]\n" * 2000 + "[[0]] [[2]]")
    assert (result.returncode, result.out) == (2, "1\n" * 2000)
    assert result.err.startswith("jogak: <stdin>:2001:9: a cell is 2")


@pytest.fixture(scope="module", name="records")
def records_fixture():
    """Lines of JSON that fill more than three of the chunks in which a file is shared out."""
    lines = output("gen", "--count", 40, "--size", 50).splitlines(keepends=True)
    return random.Random(1).choices(lines, k=350)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("threads", [1, 3])
def test_a_large_file_of_records(tmp_path, records, threads, end):
    path = tmp_path / "cases.jsonl"
    path.write_text("".join(records), newline=end)
    expected = [f"{json.loads(line)['expected']}\n" for line in records]
    assert output("solve", "--threads", threads, path) == "".join(expected)
    with path.open("rb", buffering=0) as file:
        file.readline()
        rest = subprocess.check_output([JOGAK, "solve", "--threads", str(threads)], stdin=file)
    assert rest.decode() == "".join(expected[1:])


PAIR = '{"game_board":[[0]],"table":[[1]]'


@pytest.mark.parametrize("change", [
    "\n{}", "/*\n{}*/\n", "[\n{}]\n", "{}table[0][0] = 1\n", "{}table board\n[[1]] [[0]]\n",
    '{"game_board":[[0]],"table":[[2]]}\n{}', '{"a":[[0]],"b":[[1]]}\n{}', PAIR + "} /*\n{}*/\n",
    PAIR + "} " + PAIR + "}\n{}", PAIR + "\n}\n{}", PAIR + "}\r{}", PAIR + "}\\n{}",
    PAIR + " /* [[0,1],[1,1]] */}\n{}", '{"cases":[' + PAIR + "}\n{}", PAIR + ',"x":"""}\n{}'])
@pytest.mark.parametrize("lines_past_cut", [-40, -1, 0, 1])
def test_other_text_among_records_is_read_as_ever(tmp_path, records, change, lines_past_cut):
    at = 2**20 // len(records[0]) + lines_past_cut
    changed = change.replace("{}", "".join(records[at:at + 3]))
    text = "".join(records[:at] + [changed] + records[at + 3:] + ['"""\n[[0]] [[1]]\n"""\n]'])
    path = tmp_path / "cases.jsonl"
    results = []
    # After a space the first line is no record, so that nothing is shared out.
    for start in ["", " "]:
        path.write_text(start + text, newline="")
        result = jogak("solve", "--threads", 3, path)
        results.append((result.returncode, result.out, result.err))
    assert results[0] == results[1]
    assert result.out.count("\n") >= at


@pytest.mark.parametrize("count", [1, 255, 256, 257, 511])
def test_a_case_that_is_changed_afterwards_gets_no_answer(tmp_path, count):
    path = tmp_path / "cases.py"
    path.write_text("game_board = [[0]]\ntable = [[1]]\n" * count + "table[0][0] = 0\n")
    result = jogak("solve", path)
    assert (result.returncode, result.out) == (2, "1\n" * (count - 1))


@pytest.mark.parametrize("write", [
    json.dumps, lambda case: f"{case['game_board']} {case['table']}\n",
    lambda case: f"{len(case['table'])}\n" + rows_text(case["game_board"] + case["table"])])
def test_a_case_on_a_pipe_is_answered_at_once(write):
    with subprocess.Popen([JOGAK, "solve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        signal.alarm(60)
        for case in KNOWN * 30:
            process.stdin.write(write(case).encode())
            process.stdin.flush()
            assert int(process.stdout.readline()) == case["expected"]
        signal.alarm(0)


@pytest.mark.parametrize("arguments, cause", [
    (["frob"], "not a command"), (["solve", "--frob"], "--frob"), (["solve", "-x"], "-x"),
    (["solve", "--threads"], "needs a value"), (["solve", "--threads", "0"], "from 1 to"),
    (["solve", "--symmetry", "x"], "rotate, none or flip"), (["solve", "--connectivity=6"], "4 or 8"),
    (["solve", "a", "b", "c"], "one file"), (["solve", "-", "-"], "only one"),
    (["solve", "--json", "--explain"], "together"), (["solve", "--image", "a.json"], ".svg"),
    (["solve", "\033[2Jmissing"], "\\x1B[2Jmissing: No such file"), (["solve", "/"], "directory"),
    (["gen", "--size", "51"], "from 3 to 50"), (["check"], "one solution"), ([], "Usage"),
    (["check", __file__, "--tle", "0"], "seconds"), (["check", JOGAK], "--command"),
])
def test_bad_usage(arguments, cause):
    assert cause in refusal(*arguments)


@pytest.mark.parametrize("command", [[], ["solve"], ["shapes"], ["gen"], ["check"]])
def test_help_and_version(command):
    assert output(*command, "--help").startswith("Usage: jogak")
    assert output(*command, "--version").startswith("jogak 1.")


@pytest.mark.parametrize("command", [["solve", CASES / "known.jsonl"], ["gen"], ["--help"]])
def test_failed_output(command):
    with open("/dev/full", "w") as full:
        assert "No space left" in refusal(*command, stdout=full, code=3)
    reader, writer = os.pipe()
    os.close(reader)
    for default_signals in True, False:
        assert jogak(*command, stdout=writer, restore_signals=default_signals).err == ""
    os.close(writer)
