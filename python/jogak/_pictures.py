"""Pictures for a notebook, kept to a size that it can bear."""

from typing import TypeAlias

from . import _core
from ._records import Array

MAX_CELLS = 512 * 512
MAX_BYTES = 2_000_000

Case: TypeAlias = tuple[Array, Array, int, str]


def case_to_draw(board: Array, table: Array, connectivity: int, symmetry: str) -> Case | None:
    """A copy of a case that is small enough for a picture, since the caller may go on to change its grids."""
    if 0 < board.size <= MAX_CELLS and 0 < table.size <= MAX_CELLS:
        return board.copy(), table.copy(), connectivity, symmetry
    return None


def draw_match(case: Case) -> str | None:
    picture = _core.draw_match(*case, 1)
    return picture if len(picture) <= MAX_BYTES else None


def draw_shapes(cards: list[tuple[int, int, tuple[int, int, int, int], bytes]], shapes: int, regions: int) -> str:
    """A sheet of as many of the first cards as fit. One card always does."""
    heading = f"{regions} region{'s' * (regions != 1)}, {shapes} distinct shape{'s' * (shapes != 1)}"
    if len(cards) < shapes:
        heading += f"; the {len(cards)} most frequent"
    picture = _core.draw_shapes(heading, cards)
    return picture if len(picture) <= MAX_BYTES else draw_shapes(cards[:len(cards) // 2], shapes, regions)
