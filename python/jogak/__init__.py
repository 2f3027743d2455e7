"""Fit puzzle pieces into holes, and count shapes, exactly and at any size.

A grid is anything that NumPy turns into a 2-D array of numbers or booleans. Non-zero is 1. NaN, masked cells and
two different non-zero values are a ValueError. The functions share these keywords:

    connectivity  4: cells join along their sides. 8: at their corners too.
    symmetry      "rotate": a shape may be turned. "flip": and mirrored. "none": it only slides.
    threads       the most to use; None for one on each processor. Small grids use one.
"""

import os
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._census import Census, Shape
from ._grids import as_grid
from ._match import Match
from ._pictures import case_to_draw
from ._records import Array, Mask

__all__ = ["Census", "Match", "Shape", "Symmetry", "label", "mask_of", "match", "shapes", "solve"]
__version__ = _core.VERSION

Symmetry: TypeAlias = Literal["none", "rotate", "flip"]

_PROCESSORS = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_CELLS_FOR_WIDE_LABELS = 2**31 - 2  # where SciPy's labels change type


def _at_most(threads: int | None) -> int:
    return _PROCESSORS if threads is None else threads


def solve(
    board: ArrayLike, table: ArrayLike, *, connectivity: int = 4, symmetry: Symmetry = "rotate",
    threads: int | None = None,
) -> int:
    """The most cells of the board's holes (regions of 0) that the table's pieces (regions of 1) can fill.

    A piece goes into one hole that it fills exactly, and is used once.
    """
    return _core.solve(as_grid(board, "board"), as_grid(table, "table"), connectivity, symmetry, _at_most(threads))


def match(
    board: ArrayLike, table: ArrayLike, *, connectivity: int = 4, symmetry: Symmetry = "rotate",
    threads: int | None = None,
) -> Match:
    """The answer of `solve`, with every hole and piece, and which goes where."""
    board, table = as_grid(board, "board"), as_grid(table, "table")
    filled, holes, pieces, placements = _core.match(board, table, connectivity, symmetry, _at_most(threads))
    return Match(filled, holes, pieces, placements, case_to_draw(board, table, connectivity, symmetry))


def shapes(
    mask: ArrayLike, *, connectivity: int = 4, symmetry: Symmetry = "rotate", threads: int | None = None
) -> Census:
    """The distinct shapes among the regions of 1, most frequent first, and where each region lies."""
    return Census(*_core.shapes(as_grid(mask, "mask"), connectivity, symmetry, _at_most(threads)))


def label(mask: ArrayLike, *, connectivity: int = 4, threads: int | None = None) -> tuple[Array, int]:
    """An image in which the regions of 1 are numbered from 1 in reading order, and how many there are.

    It is what scipy.ndimage.label returns; `connectivity=8` is its `structure=numpy.ones((3, 3))`.
    """
    labels, count = _core.label(as_grid(mask, "mask"), connectivity, "rotate", _at_most(threads))
    if labels.size >= _CELLS_FOR_WIDE_LABELS:
        return labels.view(np.uint32).astype(np.intp), count
    return labels, count


def mask_of(key: str) -> Mask:
    """The shape that a key encodes, as an array of booleans the size of its box."""
    return _core.paint_key(key)
