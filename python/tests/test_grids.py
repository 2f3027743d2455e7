"""Every way to hold a grid gives the same result, and what is no grid is refused."""

import tracemalloc
from functools import partial

import numpy as np
import pytest
from scipy import sparse

import jogak
import model
from model import noise

MASK = noise(1)
DTYPES = [np.dtype(code).newbyteorder(order) for code in "?bBhHiIlLqQefdgFDG" for order in "<>"]


def unaligned(array):
    moved = np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    moved[:] = array
    return moved


LAYOUTS = {
    "contiguous": lambda array: array,
    "by columns": np.asfortranarray,
    "upside down": lambda array: array[::-1],
    "mirrored": lambda array: array[:, ::-1],
    "backwards": lambda array: array[::-1, ::-1],
    "cropped": lambda array: array[2:-3, 1:-4],
    "sampled": lambda array: array[::2, ::3],
    "a channel": lambda array: np.dstack([array, array[::-1], array[::-1]])[..., 0],
    "one row repeated": lambda array: np.broadcast_to(array[3], array.shape),
    "one column repeated": lambda array: np.broadcast_to(array[:, 3:4], array.shape),
    "overlapping rows": lambda array: np.lib.stride_tricks.sliding_window_view(array[3], 9),
    "one column": lambda array: array[:, 5:6],
    "one row": lambda array: array[5:6],
    "unaligned": unaligned,
}


def assert_read_as(grid, mask):
    assert np.array_equal(jogak.label(grid)[0], model.label(mask)[0])


@pytest.mark.parametrize("dtype", DTYPES, ids=str)
def test_any_dtype_in_any_layout(dtype):
    for arrange in LAYOUTS.values():
        assert_read_as(arrange(MASK.astype(dtype)), arrange(MASK))


@pytest.mark.parametrize(
    "one", [np.uint8(255), np.int8(-128), np.int16(256), np.int64(1 << 40), 5e-324, np.inf, -0.5, 1j], ids=str
)
def test_any_one_value_counts_as_1(one):
    assert_read_as(np.where(MASK, one, np.zeros_like(one)), MASK)


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
@pytest.mark.parametrize("convert", [
    np.ndarray.tolist,
    lambda mask: tuple(mask),
    lambda mask: mask.astype(object),
    lambda mask: np.where(mask, 1.0, -0.0),
    lambda mask: (mask * np.arange(1, 38, dtype=np.uint8)).view(bool),
    lambda mask: (mask * np.arange(1, 38, dtype=np.uint8)).view(bool).copy("F"),
    lambda mask: np.ma.array(mask, mask=False),
    np.matrix,
    memoryview,
])
def test_other_holders(convert):
    assert_read_as(convert(MASK), MASK)


def test_grids_larger_than_is_read_at_once():
    for mask in noise(2, (7, 9001)), noise(3, (600, 150)):
        for arrange in LAYOUTS.values():
            assert_read_as(arrange(mask.astype(np.int16)), arrange(mask))


@pytest.mark.parametrize("shape", [(0, 0), (0, 5), (5, 0)])
def test_empty_grids(shape):
    empty = np.zeros(shape)
    labels, count = jogak.label(empty)
    assert (labels.shape, count) == (shape, 0)
    assert jogak.solve(empty, MASK) == jogak.match(MASK, empty).filled == 0
    assert len(jogak.shapes(empty)) == len(jogak.shapes(empty).regions) == 0


@pytest.mark.parametrize("dtype", [bool, np.uint8])
def test_rows_of_bytes_are_not_copied(dtype):
    def peak_bytes(grid):
        tracemalloc.start()
        jogak.solve(grid, grid)
        jogak.shapes(grid)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    grid = np.ones((1000, 1000), dtype)
    assert max(peak_bytes(grid), peak_bytes(grid[10:, 10:])) < grid.size / 10 < peak_bytes(grid.T)


@pytest.mark.parametrize("dtype", ["u1", "i2", ">i4", "i8", "f2", "f8", "c8"])
@pytest.mark.parametrize("order", "CF")
def test_a_second_value_is_found_anywhere(dtype, order):
    for place in (0, 0), (0, 1), (40, 95), (69, 0), (69, 99):
        grid = np.zeros((70, 100), dtype, order)
        grid[35, 50], grid[place] = 1, 3
        with pytest.raises(ValueError, match="label image; pass mask != 0 .* mask == k.*threshold"):
            jogak.label(grid)


@pytest.mark.parametrize("name, call", [
    ("mask", jogak.label),
    ("mask", jogak.shapes),
    ("board", partial(jogak.solve, table=MASK)),
    ("table", partial(jogak.match, MASK)),
])
@pytest.mark.parametrize("grid, error, message", [
    ([[1, 2]], ValueError, "has different non-zero values, such as 1 and 2"),
    ([[0, np.nan]], ValueError, "has NaN"),
    ([[1, np.nan]], ValueError, "has NaN"),
    (np.ma.masked_equal([[0, 1]], 1), ValueError, "has masked cells"),
    (list(np.ma.masked_equal([[0, 1]], 1)), ValueError, "has masked cells"),
    ([0, 1], ValueError, r"must have 2 dimensions, but its shape is \(2,\)"),
    (np.zeros((2, 2, 3)), ValueError, r"must have 2 dimensions.*colour.*any\(axis=2\)"),
    (np.zeros((2, 2, 4)), ValueError, r"must have 2 .*opaque.*\[..., -1\] > 0"),
    (np.zeros((1, 4, 7)), ValueError, "must have 2 .*squeeze"),
    ([[0, 1], [1]], ValueError, "must be a rectangle"),
    ([["0", "1"]], TypeError, "must be an array of numbers"),
    ([[0, None]], TypeError, "must be an array of numbers"),
    (np.zeros((2, 2), "m8[s]"), TypeError, "must be an array of numbers"),
    ("board.png", TypeError, "must be .* not str"),
    (sparse.eye(3), TypeError, r"must be .*toarray\(\)"),
])
def test_errors_name_the_grid(name, call, grid, error, message):
    with pytest.raises(error, match=f"^{name} {message}"):
        call(grid)


@pytest.mark.parametrize("shape", [(1, 2**20 + 1), (2**17, 2**17)])
def test_a_grid_past_the_limits(shape):
    with pytest.raises(ValueError, match="past the limit"):
        jogak.label(np.broadcast_to(0, shape))


@pytest.mark.parametrize("keyword, values", [
    ("connectivity", [0, 1, 2, "4", None, 2**80]),
    ("symmetry", ["mirror", None, 0]),
    ("threads", [0, -1, 1.5]),
])
def test_bad_rules(keyword, values):
    for value in values:
        with pytest.raises(ValueError, match=f"{keyword} must be"):
            jogak.shapes(MASK, **{keyword: value})
