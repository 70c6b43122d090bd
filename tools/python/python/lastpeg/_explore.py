"""Enumerating a puzzle's positions."""

from __future__ import annotations

import json
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from ._crossing import Path, budget, made, whole
from ._executor import Tasks
from ._puzzle import Flags, Puzzle

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Layer:
    """The counts at one depth. What the search can't know is None."""

    depth: int
    positions: int | None
    transitions: int | None
    winning: int | None
    distinct: int | None
    winning_distinct: int | None


@dataclass(frozen=True)
class Summary:
    """What a search found. What it can't know is None."""

    puzzle: Puzzle
    exhaustive: bool
    positions: int | None
    transitions: int | None
    winning: int | None
    distinct: int | None
    winning_distinct: int | None
    solutions: int | None
    solution: list[str] | None = field(repr=False)
    finals: list[int] = field(repr=False)
    layers: list[Layer] = field(repr=False)


def explore(
    puzzle: Puzzle | Path | None = None,
    *,
    store: Path | None = None,
    cache: Path | None = None,
    count_only: bool = False,
    winning_only: bool = False,
    counts: bool = True,
    transitions: bool = True,
    backward: bool = False,
    table: bool = False,
    distinct: bool = False,
    max_depth: int | None = None,
    width: int | None = None,
    keep: Literal["compact", "fewest-duplicates", "most-duplicates"] = "compact",
    time_limit: float | None = None,
    memory: int | str | None = None,
    executor: Executor | None = None,
    scratch: Path | None = None,
    compress: bool = False,
    task_threads: int = 1,
    **flags: Unpack[Flags],
) -> Summary:
    """Enumerates a puzzle, as `lastpeg explore` does, into `store` or the cache.

    The workers of an `executor` can make a count, in the shared folder `scratch`, or a winning set,
    in a shared `store`. `memory` is then for each task, which has `task_threads` threads.
    """
    if executor is None and scratch is not None:
        raise ValueError("scratch is the folder that an executor's workers share; give an executor")
    puzzle = Puzzle._given(puzzle, flags)
    search = {
        "store": store,
        "cache": cache,
        "count_only": count_only,
        "winning_only": winning_only,
        "counts": counts,
        "transitions": transitions,
        "backward": backward,
        "table": table,
        "distinct": distinct,
        "max_depth": None if max_depth is None else whole("max_depth", max_depth),
        "width": None if width is None else whole("width", width),
        "keep": keep,
        "scratch": scratch,
        "compress": compress,
    }
    shared = None if executor is None else Tasks(executor, task_threads, budget(None, memory))
    with shared or nullcontext():
        fields = json.loads(puzzle._engine.explore(search, shared, budget(time_limit, memory)))
    layers = [made(Layer, layer) for layer in fields["layers"]]
    return made(Summary, fields, puzzle=puzzle, layers=layers, finals=[*map(int, fields["finals"])])
