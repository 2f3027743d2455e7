import hashlib
import json

import pytest
from harness import assert_contest_case, output, refusal, regions, shape


def generate(*options):
    return [json.loads(line) for line in output("gen", *options).splitlines()]


@pytest.mark.parametrize("size", [3, 4, 7, 50])
def test_cases_are_valid_and_right(size):
    cases = generate("--size", size, "--count", 25, "--seed", size)
    assert len(cases) == 25
    for case in cases:
        assert list(case) == ["game_board", "table", "expected"] and len(case["table"]) == size
        assert_contest_case(case)


def test_many_pieces_fit_and_some_are_mirror_images():
    cases = generate("--size", 15, "--count", 40)
    cells = sum(sum(map(sum, case["table"])) for case in cases)
    assert 0.4 < sum(case["expected"] for case in cases) / cells < 0.9
    mirrored = 0
    for case in cases:
        holes, pieces = regions(case["game_board"], 0), regions(case["table"], 1)
        mirrored += any(shape(hole, "flip") == shape(piece, "flip") and shape(hole) != shape(piece)
                        for hole in holes for piece in pieces)
    assert mirrored > 20


def test_a_seed_always_gives_the_same_bytes():
    text = output("gen", "--count", 20, "--seed", 84021)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "e4501883d202abe3"
    assert text != output("gen", "--count", 20, "--seed", 84022)


@pytest.mark.parametrize("form", "jsonl contest plain c cpp csharp go java javascript kotlin python".split())
def test_every_format_reads_back(form):
    expected = [str(case["expected"]) for case in generate("--count", 200)]
    assert output("solve", stdin=output("gen", "--count", 200, "--format", form)).split() == expected


def test_a_folder_of_cases_is_never_overwritten(tmp_path):
    folder = tmp_path / "test"
    output("gen", "--count", 2, "--out-dir", folder)
    assert output("solve", folder / "case-002.in") == (folder / "case-002.out").read_text()
    (folder / "case-001.in").unlink()
    before = {path: path.read_text() for path in folder.iterdir()}
    assert "already exists" in refusal("gen", "--count", 3, "--seed", 1, "--out-dir", folder)
    assert {path: path.read_text() for path in folder.iterdir()} == before and len(before) == 3
