"""Times ten million English verdicts, each round by a new solver that finds the table there."""

import statistics
import tempfile
import time

import numpy as np

import lastpeg

positions = np.random.default_rng(1).integers(1 << 33, size=10_000_000, dtype=np.uint64)
with tempfile.TemporaryDirectory() as cache:
    lastpeg.explore(backward=True, cache=cache)
    rounds = []
    for _ in range(5):
        began = time.perf_counter()
        won = lastpeg.Solver(cache=cache).solvable(positions)
        rounds.append(time.perf_counter() - began)
    print(f"{statistics.median(rounds):.2f} s; {won.mean():.2%} can be won")
