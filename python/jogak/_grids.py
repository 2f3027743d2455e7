"""From whatever a caller has to an array that the extension can read, or to an error that says why not."""

import numpy as np
from numpy.typing import ArrayLike

from ._records import Array

_READABLE = frozenset(np.dtype(code) for code in "?bBhHiIlLqQfd")
_WIDER = {"e": "f", "F": "G", "D": "G"}  # the extension has no half floats, and one kind of complex


def as_grid(value: ArrayLike, name: str) -> Array:
    """A 2-D array of numbers in this machine's byte order. Its strides and values are left to the extension."""
    if type(value) is np.ndarray and value.ndim == 2 and value.dtype in _READABLE:
        return value
    array = _as_numbers(value, name)
    if array.ndim != 2:
        raise ValueError(f"{name} must have 2 dimensions, but its shape is {array.shape}{_flattening(array, name)}")
    code = _WIDER.get(array.dtype.char, array.dtype.char)
    # An equivalent dtype may still spell out its byte order, which NumPy cannot export for long doubles.
    return array.astype(code, copy=False).view(code)


def _flattening(array: Array, name: str) -> str:
    if array.squeeze().ndim == 2:
        return f"; pass {name}.squeeze()"
    if array.ndim == 3 and array.shape[2] in (2, 4):
        return f"; for the opaque pixels of an image with an alpha channel, pass {name}[..., -1] > 0"
    if array.ndim == 3 and array.shape[2] == 3:
        return f"; for what differs from a colour image's corner, pass ({name} != {name}[0, 0]).any(axis=2)"
    return ""


def _as_numbers(value: ArrayLike, name: str) -> Array:
    rows = value if isinstance(value, (list, tuple)) else [value]
    if any(isinstance(row, np.ma.MaskedArray) and np.any(row.mask) for row in rows):
        raise ValueError(f"{name} has masked cells; say what they are with {name}.filled(0) or {name}.filled(1)")
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O":
            array = np.array(array.tolist()) if array.size else np.zeros(array.shape, bool)
    except ValueError as error:
        raise ValueError(f"{name} must be a rectangle, with rows of one length") from error
    if array.dtype.kind not in "biufc":
        found = f"an array of {array.dtype}" if array.ndim else type(value).__name__
        advice = f"; pass {name}.toarray()" if hasattr(value, "toarray") else ""
        raise TypeError(f"{name} must be an array of numbers or booleans, not {found}{advice}")
    return array


def explain_doubt(grid: Array, name: str) -> str:
    """The message for a grid in which the extension met a NaN or a second non-zero value."""
    if np.isnan(grid).any():
        return f"{name} has NaN, which is neither 0 nor 1; pass a comparison such as {name} > 0"
    values = grid[grid != 0]
    return (
        f"{name} has different non-zero values, such as {values.min()} and {values.max()}, so it may be a label "
        f"image; pass {name} != 0 to take them all as 1, or {name} == k to take one. "
        f"If they are shades of grey, pass {name} > threshold"
    )
