"""Typed terms that stay as written. Trusted, with the kernel.

`ops` lists the primitive operators with their meanings, and `vocabulary` the standard definitions.

    >>> Q, h = Var("Q", Dist(Space("W"))), Var("h", Fn(Space("W"), REAL))
    >>> ops.integral(Q, lambda w: h(w) / h(w)) <= 1
    E_{w∼Q}[h(w)/h(w)] ≤ 1
"""

from pbsym.terms import operators as ops
from pbsym.terms import sympy_methods, vocabulary  # noqa: F401  (the first adds to Term)
from pbsym.terms.core import App, Const, Key, Lambda, Num, Op, Term, Var, as_term, bind, fresh, substitute
from pbsym.terms.definition import Definition, unfolded
from pbsym.terms.serialise import digest
from pbsym.terms.types import (
    EXT,
    INT,
    NAT,
    PROP,
    REAL,
    Dist,
    Fn,
    Function,
    Matrix,
    MatrixType,
    Measure,
    MeasureType,
    Number,
    Pair,
    Seq,
    Size,
    Space,
    Type,
    compatible,
    is_subtype,
)  # fmt: skip
from pbsym.terms.vocabulary import all_of, between, for_all, if_then, there_is

__all__ = [
    "EXT",
    "INT",
    "NAT",
    "PROP",
    "REAL",
    "App",
    "Const",
    "Definition",
    "Dist",
    "Fn",
    "Function",
    "Key",
    "Lambda",
    "Matrix",
    "MatrixType",
    "Measure",
    "MeasureType",
    "Num",
    "Number",
    "Op",
    "Pair",
    "Seq",
    "Size",
    "Space",
    "Term",
    "Type",
    "Var",
    "all_of",
    "as_term",
    "between",
    "bind",
    "compatible",
    "digest",
    "for_all",
    "fresh",
    "if_then",
    "is_subtype",
    "ops",
    "substitute",
    "there_is",
    "unfolded",
    "vocabulary",
]  # fmt: skip
