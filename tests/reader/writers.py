"""Random cases in every form of text, with random text around them, and ways to damage them."""

import json
import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    open: str = ""
    row_open: str = ""
    cells: tuple = ("0", "1")
    comma: str = " "
    row_close: str = ""
    between: str = "\n"
    close: str = ""
    index: str = ""  # what a header starts with, if rows and columns are numbered


def literal(opener, closer, row_open=None, **details):
    return Style(opener, opener if row_open is None else row_open,
                 **{"comma": ", ", "row_close": closer, "between": ", ", "close": closer, **details})


JSON = [literal("[", "]"), literal("[", "]", comma=",", between=","),
        literal("[", "]", cells=("false", "true")),
        literal("[\n  ", "\n  ]", comma=",\n    ", between=",\n  "),
        literal("[", "]", '"', comma="", row_close='"'),
        literal("[", "]", '"', comma="", row_close='"', cells=".#", between=",\n")]
CODE = JSON + [
    literal("{", "}"), literal("(", ")", between=",\n  "), literal("[", "]", cells=('"0"', '"1"')),
    literal("new int[][] {", "}", "new int[] {"), literal("vec![", "]", cells=("0u8", "1u8")),
    literal("arrayOf(\n", ")", "intArrayOf(", between=",\n"), literal("[][]int{", "}", "[]int{"),
    literal("np.array([", "]", "[", close="], dtype=int)"), literal("List.of(", ")"),
    literal("[", "]", comma=" ", between="\n "), literal("[", "]", cells=("0.", "1."), comma=" "),
    literal("[", "]", cells=("False", " True"), comma=" ", between="\n "),
    literal("[", "]", "array([", row_close="])"), literal("[", "]", between=",  # row\n"),
    literal("[", "]", cells=("np.int64(0)", "np.int64(1)"))]
ROWS = [Style(), Style(comma=","), Style(comma=";"), Style(comma="\t"), Style(comma=""),
        Style(comma="", cells=".#"), Style(comma=",", cells=('"0"', '"1"')),
        Style(cells=("0.0e+00", "1.0e+00")), Style(cells=("False", "True")),
        Style(row_open="[", comma=", ", row_close="]"), Style(row_open="- [", comma=", ", row_close="]"),
        Style(row_open="| ", comma=" | ", row_close=" |"), Style(row_open='"', comma="", row_close='"'),
        Style(comma=",", index=","), Style(comma="  ", index="   ")]

NAMES = [("game_board", "table"), ("board", "table"), ("gameBoard", "myTable"), ("BOARD2", "TABLE2"),
         ("보드", "테이블")]
STRINGS = ["first sample case", "case # 1", "a // b", "smile :)", "/* no", "it's (odd", "x[0", "#1", "",
           "from the site", "<b>bold", "back\\slash", 'a "quote"', "퍼즐 조각", "}{", "\x1b[32m"]
JSON_STRINGS = STRINGS + ["1 0 1", "table", "the table, then the board", "was [[1,0],[0,1]]", '"table": 3']
PROSE = ["Example 2", "My puzzle (take 2 (easy))", "입출력 예 #1", "It's easy, isn't it?", "```", "-----",
         "See https://example.com/a#b for more.", "Sample input:", "# A heading", "Why :( not"]
COMMENTS = ["# a note", "// it's 14", "/* [[0,1],[1,1]] */", "# print(f([[1,1],[0,1]], [[1,0],[0,1]]))",
            "<!-- old -->", "#" * 12, "dx = [0, 1, 0, -1]", "n = len(grid[0])"]
JUNK_TOKENS = ["2", "O", "x", "-1", "0.5", "None", "?", "...", "10", "~", "*", "[]", "nan", "１"]
JUNK_LINES = ["None", "oops", "…", "~~~~", "(cut here)", "x y z", "???"]


def random_grid(dice, size):
    """A 0 and a 1 in every row keep a row from being mistaken for anything else."""
    rows = [[dice.randrange(2) for _ in range(size - 2)] + [0, 1] for _ in range(size)]
    for row in rows:
        dice.shuffle(row)
    return rows


def damage_row(dice, style, cells):
    """The tokens of a row, after one kind of damage."""
    at = dice.randrange(len(cells))
    junk = dice.choice(JUNK_TOKENS if style.comma else "2Ox?~")
    inside = dice.choice([
        cells[:at] + [junk] + cells[at + 1:], cells[:at] + cells[at + 1:], cells[:at] + [junk] + cells[at:],
        cells + [cells[at]], [junk] * len(cells), cells[:at] + [""] + cells[at + 1:]])
    whole = style.comma.join(cells)
    return dice.choice(3 * [style.row_open + style.comma.join(inside) + style.row_close] + [
        dice.choice(JUNK_LINES), junk + style.row_open + whole + style.row_close,
        style.row_open + whole + style.row_close + " * 2", style.row_open + whole, whole + style.row_close])


def write_grid(dice, style, grid, damaged):
    spelt = [[style.cells[cell] for cell in row] for row in grid]
    rows = [style.row_open + style.comma.join(row) + style.row_close for row in spelt]
    start, end = style.open, style.close
    kind = dice.randrange(5) if damaged else None
    at = dice.randrange(len(rows))
    if kind in (0, 1, 2):
        rows[at] = damage_row(dice, style, spelt[at])
        # Over rows that start with 0 and 1, this is exactly the header that pandas writes.
        if re.fullmatch(r"\W+0\W+1\W*", rows[0]):
            rows[0] += "?"
    if style.index:
        rows = [f"{number}{style.comma}{row}" for number, row in enumerate(rows)]
        start = style.index + style.comma.join(map(str, range(len(grid)))) + "\n"
    if kind == 3:
        rows.insert(max(at, 1), dice.choice(JUNK_LINES + ["", "# middle"]))
    if kind == 4 and style.open:
        start, end = dice.choice([(start[:-1], end), (start, end[1:]), ("~" + start, end)] + [
            (start, end + tail) for tail in (" * 2", "[::-1]", "[1:]", ".T", " + [[0]]", "\n  .reverse()")])
    return start + style.between.join(rows) + end


def as_json(dice, write, in_order):
    style = dice.choice(JSON)
    names = in_order(dice.choice(NAMES))
    members = [f"{json.dumps(name, ensure_ascii=dice.random() < 0.5)}: {grid}"
               for name, grid in zip(names, in_order(write(style)))]
    for key in dice.sample(["name", "note", "id", "size", "board_size", "meta", "expected"], dice.randrange(4)):
        value = dice.choice([*dice.sample(JSON_STRINGS, 4), 0, 14, None, [6, 6], {"a": 1, "b": "c"}])
        members.insert(dice.randint(0, len(members)), f'"{key}": {json.dumps(value)}')
    return "{" + dice.choice([", ", ",\n  "]).join(members) + "}"


def as_variables(dice, write, in_order):
    line = dice.choice(["{} = {}", "const {} = {};", "int[][] {} = {};", "{} := {}", "{}: {}", "{} =\n  {}",
                        "let {}: [[Int]] = {}", "vector<vector<int>> {} = {};", "case['{}'] = {}",
                        "# {}\n{}", "**{}**\n```\n{}\n```", "[{}]\n{}"])
    lines = [line.format(*both) for both in in_order(list(zip(dice.choice(NAMES), write(dice.choice(CODE)))))]
    return dice.choice(["\n", "\n\n", f"\n{dice.choice(COMMENTS[:3])}\n"]).join(lines)


def as_pair(dice, write, in_order):
    frame = dice.choice(["B T", "B\nT", "B\tT\t14", "|B|T|0|", "[B, T]", "print(solution(B, T) == 14)",
                         "test(S, () => expect(solution(B,\n T)).toBe(14));", "#expect(f(B, T) == 1)",
                         "입력값 〉\tB, T\n기댓값 〉\t14", "a = B\nb = T", '{"name": S, "input": [B, T]}', "B\nT\n0"])
    parts = dict(zip("BT", write(dice.choice(CODE))), S=json.dumps(dice.choice(STRINGS), ensure_ascii=False))
    return re.sub(r"\b[BTS]\b", lambda match: parts[match[0]], frame)


def as_hinted_pair(dice, write, in_order):
    """Text that suggests the order without naming the grids; the table first may be refused."""
    frame = dice.choice(["{2} // {0}\n{3} // {1}", "First comes the {0}, and after it the {1}.\n{2}\n{3}",
                         "<{0}>{2}</{0}><{1}>{3}</{1}>", "f(/* {0} */ {2}, /* {1} */ {3})", "{0}, {1} = {2}, {3}",
                         "{2} {3} # {0}, {1}", "{0}\t{1}\tresult\n{2}\t{3}\t1\n\nThat is all."])
    return frame.format(*in_order(NAMES[1]), *in_order(write(dice.choice(CODE))))


def as_rows(dice, write, in_order, size):
    style = dice.choice(ROWS)
    grids = write(style)
    if dice.random() < 0.4:
        title = dice.choice(["{}:\n{}", "# {}\n{}", "{}\n\n{}", '{} = """\n{}\n"""'])
        return dice.choice(["\n", "\n\n"]).join(
            title.format(*both) for both in in_order(list(zip(dice.choice(NAMES), grids))))
    if dice.random() < 0.5 and not style.index:
        return dice.choice([f"{size}\n", f"{size} {size}\n"]) + dice.choice(["\n", "\n\n"]).join(grids)
    return "\n\n".join(grids)


def random_text(dice, damage, sizes=(3, 3, 4, 5, 6, 10, 11, 20)):
    """The text, the grids that were written, and whether the text may be refused though it is whole."""
    writer = dice.choice([as_json, as_variables, as_pair, as_hinted_pair, as_rows, as_rows])
    count = dice.randint(1, 3)
    damaged = dice.sample(range(2 * count), min(damage, 2 * count))
    parts, written, swaps = [], [], []
    for _ in range(count):
        size = dice.choice(sizes)
        pair = [random_grid(dice, size), random_grid(dice, size)]
        swaps.append(dice.random() < 0.4)
        parts += dice.sample(PROSE if writer is as_rows else PROSE + COMMENTS, dice.randrange(2))
        parts.append(writer(
            dice, lambda style: [write_grid(dice, style, grid, len(written) + i in damaged)
                                 for i, grid in enumerate(pair)],
            lambda both: both[::-1] if swaps[-1] else both, *[size] * (writer is as_rows)))
        written += pair
    text = "\n\n".join(parts) + dice.choice(["", "\n"])
    return text.replace("\n", dice.choice(["\n", "\n", "\r\n"])), written, writer is as_hinted_pair and any(swaps)
