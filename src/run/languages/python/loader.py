"""Loading a Python solution afresh, calling it, and saying what became of it."""

import ast
import contextlib
import dis
import operator
import sys
import traceback
import types
from typing import Callable, List, Optional

Grid = List[List[int]]


class Invalid(Exception):
    """The file is not a solution at all."""


def calls_solution(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "solution"


class WithoutOwnCalls(ast.NodeTransformer):
    """Makes each call of `solution` a 0, unless it calls itself, and drops the assertions about it."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        return node if node.name == "solution" else self.generic_visit(node)

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        return ast.copy_location(ast.Pass(), node) if any(map(calls_solution, ast.walk(node))) else node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if calls_solution(node):
            return ast.copy_location(ast.Constant(0), node)
        return self.generic_visit(node)


def compile_file(path: str, bare: bool) -> types.CodeType:
    with open(path, "rb") as file:
        try:
            tree = ast.parse(file.read(), path)
            code: types.CodeType = compile(WithoutOwnCalls().visit(tree) if bare else tree, path, "exec")
            return code
        except (SyntaxError, ValueError) as error:
            raise Invalid from error


def import_libraries(code: types.CodeType) -> None:
    """Installed modules are imported once, since NumPy alone would take longer than all the cases."""
    for instruction in dis.get_instructions(code):
        if instruction.opname == "IMPORT_NAME":
            with contextlib.suppress(Exception):
                __import__(instruction.argval)
        elif isinstance(instruction.argval, types.CodeType):
            import_libraries(instruction.argval)


def describe(value: object) -> str:
    """NumPy's integers count as integers, but True and 14.0 do not."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        return repr(value)
    return str(operator.index(value))


def innermost_line(frames: traceback.StackSummary, path: str) -> int:
    return next((frame.lineno or 0 for frame in reversed(frames) if frame.filename == path), 0)


def explain(error: BaseException, path: str) -> str:
    """Prints the traceback without our own frames, and returns the reply."""
    if isinstance(error, MemoryError):
        return "memory"
    if isinstance(error, Invalid):
        cause = error.__cause__
        lines = traceback.format_exception_only(type(cause), cause) if cause else [f"{error}\n"]
        print(*lines, sep="", end="", file=sys.stderr)
        return "invalid"
    frames: Optional[types.TracebackType] = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != path:
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)
    return f"error {innermost_line(traceback.extract_tb(frames), path)}"


def run_case(path: str, code: Callable[[], types.CodeType], rows: Grid, on_load: Callable[[], None]) -> str:
    """`rows` has the board's, then the table's. Returns the reply."""
    errors = sys.stderr
    try:
        module = sys.modules["solution"] = types.ModuleType("solution")
        module.__file__ = path
        exec(code(), vars(module))
        if not callable(getattr(module, "solution", None)):
            raise Invalid(f"{path} defines no function named solution")
        on_load()
        return "value " + describe(module.solution(rows[:len(rows) // 2], rows[len(rows) // 2:]))
    except BaseException as error:
        sys.stderr = errors
        return explain(error, path)
