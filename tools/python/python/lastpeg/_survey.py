"""A board's problems, and the census of a game."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ._crossing import Path, budget, made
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
    **flags: Unpack[Flags],
) -> list[Problem]:
    """The rows of `lastpeg problems` for the puzzle's board; with `vacate=`, of that hole alone."""
    if any(flags.get(name) is not None for name in ("start", "goal", "reach")):
        raise ValueError("each problem has its own start and goal; vacate picks a start")
    wanted = {
        "all": all,
        "shortest": shortest,
        "count": count,
        "of_vacancy": flags.get("vacate") is not None,
        "cache": cache,
    }
    records = Puzzle._given(puzzle, flags)._engine.problems(wanted, budget(time_limit, memory))
    return [made(Problem, record) for record in records]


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
