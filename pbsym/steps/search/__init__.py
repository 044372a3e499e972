"""A longer search than `Context.check`: further rewrites, and the strategies by which a textbook proves a step."""

from pbsym.steps.search.solver import Solver, Strategy

__all__ = ["Solver", "Strategy"]
