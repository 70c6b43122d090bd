"""Values on their way to the engine, and back."""

from __future__ import annotations

import dataclasses
import json
import operator
import secrets
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Path = str | PathLike[str]
Position = int | np.integer[Any] | str | PathLike[str]
Budget = tuple[float | None, str | None]
Record = TypeVar("Record", bound="DataclassInstance")

# The fields that JSON has as decimal strings, since they pass 2^53.
NUMBERS = {"position", "solutions", "wins", "seed", "games", "shortest_solutions", "sequences"}
NUMBERS |= {"deals", "winnable"}


def made(kind: type[Record], record: str | Mapping[str, Any], **own: object) -> Record:
    """The dataclass with the fields of a record, and with its `own`."""
    fields = json.loads(record) if isinstance(record, str) else record

    def value(name: str) -> object:
        found = own.get(name, fields.get(name))
        return int(found) if name in NUMBERS and isinstance(found, str) else found

    return kind(**{field.name: value(field.name) for field in dataclasses.fields(kind)})


def integers(found: bytearray | list[int]) -> NDArray[Any]:
    """An array of uint64; or of Python's integers, if one is too large for that."""
    if isinstance(found, list):
        return np.array(found, dtype=object)
    return np.frombuffer(found, dtype=np.uint64)


def whole(name: str, number: SupportsIndex, bits: int = 64) -> int:
    """`number`, if it is not negative and has at most so many bits."""
    value = operator.index(number)
    if not 0 <= value < 1 << bits:
        raise ValueError(f"{name} is a whole number from 0 to 2^{bits} - 1, not {value}")
    return value


def seed_or_drawn(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else whole("seed", seed)


def budget(time_limit: float | None, memory: int | str | None) -> Budget:
    return time_limit, None if memory is None else str(memory)


def written(moves: str | Iterable[str]) -> str:
    return moves if isinstance(moves, str) else "\n".join(moves)
