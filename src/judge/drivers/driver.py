"""Runs a Python solution. runner.c describes what is sent and replied.

The file is loaded once, and each case runs in a fork of that state.
"""

import operator
import os
import signal
import sys
import types
from typing import Callable, List

Grid = List[List[int]]
Solution = Callable[[Grid, Grid], object]

REQUESTS, REPLIES = 3, 4
ANSWERED = 113  # the exit status of a fork that has replied


class Invalid(Exception):
    """The file is not a solution at all."""


def reply(text: str) -> None:
    os.write(REPLIES, " ".join(text[:200].split()).encode(errors="replace") + b"\n")


def read_case() -> Grid:
    """Reads without a buffer, which a fork would copy."""
    data = b""
    while b"\n" not in data or data.count(b"\n") <= 2 * int(data.split(b"\n", 1)[0]):
        chunk = os.read(REQUESTS, 1 << 16)
        if not chunk:
            os._exit(0)
        data += chunk
    return [[digit & 1 for digit in line[::2]] for line in data.splitlines()[1:]]


def load(path: str) -> Solution:
    module = types.ModuleType("solution")
    module.__file__ = path
    sys.modules[module.__name__] = module
    # Last, so that a practice file called heapq.py cannot stand in for the real one.
    sys.path = [*sys.path[1:], os.path.dirname(os.path.abspath(path))]
    sys.argv = [path]
    with open(path, "rb") as file:
        try:
            code = compile(file.read(), path, "exec")
        except (SyntaxError, ValueError) as error:
            raise Invalid from error
    exec(code, vars(module))
    if not callable(getattr(module, "solution", None)):
        raise Invalid(f"{path} defines no function named solution")
    solution: Solution = module.solution
    return solution


def describe(value: object) -> str:
    """NumPy's integers count as integers, but True and 14.0 do not."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        return repr(value)
    return str(operator.index(value))


def explain(error: BaseException) -> str:
    """Prints the traceback without the driver's frames, and returns the reply."""
    import traceback

    if isinstance(error, MemoryError):
        return "memory"
    if isinstance(error, Invalid):
        cause = error.__cause__
        lines = traceback.format_exception_only(type(cause), cause) if cause else [f"{error}\n"]
        print(*lines, sep="", end="", file=sys.__stderr__, flush=True)
        return "invalid"
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename == __file__:
        frames = frames.tb_next
    lines = traceback.format_exception(type(error), error, frames)
    print(*lines, sep="", end="", file=sys.__stderr__, flush=True)
    return "error"


def conclude(text: str) -> None:
    reply(text)
    os.read(REQUESTS, 1)


def run_in_fork(solution: Solution, rows: Grid) -> None:
    child = os.fork()
    if child == 0:
        os.setpgid(0, 0)
        try:
            size = len(rows) // 2
            conclude("value " + describe(solution(rows[:size], rows[size:])))
        except BaseException as error:
            conclude(explain(error))
        os._exit(ANSWERED)

    status = os.waitpid(child, 0)[1]
    try:
        os.killpg(child, signal.SIGKILL)
    except ProcessLookupError:
        pass
    # If the solution ended the fork itself, the judge sees the same end here.
    if os.WIFSIGNALED(status):
        os.kill(os.getpid(), os.WTERMSIG(status))
    if os.WEXITSTATUS(status) != ANSWERED:
        os._exit(os.WEXITSTATUS(status))


def main(path: str) -> None:
    for stream in sys.stdout, sys.stderr:
        getattr(stream, "reconfigure")(encoding="utf-8", errors="backslashreplace")
    solution = None
    while True:
        reply("ready")
        rows = read_case()
        try:
            solution = solution or load(path)
        except BaseException as error:
            conclude(explain(error))
            os._exit(0)
        run_in_fork(solution, rows)


main(sys.argv[1])
