"""The element types of results, laid out as the extension writes them.

The library's unsigned numbers are read as signed, because NumPy makes floats of uint64 in sums with
int. That also turns its mark for "no partner" into -1.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Records: TypeAlias = NDArray[np.void]
Mask: TypeAlias = NDArray[np.bool_]
Array: TypeAlias = NDArray[Any]


def _fields(code: str, names: str) -> list[tuple[str, str]]:
    return [(name, code) for name in names.split()]


_EXTENT = _fields("i4", "row column top left height width") + _fields("i8", "cells")

HOLE_OR_PIECE = np.dtype(_EXTENT + _fields("i8", "shape partner"))
CENSUS_REGION = np.dtype(_EXTENT + _fields("i8", "shape"))
CENSUS_SHAPE = np.dtype(_EXTENT + _fields("i8", "count"))
PLACEMENT = np.dtype(
    _fields("i8", "hole piece")
    + _fields("i4", "hole_row hole_column piece_row piece_column")
    + [("cells", "i8"), ("turns", "i4"), ("flipped", "?")],
    align=True,
)
LABEL = np.dtype(np.int32)
CELL = np.dtype(np.bool_)
