"""Exercises, each written once to serve as worked example, practice and homework."""

from stats_core.exercises.assignment import ANSWERS, Homework, homework, read_codes
from stats_core.exercises.catalogue import KINDS
from stats_core.exercises.kind import Exercise, Given, Input, Kind
from stats_core.exercises.marking import Mark, mark
from stats_core.exercises.problem import Problem, Question, Step

__all__ = [
    "ANSWERS",
    "KINDS",
    "Exercise",
    "Given",
    "Homework",
    "Input",
    "Kind",
    "Mark",
    "Problem",
    "Question",
    "Step",
    "homework",
    "mark",
    "read_codes",
]
