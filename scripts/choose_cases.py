#!/usr/bin/env python3
"""Chooses the web page's small cases: choose_cases.py [JOGAK]

The candidates come from `jogak gen`. Each choice is the one that catches the most of the slips that
have so far been caught least often, so every slip is caught once before any is sought twice.
"""

import copy
import json
import runpy
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Callable, NamedTuple, NoReturn, TypedDict

ROOT = Path(__file__).resolve().parent.parent
TARGET = ROOT / "web" / "src" / "check" / "small-cases.json"
CASES = 15
SIDES = range(3, 9)
CANDIDATES_FOR_A_SIDE = 300
HANG_SECONDS = 0.2

Grid = list[list[int]]
Solution = Callable[[Grid, Grid], object]


class Case(TypedDict):
    game_board: Grid
    table: Grid
    expected: int


class Candidate(NamedTuple):
    case: Case
    catches: set[int]


def generate(jogak: str, side: int) -> list[Case]:
    command = [jogak, "gen", "--size", str(side), "--count", str(CANDIDATES_FOR_A_SIDE)]
    made = map(json.loads, subprocess.check_output(command).splitlines())
    return [Case(game_board=case["game_board"], table=case["table"], expected=case["expected"]) for case in made]


def faulty_sources() -> list[str]:
    slips = runpy.run_path(str(ROOT / "tests" / "command" / "slips.py"))
    return [slips["with_slip"](text, *edits) for text, _, _, *edits in slips["SLIPS"]]


def interrupt(*_: object) -> NoReturn:
    raise TimeoutError


def catch(source: str, cases: list[Case]) -> list[bool]:
    """Whether the solution fails each case. It is loaded anew for each, as `jogak check` would."""
    code = compile(source, "solution", "exec")
    signal.signal(signal.SIGVTALRM, interrupt)

    def fails(case: Case) -> bool:
        board, table, result = copy.deepcopy((case["game_board"], case["table"], case["expected"]))
        names: dict[str, Solution] = {}
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
            exec(code, names)
            return names["solution"](board, table) != result
        except Exception:
            return True
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    return [fails(case) for case in cases]


def size(candidate: Candidate) -> tuple[int, int]:
    """The side, then the cells of all holes and pieces."""
    board, table = candidate.case["game_board"], candidate.case["table"]
    return len(board), sum(row.count(0) for row in board) + sum(row.count(1) for row in table)


def choose(candidates: list[Candidate]) -> list[Candidate]:
    rest = sorted(candidates, key=size)  # so that max gives the smallest of equals
    chosen: list[Candidate] = []
    times_caught: Counter[int] = Counter()
    for _ in range(CASES):
        catchable = {slip for candidate in rest for slip in candidate.catches}
        least = min(times_caught[slip] for slip in catchable)
        wanted = {slip for slip in catchable if times_caught[slip] == least}
        best = max(rest, key=lambda candidate: len(candidate.catches & wanted))
        rest.remove(best)
        chosen.append(best)
        times_caught.update(best.catches)
    return sorted(chosen, key=size)


def main(jogak: str = str(ROOT / "build" / "jogak")) -> None:
    cases = [case for side in SIDES for case in generate(jogak, side)]
    failures = [catch(source, cases) for source in faulty_sources()]
    chosen = choose([Candidate(case, {slip for slip, fails in enumerate(failures) if fails[index]})
                     for index, case in enumerate(cases)])
    lines = (json.dumps(candidate.case, separators=(",", ":")) for candidate in chosen)
    TARGET.write_text("[\n" + ",\n".join(lines) + "\n]\n")

    times_caught = Counter(slip for candidate in chosen for slip in candidate.catches)
    print(f"{len(chosen)} cases catch {len(times_caught)} of {len(failures)} slips, "
          f"each at least {min(times_caught.values())} times.")


if __name__ == "__main__":
    main(*sys.argv[1:])
