import json
import os
import random
import re
import resource
import subprocess
from xml.etree import ElementTree

import pytest
from harness import BOARD, CASES, ROOT, TABLE, jogak, noise, on_terminal, output, refusal, regions

EXAMPLE = CASES / "forms" / "object.json"


def explain(case, *options, width=80):
    return output("solve", "--explain", *options, stdin=case, env={**os.environ, "COLUMNS": str(width)})


def test_the_example_is_explained():
    text = explain(json.dumps([BOARD, TABLE]))
    assert re.search(r"board +table", text) and "\033" not in text and "constraints" not in text
    assert "4 holes filled: 5 + 2 + 3 + 4 = 14" in text
    assert text.count("stays open") == 2 and text.count("is not used") == 1


@pytest.mark.parametrize("case, options, sentence", [
    ("[[0,0]] [[1]]", [], "Hole 1 at [0,0] stays open: no piece has that shape"),
    ("[[0,1,0]] [[1]]", [], "Hole 1 at [0,2] stays open: the pieces of that shape are used up"),
    ("[[0,0,1],[1,0,0]] [[0,1,1],[1,1,0]]", [], "only its mirror image is on the table"),
    ("[[0,0,1],[1,0,0]] [[0,1,1],[1,1,0]]", ["--symmetry=flip"], "A: flip"),
    ("[[0,0]] [[1],[1]]", ["--symmetry=none"], "only a turned or mirrored copy"),
    ("[[0,0]] [[1],[1]]", [], "A: 1 turn"),
    ("[[0,0]] [[1],[1]]", [], "constraints: the board and the table must be squares"),
    (json.dumps([[[0] * 3] * 3, [[1] * 3] * 3]), [], "a hole may have at most 6 cells"),
])
def test_reasons(case, options, sentence):
    assert sentence in explain(case, *options, width=200)


@pytest.mark.parametrize("width", [40, 80, 220])
@pytest.mark.parametrize("size", [6, 14, 50])
def test_it_fits_the_terminal(size, width):
    case = output("gen", "--size", size)
    text = explain(case, width=width)
    assert max(map(len, text.splitlines())) <= width
    assert text.split()[-1] == str(json.loads(case)["expected"])


def test_a_huge_case_is_summarised():
    dice = random.Random(1)
    text = explain(json.dumps([noise(dice, 400, 400, 0.6), noise(dice, 400, 400, 0.4)]))
    assert "summary" in text and "used up" in text and len(text.splitlines()) < 70


def test_colour_only_on_a_terminal():
    assert "\033[38;5" in on_terminal("solve", "--explain", EXAMPLE)
    assert "\033" not in on_terminal("solve", "--explain", EXAMPLE, NO_COLOR="1")


def test_progress_on_a_terminal():
    with subprocess.Popen("echo '[[0]]'; sleep 2; echo '[[1]]'", shell=True, stdout=subprocess.PIPE) as slow:
        assert "reading" in on_terminal("solve", "-", CASES / "forms" / "table.tsv", stdin=slow.stdout)


def test_the_table_of_shapes():
    assert output("shapes", stdin="1101\n0001\n1100\n1001\n").splitlines() == [
        "4 regions, 3 distinct shapes", "",
        "  count   cells  first at      shape", "",
        "      2       2  [0,0]         [][]", "",
        "      1       3  [2,0]         [][]",
        "                               []", "",
        "      1       1  [3,3]         []", ""]


def test_the_picture_draws_every_region(tmp_path):
    assert output("solve", EXAMPLE, "--image", tmp_path / "a.svg") == "14\n"
    paths = [path for path in ElementTree.parse(tmp_path / "a.svg").iterfind(".//{*}path[@fill]")]
    drawn = [[(int(r), int(c) + i) for c, r, length in re.findall(r"M(\d+) (\d+)h(\d+)", path.get("d"))
              for i in range(int(length))] for path in paths]
    assert drawn == regions(BOARD, 0) + regions(TABLE, 1) + regions(BOARD, 0)
    fills = [path.get("fill") for path in paths]
    assert (fills.count("url(#open)"), fills.count("url(#unused)")) == (2, 1)
    assert (tmp_path / "a.svg").read_text() == (ROOT / "docs" / "example.svg").read_text()


def test_a_failed_picture_leaves_the_old_one(tmp_path):
    picture = tmp_path / "a.svg"
    picture.write_text("old")
    assert "cannot write" in refusal(
        "solve", EXAMPLE, "--image", picture, code=3,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert "No space left" in refusal("solve", EXAMPLE, "--image", "/dev/full", code=3)
    huge = b"P4 4104 4096\n" + bytes(513 * 4096)
    assert "too large to draw" in refusal("solve", "--image", picture, stdin=huge * 2)
    assert picture.read_text() == "old" and list(tmp_path.iterdir()) == [picture]


def test_a_picture_of_many_cases(tmp_path):
    result = jogak("solve", CASES / "known.jsonl", "--image", tmp_path / "a.svg")
    assert result.returncode == 0 and "the first of the 12 cases" in result.err
    assert "fill 14 cells" in (tmp_path / "a.svg").read_text()


def test_a_picture_that_no_viewer_could_open_is_refused(tmp_path):
    (tmp_path / "stripes.pbm").write_bytes(b"P4 2000 2000\n" + b"\x55" * 500000)
    grid = tmp_path / "stripes.pbm"
    assert "runs of cells" in refusal("solve", grid, grid, "--image", tmp_path / "out.svg")
    assert list(tmp_path.iterdir()) == [grid]
