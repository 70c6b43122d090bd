"""Solves peg solitaire and Accordion completely.

>>> solver = Solver(board="triangle15")
>>> solver.solvable(), solver.count()
(True, 29760)
"""

from . import accordion
from ._engine import VERSION, Undecided, set_threads
from ._explore import Layer, Summary, explore
from ._levels import Level, levels
from ._puzzle import Puzzle
from ._review import Mistake, Review
from ._solver import DeadEnd, Finish, Hint, Labelled, Shortest, Solver, Sweep
from ._survey import Census, CensusLayer, Problem, census, problems

__version__ = VERSION
__all__ = [
    "Census",
    "CensusLayer",
    "DeadEnd",
    "Finish",
    "Hint",
    "Labelled",
    "Layer",
    "Level",
    "Mistake",
    "Problem",
    "Puzzle",
    "Review",
    "Shortest",
    "Solver",
    "Summary",
    "Sweep",
    "Undecided",
    "accordion",
    "census",
    "explore",
    "levels",
    "problems",
    "set_threads",
]
