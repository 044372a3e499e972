"""The formula reader: one LaTeX formula, its macros expanded, to statements, trees and terms."""

from pbsym.latex.read.elaborate.usage import name_of
from pbsym.latex.read.formula import Formula, Remark, Side, Sign, Statement, Step
from pbsym.latex.read.layout import decimal_marks, parse_expression, read_formula
from pbsym.latex.read.meanings import definitions, expression_readings, joint_readings, read_term, readings, symbol_name
from pbsym.latex.read.reading import Reading
from pbsym.latex.read.scope import CHANCE, OMEGA, OUTCOME, Guess, Meaning, Scope, mass_facts
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError

__all__ = [
    "CHANCE", "OMEGA", "OUTCOME", "Formula", "Guess", "Meaning", "Node", "ReadError", "Reading", "Remark", "Scope",
    "Side", "Sign", "Statement", "Step", "decimal_marks", "definitions", "expression_readings",
    "joint_readings", "mass_facts", "name_of", "parse_expression", "read_formula", "read_term", "readings",
    "spell", "symbol_name",
]  # fmt: skip
