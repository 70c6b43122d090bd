"""Searches on real Dask workers, which are processes on 127.0.0.1."""

import logging
import os
import re
import resource
import signal
import subprocess
import sys
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import cloudpickle
import pytest
from distributed import Client, LocalCluster

import lastpeg
from lastpeg import accordion

BOARD = "triangle21"


@pytest.fixture(scope="module")
def client():
    settings = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": logging.CRITICAL}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster,
        Client(cluster) as it,
    ):
        yield it


class Meddling(Executor):
    """Calls `meddle` with each task's number before it is submitted, and submits it so many `times`."""

    def __init__(self, client, meddle=lambda _: None, times=1):
        self.pool, self.meddle, self.times, self.tasks = (
            client.get_executor(pure=False),
            meddle,
            times,
            0,
        )

    def submit(self, work, /, *arguments):
        if work.__name__ == "_run":
            self.tasks += 1
            self.meddle(self.tasks)
        return [self.pool.submit(work, *arguments) for _ in range(self.times)][-1]


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def gives_the_local_results(new_executor, folder, board=BOARD):
    count = lastpeg.explore(board, count_only=True, distinct=True)
    found = lastpeg.explore(
        board, count_only=True, distinct=True, executor=new_executor(), scratch=folder / "scratch"
    )
    assert found == count and not contents(folder / "scratch")
    local = lastpeg.explore(board, winning_only=True, store=folder / "local")
    assert (
        lastpeg.explore(board, winning_only=True, executor=new_executor(), store=folder / "shared")
        == local
    )
    assert contents(folder / "shared") == contents(folder / "local")


def test_a_count_and_a_winning_set_are_the_local_ones(client, tmp_path):
    executor = Meddling(client)
    gives_the_local_results(lambda: executor, tmp_path, "english")
    assert executor.tasks > 200


def test_any_executor_serves(tmp_path):
    with (
        ThreadPoolExecutor(3) as threads,
        ProcessPoolExecutor(2, get_context("spawn")) as processes,
    ):
        gives_the_local_results(lambda: threads, tmp_path / "threads")
        gives_the_local_results(lambda: processes, tmp_path / "processes")


def test_every_task_may_run_twice(client, tmp_path):
    gives_the_local_results(lambda: Meddling(client, times=2), tmp_path)


def die_once(marker, work, *arguments):
    """The first worker to run this is killed when it has done the work and has not yet said so."""
    result = work(*arguments)
    if not marker.exists():
        marker.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return result


def test_a_worker_may_be_killed(client, tmp_path):
    cloudpickle.register_pickle_by_value(sys.modules[__name__])
    markers = [tmp_path / "first", tmp_path / "second"]

    class Killing(Meddling):
        def __init__(self, marker):
            super().__init__(client)
            self.marker = marker

        def submit(self, work, /, *arguments):
            if self.tasks == 10 and work.__name__ == "_run":
                self.tasks += 1
                return self.pool.submit(die_once, self.marker, work, *arguments)
            return super().submit(work, *arguments)

    gives_the_local_results(map(Killing, markers).__next__, tmp_path)
    assert all(marker.exists() for marker in markers)
    client.wait_for_workers(2)


DRIVER = """
import os, signal, sys, distributed, lastpeg
pool, tasks = distributed.Client(sys.argv[1]).get_executor(pure=False), []
class Dying:
    def submit(self, work, *arguments):
        tasks.append(pool.submit(work, *arguments))
        if len(tasks) == 41:
            os.kill(os.getpid(), signal.SIGKILL)
        return tasks[-1]
lastpeg.explore("triangle21", executor=Dying(), **eval(sys.argv[2]))
"""


def test_a_killed_driver_resumes(client, tmp_path, caplog):
    count = {"count_only": True, "scratch": str(tmp_path / "scratch")}
    for search in count, {"winning_only": True, "store": str(tmp_path / "shared")}:
        command = [sys.executable, "-c", DRIVER, client.scheduler.address, repr(search)]
        assert subprocess.run(command, check=False).returncode == -signal.SIGKILL
    with caplog.at_level(logging.INFO, "lastpeg"):
        gives_the_local_results(lambda: Meddling(client), tmp_path)
    assert sum(message.startswith("resuming") for message in caplog.messages) == 2


def test_a_full_disk_stops_the_run_and_loses_nothing(client, tmp_path):
    def allow(size):
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    search = {"winning_only": True, "store": tmp_path / "shared"}
    try:
        full = Meddling(client, lambda task: task == 40 and client.run(allow, 100))
        with pytest.raises(OSError, match=r"on a worker: cannot write .*File too large"):
            lastpeg.explore(BOARD, executor=full, **search)
    finally:
        client.run(allow, resource.RLIM_INFINITY)
    assert len(contents(tmp_path / "shared")) > 10
    gives_the_local_results(lambda: Meddling(client), tmp_path)


def test_a_worker_of_another_version_is_refused_at_the_start(client, tmp_path):
    def pose_as(version):
        __import__("lastpeg").__version__ = version

    one, executor = [*client.nthreads()][:1], Meddling(client)
    client.run(pose_as, "0.0.1", workers=one)
    try:
        with pytest.raises(RuntimeError, match=r"has lastpeg 0\.0\.1, and this is"):
            lastpeg.explore(BOARD, count_only=True, executor=executor, scratch=tmp_path)
        with pytest.raises(RuntimeError, match=r"has lastpeg 0\.0\.1"):
            accordion.simulate(10, executor=executor)
    finally:
        client.run(pose_as, lastpeg.__version__)
    assert executor.tasks == 0 and not contents(tmp_path)


def test_a_worker_that_cannot_see_the_folder_is_refused_at_the_start(client, tmp_path):
    # That path leads each process to its own working folder.
    executor, before = Meddling(client), os.getcwd()
    os.chdir(tmp_path)
    try:
        with pytest.raises(OSError, match="can't use the shared folder /proc/self/cwd/shared"):
            lastpeg.explore(
                BOARD, count_only=True, executor=executor, scratch="/proc/self/cwd/shared"
            )
    finally:
        os.chdir(before)
    assert executor.tasks == 0


def test_problems_and_simulations_are_the_local_ones(client):
    pool = Meddling(client)
    for wanted in {"shortest": True, "count": True, "all": True}, {"vacate": "b3"}:
        assert lastpeg.problems("triangle15", executor=pool, **wanted) == lastpeg.problems(
            "triangle15", **wanted
        )
    assert lastpeg.problems("english", executor=pool) == lastpeg.problems("english")
    for n, game in (
        (3000, {"cards": 16}),
        (5000, {"strategy": "random"}),
        (0, {}),
        (3, {"rules": "bayan"}),
    ):
        assert accordion.simulate(n, 7, executor=pool, **game) == accordion.simulate(n, 7, **game)
    assert pool.tasks > 60


def test_what_no_executor_serves_is_refused(client, tmp_path):
    pool = Meddling(client)
    for keywords, cause in [
        ({"executor": pool, "count_only": True}, "needs a scratch folder"),
        ({"executor": pool, "store": tmp_path}, "serves a count"),
        ({"executor": pool, "count_only": True, "width": 9, "scratch": tmp_path}, "serves a count"),
        (
            {"executor": pool, "count_only": True, "board": "square9", "scratch": tmp_path},
            "has 81 holes",
        ),
        ({"count_only": True, "scratch": tmp_path}, "give an executor"),
    ]:
        with pytest.raises(ValueError, match=cause):
            lastpeg.explore(**keywords)
    with pytest.raises(TypeError, match="get_executor"):
        lastpeg.explore(count_only=True, executor=client, scratch=tmp_path)


def test_the_manual_s_script_runs_as_it_stands(root, tmp_path):
    page = (root / "docs/cluster.md").read_text()
    script, shown = re.search(r"```py\n(.*?)```.*?```text\n(.*?)```", page, re.DOTALL).groups()
    (tmp_path / "script.py").write_text(script)
    ran = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert ran.stdout == shown
