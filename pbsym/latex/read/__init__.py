"""The formula reader: one LaTeX formula, its macros expanded, to statements, trees and terms."""

from pbsym.latex.read.formula import Formula, Remark, Side, Sign, Statement, Step
from pbsym.latex.read.layout import parse_expression, read_formula
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError

__all__ = [
    "Formula",
    "Node",
    "ReadError",
    "Remark",
    "Side",
    "Sign",
    "Statement",
    "Step",
    "parse_expression",
    "read_formula",
    "spell",
]
