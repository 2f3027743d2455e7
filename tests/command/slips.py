"""Two plain solutions of the kinds that learners write, and the slips that they make in them."""

# With lists of cells.
LISTS = '''
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]

def find(grid, value):
    n = len(grid)
    seen = set()
    regions = []
    for top in range(n):
        for left in range(n):
            if grid[top][left] != value or (top, left) in seen:
                continue
            seen.add((top, left))
            queue, cells = [(top, left)], []
            while queue:
                row, column = queue.pop(0)
                cells.append((row, column))
                for down, right in STEPS:
                    r, c = row + down, column + right
                    if 0 <= r < n and 0 <= c < n and grid[r][c] == value and (r, c) not in seen:
                        seen.add((r, c))
                        queue.append((r, c))
            regions.append(normalise(cells))
    return regions

def normalise(cells):
    top = min(r for r, c in cells)
    left = min(c for r, c in cells)
    return sorted((r - top, c - left) for r, c in cells)

def turn(cells):
    return normalise([(c, -r) for r, c in cells])

def fits(piece, hole):
    if len(piece) != len(hole):
        return False
    for _ in range(4):
        if piece == hole:
            return True
        piece = turn(piece)
    return False

def solution(game_board, table):
    holes = find(game_board, 0)
    pieces = find(table, 1)
    used = [False] * len(pieces)
    answer = 0
    for hole in holes:
        for i, piece in enumerate(pieces):
            if not used[i] and fits(piece, hole):
                used[i] = True
                answer += len(hole)
                break
    return answer
'''

# With a small matrix for each region.
MATRICES = '''
def visit(grid, value, r, c, cells):
    if r < 0 or c < 0 or r >= len(grid) or c >= len(grid) or grid[r][c] != value:
        return cells
    grid[r][c] = 2
    cells.append((r, c))
    visit(grid, value, r + 1, c, cells)
    visit(grid, value, r - 1, c, cells)
    visit(grid, value, r, c + 1, cells)
    visit(grid, value, r, c - 1, cells)
    return cells

def matrices(grid, value):
    for i in range(len(grid)):
        for j in range(len(grid)):
            cells = visit(grid, value, i, j, [])
            if cells:
                rows, columns = zip(*cells)
                top, left = min(rows), min(columns)
                yield [[int((r, c) in cells) for c in range(left, max(columns) + 1)]
                       for r in range(top, max(rows) + 1)]

def turn(m):
    height, width = len(m), len(m[0])
    turned = [[0] * height for _ in range(width)]
    for r in range(height):
        for c in range(width):
            turned[c][height - 1 - r] = m[r][c]
    return turned

def same(piece, hole):
    return piece == hole

def solution(game_board, table):
    holes = list(matrices(game_board, 0))
    answer = 0
    for piece in matrices(table, 1):
        for _ in range(4):
            found = [hole for hole in holes if same(piece, hole)]
            if found:
                holes.remove(found[0])
                answer += sum(map(sum, piece))
                break
            piece = turn(piece)
    return answer
'''

# The solution, the step that is wrong, what the hint must say, and the slip as edits.
SLIPS = [
    (LISTS, "finding", "swapped on the board", "find(game_board, 0)", "find(game_board, 1)"),
    (LISTS, "finding", "swapped on the table", "find(table, 1)", "find(table, 0)"),
    (LISTS, "finding", "four directions", ", (-1, 0)]", ", (1, 0)]"),
    (LISTS, "finding", "four directions", "(0, -1), ", ""),
    (LISTS, "finding", "diagonal", "(-1, 0)]", "(-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]"),
    (LISTS, "finding", "last row", "top in range(n)", "top in range(n - 1)"),
    (LISTS, "finding", "first column", "0 <= c < n", "0 < c < n"),
    (LISTS, "finding", "last column", "0 <= c < n", "0 <= c <= n"),
    (LISTS, "finding", "edge", "0 <= r < n and 0 <= c < n", "-n <= r < n and -n <= c < n"),
    (LISTS, "finding", "listed twice", "            seen.add((top, left))\n", ""),
    (LISTS, "finding", "listed twice", "seen.add((r, c))", "pass",
     "cells.append(", "seen.add((row, column)); cells.append("),
    (LISTS, "finding", "separate marks", "    seen = set()\n", "", "STEPS =", "seen = set()\nSTEPS ="),
    (LISTS, "finding", "limit on positions", "left in range(n)", "left in range(min(n, 32))"),
    (LISTS, "finding", "no neighbours", "regions.append(", "len(cells) > 1 and regions.append("),
    (LISTS, "finding", "new list", "queue, cells = [(top, left)], []", "queue = [(top, left)]",
     "regions = []", "regions, cells = [], []"),
    (MATRICES, "finding", "four directions", "    visit(grid, value, r, c - 1, cells)\n", ""),
    (LISTS, "normalising", "top left", "append(normalise(cells))", "append(sorted(cells))"),
    (LISTS, "normalising", "top left", "c - left) for", "c) for"),
    (LISTS, "normalising", "too small a number", "top = min(r for r, c in cells)",
     "top = min([20] + [r for r, c in cells])"),
    (LISTS, "normalising", "sort", "return sorted(", "return list("),
    (LISTS, "normalising", "top left", "top = min(r for r, c in cells)", "top = min([0] + [r for r, c in cells])"),
    (LISTS, "normalising", "sort", "    top = min(r for r, c in cells)\n    left = min(c for r, c in cells)",
     "    top, left = cells[0]"),
    (MATRICES, "normalising", "top left", "top, left = min(rows), min(columns)", "top, left = 0, 0"),
    (MATRICES, "finding", "lost when the region is moved",
     "top, left = min(rows), min(columns)", "top, left = cells[0]"),
    (LISTS, "turning", "needs 0, 1, 2 turns, and fails on 3", "range(4)", "range(3)"),
    (LISTS, "turning", "never turns", "piece = turn(piece)", "turn(piece)"),
    (LISTS, "turning", "normalise the piece",
     "normalise([(c, -r) for r, c in cells])", "sorted((c, -r) for r, c in cells)"),
    (LISTS, "turning", "[column, -row]", "(c, -r)", "(c, r)"),
    (LISTS, "turning", "needs 0, 2 turns, and fails on 1, 3", "(c, -r)", "(-r, -c)"),
    (LISTS, "turning", "needs 0, 1 turns", "    for _ in range(4):", "    first = piece\n    for _ in range(4):",
     "turn(piece)\n", "turn(first)\n"),
    (LISTS, "turning", "flipped", "if piece == hole", "if hole in (piece, normalise([(r, -c) for r, c in piece]))"),
    (MATRICES, "turning", "height and width",
     "[[0] * height for _ in range(width)]", "[[0] * width for _ in range(height)]"),
    (MATRICES, "turning", "[column, -row]", "turned[c][height - 1 - r]", "turned[c][r]"),
    (LISTS, "comparing", "sizes instead", "if piece == hole", "if True"),
    (LISTS, "comparing", "every cell", "piece == hole", "[r for r, c in piece] == [r for r, c in hole]"),
    (LISTS, "comparing", "every cell", "piece == hole",
     "list(map(sorted, zip(*piece))) == list(map(sorted, zip(*hole)))"),
    (LISTS, "comparing", "smaller piece", "len(piece) != len(hole)", "False",
     "piece == hole", "set(piece) <= set(hole)"),
    (LISTS, "comparing", "numbers of cells", "len(piece) != len(hole)", "False",
     "piece == hole", "all(a == b for a, b in zip(piece, hole))"),
    (MATRICES, "comparing", "every cell",
     "piece == hole", "(len(piece), len(piece[0])) == (len(hole), len(hole[0]))"),
    (MATRICES, "comparing", "every cell", "piece == hole", "sum(piece, []) == sum(hole, [])"),
    (LISTS, "counting", "piece twice", "used[i] = True", "pass"),
    (LISTS, "counting", "hole twice", "                break\n", ""),
    (LISTS, "counting", "counts pieces", "answer += len(hole)", "answer += 1"),
    (LISTS, "counting", "overwrite the total", "answer += len", "answer = len"),
    (LISTS, "counting", "only once", "in holes:", "in map(list, set(map(tuple, holes))):"),
    (LISTS, "counting", "skip an item", "used[i] = True", "used[i] = True; holes.remove(hole)"),
    (LISTS, "counting", "stop early", "                break\n", "            break\n"),
    (LISTS, "counting", "how many", "pieces = find(table, 1)", "pieces = find(table, 1)[:100]"),
    (MATRICES, "counting", "area", "sum(map(sum, piece))", "len(piece) * len(piece[0])"),
    (MATRICES, "counting", "", "                break\n", ""),
]


def with_slip(text, *edits):
    for old, new in zip(edits[::2], edits[1::2]):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text
