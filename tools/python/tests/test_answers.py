"""The package against the reference tables, the programs and its manual."""

import doctest
import json
import re

import numpy as np
import pytest

import lastpeg
from lastpeg import accordion


def test_the_manual_s_examples_print_what_it_says(root):
    pages = [root / "docs/python.md", root / "tools/python/README.md"]
    examples = re.findall(
        r"```python\n(.*?)```", "".join(page.read_text() for page in pages), re.DOTALL
    )
    test = doctest.DocTestParser().get_doctest("".join(examples), {}, "python.md", None, 0)
    for results in doctest.DocTestRunner().run(test), *map(doctest.testmod, [lastpeg, accordion]):
        assert results.attempted and not results.failed


@pytest.mark.parametrize("copies", [1, 50])
def test_verdicts_are_those_of_the_reference_with_a_table_and_without(reference, tmp_path, copies):
    table = np.array(reference("english-positions.tsv"), dtype=np.uint64)
    positions, wins = np.tile(table[:, 0], (copies, 1)), np.tile(table[:, 2], (copies, 1))
    found = lastpeg.Solver(cache=tmp_path).solvable(positions)
    assert found.dtype == bool and np.array_equal(found, wins)
    assert copies == 1 or any(tmp_path.iterdir())


def test_counts_and_single_verdicts_are_those_of_the_reference(reference):
    table = np.array(reference("english-positions.tsv"), dtype=np.uint64)
    reached = table[table[:, 1] == 1]
    assert len(reached) > 50
    assert np.array_equal(lastpeg.Solver().count(reached[:, 0]), reached[:, 4])
    anywhere = lastpeg.Solver(goal="any")
    assert [anywhere.solvable(row[0]) for row in table[:60]] == list(table[:60, 3] == 1)


def test_the_table_s_verdicts_are_the_search_s_on_every_position_of_a_small_board():
    positions = np.arange(1 << 15)
    whole = lastpeg.Solver("triangle15", goal="a1").solvable(positions)
    searcher = lastpeg.Solver("triangle15", goal="a1")
    assert np.array_equal(whole, searcher.count(positions) > 0) and 100 < whole.sum() < 10_000


@pytest.mark.parametrize("method", ["uniform", "stepwise"])
def test_samples_are_the_query_tool_s(program, method):
    lines = program(f"lastpeg-query sample -n 100 --seed 1 --method {method}").splitlines()
    assert lastpeg.Solver().sample(100, seed=1, method=method) == [line.split() for line in lines]
    assert lastpeg.Solver().sample(3, position=3) == []


def test_levels_and_labels_are_the_programs(program):
    lines = program("lastpeg levels --board hoppers --pegs 6 -n 5 --seed 2 --unique --json")
    levels = lastpeg.levels(board="hoppers", pegs=6, n=5, seed=2, unique=True)
    for level, record in zip(levels, map(json.loads, lines.splitlines()), strict=True):
        assert (level.puzzle.start, level.jumps) == (int(record["start"]), record["jumps"])
    with pytest.warns(UserWarning, match="found 4 of 9 levels; there are no more"):
        lastpeg.levels("triangle15", pegs=14, n=9)
    text = program("lastpeg-query export labelled --board triangle21 --depth 9 -n 50 --seed 3")
    rows = np.column_stack(lastpeg.Solver("triangle21").labelled(9, 50, 3))
    assert np.array_equal(rows, np.loadtxt(text.splitlines()[1:], delimiter=",", dtype=np.uint64))


def test_a_labelled_sample_has_one_of_each_set_of_images_unless_it_is_told_otherwise():
    solver = lastpeg.Solver("triangle15")
    samples = [solver.labelled(1, 9, 1), solver.labelled(1, 9, 1, all_images=True)]
    assert [len(sample.positions) for sample in samples] == [1, 2]


def test_a_review_accounts_for_every_move():
    mistake = accordion.review("2C 7C 7H", ["7H>7C"]).mistake
    assert (mistake.instead, mistake.undecided) == (["7C>2C"], [])


def test_a_store_names_its_puzzle(tmp_path):
    summary = lastpeg.explore("triangle15", goal="a1", store=tmp_path)
    solver = lastpeg.Solver(store=tmp_path)
    assert (solver.puzzle, solver.count()) == (summary.puzzle, 6816)
    assert [len(solver.states(layer.depth)) for layer in summary.layers] == [
        layer.positions for layer in summary.layers
    ]


def test_a_board_past_64_holes_takes_lists_of_ints():
    solver = lastpeg.Solver("square9")
    won, lost = solver.puzzle.position("c5,d5"), solver.puzzle.position("a1,a2")
    assert lost >= 1 << 64 and solver.solvable([won, lost]).tolist() == [True, False]
    assert solver.puzzle.pegs(lost).nonzero()[0].tolist() == [0, 1]


def test_accordion_s_end_games_are_those_of_the_reference(reference):
    rows, wins, piles = zip(*reference("accordion-endgames.tsv"), strict=True)
    verdicts = [solution.verdict for solution in accordion.solve_all(rows)]
    assert verdicts == ["lost" if count == "0" else "won" for count in wins]
    for row, count, fewest in list(zip(rows, wins, piles, strict=True))[:30]:
        endgame = accordion.endgame(row)
        assert (endgame.wins, endgame.fewest_piles) == (int(count), int(fewest))


def test_a_partial_goal_has_solutions_of_several_lengths():
    solver = lastpeg.Solver(board="triangle15", goal="./../?.?/????/.???.")
    paths = solver.sample(200, seed=1)
    assert len({len(path) for path in paths}) > 1
    assert all(solver.review(path).won for path in paths)
    assert (solver.sample_array(200, seed=1) != 65535).sum(axis=1).tolist() == [*map(len, paths)]
    assert lastpeg.Solver(board="triangle15", reach="a1").count() == 2


def test_a_range_of_levels_has_the_easiest_first():
    levels = lastpeg.levels(pegs=(5, 9), n=20, seed=1)
    assert {level.grid.count("x") for level in levels} == {5, 6, 7, 8, 9}
    chances = [level.careful_win for level in levels]
    assert chances == sorted(chances, reverse=True)
