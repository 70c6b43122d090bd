"""Tasks on the workers of a `concurrent.futures.Executor`."""

from __future__ import annotations

import os
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from . import _engine
from ._crossing import Budget, whole

if TYPE_CHECKING:
    from typing_extensions import Self

Result = TypeVar("Result")

# How long a worker is kept busy while the workers are counted, and how long one wait for results is.
_MOMENT = 0.05

# The share of a Dask worker's memory that its tasks may take. It pauses at 80%.
_OF_DASK_MEMORY = 0.6


# The engines that have run a task, with their buffers, and the seconds for which they wait for another.
_idle: dict[Budget, list[tuple[_engine.Worker, threading.Timer]]] = {}
_IDLE = 10.0


def _version() -> str:
    return str(sys.modules[__package__].__version__)


def _check_in(version: str, token: str | None) -> tuple[str, int, int]:
    """On a worker: who it is, if it can do this driver's tasks."""
    host = socket.gethostname()
    if _version() != version:
        raise RuntimeError(f"a worker on {host} has lastpeg {_version()}, and this is {version}")
    if token is not None:
        folder = Path(token).parent
        try:
            Path(token).read_bytes()
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as cause:
            raise OSError(
                f"a worker on {host} can't use the shared folder {folder}: {cause.strerror}. "
                "Every worker must see it under that path, and be allowed to write there"
            ) from None
    time.sleep(_MOMENT)
    return host, os.getpid(), threading.get_ident()


def _dask_memory() -> str | None:
    """One task's share of the memory limit, if this is a worker of Dask's that has one."""
    try:
        worker = sys.modules["distributed"].get_worker()
    except (KeyError, ValueError):
        return None
    limit = worker.memory_manager.memory_limit
    return str(int(_OF_DASK_MEMORY * limit / worker.state.nthreads)) if limit else None


def _run(
    version: str, threads: int, budget: Budget, work: Callable[..., Result], *arguments: object
) -> Result:
    """On a worker: `work(*arguments, budget)`. It may have joined since they were all checked."""
    if _version() != version:
        _check_in(version, None)
    _engine.set_task_threads(threads)
    try:
        return work(*arguments, (budget[0], budget[1] or _dask_memory()))
    finally:
        _engine.set_task_threads(0)


def _task_of_round(folder: str, number: int, budget: Budget) -> str:
    """Takes an idle engine of this process that had the same budget, and leaves it for a while."""
    idle = _idle.setdefault(budget, [])
    try:
        worker, expiry = idle.pop()
        expiry.cancel()
    except IndexError:
        worker = _engine.Worker()
    result = worker.run(folder, number, budget)
    expiry = threading.Timer(_IDLE, idle.clear)
    expiry.daemon = True
    idle.append((worker, expiry))
    expiry.start()
    return result


class Tasks:
    """Submits tasks that each have so many `threads` and that `budget`, and collects the results.

    Those that have not begun are cancelled at the end of its `with`.
    """

    def __init__(self, executor: Executor, threads: int, budget: Budget) -> None:
        if not callable(getattr(executor, "submit", None)) or hasattr(executor, "get_executor"):
            raise TypeError(
                "executor must be a concurrent.futures.Executor, such as "
                f"Client().get_executor(pure=False), and not {type(executor).__name__}"
            )
        if not 1 <= whole("task_threads", threads) <= 1024:
            raise ValueError(f"a task has from 1 to 1024 threads, not {threads}")
        self._executor, self._settings = executor, (_version(), threads, budget)
        self._running: dict[Future[Any], int] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for future in self._running:
            future.cancel()

    def workers(self, folder: str | os.PathLike[str] | None = None) -> int:
        """How many tasks run at once. Each worker that is found must have this version and `folder`.

        An executor doesn't say what workers it has. So they get more short tasks than were found
        to run at once, until no new one turns up.
        """
        if folder is None:
            return self._count(None)
        with tempfile.NamedTemporaryFile(dir=folder, prefix="lastpeg-check-") as token:
            return self._count(token.name)

    def _count(self, token: str | None) -> int:
        found: set[tuple[str, int, int]] = set()
        while True:
            known, check = len(found), (_check_in, self._settings[0], token)
            asked = [self._executor.submit(*check) for _ in range(2 * known + 4)]
            self._running = dict.fromkeys(asked, 0)
            try:
                found.update(future.result() for future in asked)
            except (ImportError, AttributeError) as cause:
                raise RuntimeError(f"a worker has no lastpeg {_version()}: {cause}") from cause
            if len(found) == known:
                return known

    def begin(self, work: Callable[..., object], each: Iterable[tuple[object, ...]]) -> None:
        """Submits `work(*arguments, budget)` for the arguments of each task."""
        self._running, (version, threads, budget) = {}, self._settings
        for number, arguments in enumerate(each):
            task = self._executor.submit(_run, version, threads, budget, work, *arguments)
            self._running[task] = number

    def begin_round(self, folder: str | os.PathLike[str], count: int) -> None:
        self.begin(_task_of_round, ((os.fspath(folder), number) for number in range(count)))

    def results(self) -> list[tuple[int, Any]]:
        """The number and the result of each task that ends within a moment."""
        ended = wait(self._running, _MOMENT, FIRST_COMPLETED).done
        ended |= {future for future in self._running if future.cancelled()}
        return [(self._running.pop(future), future.result()) for future in ended]

    def map(self, work: Callable[..., Result], each: Iterable[tuple[object, ...]]) -> list[Result]:
        """The results of those tasks, in order."""
        self.begin(work, each)
        found: dict[int, Result] = {}
        while self._running:
            found.update(self.results())
        return [found[number] for number in range(len(found))]
