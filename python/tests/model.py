"""The obvious way to do what jogak does: SciPy finds the regions, and every turn of each is tried."""

from collections import Counter

import numpy as np
from scipy import ndimage

RULES = [
    {"connectivity": connectivity, "symmetry": symmetry}
    for connectivity in (4, 8)
    for symmetry in ("none", "rotate", "flip")
]


def noise(seed, shape=(23, 37), share=0.4):
    return np.random.default_rng(seed).random(shape) < share


def label(mask, connectivity=4):
    return ndimage.label(mask, np.ones((3, 3)) if connectivity == 8 else None)


def regions(mask, connectivity=4):
    """For each region, the first seven fields of its record and its mask."""
    labels, _ = label(mask, connectivity)
    found = []
    for number, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
        cut = labels[rows, columns] == number
        first = rows.start, columns.start + cut[0].argmax()
        found.append(((*first, rows.start, columns.start, *cut.shape, cut.sum()), cut))
    return found


def moved(mask, turns, flipped):
    return np.rot90(mask[:, ::-1] if flipped else mask, -turns)


def form(mask, symmetry):
    turns = [0] if symmetry == "none" else range(4)
    flips = [False, True] if symmetry == "flip" else [False]
    views = [moved(mask, turn, flip) for turn in turns for flip in flips]
    return min((view.shape, view.tobytes()) for view in views)


def census(mask, connectivity=4, symmetry="rotate"):
    return Counter(form(cut, symmetry) for _, cut in regions(mask, connectivity))


def answer(board, table, **rules):
    fitting = census(~board, **rules) & census(table, **rules)
    return sum(count * sum(cells) for (_, cells), count in fitting.items())


def described(census):
    """All that each shape says, where `==` compares only keys."""
    return [(shape.key, shape.count, shape.cells, shape.first, shape.box, shape.mask.tolist()) for shape in census]
