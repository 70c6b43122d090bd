"""A board with a start and a goal."""

from __future__ import annotations

import json
import os
import zlib
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import PIECE, Extent, Positions, answers, checked, is_many, pieces, whole_numbers
from ._crossing import Path, Position, integers
from ._engine import PegPuzzle

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Flags(TypedDict, total=False):
    """The programs' puzzle flags, as keywords."""

    board: Path | None
    lattice: str | None
    vacate: str | int | None
    start: Position | None
    goal: Position | None
    reach: str | int | None
    peg: str | None
    symbols: str | None
    numbered: int | None


def _setup(flags: Flags) -> str:
    setup: dict[str, object] = {}
    for name, value in flags.items():
        if name not in Flags.__annotations__:
            raise TypeError(f"unexpected keyword argument {name!r}")
        if name == "numbered":
            setup[name] = None if value is False else 1 if value is True else value
        elif value is not None:
            setup[name] = os.fspath(value) if isinstance(value, os.PathLike) else str(value)
    return json.dumps(setup)


class Puzzle:
    """A board with a start and a goal; by default, the English central game.

    A position is its number, text in any notation, or the `Path` of a file with such text.
    """

    _engine: PegPuzzle

    def __init__(self, board: Path | None = None, /, **flags: Unpack[Flags]) -> None:
        self._engine = self._given(board, flags)._engine

    @classmethod
    def _around(cls, engine: PegPuzzle) -> Puzzle:
        puzzle = cls.__new__(cls)
        puzzle._engine = engine
        return puzzle

    @classmethod
    def _given(
        cls, puzzle: Puzzle | Path | None, flags: Flags, store: Path | None = None
    ) -> Puzzle:
        """`puzzle` or a board, or else what the flags name; a `store` fills in the rest."""
        if isinstance(puzzle, Puzzle) and not flags:
            return puzzle
        if puzzle is not None and (isinstance(puzzle, Puzzle) or "board" in flags):
            raise TypeError("give a puzzle or its keywords, not both")
        return cls._around(PegPuzzle(_setup({"board": puzzle, **flags}), store))

    @cached_property
    def _fields(self) -> dict[str, str]:
        return dict(json.loads(self._engine.fields()))

    @cached_property
    def _extent(self) -> Extent:
        columns, rows = self._engine.extent()
        return Extent(len(self.holes), rows, columns)

    @cached_property
    def _jump_count(self) -> int:
        return len(self.jumps)

    @property
    def board(self) -> str:
        """The board's name."""
        return self._fields["board"]

    @property
    def start(self) -> int:
        """The start's number."""
        return int(self._fields["start"])

    @property
    def goal(self) -> str:
        """`any`, a hole, a position's number, or a grid with `?` in the holes that may be either."""
        return self._fields["goal"]

    @property
    def holes(self) -> list[str]:
        """The holes, from the highest bit of a position's number."""
        return self._engine.holes()

    @property
    def jumps(self) -> list[str]:
        """Every jump of the board."""
        return self._engine.jumps()

    def _or_start(self, position: Position | None) -> Position:
        return self.start if position is None else position

    def position(self, position: Position) -> int:
        """The number of a position."""
        return self._engine.position(position)

    def grid(self, position: Position | None = None) -> str:
        """A position as rows of `x`, `.` and `_`."""
        return self._engine.grid(self._or_start(position))

    def step(self, position: Position | None = None) -> dict[str, int]:
        """Each legal jump, with the position that it leads to."""
        record = json.loads(self._engine.step(self._or_start(position)))
        return dict(zip(record["jumps"], map(int, record["successors"]), strict=True))

    def pegs(self, positions: Position | Positions) -> NDArray[np.bool_]:
        """Whether each hole has a peg: the shape of `positions`, and then an axis for `holes`."""
        return answers(self._engine.pegs, self._array(positions), np.bool_, self._extent.holes)

    def from_pegs(self, pegs: ArrayLike) -> Any:
        """The inverse of `pegs`: rows of 0 and 1 give an array of positions, and one row an int."""
        rows, holes = whole_numbers(pegs, "pegs", "biu"), self._extent.holes
        if rows.shape[-1:] != (holes,):
            raise ValueError(
                f"each row of pegs has a column for each of the {holes} holes, "
                f"but the array has the shape {rows.shape}"
            )
        if rows.size and rows.dtype.kind != "b" and (rows.min() < 0 or rows.max() > 1):
            found = rows[(rows < 0) | (rows > 1)][0]
            raise ValueError(f"a peg is 1 and an empty hole is 0, but the array has {found}")
        bits = np.zeros((*rows.shape[:-1], 64 if holes <= 64 else 128), dtype=bool)
        bits[..., -holes:] = rows
        words = np.packbits(bits).view(">u8").astype(np.uint64 if holes <= 64 else object)
        numbers = words if holes <= 64 else words[::2] << 64 | words[1::2]
        return numbers.reshape(rows.shape[:-1]) if rows.ndim > 1 else int(numbers[0])

    def legal(self, positions: Position | Positions) -> NDArray[np.bool_]:
        """Whether each jump can be made: the shape of `positions`, and then an axis for `jumps`."""
        return answers(self._engine.legal, self._array(positions), np.bool_, self._jump_count)

    def play(self, positions: Position | Positions, jumps: ArrayLike) -> Any:
        """The positions after those jumps, which are indexes into `self.jumps` and must be legal.

        The two arrays are broadcast together. One position and one jump give an int.
        """
        before, indexes = self._array(positions), whole_numbers(jumps, "jumps", "iu")
        try:
            before, indexes = np.broadcast_arrays(before, indexes)
        except ValueError:
            raise ValueError(
                f"each position takes one jump, but the positions have the shape {before.shape} "
                f"and the jumps {indexes.shape}"
            ) from None
        after = np.empty(before.size, dtype=np.uint64 if self._extent.holes <= 64 else object)
        flat = indexes.reshape(-1)
        for place, piece in pieces(before, PIECE):
            made = flat[place].astype(np.int64).tobytes()
            after[place] = integers(self._engine.play(piece, made, place.start))
        return after.reshape(before.shape) if before.ndim else int(after[0])

    def _array(self, positions: Position | Positions) -> NDArray[Any]:
        many: Any = positions if is_many(positions) else np.array(positions, dtype=object)
        return checked(many, self._extent)

    def at(self, position: Position) -> Puzzle:
        """The same board and goal, from another start."""
        return self._around(self._engine.starting_at(position))

    def svg(self, jumps: Sequence[str] | None = None) -> str:
        """A picture of the start, or of each of the `jumps` from it."""
        svg = self._engine.svg(jumps)
        # The pictures of a notebook may share one document, and so their names.
        own = f"wood{zlib.crc32(svg.encode())}"
        return svg.replace('id="wood"', f'id="{own}"').replace('href="#wood"', f'href="#{own}"')

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return f"{self._engine}\n\n{self._engine.text().rstrip()}"

    def __repr__(self) -> str:
        return f"<Puzzle: {self._engine}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._engine.setup() == other._engine.setup()

    def __hash__(self) -> int:
        return hash(self._engine.setup())

    def __getstate__(self) -> str:
        return self._engine.setup()

    def __setstate__(self, setup: str) -> None:
        self._engine = PegPuzzle(setup, None)
