"""Times each call of the Python package beside SciPy, and prints Markdown tables.

All of it runs on one thread and is timed by the processor's clock. Contenders take turns, and each
figure is the median of the rounds.
"""

import argparse
import ctypes
import sys
import time
import timeit
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from scipy import ndimage

try:
    import cv2
except ImportError:
    cv2 = None

CALLS = ["solve", "match", "shapes", "label"]  # in the order of python_floor.c
SMALL_SIDE = 50
SMALL_REPEATS = 200


def noise(side, share, seed):
    return np.random.default_rng([side, seed]).random((side, side)) < share


def noise_case(side, share):
    """Holes and pieces that each take this share of the cells."""
    return ~noise(side, share, 0), noise(side, share, 1)


def timer(function, repeats):
    return lambda: timeit.timeit(function, timer=time.process_time, number=repeats) / repeats


def race(timers, rounds):
    """By contender, its seconds in each round."""
    runs = [{name: seconds() for name, seconds in timers.items()} for _ in range(rounds)]
    return {name: np.array([run[name] for run in runs]) for name in timers}


def our_call(jogak, call, board, table):
    grids = (board, table) if call in ("solve", "match") else (table,)
    return partial(getattr(jogak, call), *grids, threads=1)


def scipy_call(call, board, table):
    """SciPy only labels, which is the first step of the other calls."""
    masks = (board == 0, table) if call in ("solve", "match") else (table,)
    return lambda: [ndimage.label(mask) for mask in masks]


def check_answers(jogak, board, table):
    labels, count = jogak.label(table)
    assert np.array_equal(labels, ndimage.label(table)[0])
    census = jogak.shapes(table)
    assert len(census.regions) == count
    holes, pieces = (Counter({(s.key, s.cells): s.count for s in c}) for c in (jogak.shapes(board == 0), census))
    filled = sum(cells * pairs for (_, cells), pairs in (holes & pieces).items())
    assert jogak.solve(board, table) == jogak.match(board, table).filled == filled


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def print_heading(title, *columns):
    print(f"\n### {title}\n")
    print_row(*columns)
    print("|" + "---|" * len(columns))


def ratio(seconds, peer):
    if peer not in seconds:
        return ""
    ratios = seconds[peer] / seconds["jogak"]
    return f"{median(ratios):.1f}x ({ratios.min():.1f}-{ratios.max():.1f})"


def contenders(jogak, call, board, table, repeats):
    functions = {"jogak": our_call(jogak, call, board, table), "SciPy": scipy_call(call, board, table)}
    if cv2 and call == "label":
        functions["OpenCV"] = partial(cv2.connectedComponents, table.astype(np.uint8), connectivity=4)
    return {name: timer(function, repeats) for name, function in functions.items()}


def small_table(jogak, library_seconds, rounds):
    print_heading(f"{SMALL_SIDE} x {SMALL_SIDE}, 30 % noise, in microseconds", "Call", "dtype", "From Python",
                  "Library alone", "Added", "SciPy's labelling / jogak", "OpenCV's / jogak")
    board, table = noise_case(SMALL_SIDE, 0.3)
    check_answers(jogak, board, table)
    for number, call in enumerate(CALLS):
        for dtype in "bool", "uint8", "int64":
            timers = contenders(jogak, call, board.astype(dtype), table.astype(dtype), SMALL_REPEATS)
            timers["library"] = partial(
                library_seconds, number, board.tobytes(), table.tobytes(), ctypes.c_size_t(SMALL_SIDE), SMALL_REPEATS)
            seconds = race(timers, rounds)
            ours, library = seconds["jogak"], seconds["library"]
            assert library.min() > 0
            times = (f"{1e6 * median(each):.1f}" for each in (ours, library, ours - library))
            print_row(f"`{call}`", dtype, *times, ratio(seconds, "SciPy"), ratio(seconds, "OpenCV"))


def large_table(jogak, side, rounds):
    print_heading(f"{side} x {side}, bool, in milliseconds", "Call", "Noise", "From Python",
                  "SciPy's labelling / jogak")
    for share in 0.3, 0.6:
        board, table = noise_case(side, share)
        check_answers(jogak, board, table)
        for call in "solve", "match", "shapes":
            seconds = race(contenders(jogak, call, board, table, 1), rounds)
            print_row(f"`{call}`", f"{100 * share:.0f} %", f"{1e3 * median(seconds['jogak']):.1f}",
                      ratio(seconds, "SciPy"))


def label_table(jogak, side, rounds):
    print_heading(f"`label` on {side} x {side}, bool, in milliseconds", "Grid",
                  *(name for neighbours in (4, 8) for name in (f"{neighbours}-connected", "SciPy's", "OpenCV's")))
    masks = {f"noise, {percent} %": noise(side, percent / 100, 1) for percent in (10, 30, 50, 60, 90)}
    masks["a smooth mask"] = ndimage.gaussian_filter(np.random.default_rng(side).random((side, side)), 10) > 0.5
    for name, mask in masks.items():
        cells = []
        for neighbours in 4, 8:
            functions = {"jogak": partial(jogak.label, mask, connectivity=neighbours, threads=1),
                         "SciPy": partial(ndimage.label, mask, ndimage.generate_binary_structure(2, neighbours // 4))}
            assert np.array_equal(functions["jogak"]()[0], functions["SciPy"]()[0])
            if cv2:
                functions["OpenCV"] = partial(cv2.connectedComponents, mask.view(np.uint8), connectivity=neighbours)
            seconds = race({peer: timer(function, 1) for peer, function in functions.items()}, rounds)
            cells += [f"{1e3 * median(seconds['jogak']):.1f}", ratio(seconds, "SciPy"), ratio(seconds, "OpenCV")]
        print_row(name, *cells)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build with -DJOGAK_PYTHON=ON -DJOGAK_BENCH=ON")
    parser.add_argument("--side", type=int, default=4096, help="of the large grids")
    parser.add_argument("--rounds", type=int, default=5, help="on the large grids; small ones get three times as many")
    options = parser.parse_args()

    sys.path.insert(0, str(options.build / "python"))
    import jogak

    library_seconds = ctypes.CDLL(str(options.build.resolve() / "python" / "libjogak_floor.so")).library_seconds
    library_seconds.restype = ctypes.c_double
    if cv2:
        cv2.setNumThreads(1)
    small_table(jogak, library_seconds, 3 * options.rounds)
    large_table(jogak, options.side, options.rounds)
    label_table(jogak, options.side, options.rounds)


if __name__ == "__main__":
    main()
