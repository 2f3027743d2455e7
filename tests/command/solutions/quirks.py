"""Right, with calls at top level, prints, a global that is never reset and mutated arguments."""
from collections import Counter

total = 0


def regions(grid, value):
    size = len(grid)
    for top in range(size):
        for left in range(size):
            if grid[top][left] != value:
                continue
            grid[top][left] = 2
            cells = [(top, left)]
            for row, column in cells:
                for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
                    r, c = row + down, column + right
                    if 0 <= r < size and 0 <= c < size and grid[r][c] == value:
                        grid[r][c] = 2
                        cells.append((r, c))
            yield cells


def normalised(cells):
    top, left = min(cells)
    return tuple(sorted((r - top, c - left) for r, c in cells))


def key(cells):
    forms = []
    for turn in range(4):
        forms.append(normalised(cells))
        cells = [(c, -r) for r, c in cells]
    return min(forms)


def solution(game_board, table):
    global total
    holes = Counter(key(cells) for cells in regions(game_board, 0))
    pieces = Counter(key(cells) for cells in regions(table, 1))
    print("디버그", len(holes), 99)
    for shape in holes:
        total += min(holes[shape], pieces[shape]) * len(shape)
    return total


print(solution([[0, 0, 0], [1, 1, 0], [1, 1, 1]], [[1, 1, 0], [0, 0, 0], [0, 0, 0]]))
