"""Runs a Python solution in Pyodide. The page puts all memory back after each case."""

import functools
import json
import sys
import types
from typing import Callable

import loader

PATH = "solution.py"


@functools.lru_cache(None)
def compiled(bare: bool) -> types.CodeType:
    return loader.compile_file(PATH, bare)


def prepare() -> None:
    sys.maxsize = 2**63 - 1  # as on the contest's judge
    sys.argv = [PATH]
    del sys.modules["loader"]
    try:
        loader.import_libraries(compiled(False))
    except loader.Invalid:
        pass  # The first case reports it.


def run(rows: str, bare: bool, on_load: Callable[[], None]) -> str:
    reply: str = loader.run_case(PATH, lambda: compiled(bare), json.loads(rows), on_load)
    for stream in sys.__stdout__, sys.__stderr__:
        if stream and not stream.closed:
            stream.flush()
    return reply
