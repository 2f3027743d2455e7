"""A slip is caught, shrunk and traced to its step."""

import re

import pytest
from checking import check, edited, thorough, write
from harness import answer, some
from slips import LISTS, MATRICES, SLIPS, with_slip

SUM = "min(holes[shape], pieces[shape]) * len(shape)"
HEXOMINO = "((0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (0, 5))"


@pytest.mark.parametrize("text", [LISTS, MATRICES], ids=["lists", "matrices"])
def test_without_a_slip_they_are_right(tmp_path, text):
    assert check(write(tmp_path, ".py", text))["verdict"] == "AC"


@pytest.mark.parametrize("slip", some(SLIPS, lambda slip: slip[1]),
                         ids=lambda slip: f"{slip[1]}-{slip[3][:30]}")
def test_the_hint_points_at_the_step(tmp_path, slip):
    text, step, words, *edits = slip
    text = with_slip(text, *edits)
    report = check(write(tmp_path, ".py", text))
    assert report["step"] == step and words in report["hint"]
    if nearest := report["nearest"]:
        exec(text, names := {})
        expected = answer(nearest["game_board"], nearest["table"])
        assert names["solution"](nearest["game_board"], nearest["table"]) == expected


def turned(grid):
    return [list(row) for row in zip(*grid[::-1])]


@pytest.mark.parametrize("edit", some([
    ("(c, -r)", "(-c, -r)"), ("(c, -r)", "(c, r)"), ("(c, -r)", "(r, -c)"),
    ("range(4)", "range(1)"), ("range(4)", "range(3)"),
], lambda edit: "any"), ids=str)
def test_the_turns_that_a_hint_lists_are_those_of_the_shape_that_it_is_about(tmp_path, edit):
    text = with_slip(LISTS, *edit)
    report = check(write(tmp_path, ".py", text))
    hole = report["nearest"]["game_board"]
    if report["hint"].startswith("With an L of four cells"):
        hole = [[0, 0, 0], [0, 1, 1], [1, 1, 1]]
    exec(text, names := {})
    piece, passing = [[1 - cell for cell in row] for row in hole], []
    for turns in range(4):
        if names["solution"](hole, piece) > 0:
            passing.append(str(turns))
        piece = turned(turned(turned(piece)))
    assert re.search(r"needs ([\d, ]+) turns", report["hint"])[1] == ", ".join(passing)


def test_regions_of_several_shapes_are_not_called_one_shape(tmp_path):
    text = with_slip(LISTS, "    answer = 0", "    answer, filled = 0, False",
                     "used[i] = True", "pieces.remove(piece); filled = True",
                     "                break\n", "            if filled:\n                break\n")
    case = "[[0,1,1],[1,1,0],[1,1,0]] [[1,0,1],[0,0,0],[1,1,0]]"
    report = check(write(tmp_path, ".py", text), "--cases", "-", stdin=case)
    assert report["counterexample"]["expected"] == 3
    assert report["step"] == "counting" and "this shape" not in report["hint"]


def test_a_crop_that_takes_in_a_neighbour(tmp_path):
    text = with_slip(MATRICES, "int((r, c) in cells)", "int(grid[r][c] in (value, 2))")
    report = check(write(tmp_path, ".py", text))
    assert report["step"] == "normalising" and "cropping" in report["hint"]


def test_a_limit_is_named_by_the_kind_that_reaches_it(tmp_path):
    text = with_slip(LISTS, "    answer = 0", "    answer = int(len(pieces) > 20)")
    assert "It fails with 21 pieces, and" in check(write(tmp_path, ".py", text))["hint"]


@pytest.mark.parametrize("suffix, old, new, size", some([
    (".py", "return min(forms)", "return min(tuple(r for r, c in form) for form in forms)", 4),
    (".py", SUM, f"{SUM} * (shape != {HEXOMINO})", 6),
    (".py", "return min(forms)", f"return forms[0] if {HEXOMINO} in forms else min(forms)", 6),
    (".py", "return min(forms)", "return min(forms)[:5] + (0,) * (len(cells) > 5)", 6),
    (".py", "holes[shape], pieces[shape])", "holes[shape], pieces[shape], 2)", 3),
    (".py", "for left in range(size)", "for left in range(min(size, 32))", 34),
    (".js", "100 * row", "4 * row", 6),
    (".java", "8 * (cell[0]", "5 * (cell[0]", 6),
    (".cpp", "hole.clear();", "", 3),
    (".c", "visit + read", "(signed char)visit + read", 50),
    (".kt", "take(4)", "take(3)", 3),
    (".cs", "holes.Remove(", "holes.Contains(", 3),
    (".go", "waiting[shape] > 0", "waiting[shape] >= 0", 3),
], lambda row: row[3]))
def test_faults_are_shrunk(tmp_path, suffix, old, new, size):
    report = check(edited(tmp_path, suffix, old, new), "--tle", 5)
    case = report["counterexample"]
    assert report["verdict"] == "WA" and case["got"] not in (case["expected"], None)
    assert len(case["table"]) <= size and report["hint"]


@thorough
def test_a_fault_that_needs_a_thousand_pieces(tmp_path):
    report = check(edited(tmp_path, ".py", "pieces[shape])", "pieces[shape], 1000)"))
    assert report["verdict"] == "WA" and report["counterexample"]["got"] == 1000


def test_a_constant_answer_is_named(tmp_path):
    report = check(write(tmp_path, ".py", "def solution(a, b):\n    print('MY LINE')\n    return 0"))
    assert "returned 0 for every case" in report["hint"] and report["output"] == "MY LINE\n"


@pytest.mark.parametrize("suffix, old", [(".py", "[[1, 1, 0], [0, 0, 0]"), (".js", "[[1, 1, 1], [1, 0, 0]")])
def test_an_example_call_that_leaves_state_behind(tmp_path, suffix, old):
    report = check(edited(tmp_path, suffix, old, "[[1, 1, 1], [0, 0, 1]"))
    assert report["verdict"] == "WA" and "own call" in report["hint"]
