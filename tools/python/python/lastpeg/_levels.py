"""Puzzles that are sure to be solvable."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from ._crossing import Path, budget, made, seed_or_drawn, whole
from ._puzzle import Flags, Puzzle

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Level:
    """A puzzle, the chances that random play and careful play win it, and one of its solutions."""

    puzzle: Puzzle
    grid: str
    goal: str
    solutions: int
    unique: bool
    random_win: float
    jumps: list[str]
    careful_win: float

    def _repr_svg_(self) -> str:
        return self.puzzle.svg()


def levels(
    puzzle: Puzzle | Path | None = None,
    *,
    pegs: int | tuple[int, int],
    n: int = 1,
    seed: int | None = None,
    unique: bool = False,
    difficulty: Literal["easy", "medium", "hard"] | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    **flags: Unpack[Flags],
) -> list[Level]:
    """The levels of `lastpeg levels`. If they are fewer than `n`, a warning says why.

    With a pair of `pegs`, they have from the first number to the second, and the easiest come first.
    """
    least, most = pegs if isinstance(pegs, tuple) else (pegs, pegs)
    engine = Puzzle._given(puzzle, flags)._engine
    wanted = {
        "pegs": (whole("pegs", least, 32), whole("pegs", most, 32)),
        "count": whole("n", n),
        "seed": seed_or_drawn(seed),
        "unique": unique,
        "difficulty": difficulty,
    }
    found, are_all = engine.levels(wanted, budget(time_limit, memory))
    if are_all is not None:
        rest = "there are no more" if are_all else "there may be more, but too many to try"
        warnings.warn(f"found {len(found)} of {n} levels; {rest}", stacklevel=2)
    return [made(Level, record, puzzle=Puzzle._around(own)) for own, record in found]
