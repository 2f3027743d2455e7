"""Each runs under a cap on memory and on processor time."""

import resource
import subprocess

import pytest
from harness import JOGAK, SANITIZED, output, png, refusal

MIB = 1 << 20


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (48 * MIB, 48 * MIB))


@pytest.mark.parametrize("data, cause", [
    (b"P4 1048577 1\n", "limit of 1048576 cells a side"),
    (b"P4 1048576 4097\n", "limit of 4294967296 cells"),
    (b"P4 " + b"9" * 100 + b" 1\n", "limit of 1048576"),
    (b"P4 65536 65536\n\0\0", "ends inside"),
    (b"P1 65536 65536\n0 1", "ends inside"),
    (b"2000000 2\n0 1\n", "limit of 1048576"),
    (png(2000000, 1, 1, 0, b"\0"), "limit of 1048576"),
    (png(65536, 65536, 8, 6, bytes(300000)), "damaged"),
    (b"[" * 67 + b"0", "limit of 64"),
], ids=range(9))
def test_false_claims(data, cause):
    assert cause in refusal("shapes", stdin=data, preexec_fn=cap)


def test_the_deepest_nesting_is_allowed():
    assert output("solve", stdin="[" * 62 + "[[0]],[[1]]" + "]" * 62) == "1\n"


@pytest.mark.parametrize("start, unit, cause", [
    ("[[", "0,", "cells a side"), ("", "0", "cells a side"), ("", "1 ", "cells a side"),
    ("[", "[0],", "cells a side"), ("", "x", "64 MiB"), ("[[0]] #", " ", "64 MiB"),
])
def test_endless_line(start, unit, cause):
    with subprocess.Popen([JOGAK, "solve"], stdin=subprocess.PIPE, stderr=subprocess.PIPE,
                          bufsize=0, preexec_fn=cap) as process:
        with pytest.raises(BrokenPipeError):
            process.stdin.write(start.encode())
            for _ in range(2000):
                process.stdin.write(unit.encode() * 65536)
        assert cause in process.stderr.read().decode()
    assert process.returncode == 2


def test_the_longest_row_is_allowed():
    text = f"[[{'0,' * MIB}]] [[{'1,' * MIB}]]"
    assert output("solve", stdin=text) == f"{MIB}\n"


def test_a_million_cases_need_no_more_memory():
    assert output("solve", "--threads=1", stdin=b"[[0,1]] [[1]]\n" * 10**6, preexec_fn=cap) == "1\n" * 10**6


def test_a_large_text_grid_needs_a_bit_a_cell():
    text = (b"0," * 7999 + b"1\n") * 8000
    assert output("shapes", "--threads=1", stdin=text, preexec_fn=cap).startswith("1 region,")


@pytest.mark.skipif(SANITIZED, reason="a sanitizer cannot run under a cap on memory")
def test_running_out_of_memory():
    data = b"P4 32768 16384\n" + bytes(64 * MIB)
    assert "out of memory" in refusal("shapes", stdin=data, preexec_fn=cap, code=3)
