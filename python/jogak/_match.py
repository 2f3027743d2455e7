"""The result of jogak.match."""

from dataclasses import dataclass

from ._pictures import Case, draw_match
from ._records import Records


@dataclass(eq=False, repr=False)
class Match:
    """Which piece goes into which hole.

    Attributes:
        filled: the most cells that can be filled.
        holes, pieces: a record for each, in reading order: `row` and `column` of its first cell; `top`, `left`,
            `height` and `width` of its box; `cells`; `shape`, equal where one fits the other; and `partner`, an
            index into the other array, or -1.
        placements: a record for each filled hole: the indexes `hole` and `piece`; `hole_row`, `hole_column`,
            `piece_row` and `piece_column`; `cells`; `turns` and `flipped`. The piece is mirrored left to right if
            `flipped`, then turned clockwise `turns` times.
    """

    filled: int
    holes: Records
    pieces: Records
    placements: Records
    _case: Case | None

    def __repr__(self) -> str:
        return (
            f"<jogak.Match filled={self.filled} holes={len(self.holes)} pieces={len(self.pieces)} "
            f"placements={len(self.placements)}>"
        )

    def _repr_svg_(self) -> str | None:
        return draw_match(self._case) if self._case else None
