"""Running the command as a real process, and an obvious model to compare it with."""

import json
import os
import pty
import struct
import subprocess
import zlib
from collections import Counter
from pathlib import Path

JOGAK = os.environ["JOGAK"]
SANITIZED = bool(os.environ.get("JOGAK_SANITIZE"))
THOROUGH = bool(os.environ.get("THOROUGH"))
ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "cases"
KNOWN = [json.loads(line) for line in (CASES / "known.jsonl").read_text().splitlines()]
BOARD, TABLE = KNOWN[0]["game_board"], KNOWN[0]["table"]


def some(rows, kind):
    """Rows that take seconds each: the first of each kind, or with THOROUGH=1 all of them."""
    firsts = {}
    for row in rows:
        firsts.setdefault(kind(row), row)
    return list(rows if THOROUGH else firsts.values())


def jogak(*arguments, stdin=b"", **options):
    result = subprocess.run(
        [JOGAK, *map(str, arguments)], input=stdin.encode() if isinstance(stdin, str) else stdin,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 300, **options})
    result.out, result.err = (result.stdout or b"").decode(), result.stderr.decode()
    return result


def output(*arguments, **options):
    result = jogak(*arguments, **options)
    assert (result.returncode, result.err) == (0, "")
    return result.out


def refusal(*arguments, code=2, **options):
    result = jogak(*arguments, **options)
    assert result.returncode == code, result.out + result.err
    return result.err


def cells_in(data, *options):
    """How many cells of a grid are 1."""
    shapes = json.loads(output("shapes", "--json", *options, stdin=data))["shapes"]
    return sum(shape["count"] * shape["cells"] for shape in shapes)


def on_terminal(*arguments, stdin=subprocess.DEVNULL, **variables):
    ours, theirs = pty.openpty()
    process = subprocess.Popen([JOGAK, *map(str, arguments)], stdin=stdin, stdout=theirs,
                               stderr=theirs, env={"TERM": "xterm", "PATH": os.environ["PATH"],
                                                   **variables})
    os.close(theirs)
    shown = b""
    try:
        while chunk := os.read(ours, 1 << 16):
            shown += chunk
    except OSError:
        process.wait()
    os.close(ours)
    return shown.decode()


def regions(grid, value, diagonal=False):
    """Sorted lists of cells, in reading order."""
    left = {(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell == value}
    steps = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if diagonal or not (r and c)]
    found = []
    for start in sorted(left):
        cells = [start] if start in left else []
        left.discard(start)
        for r, c in cells:
            near = {(r + down, c + right) for down, right in steps} & left
            left -= near
            cells += near
        if cells:
            found.append(sorted(cells))
    return found


def moved(cells, turns=0, flipped=False):
    cells = [(r, -c if flipped else c) for r, c in cells]
    for _ in range(turns):
        cells = [(c, -r) for r, c in cells]
    top, left = min(r for r, _ in cells), min(c for _, c in cells)
    return tuple(sorted((r - top, c - left) for r, c in cells))


def shape(cells, symmetry="rotate"):
    count = {"none": 1, "rotate": 4, "flip": 8}[symmetry]
    return min(moved(cells, i % 4, i >= 4) for i in range(count))


def answer(board, table, symmetry="rotate", diagonal=False):
    holes, pieces = (Counter(shape(cells, symmetry) for cells in regions(grid, value, diagonal))
                     for grid, value in ((board, 0), (table, 1)))
    return sum(len(cells) * count for cells, count in (holes & pieces).items())


def assert_contest_case(case):
    size = len(case["game_board"])
    assert 3 <= size <= 50
    for grid, value in (case["game_board"], 0), (case["table"], 1):
        assert [len(row) for row in grid] == [size] * size
        assert 1 <= max(map(len, regions(grid, value))) <= 6
    assert case["expected"] == answer(case["game_board"], case["table"])


def noise(random, rows, columns, share):
    return [[int(random.random() < share) for _ in range(columns)] for _ in range(rows)]


def rows_text(grid, comma=" ", end="\n"):
    return "".join(comma.join(map(str, row)) + end for row in grid)


def png(width, height, depth, colour_type, data, spare=b"", after=None, interlace=0, **before):
    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, interlace)
    chunks = {"IHDR": header, **before, "IDAT": zlib.compress(data) + spare, **(after or {}), "IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + name.encode() + body
        + struct.pack(">I", zlib.crc32(name.encode() + body)) for name, body in chunks.items())
