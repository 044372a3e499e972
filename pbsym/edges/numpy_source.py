"""`numpy_source`: a formula as a NumPy function that does the same operations in the same order."""

from collections import Counter
from itertools import count

from pbsym.edges.subjects import Subject
from pbsym.terms import Const, Num, Term, ops

_INFIX = {
    "or": ("|", 2), "and": ("&", 3), "eq": ("==", 1), "ne": ("!=", 1), "le": ("<=", 1), "lt": ("<", 1), "ge": (">=", 1),
    "gt": (">", 1), "add": ("+", 4), "sub": ("-", 4), "mul": ("*", 5), "div": ("/", 5), "power": ("**", 7),
}  # fmt: skip
_NAMES = {
    "ite": "np.where", "not": "np.logical_not", "atan": "np.arctan", "min": "np.minimum", "max": "np.maximum",
    "ceiling": "np.ceil", "infinity": "np.inf", "true": "True", "false": "False", "lgamma": "special.gammaln",
    "binomial": "special.binom", **{name: f"special.{name}" for name in "erf gamma digamma zeta factorial".split()},
}  # fmt: skip
_NEGATION, _ATOM, _LONGEST = 6, 8, 40


def numpy_source(examined: Subject, formula: Term) -> str:
    """The source of `cured`, which takes the subject's keywords as numbers or arrays, and computes in float64."""
    known: dict[Term, tuple[str, int]] = {var: (name, _ATOM) for name, var in examined.inputs.items()}
    uses = Counter(arg for part in formula.walk() for arg in part.args)
    names = (name for number in count(1) if (name := f"t{number}") not in examined.inputs)
    lines: list[str] = []

    def operand(term: Term, strength: int = 0) -> str:
        if term not in known:
            known[term] = text, _ = spelled(term)
            if term.variables and term is not formula and (uses[term] > 1 or len(text) > _LONGEST):
                known[term] = next(names), _ATOM
                lines.append(f"{known[term][0]} = {text}")
        return known[term][0] if known[term][1] >= strength else f"({known[term][0]})"

    def spelled(term: Term) -> tuple[str, int]:
        if isinstance(term, Num):  # NumPy takes no integer beyond 64 bits
            return term.digits if term.value < 2**53 else repr(float(term.value)), _ATOM
        name = term.name if isinstance(term, Const) else str(term.op)
        if term.op is ops.neg:
            return "-" + operand(term.args[0], _NEGATION + 1), _NEGATION
        if name in _INFIX:
            sign, strength = _INFIX[name]
            left, right = operand(term.args[0], strength + (strength in (1, 7))), operand(term.args[1], strength + 1)
            return f"{left}{sign}{right}" if name == "power" else f"{left} {sign} {right}", strength
        call = f"({', '.join(map(operand, term.args))})" if term.args else ""
        return _NAMES.get(name, f"np.{name}") + call, _ATOM

    result = operand(formula)
    body = [*(f"{name} = np.asarray({name}, dtype=float)" for name in examined.inputs), *lines, f"return {result}"]
    head = ["import numpy as np", *["from scipy import special"] * any("special." in line for line in body), "", ""]
    head += ['@np.errstate(all="ignore")'] * any("np.where" in line for line in body)  # it computes both branches
    return "\n".join([*head, f"def cured({', '.join(examined.inputs)}):", *(f"    {line}" for line in body)]) + "\n"
