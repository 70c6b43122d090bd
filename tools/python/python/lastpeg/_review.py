"""Where a game went wrong."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ._crossing import made

End = TypeVar("End")


@dataclass(frozen=True)
class Mistake:
    """The jump or move that threw the win away, `after` so many of those played.

    Each legal move that is neither in `instead` nor `undecided`, which a limit may leave, loses.
    """

    move: str
    after: int
    instead: list[str]
    line: list[str]
    undecided: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Review(Generic[End]):
    """What came of a game. Its moves are counted from 1, as they were written.

    Where verdicts stay undecided they are None, and the first losing move is in `lost_between`.
    """

    legal: bool
    won: bool
    first_illegal: int | None
    first_losing: int | None
    end: End
    was_solvable: bool | None
    solvable: bool | None
    played: list[str]
    why_illegal: str | None
    mistake: Mistake | None
    lost_between: tuple[int, int | None] | None = None


def reviewed(record: str, end: Callable[[str], End]) -> Review[End]:
    fields = json.loads(record)
    mistake = fields["mistake"] and made(Mistake, fields["mistake"])
    between = fields["lost_between"] and tuple(fields["lost_between"])
    return made(Review, fields, end=end(fields["end"]), mistake=mistake, lost_between=between)
