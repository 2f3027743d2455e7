import json
import random
from xml.etree import ElementTree

import pytest
from harness import moved, noise, output, refusal, regions, rows_text, shape

SVG = "{http://www.w3.org/2000/svg}"


def save(folder, grids):
    paths = [folder / f"{number}.json" for number in range(len(grids))]
    for path, grid in zip(paths, grids):
        path.write_text(json.dumps(grid))
    return paths


def census(*arguments, **options):
    return json.loads(output("shapes", "--json", *arguments, **options))


def model_copy(file, cells, shown):
    top, left = cells[0][0], min(c for _, c in cells)
    move = next(move for move in range(8) if moved(shown, move % 4, move >= 4) == moved(cells))
    return {"file": file, "first": list(cells[0]), "turns": move % 4, "flipped": move >= 4,
            "box": [top, left, cells[-1][0] - top + 1, max(c for _, c in cells) - left + 1]}


@pytest.mark.parametrize("connectivity, symmetry, value, min_cells", [
    (4, "rotate", 1, 1), (4, "flip", 0, 3), (8, "none", 1, 2), (8, "flip", 1, 0), (8, "rotate", 0, 4)])
def test_files_are_pooled(tmp_path, connectivity, symmetry, value, min_cells):
    dice = random.Random(1)
    grids = [noise(dice, 30, columns, 0.25 if value else 0.75) for columns in (20, 70, 3, 45)]
    groups = {}
    for file, grid in enumerate(grids):
        for cells in regions(grid, value, connectivity == 8):
            if len(cells) >= min_cells:
                groups.setdefault(shape(cells, symmetry), []).append((file, cells))
    expected = sorted(groups.values(), key=lambda group: -len(group))

    options = ["--of", value, "--connectivity", connectivity, "--symmetry", symmetry,
               "--min-cells", min_cells, *save(tmp_path, grids)]
    listed = census("--regions", *options)
    assert (listed["regions"], listed["distinct"]) == (sum(map(len, expected)), len(expected))
    assert len({entry["key"] for entry in listed["shapes"]}) == len(expected)
    for entry, group in zip(listed["shapes"], expected, strict=True):
        file, shown = group[0]
        assert (entry["count"], entry["cells"]) == (len(group), len(shown))
        assert (entry["file"], entry["first"]) == (file, list(shown[0]))
        assert regions(entry["rows"], "1", connectivity == 8) == [list(moved(shown))]
        assert entry.pop("copies") == [model_copy(file, cells, shown) for file, cells in group]
    assert census(*options) == listed


def test_one_file():
    assert census("--regions", stdin="0101\n1100\n") == {"regions": 2, "distinct": 2, "shapes": [
        {"count": 1, "cells": 3, "rows": ["01", "11"], "first": [0, 1], "key": "2x2-aacaab", "copies": [
            {"file": 0, "first": [0, 1], "box": [0, 0, 2, 2], "turns": 0, "flipped": False}]},
        {"count": 1, "cells": 1, "rows": ["1"], "first": [0, 3], "key": "1x1-aaaa", "copies": [
            {"file": 0, "first": [0, 3], "box": [0, 3, 1, 1], "turns": 0, "flipped": False}]}]}
    assert census("--min-cells=4", stdin="0101\n1100\n") == {"regions": 0, "distinct": 0, "shapes": []}


@pytest.mark.parametrize("columns, solid_rows, has_rows", [
    (256, 1, True), (257, 1, False), (257, 127, False), (257, 128, True)])
def test_a_large_empty_box_has_no_rows(columns, solid_rows, has_rows):
    rows = ["1" * columns] * solid_rows + ["1".ljust(columns, "0")] * (256 - solid_rows)
    [entry] = census(stdin=json.dumps(rows))["shapes"]
    assert entry["rows"] == (rows if has_rows else None)
    assert entry["key"].startswith(f"256x{columns}-") and len(entry["key"]) < 40


def test_a_long_key_is_whole():
    teeth = 30000
    [entry] = census("--symmetry=none", stdin=json.dumps(["11" * teeth, "10" * teeth]))["shapes"]
    across = f"{(2 * teeth - 1) // 26}{chr(ord('a') + (2 * teeth - 1) % 26)}"
    assert entry["key"] == f"2x{2 * teeth}-a{across}b" + "a" * (4 * teeth - 1)


def test_the_table_says_where_copies_lie(tmp_path):
    (tmp_path / "a").write_text("1101\n0001\n")
    assert output("shapes", "--regions", "--min-cells=2", "a", "-", stdin="1001\n1000\n",
                  cwd=tmp_path).splitlines() == [
        "3 regions of at least 2 cells in 2 files, 1 distinct shape", "",
        "  count   cells  first at      shape", "",
        "      3       2  [0,0]         [][]",
        "                 in a",
        "                 [0,3] in a, 1 turn",
        "                 [0,0] in -, 1 turn", ""]


def test_file_names_stay_text(tmp_path):
    name = '조각 "<&\\\x1b[2J\n.txt'
    (tmp_path / name).write_text("101\n101\n")
    assert census(name, name, "--image=sheet.svg", cwd=tmp_path)["files"] == [name, name]
    assert ElementTree.parse(tmp_path / "sheet.svg").getroot().tag == SVG + "svg"
    assert "\x1b" not in output("shapes", "--regions", name, name, cwd=tmp_path)


def sheet(tmp_path, grid, *options):
    """The picture's texts, and its shapes' paths."""
    path = tmp_path / "sheet.svg"
    text = rows_text(grid, "")
    assert output("shapes", "--image", path, *options, stdin=text) == output("shapes", *options, stdin=text)
    root = ElementTree.parse(path).getroot()
    return ([text.text for text in root.iter(SVG + "text")],
            [path.get("d") for path in root.iter(SVG + "path") if path.get("fill")])


def test_the_sheet_draws_each_shape_with_its_count(tmp_path):
    assert sheet(tmp_path, [[1, 0, 0, 1], [0, 0, 1, 1], [1, 0, 0, 0]]) == (
        ["3 regions, 2 distinct shapes", "× 2", "1 cell", "× 1", "3 cells"],
        ["M0 0h1v1h-1z", "M1 0h1v1h-1zM0 1h2v1h-2z"])
    assert sheet(tmp_path, [[0] * 3] * 3) == (["0 regions, 0 distinct shapes"], [])


def test_the_sheet_stays_small(tmp_path):
    assert sheet(tmp_path, [[1] * 2080] * 11)[1] == ["M0 0h208v1h-208zM0 1h208v1h-208z"]
    texts, paths = sheet(tmp_path, noise(random.Random(2), 300, 300, 0.42), "--symmetry=none")
    assert (texts[1], len(paths)) == ("The 1000 most frequent are drawn.", 1000)


def test_refusals(tmp_path):
    good, bad = save(tmp_path, [[[1, 0]], [[1, 2]]])
    assert str(bad) in refusal("shapes", good, bad, "--image", tmp_path / "sheet.svg")
    assert not (tmp_path / "sheet.svg").exists()
    assert "only one" in refusal("shapes", "-", good, "-")
    assert "whole number" in refusal("shapes", "--min-cells=-1", good)
    assert "must end in .svg" in refusal("shapes", "--image", good)
    assert "cannot write" in refusal("shapes", good, "--image", tmp_path / "no" / "sheet.svg", code=3)
