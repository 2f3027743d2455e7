import json
import re

import pytest
from harness import BOARD, CASES, TABLE, cells_in, jogak, output, refusal, rows_text

FORMS = CASES / "forms"
LINES = [line.split("\t") for line in (FORMS / "expected.tsv").read_text().splitlines()]
TRAPS = [line.split("\t") for line in (CASES / "traps" / "expected.tsv").read_text().splitlines()]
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
        assert jogak("solve", *names.split(), cwd=FORMS).out.split() == expected.split()


@pytest.mark.parametrize("arguments, expected", TRAPS)
def test_traps(arguments, expected):
    result = jogak(*arguments.split(), cwd=CASES / "traps")
    if result.returncode != 0:
        assert result.returncode == 2 and "error" in expected and expected.partition(": ")[2] in result.err
    elif arguments.startswith("shapes"):
        assert "{regions}/{distinct}".format(**json.loads(result.out)) == expected.removesuffix(" or error")
    else:
        assert result.out.split() == expected.removesuffix(" or error").split()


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
              "d": dict(row_opener="<int>["), "i": dict(cell="np.int64({})"),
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
    "In C# (see https://example.com), case #1: $B $T :) answer [14]",
    '{"name": "a :( #1", "size": [6, 6], "meta": {"id": 1}, "table": $T, "game_board": $B}',
    '{"board": {"rows": 6, "cells": $B}, "table": {"rows": 6, "cells": $T}}',
    'board,table\n"$B","$T"',
    "table\tgame_board\tresult\n$T\t$B\t14",
    "|table|result|game_board|\n|-|-|-|\n|$T|14|$B|",
    "table\n$T\ngame_board\n$B", "# table\n$T\n# board\n$B", 'd["table"] = $T\nd["board"] = $B',
    "### table\n```json\n$T\n```\n### board\n```json\n$B\n```", "테이블은 $T, 게임 보드는 $B 입니다",
    "Example table\n$B $T", "print(f'#{tc}', solution($B, $T))", "#1 $B $T",
    "$Bi $Ts",
    'board = """\n$Br"""\ntable = """\n$Tr"""',
    "\033[32m$B\033[0m $T",
    "테이블:\n$Tr\n게임 보드:\n$Br",
    "6\n$Br6\n$Tr",
    "# Example 1\n$Br-----\n$Tr\nThe answer is fourteen.",
    '{"note": "was [[1,0],[0,1]] # or /* not", "table": $T, "tags": ["table"], "game_board": $B}',
    '{"game_board": "$B", "table": "$T"}', '<case table="$T" board="$B"/>', "['table' => $T, 'board' => $B]",
    "<case><board>$B</board><table>$T</table></case>", '[["one", $B, $T, 14]]', "$B $T # the table is full",
    "table = np.array($T, dtype=np.uint8)\nboard = torch.tensor($B, device='cpu')",
    "########\n# Test #\n########\n1\n$B\n$T\n0\n", "x = $B\ny = $T\nsolution(x, y)",
    "std::array<std::array<int, 6>, 6> board = {$Bc}, table = {$Tc};",
    "board = $B\ntable = $T\nprint(board[0][0])\nprint(table[0][0])", "```table\n$Tr```\n```board\n$Br```",
    "$B <- board\n$T <- table", "퍼즐 조각 채우기\n$Br\n$Tr",
    "%{table: $T, board: $B}", "table = [\n$Tr];\nboard = [\n$Br];", "$B / $T --> 14 ^^",
    'val board =\n  """\n$Br  """\nval table =\n  """\n$Tr  """', "$Bd $Td",
    "P1 6 6\n$BrP1 # two images\n6#wide\n6\n$Tr",
])
def test_pasted_text(template):
    assert output("solve", stdin=fill(template)) == "14\n"


@pytest.mark.parametrize("template, lines", [
    ('"""\n$T $B\n"""\n$B $T', "line 2"), ('#{"game_board": $T, "table": $B}\n$B $T', "line 1"),
    ("<!-- $T -->$B // $T\n/* $B\n*/ $T\n# $B", "lines 1-2, 4"), ("$B $T\n/*\n$Br*/", "lines 3-8")])
def test_a_grid_in_a_comment_is_passed_over_with_a_word(template, lines):
    result = jogak("solve", stdin=fill(template))
    assert (result.out, result.err) == ("14\n", f"jogak: <stdin>: passed over a grid in a comment, on {lines}\n")


@pytest.mark.parametrize("text, cause", [
    *((f"board = {value}\ntable = $T", "applied to a grid") for value in [
        "$B[::-1]", "[r for r in $B]", "1 - np.array($B)", "np.array($B).T", "np.array($B) == 0", "$B'",
        "transpose $B", "$B if a else b", "$B\n  .reverse()", "$B \\\n + c"]),
    ("[$T, $B].reverse()", "applied"), ("board = np.rot90($B)\ntable = $T", "may change its one grid"),
    ("f($B, t)\nf(b, $T)", "one grid"), ("$B [$T, $B] $T", "is alone"), ("[$B] [$T]", "lacks its board"),
    ("board = $B\ntable = $T\ntable[0][0] = 0", "changes a grid"),
    ("- board: $B\n  table:\n- board:\n  table: $T", "changes a grid"), ("$B, null\nnull, $T", "should be a grid"),
    ("board,table\n$B,\n,$T", "header names two"), ('{"input": "$B, $T"}\n$B $T', "as lists"),
    ('[[$B, $T], ["$B", "$T"]]', "as lists"), ("[[[0],[1]], [[1],[0]], [[0],[1]], [[1],[1]]]", "third dimension"),
    ("int a[7][7] = $Bc, b[6][6] = $Tc;", "declared"), ("int cases[2][7][7] = {$Bc, $Tc};", "declared"),
    ("array<array<int, 7>, 7> a = {$Bc}, b = {$Tc};", "declared"), ("[][]int{[3]int{1, 0}} $T", "declared"),
    *((text, "name the grids") for text in [
        "Put the pieces from the table onto the board: $B, $T", "table과 game_board 순서\nprint(solution($T, $B))",
        "$T\ntable\n$B\nboard", "$T\n$B (board)", "$T\n$B\nThat was the table, and the board.", "# table first\n$T $B",
        "$T is the table and $B is the board", "$T <- table\n$B <- board", '{"pieces": $T, "holes": $B}',
        "- grid: $T\n  role: table\n  id: 1\n- grid: $B\n  role: board", "game_board,$B,$B\ntable,$T,$T",
        "b1 = $B\nb2 = $B\nt1 = $T\nt2 = $T", "mytable = $T\nmyboard = $B", "x = $T\ny = $B\nf(&y, &x)",
        "zip([$B, $B], [$T, $T])", "map(solution, ($B, $B), ($T, $T))",
        "t = $T\nb = $B", "x = $T\ny = $B\nsolution(y, x)", "board = $B\nvisited = $T",
        '{"\\u0074able": $T, "\\u0062oard": $B}', "table,board\n$T,$B\n\n# more\n$T,$B"]),
    *((f"{opener} $T $B\n$B $T", "may or may not make a comment")
      for opener in ["--", "%", ";", "f() --", "f(); %", "=pod\n", "REM", "(*", "#[case("]),
    ("$Br\n$Tr\n0\n\n$Br\n$Tr\n1\n", "stated answer"), ("$Br\n1 0 1\n1 1 1\nNone", "damaged row"),
    ("1 0 0   1 1 0\n1 1 1   0 0 0\n\n$Tr", "may be two grids"), ("1,0,\n0,1,\n1,1,\n\n$Tr", "1:5: .* empty cell"),
    ("$Br\n1 0 1\n0 1 1\n<NA> <NA> <NA>", "damaged row"), (",0,1,2\n0,1,0,1\n0,1,1,0\n\n$Tr", "row number"),
    ("", "no grid"), ("hello", "no grid"),
    ("[[1,,0],[0,1,1]] $T", "1:5: the board has an empty cell"),
    ("[[1,0],[0,1.5]] $T", "a cell is 1.5"), ("[[1,0],[0,-1]] $T", "a cell is -1"),
    ('[[1,"n/a"],[0,1]] $T', "a cell is quoted text"),
    ("[[1,0],[10,1]] $T", "a cell is 10"), ("[[1,0],[O,O]] $T", "the letter O"),
    ("[[O,O],[1,0]] $T", "the letter O"), ("[[1,0],[],[0,1]] $T", "empty"),
    ("[[1,0],,[0,1]] $T", "between its rows"), ("[[1,0 1],[0,1,1]] $T", "mixes"),
    ("[[1,0],1,[0,1]] $T", "between its rows"), ("[[0]*3,[0,1,1]] $T", "between its rows"),
    ("[[1,0],…,[0,1]] $T", "left out"), ("[[1,0),[0,1]] $T", r"a cell is \)"),
    ("[1,0],[0,1]] $T $B", "bracket missing"), ("[[1,0],[0,1] $T $B", "closing bracket"),
    ("[[1,0],0,1],[1,1]] $T", "between its rows"), ("[[1,0,[0,1],[1,1]] $T", "bracket missing"),
    ("[[0,0],[0,1],]1,1]] $T", "applied"), ("$B] $T", "never opened"), ("1\t\t1\n1\t\t1\n", "empty cell"),
    ("board = [1,0,1,1]\n$B $T", "flat list"),
    ('{"game_board": [], "table": []} $B $T', "should have a board"),
    ('{"game_board": $B, "table": $T}\n{"game_bo', "ends before"),
    ("$B $T /* $B $T", "inside this comment"), ("$B\n\n$Tr", "only one grid of this pair"),
    ("table = $T\nother = $B", "first grid is named as a table"),
    ("한글 [[1,\u00a0\033]] $T", r"1:9: a cell is \\x1B"),
    ("$Br$Tr", "put an empty line"), ("5\n$Br$Tr", "as a size it means 5 x 5"),
    ("6\n$Br$Tr0 0 0 0 0 0", "has 7 x 6"), ("6\n$Br", "table is missing"),
    ("1 0 1\n1 x 1\n0 1 1\n\n$Tr", "the letter x"), ("1,0,1\n1;0;1\n\n$Tr", "mixes"),
    ("a,b,c\n1,0,1\n1,0,1\n\n$Tr", "damaged row"), ("101\n1O1\n111\n\n$Tr", "2:1: a cell is 1O1"),
    ("121\n101\n111\n\n$Tr", "a cell is 121"), ("1,0,1\n1,0,\n\n$Tr", "2:5: .* empty cell"),
    ("1 0 1\n\n0 1 0\n\n1 1 1\n\n0 0 1\n", "stray line"),
    ("1 0 1\n0 1 0\n\n1 1 1\n\n0 0 1\n\n1 1 1\n1 0 0\n", "stray line"),
    ("board: 001\n011\n110\n\n$Tr", "1:1: .* own"), ("001 // board\n011\n110\n\n$Tr", "1:1: .* own"),
    ("$Br\n001\n011\n101 last row", "a cell"), ("１０１\n101\n111\n\n$Tr", "1:1: .* damaged row"),
    ("ㅇ01\n011\n110\n\n$Tr", "a cell is ㅇ01"), ("0/0,1\n0,1,1\n1,1,0\n\n$Tr", "1:5: .* outside any grid"),
    ("board\n$B\nboard\n$B", "named as a board"), ("2\n6\n$Br$Tr", "2:1: .* count of cases"),
    ('{"game_board":$B,"table":$T,"holes":[[[0,0]]],"pieces":[[[0,0]]]}', "other grids"),
    ("P1 2 2 1 0 1 0 1", "more cells"), ("P1 2 2 1 0 2 0", "a cell is 2"),
    ("P4 8 1\r\nU", "CR LF"), ("P4 8 2\nU", "ends inside"), ("P4 8 1\nUU", "more bytes"),
    ("P4 0 1\n", "width"), ("P5 1 1 255\nU", "Netpbm"), ("[[0]]\0[[1]]", "zero byte"),
])
def test_damage_is_named(text, cause):
    assert re.search(cause, refusal("solve", stdin=fill(text)))


@pytest.mark.parametrize("template", [
    "table\tgame_board\n$T\t$B\n$T\t$B", "$B $T\n$Br\n$Tr", "$B // board\n$T // table\n" * 2,
    "board\n$B (the board)\n$T (the table)\n$B (the board)\n$T"])
def test_captions_reach_no_further_than_their_grids(template):
    assert output("solve", stdin=fill(template)) == "14\n14\n"


def test_a_blank_before_a_comma_after_rows_without_commas():
    assert output("solve", stdin="[[0 0 0]] [[1 ,1,1]]" + " " * 9) == "3\n"


def test_utf16_is_named():
    assert "UTF-16" in refusal("solve", stdin=fill("$B $T").encode("utf-16"))


@pytest.mark.parametrize("size", [10, 11, 12, 100, 102])
def test_sizes_that_look_like_rows(size):
    ones = rows_text([[1] * size] * size, "")
    assert cells_in(f"{size}\n{ones}") == cells_in(f"{size} {size}\n{ones}") == size * size
    case = f"{size}\n{ones.replace('1', '0')}{ones}"
    assert output("solve", stdin=case * 2).split() == [str(size * size)] * 2


def test_one_grid_and_empty_rows():
    assert cells_in(rows_text(TABLE, ",", "\n\n")) == cells_in(rows_text(TABLE, ";", "\n;;;\n")) == 16
    assert cells_in('"1","0","1",""\n"1","1","1",""\n"","",""\n') == 5
    assert cells_in("<tr><td>1<td>1</tr>\n" * 2 + "0 1") == 5
    assert "may part two grids" in refusal("shapes", stdin=fill("$Br\n$Tr"))
    assert cells_in(rows_text(TABLE[:2], ",") + "\n" + rows_text(TABLE[2:], ",")) == 16
    assert "second grid" in refusal("shapes", stdin=fill("$B $T"))
    assert "may be a size line" in refusal("shapes", stdin="1\n1\n")


@pytest.mark.parametrize("text", [
    "    0  1  2\n0  1  0  1\n1  0  0  1\n", '"","0","1","2"\n"0","1","0","1"\n"1","0","0","1"\n',
    "|    |   0 |   1 |   2 |\n|---:|----:|----:|----:|\n|  0 |   1 |   0 |   1 |\n|  1 |   0 |   0 |   1 |\n",
    "| 1 | 0 | 1 |\n|:-:|:-:|:-:|\n| 0 | 0 | 1 |\n", "| a | b | c |\n|-|-|-|\n|1|0|1|\n|0|0|1|\n",
    "<table>\n<tr>\n<td>1</td>\n<td>0</td>\n<td>1</td>\n</tr>\n<tr>\n<td>0</td>\n<td>0</td>\n<td>1</td>\n</tr>",
    "- '#.#'\n- '..#'\n", "(1, 0, 1)\n(0, 0, 1)\n", '{"grid": ["1 0 1", "0 0 1"]}'])
def test_wrapped_and_numbered_rows(text):
    assert output("shapes", "--json", stdin=text) == output("shapes", "--json", stdin="[[1,0,1],[0,0,1]]")


def test_two_files_follow_the_rules_of_one(tmp_path):
    def files(*templates):
        for number, template in enumerate(templates):
            (tmp_path / str(number)).write_text(fill(template))
        return tmp_path / "0", tmp_path / "1"
    assert output("solve", *files("table = $T", "# board\n$Br")) == "14\n"
    assert "some other name" in refusal("solve", *files("board = $B", "visited = $T"))
    assert "before the board" in refusal("solve", *files("$T // table", "$B // board"))
