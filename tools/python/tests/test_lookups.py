import json
import re

import numpy as np
import pytest

import lastpeg


@pytest.mark.parametrize("board", ["triangle15", "english", "square9"])
def test_arrays_follow_the_rules_of_single_steps(board):
    puzzle, random = lastpeg.Puzzle(board), np.random.default_rng(1)
    rows = random.integers(2, size=(4, 50, len(puzzle.holes)))
    positions = puzzle.from_pegs(rows)
    assert positions.shape == (4, 50)
    assert (puzzle.pegs(positions) == rows).all()
    assert puzzle.from_pegs(puzzle.pegs(puzzle.start)) == puzzle.start
    flat, legal = positions.reshape(-1), puzzle.legal(positions).reshape(200, -1)
    games, jumps = np.nonzero(legal)
    after = puzzle.play(flat[games], jumps)
    found = [(puzzle.jumps[jump], int(number)) for jump, number in zip(jumps, after, strict=True)]
    assert found == [step for position in flat for step in puzzle.step(position).items()]
    assert puzzle.play(flat[games[0]], jumps[0]) == after[0]


def test_verdicts_and_winning_jumps_agree_with_the_reference(reference, tmp_path):
    rows = reference("english-positions.tsv")
    positions = np.array([row[0] for row in rows], dtype=np.uint64)
    for prepare in [{"backward": True}, {"table": True}]:
        lastpeg.explore(cache=tmp_path, **prepare)
        solver = lastpeg.Solver(cache=tmp_path)
        verdicts, marks = solver.verdicts(positions), solver.winning_jumps(positions)
        assert (verdicts.dtype, marks.dtype, marks.shape) == (np.int8, np.int8, (len(rows), 76))
        assert verdicts.tolist() == [int(row[2]) for row in rows]
        assert ((marks != -2) == solver.puzzle.legal(positions)).all()
        games, jumps = np.nonzero(marks != -2)
        after = solver.puzzle.play(positions[games], jumps)
        assert (marks[games, jumps] == solver.verdicts(after)).all()
        assert ((marks == 1).any(axis=1) | (positions == 65536) == verdicts).all()
        assert solver.winning_jumps([]).shape == (0, 76)


def test_a_verdict_that_a_limit_stops_is_undecided_and_not_lost():
    solver = lastpeg.Solver("square9", time_limit=0)
    assert solver.verdicts([solver.puzzle.start, 0]).tolist() == [-1, 0]
    assert set(solver.winning_jumps(solver.puzzle.start).tolist()) == {-1, -2}


def test_the_manual_s_layout_lets_numpy_map_the_table(root, reference, tmp_path):
    lastpeg.explore(table=True, store=tmp_path / "english")
    code = re.search(r"```python\n(.*?)```", (root / "docs/format.md").read_text(), re.DOTALL)
    names = {}
    exec(code[1], names)  # noqa: S102
    rows = reference("english-positions.tsv")
    positions = np.array([row[0] for row in rows], dtype=np.uint64)
    found = names["look_up"](tmp_path / "english/verdicts", positions)
    assert found.tolist() == [row[2] == "1" for row in rows]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda s: s.verdicts(np.array([1.5, 7e9])), TypeError, "not float64"),
        (lambda s: s.verdicts(np.array([1 << 33, 1000])), ValueError, "too large"),
        (lambda s: s.winning_jumps(np.array([-5, 1000])), ValueError, "-5 is not"),
        (lambda s: s.puzzle.legal(np.array([1 << 40])), ValueError, "too large"),
        (lambda s: s.puzzle.from_pegs(np.zeros((3, 32), int)), ValueError, r"33 holes.*\(3, 32\)"),
        (lambda s: s.puzzle.from_pegs(np.full(33, 2)), ValueError, "the array has 2"),
        (lambda s: s.puzzle.from_pegs(np.ones(33)), TypeError, "not float64"),
        (lambda s: s.puzzle.play([1000, 2000], [1, 2, 3]), ValueError, r"\(2,\).*\(3,\)"),
        (lambda s: s.puzzle.play([1000], [76]), ValueError, "76 is not the index"),
        (lambda s: s.puzzle.play([1000], [-1]), ValueError, "-1 is not the index"),
        (lambda s: s.puzzle.play([65536], [0]), ValueError, "entry 0: jump 0, .* is not legal"),
        (lambda s: s.puzzle.play([1000], [True]), TypeError, "not bool"),
    ],
)
def test_a_wrong_array_is_an_error_that_says_so(call, error, cause):
    with pytest.raises(error, match=cause):
        call(lastpeg.Solver())


def test_problems_and_census_are_those_of_the_program(program):
    lines = program("lastpeg problems --board triangle15 --shortest --count --json").splitlines()
    expected = [
        (r["vacate"], r["finish"], r["moves"], int(r["solutions"])) for r in map(json.loads, lines)
    ]
    found = lastpeg.problems("triangle15", shortest=True, count=True)
    assert [(it.vacate, it.finish, it.moves, it.solutions) for it in found] == expected
    assert {it.vacate for it in lastpeg.problems("triangle15", vacate="a1")} == {"a1"}
    every = lastpeg.problems("triangle15", vacate="a1", all=True)
    assert {it.reason for it in every} == {None, "wrong position class", "exhaustive search"}
    assert all(len(it.jumps) == 13 for it in every if it.solvable)
    census = lastpeg.census(lastpeg.Puzzle("triangle15"))
    assert (census.games, census.solutions, census.layers[1].sequences) == (568_630, 29_760, 2)
