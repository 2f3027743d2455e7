"""Threads and signals."""

import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import pytest
from model import described

import jogak
import model
from model import RULES, noise


def test_threads_share_nothing():
    def work(seed):
        mask, rules = noise(seed, (90, 90), 0.3), RULES[seed % len(RULES)]
        return jogak.solve(~mask, mask.T, **rules), described(jogak.shapes(mask, **rules)), jogak.label(mask)[1]

    expected = [work(seed) for seed in range(120)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(120))) == expected


def test_the_number_of_threads_changes_nothing():
    mask = noise(1, (1300, 1300), 0.2)
    alone, together = (jogak.shapes(mask, threads=threads) for threads in (1, np.int64(1000)))
    assert described(alone) == described(together) and np.array_equal(alone.regions, together.regions)


def test_the_gil_is_released():
    mask = noise(1, (1000, 1000))
    go, ran = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: go.wait() and ran.set())
    usual_interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that the other thread runs only if the GIL is given up
    try:
        other.start()
        go.set()
        assert any(jogak.solve(mask, mask) and ran.is_set() for _ in range(100))
    finally:
        sys.setswitchinterval(usual_interval)
        other.join()


@contextmanager
def signals_to(handler):
    previous = signal.signal(signal.SIGALRM, handler)
    signal.setitimer(signal.ITIMER_REAL, 0.005, 0.005)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


def test_an_interrupt_ends_a_call_before_the_last_cell():
    # A call that got to the end would raise a ValueError for the last cell.
    cells = np.zeros(2**17 - 1)
    cells[-1] = np.nan
    grid = np.lib.stride_tricks.sliding_window_view(cells, 2**16)

    def interrupt(*_):
        signal.setitimer(signal.ITIMER_REAL, 0)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught, signals_to(interrupt):
        jogak.shapes(grid)
    assert caught.value.__context__ is None


def test_a_handler_runs_within_a_job_and_may_call_jogak_and_cancel():
    large, small = np.tile(noise(1, (1000, 1000), 0.6), (8, 8)), noise(2)
    answers = []

    # Signals that wait for a call to return are handled as one, so a second comes from within the call.
    def interrupt_the_second_time(_, frame):
        if frame.f_code is jogak.solve.__code__:
            answers.append(jogak.solve(~small, small, threads=1))
            if len(answers) == 2:
                raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), signals_to(interrupt_the_second_time):
        jogak.solve(large, large, threads=1)
    assert answers == [model.answer(~small, small)] * 2
    assert jogak.solve(~small, small, threads=1) == answers[0]
