"""Evaluating a proved bound, worked examples, planning, and the pitfalls."""

from pbsym.bounds import special_values
from pbsym.bounds.comparison import Comparison, compare
from pbsym.bounds.evaluation import Evaluation, bound, kl_inverse
from pbsym.bounds.example import Example, worked_example
from pbsym.bounds.planning import best_lam, samples_needed
from pbsym.bounds.statements import BOUNDS, BoundStatement, statement

__all__ = [
    "BOUNDS",
    "BoundStatement",
    "Comparison",
    "Evaluation",
    "Example",
    "best_lam",
    "bound",
    "compare",
    "kl_inverse",
    "samples_needed",
    "special_values",
    "statement",
    "worked_example",
]  # fmt: skip
