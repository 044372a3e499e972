"""Means over a sample of a function that ignores its order. They need only how often each point was drawn.

So n draws from two points make n + 1 cases, and not 2ⁿ.
"""

from contextlib import suppress
from functools import lru_cache, reduce
from itertools import combinations_with_replacement, pairwise
from math import comb, factorial, prod

from flint import fmpq

from pbsym.errors import TermError
from pbsym.numerics import expression_graph as graphs
from pbsym.numerics.measures import Atoms, Measure
from pbsym.numerics.scalars import is_zero
from pbsym.numerics.work import meter
from pbsym.terms import Lambda, MeasureType, Num, Term, Var, fresh, ops, vocabulary
from pbsym.terms.traversal import map_args, replace

_WORK_ON_A_COUNT = 10
_OVER_A_SAMPLE = (ops.integral, vocabulary.probability, vocabulary.with_probability)


@lru_cache(maxsize=1024)
def of_counts(mean: Term) -> Lambda | None:
    """The function under a mean over a sample, as one of the measure that counts the draws; None if order matters."""
    if mean.op not in _OVER_A_SAMPLE or mean.args[0].op is not ops.iid or not isinstance(mean.args[-1], Lambda):
        return None
    (source, size), (sample, body) = mean.args[0].args, (mean.args[-1].var, mean.args[-1].body)
    taken = [part for part in mean.walk() if isinstance(part, Var)]
    counts = fresh("counts", MeasureType(source.type.parts[0], False), taken)
    point = fresh("x", sample.type.parts[0], taken)

    def counted(term: Term) -> Term:
        if sample not in term.variables or isinstance(term, Lambda) and term.var in size.variables:
            return term
        if term.op is ops.summation and term.args[:2] == (Num(1), size) and isinstance(each := term.args[2], Lambda):
            summand = replace(counted(each.body), {ops.item(sample, each.var): point})
            if each.var not in summand.variables and point not in each.body.variables:
                return ops.integral(counts, Lambda(point, summand))
        return map_args(term, counted)

    with suppress(TermError):
        if sample not in (found := counted(body)).variables:
            return Lambda(counts, found)
    return None


def multinomial(source: Measure, size: int) -> Atoms:
    """The law of the counts in so many draws from finitely many atoms."""
    atoms = [(point, mass) for point, mass in source.atoms or () if not is_zero(mass)]
    meter.spend(_WORK_ON_A_COUNT * len(atoms) * comb(size + len(atoms) - 1, size))
    cases = []
    for ends in combinations_with_replacement(range(size + 1), len(atoms) - 1):
        drawn = [(atom, last - first) for atom, (first, last) in zip(atoms, pairwise((0, *ends, size)), strict=True)]
        orders = fmpq(factorial(size) // prod(factorial(count) for _, count in drawn))
        chances = (graphs.apply("power", mass, fmpq(count)) for (_, mass), count in drawn)
        counts = Atoms([(point, fmpq(count)) for (point, _), count in drawn])
        cases.append((counts, reduce(graphs.mul, chances, orders)))
    return Atoms(cases)
