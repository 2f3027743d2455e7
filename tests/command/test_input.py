import json
import re

import pytest
from harness import BOARD, CASES, TABLE, jogak, output, png, refusal, rows_text

FORMS = CASES / "forms"
LINES = [line.split("\t") for line in (FORMS / "expected.tsv").read_text().splitlines()]
CAUSES = {
    "bad-ragged.txt": ":1:62: row 4 of the board has 5 cells, the others 6",
    "bad-value.txt": ":1:55: a cell is 2",
    "bad-one-grid.txt": "one grid found, the table is missing",
    "bad-cut-off.json": "the input ends inside a grid",
    "bad-elided.txt": "left out (...)",
    "bad-blank-cell.csv": ":3:5: the board has an empty cell",
    "bad-huge.pbm": "larger than the limit of 1048576",
    "bad-names.txt": "the second grid is named as a board, where a table is expected",
    "bad-first-row.csv": ":1:5: a cell is the letter O",
}


@pytest.mark.parametrize("names, expected", LINES)
def test_forms(names, expected):
    if expected.startswith("error"):
        assert CAUSES[names.split()[0]] in refusal("solve", *names.split(), cwd=FORMS)
    else:
        assert output("solve", *names.split(), cwd=FORMS).split() == expected.split()


@pytest.mark.parametrize("resave", [
    lambda text: text.replace("\n", "\r\n"), lambda text: text.replace("\n", "\r"),
    lambda text: "\ufeff" + text, lambda text: text.rstrip(), lambda text: f"\n\n{text}\n\n",
    lambda text: text.replace(" ", "\u00a0"), lambda text: text.replace("\n", "  \n"),
    lambda text: "My puzzle (first try)\n" + text, lambda text: f"```\n{text}\n```\n",
    lambda text: "<pre>" + text.replace(" ", "&nbsp;").replace("\n", "<br>") + "</pre>",
    lambda text: re.sub(r"[][{}]|\b[01]\b(?=,)", r'<span class="t">\g<0></span>', text),
])
def test_resaved_forms(resave):
    for name, expected in LINES:
        if " " not in name and not expected.startswith("error"):
            result = jogak("solve", stdin=resave((FORMS / name).read_text()))
            assert result.out.split() == expected.split(), name + result.err


def literal(grid, opener="[", closer="]", row_opener=None, cell="{}"):
    return ", ".join((row_opener or opener) + ", ".join(map(cell.format, row)) + closer
                     for row in grid).join((opener, closer))


def fill(template):
    """B and T are the example's grids; a suffix picks the brackets."""
    styles = {"": {}, "c": dict(opener="{", closer="}"), "p": dict(opener="(", closer=")"),
              "v": dict(opener="vec![", cell="{}u8"), "q": dict(cell='"{}"'),
              "f": dict(cell="{}.0"), "l": dict(opener="List.of(", closer=")"),
              "m": dict(opener="mutableListOf(", closer=")"),
              "n": dict(opener="{", closer="}", row_opener="new int[] {"),
              "g": dict(opener="{", closer="}", row_opener="[6]int{"),
              "i": dict(cell="np.int64({})"),
              "s": dict(opener="{", closer="}", row_opener="new List<int>() {"),
              "a": dict(closer="])", opener="np.array([")}

    def expand(match):
        grid = BOARD if match[1] == "B" else TABLE
        return rows_text(grid) if match[2] == "r" else literal(grid, **styles[match[2]])
    return re.sub(r"\$([BT])([a-z]?)", expand, template)


@pytest.mark.parametrize("template", [
    "board := [6][6]int$Bc\ntable := [][]int$Tg",
    "var table [6][6]int = [6][6]int$Tc\nvar board = [...][6]int$Bc",
    "int[,] board = new int[6, 6] $Bc;\nint[][] table = new int[6][] $Tn;",
    "let table: [[Int]] = $T\nlet gameBoard: [[Int]] = $B",
    "let table: [[i32; 6]; 6] = $T;\nlet board: Vec<Vec<u8>> = $Bv;",
    "int board[6][6] = $Bc; int table [6][6] = $Tc;",
    "int main(void) {\n int a[N][N] = $Bc, b[N][N] = $Tc;\n printf(\"%d\\n\", f(a, 6, b, 6));\n}",
    "vector<vector<int>> table$Tc, board$Bc;",
    "table, board = $T, $B",
    "const [table, board] = [$T, $B];",
    "table: List[List[int]] = $Tp\nboard: List[List[int]] = $Bp",
    "solution(table=$T, game_board=$B)",
    "val a = $Bm\nval b = $Tm",
    "assertEquals(14, solution($Bl, $Tl));",
    "$Ba $Tp",
    "dx = [0, 1, 0, -1]; dy = [1, 0, -1, 0]\n$Bq $Tf",
    '"""\n$T $B\n"""\n$B $T',
    "<!-- $T -->$B // $T\n/* $B\n*/ $T # $B",
    "In C# (see https://example.com), case #1: $B $T :) answer [14]",
    'Put the pieces from the table onto the board: $B, $T',
    '{"name": "a :( #1", "size": [6, 6], "meta": {"id": 1}, "table": $T, "game_board": $B}',
    '{"board": {"rows": 6, "cells": $B}, "table": {"rows": 6, "cells": $T}}',
    'board,table\n"$B","$T"',
    "table\tgame_board\tresult\n$T\t$B\t14",
    "|table|result|game_board|\n|-|-|-|\n|$T|14|$B|",
    "table과 game_board가 주어집니다\nprint(solution($B, $T))",
    "table\n$T\ngame_board\n$B", "# table\n$T\n# board\n$B", 'd["table"] = $T\nd["board"] = $B',
    "### table\n```json\n$T\n```\n### board\n```json\n$B\n```", "테이블은 $T, 게임 보드는 $B 입니다",
    "Example table\n$B $T", "print(f'#{tc}', solution($B, $T))", "#1 $B $T", 'f(0\n0, "(1\n# $T $B\n))\n$B $T',
    '#{"game_board": $T, "table": $B}\n$B $T', "$Bi $Ts",
    'board = """\n$Br"""\ntable = """\n$Tr"""',
    "from table to board\n$B $T",
    "\033[32m$B\033[0m $T",
    "테이블:\n$Tr\n게임 보드:\n$Br",
    "6\n$Br6\n$Tr",
    "# Example 1\n$Br-----\n$Tr\nThe answer is fourteen.",
    "P1 6 6\n$BrP1 # two images\n6#wide\n6\n$Tr the end",
])
def test_pasted_text(template):
    assert output("solve", stdin=fill(template)) == "14\n"


@pytest.mark.parametrize("text, cause", [
    ("", "no grid"), ("hello", "no grid"),
    ("[[1,,0],[0,1,1]] $T", "1:5: the board has an empty cell"),
    ("[[1,0],[0,1.5]] $T", "a cell is 1.5"), ("[[1,0],[0,-1]] $T", "a cell is -1"),
    ('[[1,"n/a"],[0,1]] $T', "a cell is quoted text"),
    ("[[1,0],[10,1]] $T", "a cell is 10"), ("[[1,0],[O,O]] $T", "the letter O"),
    ("[[O,O],[1,0]] $T", "the letter O"), ("[[1,0],[],[0,1]] $T", "empty"),
    ("[[1,0],,[0,1]] $T", "empty"), ("[[1,0 1],[0,1,1]] $T", "mixes"),
    ("[[1,0],1,[0,1]] $T", "between its rows"), ("[[0]*3,[0,1,1]] $T", "between its rows"),
    ("[[1,0],…,[0,1]] $T", "left out"), ("[[1,0),[0,1]] $T", r"a cell is \)"),
    ("[1,0],[0,1]] $T $B", "bracket missing"), ("[[1,0],[0,1] $T $B", "bracket missing"),
    ("[[1,0],0,1],[1,1]] $T", "between its rows"), ("[[1,0,[0,1],[1,1]] $T", "between its rows"),
    ("[[0,0],[0,1],]1,1]] $T", "never opened"), ("1\t\t1\n1\t\t1\n", "empty cell"),
    ("board = [1,0,1,1]\n$B $T", "flat list"),
    ('{"game_board": [], "table": []} $B $T', "should be a grid"),
    ('{"game_board": $B, "table": $T}\n{"game_bo', "ends before"),
    ("$B $T /* $B $T", "inside this comment"), ("$B $T\n$Br\n$Tr", "outside any bracket"),
    ("table = $T\nother = $B", "first grid is named as a table"),
    ("한글 [[1,\u00a0\033]] $T", r"1:9: a cell is \\x1B"),
    ("$Br$Tr", "put an empty line"), ("5\n$Br$Tr", "as a size it means 5 x 5"),
    ("6\n$Br$Tr0 0 0 0 0 0", "at least 7 rows"), ("6\n$Br", "table is missing"),
    ("1 0 1\n1 x 1\n0 1 1\n\n$Tr", "the letter x"), ("1,0,1\n1;0;1\n\n$Tr", "mixes"),
    ("a,b,c\n1,0,1\n1,0,1\n\n$Tr", "the letter a"), ("101\n1O1\n111\n\n$Tr", "2:2: .* letter O"),
    ("121\n101\n111\n\n$Tr", "a cell is 2"), ("1,0,1\n1,0,\n\n$Tr", "2:5: .* empty cell"),
    ("1 0 1\n\n0 1 0\n\n1 1 1\n\n0 0 1\n", "stray empty line"),
    ("1 0 1\n0 1 0\n\n1 1 1\n\n0 0 1\n\n1 1 1\n1 0 0\n", "stray empty line"),
    ("board: 001\n011\n110\n\n$Tr", "1:1: a cell"), ("001 // board\n011\n110\n\n$Tr", "1:1: a cell"),
    ("$Br\n001\n011\n101 last row", "a cell"), ("１０１\n101\n111\n\n$Tr", "a cell is １０１"),
    ("ㅇ01\n011\n110\n\n$Tr", "a cell is ㅇ01"), ("0/0,1\n0,1,1\n1,1,0\n\n$Tr", "a cell is 0/0"),
    ("board\n$B\nboard\n$B", "named as a board"), ("2\n6\n$Br$Tr", "1:1: .* count of cases"),
    ('{"game_board":$B,"table":$T,"holes":[[[0,0]]],"pieces":[[[0,0]]]}', "other grids"),
    ("P1 2 2 1 0 1 0 1", "more cells"), ("P1 2 2 1 0 2 0", "a cell is 2"),
    ("P4 8 1\r\nU", "CR LF"), ("P4 8 2\nU", "ends inside"), ("P4 8 1\nUU", "more bytes"),
    ("P4 0 1\n", "width"), ("P5 1 1 255\nU", "Netpbm"), ("[[0]]\0[[1]]", "zero byte"),
])
def test_damage_is_named(text, cause):
    assert re.search(cause, refusal("solve", stdin=fill(text)))


@pytest.mark.parametrize("template", [
    "table\tgame_board\n$T\t$B\n\nAnother\n$B $T", "$B // board\n$T // table\n" * 2,
    "$B\nboard\n$T\ntable\n" * 2, "board\n$B (the board)\n$T (the table)\n$B (the board)\n$T"])
def test_captions_reach_no_further_than_their_grids(template):
    assert output("solve", stdin=fill(template)) == "14\n14\n"


def test_a_blank_before_a_comma_after_rows_without_commas():
    assert output("solve", stdin="[[0 0 0]] [[1 ,1,1]]" + " " * 9) == "3\n"


def test_utf16_is_named():
    assert "UTF-16" in refusal("solve", stdin=fill("$B $T").encode("utf-16"))


def cells_in(data):
    shapes = json.loads(output("shapes", "--json", stdin=data))["shapes"]
    return sum(shape["count"] * shape["cells"] for shape in shapes)


@pytest.mark.parametrize("size", [10, 11, 12, 100, 102])
def test_sizes_that_look_like_rows(size):
    ones = rows_text([[1] * size] * size, "")
    assert cells_in(f"{size}\n{ones}") == cells_in(f"{size} {size}\n{ones}") == size * size
    case = f"{size}\n{ones.replace('1', '0')}{ones}"
    assert output("solve", stdin=case * 2).split() == [str(size * size)] * 2


def test_one_grid_and_empty_rows():
    assert cells_in(rows_text(TABLE, ",", "\n\n")) == cells_in(rows_text(TABLE, ";", "\n;;;\n")) == 16
    assert cells_in('"my grid","",""\n"1","0","1",""\n"1","1","1",""\n"","",""\n') == 5
    assert cells_in("[O[1 1 1]\n [0 1 1]]") == cells_in("<tr><td>1<td>1</tr>\n" * 2 + "0 1") == 5
    assert "may be one grid of 12 x 6" in refusal("shapes", stdin=fill("$Br\n$Tr"))
    assert "second grid" in refusal("shapes", stdin=fill("$B $T"))
    assert "may be a size line" in refusal("shapes", stdin="1\n1\n")


def test_pbm_details():
    assert cells_in(b"P1 4 1\n1 1 0 1 and then anything") == 3
    assert cells_in(b"P4\n8 2\n\n ") == 3
    assert cells_in(b"P4 # comment\n3 2\n\xff\x9f") == 4


@pytest.mark.parametrize("depth, colour_type, dark, light, extra", [
    (8, 0, [127], [128], {}),
    (8, 0, [127], [128], {"gAMA": (100000).to_bytes(4, "big")}),
    (8, 0, [1], [0], {"tRNS": b"\0\0"}),
    (16, 0, [127, 255], [128, 0], {}),
    (16, 0, [0, 1], [0, 0], {"tRNS": b"\0\0"}),
    (8, 2, [0, 217, 0], [0, 218, 0], {}),
    (8, 2, [0, 0, 1], [0, 0, 0], {"tRNS": bytes(6)}),
    (8, 3, [1], [0], {"PLTE": bytes(6), "tRNS": b"\x7f\x80"}),
    (8, 4, [0, 128], [0, 127], {}),
    (8, 6, [255, 0, 0, 182], [255, 0, 0, 181], {}),
    (16, 6, [0] * 6 + [128, 0], [0] * 6 + [127, 255], {}),
])
def test_dark_is_under_half_over_white(depth, colour_type, dark, light, extra):
    assert cells_in(png(3, 1, depth, colour_type, bytes([0, *dark, *light, *dark]), **extra)) == 2


def test_damaged_png():
    whole = png(2, 1, 8, 0, b"\0\0\0")
    assert "damaged" in refusal("shapes", stdin=whole[:-20] + b"?" + whole[-19:])
    assert "damaged" in refusal("shapes", stdin=png(2, 2, 8, 0, b"\0\0\0"))
    assert "palette" in refusal("shapes", stdin=png(2, 1, 8, 3, b"\0\0\5", PLTE=bytes(6)))
