"""A board's problems, and the census of a game."""

from __future__ import annotations

import json
from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import TYPE_CHECKING

from ._crossing import Budget, Path, budget, made
from ._executor import Tasks
from ._puzzle import Flags, Puzzle

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Problem:
    """A hole to vacate and a hole to finish in, with `jumps` for a yes and a `reason` for a no.

    What was not asked for is None. So is what was not found within the limits: `error` says why.
    """

    vacate: str
    finish: str
    solvable: bool | None
    fewest_moves: int | None
    moves: list[str] | None
    solutions: int | None
    error: str | None
    reason: str | None = None
    jumps: list[str] | None = None


@dataclass(frozen=True)
class CensusLayer:
    """The positions at one depth, those with no jump left, and the jump sequences to them."""

    depth: int
    positions: int
    distinct: int | None
    dead_ends: int
    sequences: int


@dataclass(frozen=True)
class Census:
    """Every game from a puzzle's start, counted. `random_win` is the chance of random play."""

    puzzle: Puzzle
    games: int
    solutions: int
    random_win: float
    quickest_dead_end: list[str]
    longest_sweep: int | None
    fewest_moves: int | None
    shortest_solutions: int
    layers: list[CensusLayer] = field(repr=False)


def problems(
    puzzle: Puzzle | Path | None = None,
    *,
    all: bool = False,
    shortest: bool = False,
    count: bool = False,
    cache: Path | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    executor: Executor | None = None,
    task_threads: int = 1,
    **flags: Unpack[Flags],
) -> list[Problem]:
    """The rows of `lastpeg problems` for the puzzle's board; with `vacate=`, of that hole alone.

    The workers of an `executor` find the same rows. `memory` is then for each task.
    """
    if any(flags.get(name) is not None for name in ("start", "goal", "reach")):
        raise ValueError("each problem has its own start and goal; vacate picks a start")
    wanted: dict[str, object] = {
        "all": all,
        "shortest": shortest,
        "count": count,
        "of_vacancy": flags.get("vacate") is not None,
        "cache": cache,
        "only": None,
    }
    puzzle, limits = Puzzle._given(puzzle, flags), budget(time_limit, memory)
    if executor is None:
        return _rows(puzzle, wanted, limits)
    with Tasks(executor, task_threads, limits) as tasks:
        tasks.workers()

        def rows(by: Mapping[int, object], **changed: bool) -> dict[int, Problem]:
            """Of the problems with those indexes, with a task for each value."""
            groups = [[at for at in by if by[at] == value] for value in dict.fromkeys(by.values())]
            found = tasks.map(_rows, ((puzzle, wanted | changed | {"only": it}) for it in groups))
            return dict(zip(chain(*groups), chain(*found), strict=True))

        settled = rows(dict(enumerate(puzzle._engine.problem_groups(wanted))), shortest=False)
        won = {at: row.vacate for at, row in sorted(settled.items()) if row.solvable and shortest}
        for at, row in rows(won, count=False).items():
            old = settled[at]
            line = row.jumps if row.moves else old.jumps
            kept = replace(old, fewest_moves=row.fewest_moves, moves=row.moves, jumps=line)
            settled[at] = replace(kept, error=row.error or old.error)
    return [row for _, row in sorted(settled.items())]


def _rows(puzzle: Puzzle, wanted: Mapping[str, object], limits: Budget) -> list[Problem]:
    return [made(Problem, record) for record in puzzle._engine.problems(wanted, limits)]


def census(
    puzzle: Puzzle | Path | None = None,
    *,
    time_limit: float | None = None,
    memory: int | str | None = None,
    **flags: Unpack[Flags],
) -> Census:
    """Counts every game from the start, as `lastpeg census` does."""
    puzzle = Puzzle._given(puzzle, flags)
    fields = json.loads(puzzle._engine.census(budget(time_limit, memory)))
    layers = [made(CensusLayer, layer) for layer in fields["layers"]]
    return made(Census, fields, puzzle=puzzle, layers=layers)
