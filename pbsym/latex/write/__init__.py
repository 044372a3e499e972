r"""Terms as a textbook prints them, in LaTeX or in Unicode. Nothing is reordered or simplified.

>>> from pbsym.terms import Var, ops
>>> bound = ops.log(1 / Var("delta")) / (Var("lam") * Var("n"))
>>> print(latex(bound))
\frac{\log(1/\delta)}{\lambda n}
>>> print(text(bound))
log(1/δ)/(λn)
"""

import re
from collections.abc import Callable

from pbsym.latex.write import analysis, applications, arithmetic, logic
from pbsym.latex.write.characters import escape
from pbsym.latex.write.markup import JOINT
from pbsym.latex.write.names import Symbols
from pbsym.latex.write.unicode import unicode
from pbsym.latex.write.writer import Box, Style, Writer
from pbsym.terms import App, Lambda, Term, as_term, ops

__all__ = ["escape", "latex", "text"]

_RULES = {**arithmetic.RULES, **analysis.RULES, **logic.RULES}


def latex(term: Term, inline: bool = False) -> str:
    """The term as LaTeX. With `inline`, fractions are written with a slash, to sit in a line of prose."""
    return tidy(writer(Style.INLINE if inline else Style.DISPLAY)(as_term(term)).source)


def text(term: Term) -> str:
    """One line for a terminal, with connectives and quantifiers in words."""
    return unicode(writer(Style.TERMINAL, words=True)(as_term(term)).source).strip()


def writer(style: Style, symbols: Symbols | None = None, words: bool = False) -> Writer:
    return Writer(_rule_for, symbols or Symbols(), style, words)


def tidy(source: str) -> str:
    """The LaTeX without the marks for line breaks, and the braces that TeX does not need."""
    source = re.sub(rf"(\\[A-Za-z]+){JOINT}(?=[A-Za-z])", r"\1 ", source).replace(JOINT, "")
    return re.sub(r"(?<!\\)([_^])\{([A-Za-z0-9])\}(?![A-Za-z0-9])", r"\1\2", source)


def _rule_for(term: Term) -> Callable[[Writer, Term], Box]:
    if not isinstance(term, App):
        return applications.function if isinstance(term, Lambda) else applications.leaf
    if term.op in _RULES:
        return lambda write, term: _RULES[term.op](write, *term.args)  # type: ignore[index]
    if term.op is ops.call:
        return applications.call
    return (
        arithmetic.literal
        if term.op.name == "literal" and not hasattr(term.op, "body")
        else applications.write_definition
    )
