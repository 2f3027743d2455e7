"""The result of jogak.shapes."""

import reprlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias, overload

from . import _core
from ._pictures import draw_shapes
from ._records import Mask, Records

# Strings of bytes end to end, and the 64-bit offsets of their bounds: two objects, however many shapes there are.
Strings: TypeAlias = tuple[bytes, bytes]


def _string(strings: Strings, index: int) -> bytes:
    joined, offsets = strings
    bounds = memoryview(offsets).cast("Q")
    return joined[bounds[index]:bounds[index + 1]]


@dataclass(frozen=True, repr=False)
class Shape:
    """One distinct shape of a census. Shapes are equal if their keys are, so those of two grids can be compared.

    Attributes:
        count: how many regions have it.
        cells: how many cells one of them has.
        key: text that encodes it. Under one symmetry, keys are equal exactly when shapes are.
        first: the row and column of the first cell of its first region.
        box: the top, left, height and width of that region.
    """

    count: int = field(compare=False)
    cells: int = field(compare=False)
    key: str
    first: tuple[int, int] = field(compare=False)
    box: tuple[int, int, int, int] = field(compare=False)
    _spans: bytes = field(compare=False)

    @property
    def mask(self) -> Mask:
        """A new array of booleans the size of `box`, with the shape as its first region lies."""
        return _core.paint_spans(self._spans)

    def __repr__(self) -> str:
        return f"<jogak.Shape count={self.count} cells={self.cells} key={reprlib.repr(self.key)} box={self.box}>"

    def _repr_svg_(self) -> str:
        return draw_shapes([(self.count, self.cells, self.box, self._spans)], 1, self.count)


class Census(Sequence[Shape]):
    """The distinct shapes of a grid: most frequent first, then in order of first appearance.

    Attributes:
        regions: a record for each region, in reading order: `row` and `column` of its first cell; `top`, `left`,
            `height` and `width` of its box; `cells`; and `shape`, an index into the census.
        shapes: a record for each shape, with its `count` and the other fields of its first region.
    """

    def __init__(self, shapes: Records, regions: Records, keys: Strings, spans: Strings) -> None:
        self.shapes = shapes
        self.regions = regions
        self._keys = keys
        self._spans = spans
        # Sorting the records in place would part them from their keys.
        shapes.setflags(False)

    def __reduce__(self) -> tuple[type["Census"], tuple[Records, Records, Strings, Strings]]:
        return Census, (self.shapes, self.regions, self._keys, self._spans)

    def __len__(self) -> int:
        return len(self.shapes)

    @overload
    def __getitem__(self, index: int) -> Shape:
        ...

    @overload
    def __getitem__(self, index: slice) -> list[Shape]:
        ...

    def __getitem__(self, index: int | slice) -> Shape | list[Shape]:
        try:
            chosen = range(len(self))[index]
        except IndexError:
            raise IndexError("census index out of range") from None
        except TypeError:
            raise TypeError(f"census indexes are integers or slices, not {type(index).__name__}") from None
        return [self._shape(rank) for rank in chosen] if isinstance(chosen, range) else self._shape(chosen)

    def _shape(self, rank: int) -> Shape:
        row, column, top, left, height, width, cells, count = self.shapes.item(rank)
        key = _string(self._keys, rank).decode()
        return Shape(count, cells, key, (row, column), (top, left, height, width), _string(self._spans, rank))

    def __repr__(self) -> str:
        return f"<jogak.Census shapes={len(self)} regions={len(self.regions)}>"

    def _repr_svg_(self) -> str:
        cards = [(shape.count, shape.cells, shape.box, shape._spans) for shape in self[:_core.MAX_CARDS]]
        return draw_shapes(cards, len(self), len(self.regions))
