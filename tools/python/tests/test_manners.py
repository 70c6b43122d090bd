"""Errors, pictures, threads, signals and forks."""

import multiprocessing
import os
import pickle
import signal
import threading
import time
from xml.etree import ElementTree

import numpy as np
import pytest

import lastpeg
from lastpeg import accordion


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: lastpeg.Solver(board="englsh"), ValueError, "englsh"),
        (lambda: lastpeg.Solver(bord="english"), TypeError, "bord"),
        (lambda: lastpeg.Solver(goal="a1"), ValueError, "has no hole 'a1'"),
        (lambda: lastpeg.Solver(time_limit=-1), ValueError, "seconds"),
        (lambda: lastpeg.Solver().solvable(1 << 33), ValueError, "8589934592"),
        (lambda: lastpeg.Solver().solvable(-1), ValueError, "-1 is not"),
        (lambda: lastpeg.Solver().solvable(3.0), TypeError, "not float"),
        (lambda: lastpeg.Solver().solvable([3, 2.0]), TypeError, "not float"),
        (lambda: lastpeg.Solver().solvable(np.array([3.0])), TypeError, "not float64"),
        (lambda: lastpeg.Solver().solvable(np.array([3, -2])), ValueError, "-2 is not"),
        (lambda: lastpeg.Solver().count(np.array([1 << 40])), ValueError, "1099511627776"),
        (lambda: lastpeg.Solver().sample(-1), ValueError, "whole number"),
        (lambda: lastpeg.Solver().sample(1 << 60), MemoryError, "would not fit"),
        (lambda: lastpeg.Solver("triangle10").states(40), ValueError, "no depth 40"),
        (lambda: lastpeg.Solver("wiegleb", time_limit=0).solve(), lastpeg.Undecided, "undecided"),
        (lambda: lastpeg.explore("triangle10", store=os.devnull + "/a"), OSError, os.devnull),
        (lambda: accordion.solve("7C 7C"), ValueError, "7C is repeated"),
        (lambda: accordion.deal(1).play("7C"), ValueError, "7C"),
    ],
)
def test_a_fault_is_an_ordinary_exception(call, error, words):
    with pytest.raises(error, match=words):
        call()


# It is lost, but only a long search shows that.
SLOW = "AC 3C 5C 7C 9C JC 2C 4C 6C 8C TC AD 3D 5D 7D 9D JD 2D 4D 6D 8D TD KC QD KH QS"


@pytest.mark.parametrize(
    "search",
    [
        lambda **limit: lastpeg.explore("wiegleb", count_only=True, **limit),
        lambda **limit: lastpeg.levels(pegs=14, n=10**9, **limit),
        lambda **limit: lastpeg.Solver("triangle15", **limit).sample_array(10**7),
        lambda **limit: accordion.endgame(SLOW, **limit),
    ],
)
def test_every_search_takes_a_time_limit(search):
    with pytest.raises(lastpeg.Undecided, match=r"undecided after 0\.05 seconds"):
        search(time_limit=0.05, memory="2G")


def test_accordion_s_searches_take_a_memory_limit():
    with pytest.raises(lastpeg.Undecided, match="memory limit"):
        accordion.endgame(SLOW, memory="100K")
    solutions = [accordion.solve(SLOW, memory="100K"), *accordion.solve_all([SLOW], memory="100K")]
    assert [(found.verdict, found.limit) for found in solutions] == [("unknown", "memory")] * 2


def test_a_review_that_a_limit_cuts_short_gives_a_range():
    for limit in {"memory": "100K"}, {"time_limit": 0.05}:
        review = accordion.review(SLOW, [], **limit)
        assert (review.lost_between, review.was_solvable) == ((1, None), None)


def test_any_array_of_positions_keeps_its_shape():
    solver, grid = lastpeg.Solver(), np.array([[65536, 3], [3, 3]])
    for array in (
        grid,
        grid.T[::-1],
        grid.astype(">u4"),
        grid.astype(str),
        grid[:0],
        grid[0, 0, ...],
    ):
        assert np.array_equal(solver.solvable(array), array.astype(int) == 65536)


def test_a_guess_is_a_warning():
    with pytest.warns(UserWarning, match="peg"):
        lastpeg.Puzzle("triangle10").position("o/.o/ooo/oooo")


def test_what_a_notebook_shows_is_a_picture():
    solver = lastpeg.Solver("triangle15")
    shown = [solver, solver.puzzle, solver.solve(), solver.shortest(), *lastpeg.levels(pegs=4)]
    shown += [accordion.deal(1), accordion.solve("7C 7H"), accordion.endgame("7C 7H")]
    for thing in shown:
        assert ElementTree.fromstring(thing._repr_svg_()).tag.endswith("svg")
    assert "13. " in solver.solve()._repr_svg_() and "in 10 moves" in solver.shortest()._repr_svg_()


LONG = [
    lambda: lastpeg.explore("wiegleb", count_only=True),
    lambda: lastpeg.Solver("square9", time_limit=3600).shortest(width=100_000),
    lambda: lastpeg.levels(pegs=14, n=10**9),
    lambda: accordion.simulate(10**12, cards=24),
]


@pytest.mark.parametrize("work", LONG)
def test_another_thread_runs_meanwhile_and_its_ctrl_c_stops_the_work(work):
    def interrupt():
        time.sleep(0.5)
        os.kill(os.getpid(), signal.SIGINT)

    # A program that is run in the background begins with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        work()
    assert lastpeg.Solver("triangle10").count() == 14


def test_a_solver_crosses_a_fork_and_a_pickle():
    solver = lastpeg.Solver("./xx/xxx/xxxx/xxxxx", lattice="triangular", numbered=1, goal=1)
    assert solver.count() == 6816
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(solver.count).get(timeout=120) == 6816
    row = accordion.deal(3, rules="revenge")
    assert pickle.loads(pickle.dumps([row, solver.solve()])) == [row, solver.solve()]
