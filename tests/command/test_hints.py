"""A slip is caught, shrunk and traced to its step."""

import pytest
from checking import check, edited, write
from harness import answer
from slips import LISTS, MATRICES, SLIPS, with_slip

SUM = "min(holes[shape], pieces[shape]) * len(shape)"
HEXOMINO = "((0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (0, 5))"


@pytest.mark.parametrize("text", [LISTS, MATRICES], ids=["lists", "matrices"])
def test_without_a_slip_they_are_right(tmp_path, text):
    assert check(write(tmp_path, ".py", text))["verdict"] == "AC"


@pytest.mark.parametrize("slip", SLIPS, ids=lambda slip: f"{slip[1]}-{slip[3][:30]}")
def test_the_hint_points_at_the_step(tmp_path, slip):
    text, step, words, *edits = slip
    text = with_slip(text, *edits)
    report = check(write(tmp_path, ".py", text))
    assert report["step"] == step and words in report["hint"]
    if nearest := report["nearest"]:
        exec(text, names := {})
        expected = answer(nearest["game_board"], nearest["table"])
        assert names["solution"](nearest["game_board"], nearest["table"]) == expected


@pytest.mark.parametrize("suffix, old, new, size", [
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
])
def test_faults_are_shrunk(tmp_path, suffix, old, new, size):
    report = check(edited(tmp_path, suffix, old, new), "--tle", 5)
    case = report["counterexample"]
    assert report["verdict"] == "WA" and case["got"] not in (case["expected"], None)
    assert len(case["table"]) <= size and report["hint"]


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
