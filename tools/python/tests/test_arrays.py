"""An array is answered as what it is, or refused."""

import sys

import numpy as np
import pytest

import lastpeg

ROWS = ["0011100", "0011100", "1111111", "1110111", "1111111", "0011100", "0011100"]
GRID = [[int(cell) for cell in row] for row in ROWS]
START = 8589869055
PEGS = lastpeg.Puzzle().pegs([START, 65536])


def askers(solver):
    return solver.solvable, solver.count, solver.puzzle.pegs


@pytest.mark.parametrize(
    "grid",
    [
        GRID,
        ROWS,
        tuple(ROWS),
        [ROWS, ROWS],
        [GRID, GRID],
        GRID[:-1],
        ROWS[:-1],
        [list(row) for row in ROWS],
        [" ".join(row) for row in ROWS],
        [row.replace("00", "  ") for row in ROWS],
        [row.replace("00", "99") for row in ROWS],
        [row.replace("00", "__").replace("1", "x").replace("0", ".") for row in ROWS],
        np.array(ROWS),
        np.array(GRID).ravel(),
        np.array(GRID) * 255,
        np.array(GRID) - 1,
        np.pad(GRID, 2, constant_values=2),
        np.ones((7, 7), dtype=int),
        *(np.array(GRID, dtype=kind) for kind in (np.uint8, int, bool, float, object)),
        *(PEGS, PEGS.tolist(), PEGS.astype(int), PEGS[0].astype(np.uint64)),
    ],
)
def test_the_cells_or_rows_of_a_grid_are_not_taken_for_positions(grid):
    solver = lastpeg.Solver()
    for ask in *askers(solver), solver.solve, solver.hints, solver.puzzle.position:
        with pytest.raises((ValueError, TypeError)):
            ask(grid)


@pytest.mark.filterwarnings("ignore:'0' is off the board")
def test_a_triangle_s_rows_are_refused_too_and_the_advice_works():
    solver, rows = lastpeg.Solver("triangle15"), ["0", "11", "111", "1111", "11111"]
    with pytest.raises(ValueError, match=r"str\(rows\)"):
        solver.solvable(rows)
    assert solver.solvable(str(rows)) is True
    assert [lastpeg.Puzzle().position(str(grid)) for grid in (GRID, ROWS)] == [START, START]


@pytest.mark.parametrize(
    "positions",
    [
        np.where(GRID, 65536, 3),
        np.where(GRID, "65536", "3"),
        np.full((7, 7), 3),
        np.arange(49).reshape(7, 7),
        np.arange(33),
        np.zeros((40, 40), dtype=int),
        np.ma.array([65536, 3]),
        np.array(3),
        [[0, 1], [1, 2]],
        ["65536"] * 7,
        [0, 1, 2],
        range(3),
    ],
)
def test_true_positions_of_any_shape_are_answered(positions):
    solver, wins = lastpeg.Solver(), np.asarray(positions).astype(int) == 65536
    assert np.array_equal(solver.solvable(positions), wins)
    assert np.array_equal(solver.count(positions), wins)
    assert solver.puzzle.pegs(positions).shape == (*wins.shape, 33)


def test_an_array_of_several_pieces_is_answered_in_order():
    solver, numbers = lastpeg.Solver("triangle10"), np.arange((1 << 20) + 5) % 1021
    for ask in askers(solver):
        assert np.array_equal(ask(numbers[-70_000:]), ask(range(1021))[numbers[-70_000:]])
    assert np.array_equal(solver.solvable(numbers), solver.solvable(range(1021))[numbers])


def test_a_masked_entry_is_refused():
    solver, masked = lastpeg.Solver(), np.ma.array([65536, 3], mask=[False, True])
    for ask in askers(solver):
        for positions in masked, [masked, masked], [3, np.ma.masked]:
            with pytest.raises(ValueError, match="masked"):
                ask(positions)
    with pytest.raises(ValueError, match="masked"):
        solver.solve(np.ma.array(3, mask=True))


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on addresses")
def test_an_answer_that_does_not_fit_is_a_memory_error(script):
    found = script(
        """
        import resource
        solver = lastpeg.Solver("triangle15")
        positions = np.full(20_000_000, 16383, dtype=np.uint16)
        solver.solvable(positions[:50_000]), solver.sample(1)
        mapped = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (mapped + (128 << 20), -1))
        for ask in solver.count, solver.puzzle.pegs, lambda _: solver.sample_array(10**7):
            try:
                ask(positions)
            except MemoryError:
                print("refused")
        print(solver.solvable(positions).all())
        """
    )
    assert found.split() == ["refused"] * 3 + ["True"]
