"""The strategy that names the vectors inside norms, so that `a − c`, `a − b` and `b − c` become `p + q`, `p` and `q`.

The arithmetic bounds inner products of single letters. It does not find a sum of those that is again a square.
"""

from collections import Counter
from collections.abc import Iterator
from functools import reduce

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending, eq_mpr, rewrite, rhs
from pbsym.tactics.polynomials import ONE, ZERO
from pbsym.terms import Lambda, Term, Var, if_then, ops
from pbsym.terms.traversal import replace
from pbsym.terms.vocabulary import matrix_sub, norm

MOST_VECTORS = 6
_NAME = "?basis"
_FACTORS = {ZERO: 0, ONE: 1, -ONE: -1}
_OTHER_FACTOR = 1009  # counts for any factor but ±1, so that its letter is not solved for


def by_change_of_basis(context: Context, goal: Term) -> Theorem | None:
    """An inequality between norms in three or more vectors."""
    own = [*_operands(goal)] if ascending(goal).op in (ops.le, ops.lt) else []
    if not own or any(variable.name.startswith(_NAME) for variable in goal.variables):
        return None
    letters = {letter for operand in own for letter in _letters(operand)}
    facts = [
        fact for fact in context.ground if any(letters & _letters(one).keys() for one in _operands(fact.conclusion))
    ]
    statement = if_then(*(fact.conclusion for fact in facts), goal)
    bounds = (*(fact.conclusion for fact in facts), *ascending(goal).args[::-1])  # what is bounded comes last
    names, images = _basis([*dict.fromkeys(operand for part in bounds for operand in _operands(part))])
    if not names:
        return None
    renamed = replace(statement, images)
    shortened = rewrite(renamed, *map(context.normal, dict.fromkeys(_operands(renamed))))
    if (proof := context.solve(rhs(shortened))) is None:
        return None
    same = [context.prove(letter.eq(image.subs(names))) for letter, image in images.items()]
    proof = eq_mpr(rewrite(statement, *same), kernel.instantiate(eq_mpr(shortened, proof), names))
    return reduce(kernel.modus_ponens, facts, proof)


def _operands(term: Term) -> Iterator[Term]:
    """Of the norms that stand under no binder."""
    if term.op is norm:
        yield term.args[0]
    elif not isinstance(term, Lambda):
        yield from (operand for part in term.args for operand in _operands(part))


def _letters(vector: Term, sign: int = 1) -> Counter[Term]:
    """What it is a linear combination of, each with its factor."""
    found = Counter[Term]()
    if vector.op in (ops.matrix_add, matrix_sub):
        found.update(_letters(vector.args[0], sign))
        found.update(_letters(vector.args[1], sign if vector.op is ops.matrix_add else -sign))
    elif vector.op is ops.scale:
        factor = _FACTORS.get(vector.args[0], _OTHER_FACTOR)
        found.update(_letters(vector.args[1], sign * factor))
    elif vector.variables:
        found[vector] = sign
    return found


def _basis(operands: list[Term]) -> tuple[dict[Var, Term], dict[Term, Term]]:
    """New names for independent operands, in order; and some of the old letters in terms of those."""
    letters = {letter for operand in operands for letter in _letters(operand)}
    free = letters - {part for letter in letters for arg in letter.args for part in arg.walk()} - {*operands}
    names: dict[Var, Term] = {}
    images: dict[Term, Term] = {}
    for operand in operands if 2 < len(letters) <= MOST_VECTORS else ():
        factors = _letters(written := replace(operand, images))
        if (letter := next((one for one in factors if one in free and abs(factors[one]) == 1), None)) is not None:
            name = Var(f"{_NAME}{len(names)}", operand.type)
            image = ops.scale(factors[letter], name - replace(written, {letter: ops.scale(0, name)}))
            names[name] = operand
            images = {**{old: replace(new, {letter: image}) for old, new in images.items()}, letter: image}
    return names, images
