"""Arrays of positions on their way to the engine.

The engine is given them a piece at a time, and NumPy holds the whole. So an array that is too large
for the memory raises NumPy's `MemoryError`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Positions = NDArray[Any] | list[Any] | tuple[Any, ...] | range
Byte = TypeVar("Byte", np.bool_, np.int8)

# The positions in a piece. Verdicts take a larger one, since their number decides whether a table
# is worth building.
PIECE = 1 << 16
PIECE_OF_VERDICTS = 1 << 20

# The digits that programs use for a peg, an empty hole and the outside.
USUAL_CELLS = {"-1", "0", "1", "2"}
ROW_OF_DIGITS = re.compile(r"[-\d\s,;|\[\]]+")
CELL = re.compile(r"-?\d")

# So many entries of an array tell whether it is made of cells.
ENTRIES_TRIED = 4096


class Extent(NamedTuple):
    """The size of a board."""

    holes: int
    rows: int
    columns: int


def is_many(positions: object) -> bool:
    return isinstance(positions, np.ndarray | list | tuple | range)


def checked(positions: Positions, board: Extent) -> NDArray[Any]:
    """`positions` as a plain array, unless its entries seem to be something else."""
    if _has_masked(positions):
        raise ValueError("a masked entry is no position; leave those out with .compressed()")
    # NumPy would make floats of a list whose numbers are too large for one type of integer.
    array = np.asarray(positions, dtype=None if isinstance(positions, np.ndarray) else object)
    if array.size == 0:
        return array
    if array.dtype.kind not in "iuOUT":
        raise TypeError(f"an array of positions holds integers or text, not {array.dtype}")
    if array.ndim and not isinstance(positions, range) and _is_grid(array, board):
        raise ValueError(
            "these look like the cells or rows of a grid, but each would be taken for a position; "
            "give a grid as one text, such as str(rows), and positions like these one at a time"
        )
    if array.dtype.kind == "i" and array.min() < 0:
        raise ValueError(f"{array.min()} is not the number of a position")
    return array


def pieces(array: NDArray[Any], length: int) -> Iterator[tuple[slice, object]]:
    """Each stretch of the flattened array, with its positions as the engine takes them."""
    flat = array.reshape(-1)
    for first in range(0, flat.size, length):
        piece = flat[place := slice(first, first + length)]
        if flat.dtype.kind in "iu":
            yield place, piece.astype(np.uint64, copy=False).tobytes()
        else:
            yield place, piece.tolist()


def answers(
    ask: Callable[[object], bytearray], array: NDArray[Any], kind: type[Byte], *each: int
) -> NDArray[Byte]:
    """What `ask` says of each position: one byte, or a row with so many for `each`."""
    found = np.empty((array.size, *each), dtype=kind)
    for place, piece in pieces(array, PIECE if each else PIECE_OF_VERDICTS):
        found[place] = np.frombuffer(ask(piece), dtype=kind).reshape(found[place].shape)
    return found.reshape((*array.shape, *each))


def whole_numbers(given: object, what: str, kinds: str) -> NDArray[Any]:
    """`given` as a plain array, if its type is of one of NumPy's `kinds`."""
    if _has_masked(given):
        raise ValueError(f"an array of {what} must have no masked entries")
    array = np.asarray(given)
    if array.size and array.dtype.kind not in kinds:
        raise TypeError(f"an array of {what} holds integers, not {array.dtype}")
    return array


def _has_masked(given: object) -> bool:
    """NumPy drops the masks of arrays that lie within a list, so those are looked for too."""
    if not isinstance(given, list | tuple):
        return isinstance(given, np.ma.MaskedArray) and bool(np.ma.is_masked(given))
    may_nest = any(issubclass(kind, list | tuple | np.ndarray) for kind in set(map(type, given)))
    return may_nest and any(map(_has_masked, given))


def _is_grid(array: NDArray[Any], board: Extent) -> bool:
    """Whether `array` has at most three symbols, and is laid out as grids or as rows of pegs are.

    A cell such as 1, and a row such as "0011100", are the numbers of positions too. But those have
    a few pegs in one corner, and nobody asks about an array of nothing else.
    """
    symbols: set[str] = set()
    widths = []
    for entry in array.flat[:ENTRIES_TRIED]:
        if isinstance(entry, str) and ROW_OF_DIGITS.fullmatch(entry):
            cells = CELL.findall(entry)
        elif isinstance(entry, int | np.integer) and -1 <= int(entry) <= 255:
            cells = [str(int(entry))]
        else:
            return False
        symbols.update(cells)
        widths.append(len(cells))
        if len(symbols) > 3 or len(cells) >= board.holes > 1:
            return False

    length, are_usual, differ = array.shape[-1], symbols <= USUAL_CELLS, len(symbols) > 1
    if max(widths) > 1:
        if are_usual:
            return length > 1 and (length == board.rows or sum(widths[:length]) >= 9)
        return differ and length == board.rows and set(widths) == {board.columns}
    if array.shape[-2:] == (board.rows, board.columns):
        return are_usual or differ
    is_flat_grid = length in (board.holes, board.rows * board.columns)
    return are_usual and (is_flat_grid or (array.ndim > 1 and array.size >= 9 and differ))
