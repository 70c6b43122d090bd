"""Questions about the positions of a peg puzzle."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from ._arrays import PIECE, Positions, answers, is_many, pieces
from ._crossing import Path, Position, budget, integers, made, seed_or_drawn, whole, written
from ._engine import PegSolver
from ._puzzle import Flags, Puzzle
from ._review import Review, reviewed

if TYPE_CHECKING:
    from typing_extensions import Unpack

Method = Literal["uniform", "stepwise"]

_END = 65535


@dataclass(frozen=True)
class Finish:
    """A line to the goal, or else to the fewest pegs; `optimal` if no line does better."""

    position: int
    solvable: bool
    jumps: list[str]
    end: int
    pegs_left: int
    optimal: bool
    puzzle: Puzzle = field(repr=False)

    def _repr_svg_(self) -> str | None:
        return self.puzzle.at(self.position).svg(self.jumps) if self.position else None


@dataclass(frozen=True)
class Shortest:
    """A solution in few moves; `optimal` if none has fewer. A move is one peg's run of jumps."""

    position: int
    solvable: bool
    moves: list[str]
    optimal: bool
    lower_bound: int | None
    puzzle: Puzzle = field(repr=False)

    def _repr_svg_(self) -> str | None:
        return _of_moves(self.puzzle, self.position, self.moves) if self.solvable else None


@dataclass(frozen=True)
class Sweep:
    """A solution whose longest move has `longest_sweep` jumps; `optimal` if none has a longer."""

    position: int
    solvable: bool
    longest_sweep: int | None
    moves: list[str]
    optimal: bool
    puzzle: Puzzle = field(repr=False)

    def _repr_svg_(self) -> str | None:
        return _of_moves(self.puzzle, self.position, self.moves) if self.solvable else None


@dataclass(frozen=True)
class DeadEnd:
    """A game that goes on until no jump is left; `optimal` if none ends with more pegs."""

    position: int
    pegs_left: int
    jumps: list[str]
    end: int
    optimal: bool
    puzzle: Puzzle = field(repr=False)

    def _repr_svg_(self) -> str | None:
        return self.puzzle.at(self.position).svg(self.jumps) if self.position else None


def _of_moves(puzzle: Puzzle, position: int, moves: list[str]) -> str:
    begun = puzzle.at(position)
    return begun.svg(Solver(begun).review(moves).played)


@dataclass(frozen=True)
class Hint:
    """What comes of a legal jump. None is undecided, or not counted."""

    jump: str
    solvable: bool | None
    solutions: int | None


class Labelled(NamedTuple):
    """Positions of one depth, whether each can be won, and in how many ways."""

    positions: NDArray[np.uint64]
    solvable: NDArray[np.bool_]
    solutions: NDArray[Any]


class Solver:
    """Answers questions about any position of a puzzle's board. Without one, it takes the start.

    Every answer is exact. A question that is not settled in about a minute, or in `time_limit`
    seconds, raises `Undecided`. Tables are read from `store`, and kept in `cache`.
    """

    def __init__(
        self,
        puzzle: Puzzle | Path | None = None,
        *,
        store: Path | None = None,
        cache: Path | None = None,
        time_limit: float | None = None,
        memory: int | str | None = None,
        **flags: Unpack[Flags],
    ) -> None:
        self.puzzle = Puzzle._given(puzzle, flags, store)
        limits = budget(time_limit, memory)
        self._new_engine = partial(PegSolver, self.puzzle._engine, store, cache, limits)
        self._engines = {os.getpid(): self._new_engine()}
        self._anew = partial(
            Solver, self.puzzle, store=store, cache=cache, time_limit=time_limit, memory=memory
        )

    @property
    def _engine(self) -> PegSolver:
        """This process's own, since one from before a fork may be locked by a thread now gone."""
        process = os.getpid()
        return self._engines.get(process) or self._engines.setdefault(process, self._new_engine())

    @overload
    def solvable(self, position: Position | None = None) -> bool: ...
    @overload
    def solvable(self, position: Positions) -> NDArray[np.bool_]: ...
    def solvable(self, position: Any = None) -> bool | NDArray[np.bool_]:
        """Whether the goal can be reached. An array or a list gives an array of its shape."""
        if not is_many(position):
            return self._engine.solvable(self.puzzle._or_start(position))
        return answers(self._engine.solvable_each, self.puzzle._array(position), np.bool_)

    def verdicts(self, positions: Position | Positions) -> NDArray[np.int8]:
        """For each position, 1 if it can be won, 0 if it is lost, or -1 if it is undecided."""
        return answers(self._engine.verdicts, self.puzzle._array(positions), np.int8)

    def winning_jumps(self, positions: Position | Positions) -> NDArray[np.int8]:
        """For each position and each of `puzzle.jumps`, the verdict after it; -2 if not legal."""
        array, jumps = self.puzzle._array(positions), self.puzzle._jump_count
        return answers(self._engine.winning_jumps, array, np.int8, jumps)

    @overload
    def count(self, position: Position | None = None) -> int: ...
    @overload
    def count(self, position: Positions) -> NDArray[Any]: ...
    def count(self, position: Any = None) -> int | NDArray[Any]:
        """The jump sequences to the goal. An array has uint64, or ints if one is too large."""
        if not is_many(position):
            return self._engine.count(self.puzzle._or_start(position))
        array = self.puzzle._array(position)
        found: NDArray[Any] = np.zeros(array.size, dtype=np.uint64)
        for place, piece in pieces(array, PIECE):
            more = integers(self._engine.count_each(piece))
            found = found.astype(np.result_type(found, more), copy=False)
            found[place] = more
        return found.reshape(array.shape)

    def reachable(self, position: Position) -> bool | None:
        """Whether the start leads to the position; None if it would take long to tell."""
        return self._engine.reachable(position)

    def solve(self, position: Position | None = None) -> Finish:
        """A line to the goal, or else to the fewest pegs."""
        fields = json.loads(self._engine.solve(self.puzzle._or_start(position)))
        return made(Finish, fields, end=int(fields["end"]), puzzle=self.puzzle)

    def hints(self, position: Position | None = None, *, counts: bool = True) -> list[Hint]:
        """Each legal jump and whether it keeps the win, which is much quicker without `counts`."""
        fields = json.loads(self._engine.hints(self.puzzle._or_start(position), counts))
        return [made(Hint, hint) for hint in fields["jumps"]]

    def shortest(self, position: Position | None = None, *, width: int | None = None) -> Shortest:
        """A solution in the fewest moves; with `width`, a short one from a search that wide."""
        width = None if width is None else whole("width", width)
        record = self._engine.shortest(self.puzzle._or_start(position), width)
        return made(Shortest, record, puzzle=self.puzzle)

    def sweep(self, position: Position | None = None) -> Sweep:
        """A solution with the longest single move."""
        return made(Sweep, self._engine.sweep(self.puzzle._or_start(position)), puzzle=self.puzzle)

    def fool(self, position: Position | None = None) -> DeadEnd:
        """A game that gets stuck with the most pegs."""
        fields = json.loads(self._engine.fool(self.puzzle._or_start(position)))
        return made(DeadEnd, fields, end=int(fields["end"]), puzzle=self.puzzle)

    def review(self, moves: str | Iterable[str], position: Position | None = None) -> Review[int]:
        """The first illegal move of a game from the position, and the first that lost it."""
        return reviewed(self._engine.review(self.puzzle._or_start(position), written(moves)), int)

    def sample(
        self,
        n: int = 1,
        seed: int | None = None,
        *,
        position: Position | None = None,
        method: Method = "uniform",
    ) -> list[list[str]]:
        """Random solutions, each as its jumps; none if the position is lost."""
        indexes = self.sample_array(n, seed, position=position, method=method)
        names = np.array(self.puzzle.jumps, dtype=object)
        if indexes.size and indexes[:, -1].max() == _END:
            return [names[row[row != _END]].tolist() for row in indexes]
        paths: list[list[str]] = names[indexes].tolist()
        return paths

    def sample_array(
        self,
        n: int = 1,
        seed: int | None = None,
        *,
        position: Position | None = None,
        method: Method = "uniform",
    ) -> NDArray[np.uint16]:
        """The same, with a row for each solution, of indexes into `puzzle.jumps`.

        A solution that meets a partial goal early has 65535 in the rest of its row.
        """
        start = self.puzzle._or_start(position)
        jumps, length = self._engine.sample(start, whole("n", n), seed_or_drawn(seed), method)
        if jumps is None:
            return np.empty((0, length), dtype=np.uint16)
        return np.frombuffer(jumps, dtype=np.uint16).reshape(n, length)

    def _export(self, what: str, depth: int) -> NDArray[np.uint64]:
        file, header, length = self._engine.export(what, whole("depth", depth))
        return np.frombuffer(file, dtype=np.uint64, count=length // 8, offset=header)

    def states(self, depth: int) -> NDArray[np.uint64]:
        """The positions so many jumps from the start, in no particular order."""
        return self._export("states", depth)

    def winning(self, depth: int) -> NDArray[np.uint64]:
        """Those of them that lie on a solution."""
        return self._export("winning", depth)

    def transitions(self, depth: int) -> NDArray[np.uint64]:
        """A row for each jump into them: the positions before it and after."""
        return self._export("transitions", depth).reshape(-1, 2)

    def labelled(
        self,
        depth: int,
        n: int,
        seed: int | None = None,
        *,
        balanced: bool = False,
        all_images: bool = False,
    ) -> Labelled:
        """Up to `n` different positions of a depth; if `balanced`, won and lost in turn.

        No two are images of each other under the puzzle's symmetries, unless `all_images` is set.
        """
        positions, found = self._engine.labelled(
            whole("depth", depth), whole("n", n), seed_or_drawn(seed), balanced, all_images
        )
        solutions = integers(found)
        return Labelled(np.frombuffer(positions, dtype=np.uint64), solutions > 0, solutions)

    def __repr__(self) -> str:
        return f"<Solver: {self.puzzle._engine}>"

    def _repr_svg_(self) -> str:
        return self.puzzle.svg()

    def __reduce__(self) -> tuple[partial[Solver], tuple[()]]:
        return self._anew, ()
