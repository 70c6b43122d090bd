"""Accordion and its relatives.

>>> solve("7C 2D 7D 7H").verdict
'won'
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from typing import Literal

from . import _engine
from ._crossing import Budget, budget, made, seed_or_drawn, whole, written
from ._engine import CardRow
from ._executor import Tasks
from ._review import Review, reviewed

__all__ = [
    "Endgame",
    "Hint",
    "Odds",
    "Row",
    "Simulation",
    "Solution",
    "deal",
    "endgame",
    "hints",
    "odds",
    "review",
    "simulate",
    "solve",
    "solve_all",
]

Rules = Literal["accordion", "relaxed", "skidoo", "revenge", "bayan", "pushpin", "royal-marriage"]
Strategy = Literal["best", "random", "highest-first", "sweepers", "sweepers-heuristics"]

# The engine is given so many rows at a time, so that its own lists stay short.
_ROWS_AT_ONCE = 1 << 14

# Deals differ in their work, so each worker takes several ranges of them.
_TASKS_A_WORKER = 8


def _dealing(rules: str | None, last: str | None, cards: int | None) -> dict[str, object]:
    return {"rules": rules, "last": last, "cards": None if cards is None else whole("cards", cards)}


def _playing(strategy: str, play_seed: int | None, limits: Budget) -> dict[str, object]:
    return {"strategy": strategy, "play_seed": seed_or_drawn(play_seed), "budget": limits}


class Row:
    """The top cards of the piles, leftmost first, and the rules that they are played by."""

    def __init__(
        self, cards: str | Iterable[str], *, rules: Rules | None = None, last: str | None = None
    ) -> None:
        text = cards if isinstance(cards, str) else " ".join(cards)
        self._engine = CardRow.read(text, _dealing(rules, last, None))

    @classmethod
    def _around(cls, engine: CardRow) -> Row:
        row = cls.__new__(cls)
        row._engine = engine
        return row

    @property
    def cards(self) -> list[str]:
        """As in `["AS", "TH"]`."""
        return str(self).split()

    @property
    def rules(self) -> str:
        """The name of the game."""
        return self._engine.rules()[0]

    @property
    def last(self) -> str | None:
        """In Accordion's Revenge, the card to end on."""
        return self._engine.rules()[1]

    def moves(self) -> list[str]:
        """The legal moves, each as in `7H>7C`."""
        return self._engine.moves()

    def play(self, move: str) -> Row:
        """The row after a move."""
        return self._around(self._engine.play(move))

    def svg(self, moves: Sequence[str] = ()) -> str:
        """A picture of the row before each of the `moves`, and after the last."""
        return self._engine.svg(moves)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return str(self._engine)

    def __repr__(self) -> str:
        return f"<Row of {self.rules}: {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Row) and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(self.__getstate__())

    def __getstate__(self) -> tuple[str, str, str | None]:
        return (str(self), *self._engine.rules())

    def __setstate__(self, state: tuple[str, str, str | None]) -> None:
        cards, rules, last = state
        self._engine = CardRow.read(cards, _dealing(rules, last, len(cards.split())))


Deal = Row | str | Iterable[str]


def _row(deal: Deal, rules: Rules | None, last: str | None) -> Row:
    if not isinstance(deal, Row):
        return Row(deal, rules=rules, last=last)
    if rules not in (None, deal.rules) or last is not None:
        raise TypeError("a Row has its own rules; give them where it is made")
    return deal


@dataclass(frozen=True)
class Solution:
    """`unknown` means that a `limit` was hit or that a classic strategy failed, never lost."""

    verdict: Literal["won", "lost", "unknown"]
    moves: list[str]
    limit: Literal["time", "memory"] | None
    row: Row = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.row.svg(self.moves)


@dataclass(frozen=True)
class Endgame:
    """The sequences of moves that win, and a line to the fewest piles."""

    verdict: Literal["won", "lost"]
    wins: int
    fewest_piles: int
    moves: list[str]
    row: Row = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.row.svg(self.moves)


@dataclass(frozen=True)
class Hint:
    """A legal move, and the verdict after it. `unknown` means that a limit was hit."""

    move: str
    verdict: Literal["won", "lost", "unknown"]


@dataclass(frozen=True)
class Odds:
    """The deals of so many cards that can be won; and the same up to renaming suits and ranks."""

    cards: int
    deals: int
    winnable: int
    patterns: int
    winnable_patterns: int


@dataclass(frozen=True)
class Simulation:
    """How a strategy fared, with the 95% confidence `interval` of its rate."""

    strategy: str
    seed: int
    cards: int
    deals: int
    won: int
    lost: int
    unknown: int
    win_rate: float
    interval: tuple[float, float]
    piles_left: list[int] | None = None


def deal(
    seed: int | None = None,
    *,
    index: int = 0,
    pysol: int | str | None = None,
    cards: int | None = None,
    rules: Rules | None = None,
    last: str | None = None,
) -> Row:
    """The deal of a `seed` with that `index`, or that of a PySolFC game number."""
    dealing = _dealing(rules, last, cards)
    if pysol is None:
        return Row._around(CardRow.seeded(seed_or_drawn(seed), whole("index", index), dealing))
    if seed is not None or index:
        raise TypeError("give a seed or a game number, not both")
    return Row._around(CardRow.pysol(str(pysol), dealing))


def solve(
    deal: Deal,
    *,
    rules: Rules | None = None,
    last: str | None = None,
    strategy: Strategy = "best",
    play_seed: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
) -> Solution:
    """Finds a winning line or proves that there is none; or plays by a classic strategy."""
    row = _row(deal, rules, last)
    record = row._engine.solve(_playing(strategy, play_seed, budget(time_limit, memory)))
    return made(Solution, record, row=row)


def solve_all(
    deals: Iterable[Deal],
    *,
    rules: Rules | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
) -> list[Solution]:
    """Solves many deals, on all threads. The time limit is for each."""
    rows = [_row(deal, rules, None) for deal in deals]
    limits, records = budget(time_limit, memory), []
    for first in range(0, len(rows), _ROWS_AT_ONCE):
        piece = rows[first : first + _ROWS_AT_ONCE]
        records += _engine.solve_rows([row._engine for row in piece], limits)
    return [made(Solution, record, row=row) for record, row in zip(records, rows, strict=True)]


def hints(
    deal: Deal,
    *,
    rules: Rules | None = None,
    last: str | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
) -> list[Hint]:
    """Each legal move, and whether the row can be won after it."""
    record = _row(deal, rules, last)._engine.hints(budget(time_limit, memory))
    return [made(Hint, hint) for hint in json.loads(record)["moves"]]


def odds(
    cards: int,
    *,
    rules: Rules = "accordion",
    time_limit: float | None = None,
    memory: int | str | None = None,
) -> Odds:
    """The exact chance that a deal of a few cards can be won."""
    return made(Odds, _engine.odds(rules, whole("cards", cards), budget(time_limit, memory)))


def endgame(
    deal: Deal,
    *,
    rules: Rules | None = None,
    last: str | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
) -> Endgame:
    """Searches a short row exhaustively."""
    row = _row(deal, rules, last)
    return made(Endgame, row._engine.endgame(budget(time_limit, memory)), row=row)


def review(
    deal: Deal,
    moves: str | Iterable[str],
    *,
    rules: Rules | None = None,
    last: str | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
) -> Review[str]:
    """The first illegal move of a game, and the first that threw the win away."""
    engine = _row(deal, rules, last)._engine
    return reviewed(engine.review(written(moves), budget(time_limit, memory)), str)


def simulate(
    n: int,
    seed: int | None = None,
    *,
    strategy: Strategy = "best",
    cards: int | None = None,
    rules: Rules | None = None,
    last: str | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    executor: Executor | None = None,
    task_threads: int = 1,
) -> Simulation:
    """Plays the first `n` deals of a seed. The time limit is for each.

    The workers of an `executor` get the same counts. `memory` is then for each task.
    """
    game = (seed_or_drawn(seed), _dealing(rules, last, cards), strategy)
    deals, limits = whole("n", n), budget(time_limit, memory)
    if executor is None:
        return _simulated((0, deals), *game, limits)
    # This finds bad keywords, and gives a result where there are no deals.
    parts = [_simulated((0, 0), *game, limits)]
    with Tasks(executor, task_threads, limits) as tasks:
        size = max(-(-deals // (_TASKS_A_WORKER * tasks.workers())), 1)
        ranges = [(first, min(first + size, deals)) for first in range(0, deals, size)]
        parts = tasks.map(_simulated, ((each, *game) for each in ranges)) or parts
    won, lost = sum(it.won for it in parts), sum(it.lost for it in parts)
    spreads = [it.piles_left for it in parts if it.piles_left]
    return replace(
        parts[0],
        deals=deals,
        won=won,
        lost=lost,
        unknown=deals - won - lost,
        win_rate=won / max(deals, 1),
        interval=_engine.interval(won, deals - won),
        piles_left=[*map(sum, zip(*spreads, strict=True))] or None,
    )


def _simulated(
    deals: tuple[int, int], seed: int, dealing: dict[str, object], strategy: str, limits: Budget
) -> Simulation:
    fields = json.loads(_engine.simulate(deals, seed, dealing, _playing(strategy, 0, limits)))
    return made(Simulation, fields, interval=tuple(fields["interval"]))
