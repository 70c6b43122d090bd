"""Times lookups in a board's table of verdicts, beside NumPy's gather from an array of 64 MB."""

import statistics
import sys
import tempfile
import time

import numpy as np

import lastpeg

random = np.random.default_rng(1)


def report(name, work):
    rounds = []
    for _ in range(7):
        began = time.perf_counter()
        work()
        rounds.append(time.perf_counter() - began)
    print(f"{name}: {1000 * statistics.median(rounds):.0f} ms; at first {1000 * rounds[0]:.0f} ms")


def from_games(puzzle, count):
    """Positions of random games, from all their depths."""
    found = []
    while sum(map(len, found)) < count:
        games = np.full(10_000, puzzle.start, dtype=np.uint64)
        while games.size:
            found.append(games)
            legal = puzzle.legal(games)
            jumps, goes_on = (random.random(legal.shape) + legal).argmax(axis=1), legal.any(axis=1)
            games = puzzle.play(games[goes_on], jumps[goes_on])
    return random.permutation(np.concatenate(found))[:count]


with tempfile.TemporaryDirectory() as cache:
    puzzle = lastpeg.Puzzle(sys.argv[1] if sys.argv[1:] else "english")
    lastpeg.explore(puzzle, table=True, cache=cache)
    solver = lastpeg.Solver(puzzle, cache=cache)
    array = random.integers(256, size=64 << 20, dtype=np.uint8)
    places = random.integers(64 << 20, size=10_000_000)
    drawn = random.integers(1 << len(puzzle.holes), size=10_000_000, dtype=np.uint64)
    middle, played = random.choice(solver.states(15), 10_000_000), from_games(puzzle, 1_000_000)
    report("NumPy's gather of ten million", lambda: array[places])
    report("ten million random verdicts", lambda: solver.verdicts(drawn))
    report("ten million verdicts of depth 15", lambda: solver.verdicts(middle))
    report("winning jumps of a million positions of games", lambda: solver.winning_jumps(played))
