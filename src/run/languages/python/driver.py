"""Runs a Python solution. runner.c describes what is sent and replied.

Each case loads the file in a fork of an interpreter that has never run it.
"""

import contextlib
import functools
import os
import signal
import sys
import traceback
import types
from typing import Callable, Optional

import loader

REQUESTS, REPLIES = 3, 4
ANSWERED = 113  # the exit status of a fork that has replied


def reply(text: str) -> None:
    os.write(REPLIES, " ".join(text[:200].split()).encode(errors="replace") + b"\n")


def read_case() -> loader.Grid:
    """Reads without a buffer, which a fork would copy."""
    data = b""
    while b"\n" not in data or data.count(b"\n") <= 2 * int(data.split(b"\n", 1)[0]):
        chunk = os.read(REQUESTS, 1 << 16)
        if not chunk:
            os._exit(0)
        data += chunk
    return [[digit & 1 for digit in line[::2]] for line in data.splitlines()[1:]]


def run_in_fork(path: str, code: Callable[[], types.CodeType], rows: loader.Grid) -> None:
    def say_where(_: int, frame: Optional[types.FrameType]) -> None:
        os.write(2, os.fsencode(f"\n{path}:{loader.innermost_line(traceback.extract_stack(frame), path)}\n"))

    child = os.fork()
    if child == 0:
        os.setpgid(0, 0)
        signal.signal(signal.SIGQUIT, say_where)
        result = loader.run_case(path, code, rows, lambda: reply("loaded"))
        for stream in sys.stdout, sys.stderr:
            with contextlib.suppress(Exception):
                stream.flush()
        reply(result)
        os.read(REQUESTS, 1)
        os._exit(ANSWERED)

    signal.signal(signal.SIGQUIT, lambda number, _: os.kill(child, number))
    status = os.waitpid(child, 0)[1]
    with contextlib.suppress(ProcessLookupError):
        os.killpg(child, signal.SIGKILL)
    # If the solution ended the fork itself, the judge sees the same end here.
    if os.WIFSIGNALED(status):
        os.kill(os.getpid(), os.WTERMSIG(status))
    if os.WEXITSTATUS(status) != ANSWERED:
        os._exit(os.WEXITSTATUS(status))


def main(path: str, bare: bool) -> None:
    for stream in sys.stdout, sys.stderr:
        getattr(stream, "reconfigure")(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    code = functools.lru_cache(None)(lambda: loader.compile_file(path, bare))
    del sys.path[0], sys.modules["loader"]
    with contextlib.suppress(loader.Invalid):
        loader.import_libraries(code())
    # Last, so that a practice file called heapq.py cannot stand in for the real one.
    sys.path.append(os.path.dirname(os.path.abspath(path)))
    sys.argv = [path]
    while True:
        reply("ready")
        run_in_fork(path, code, read_case())


main(sys.argv[1], len(sys.argv) > 2)
