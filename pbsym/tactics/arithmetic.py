"""`by_arithmetic`, which selects the premises for the kernel's arithmetic: first few, then more."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations, islice, permutations
from typing import Any

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.kernel.rules import TOO_HARD
from pbsym.tactics.atom_facts import facts_about
from pbsym.tactics.atoms import deep_leaves, is_abbreviation, is_scalar, leaves
from pbsym.tactics.context import Context, Search
from pbsym.tactics.conv import discharge_hypotheses
from pbsym.tactics.countermodels import has_countermodel
from pbsym.tactics.index import as_implication
from pbsym.tactics.labels import Method
from pbsym.tactics.laws import elementary as scalars
from pbsym.terms import INT, Key, Term, Var, as_term, compatible, is_subtype, ops

MOST_ATOMS, MOST_PAIRS, MOST_DROPPED, TOP = 60, 30, 8, 2
WORK_OF_GIVING_UP = 250
GENERATIONS = 4  # of atoms that only the facts on other atoms bring in
_BOUNDS: dict[Any, Method] = {
    ops.integral: Method.MEAN_ORDER, ops.summation: Method.SUMS, ops.product: Method.SUMS, ops.trace: Method.MATRICES,
    ops.exp: Method.EXP_LOG, ops.log: Method.EXP_LOG,
}  # fmt: skip


def follows(goal: Term, *facts: Theorem, search: Search | None = None) -> Theorem | None:
    """The goal by the kernel's arithmetic from exactly these facts, or None. `search` pays if Z3 gives up."""
    if has_countermodel(goal, tuple([fact.conclusion for fact in facts])):
        return None
    try:
        return kernel.arithmetic(goal, *facts)
    except Refusal as refusal:
        if search and refusal.condition == TOO_HARD:
            search.spend(WORK_OF_GIVING_UP)
        return None


def by_arithmetic(context: Context, goal: Term, extra: Sequence[Theorem] = ()) -> Theorem | None:
    """The goal by the kernel's arithmetic from `extra` and the relevant facts, or None."""
    tried = -1
    for reach in range(3):
        facts = relevant_facts(context, goal, reach, extra)
        if len(facts) != tried:
            context.search.spend(3 + len(facts))
            if proof := follows(goal, *facts, search=context.search):
                if reach:
                    context.search.used += (_BOUNDS[leaf.op] for leaf in deep_leaves(goal) if leaf.op in _BOUNDS)
                return minimise_hypotheses(context, proof, facts, extra)
        tried = len(facts)
    return None


def minimise_hypotheses(
    context: Context, proof: Theorem, facts: Sequence[Theorem], kept: Sequence[Theorem] = ()
) -> Theorem:
    """The proof without each hypothesis that it can spare, near the top of a thorough search."""
    if not context.is_thorough or context.search.depth > TOP:
        return proof
    needed = {claim.key for fact in kept for claim in fact.hypotheses}
    for claim in [claim for claim in reversed(proof.hypotheses) if claim.key not in needed][:MOST_DROPPED]:
        fewer = [fact for fact in facts if all(other.key != claim.key for other in fact.hypotheses)]
        if len(fewer) < len(facts) and (shorter := follows(proof.conclusion, *fewer)):
            proof, facts = shorter, fewer
    return proof


def relevant_facts(context: Context, goal: Term, reach: int, extra: Sequence[Theorem] = ()) -> list[Theorem]:
    """The facts for a goal. Reach 0: those on its atoms; 1: also signs and bounds; 2: also new atoms."""
    facts = dict.fromkeys(extra)
    atoms: dict[Key, Term] = {}

    def explore(claims: Iterable[Term]) -> None:
        pending = [(leaf, 0) for claim in claims for leaf in leaves(claim)]
        for atom, age in pending:
            if atom.key not in atoms and len(atoms) < MOST_ATOMS:
                atoms[atom.key] = atom
                for found in (*facts_about(context, atom, False), *(facts_about(context, atom, True) if reach else ())):
                    facts[found] = None
                    inner = {leaf.key for leaf in deep_leaves(atom)}
                    ages = ((leaf, age if leaf.key in inner else age + 1) for leaf in leaves(found.conclusion))
                    pending.extend((leaf, older) for leaf, older in ages if older < GENERATIONS)

    explore([goal, *(fact.conclusion for fact in extra)])
    for _ in range(2 if reach == 2 else 0):
        near = [fact for fact in context.ground if any(leaf.key in atoms for leaf in deep_leaves(fact.conclusion))]
        explore(fact.conclusion for fact in near)
    facts |= {fact: None for fact in context.ground if all(leaf.key in atoms for leaf in leaves(fact.conclusion))}
    if reach and context.is_thorough:
        facts |= dict.fromkeys(_between_exponentials([atom for atom in atoms.values() if atom.op is ops.exp][:5]))
    return [*facts, *(islice(_between_atoms([*atoms.values()]), MOST_PAIRS) if reach else ())]


def stated_facts(context: Context, atom: Term) -> list[Theorem]:
    """The facts that speak of an atom, through definitions alone and with no search."""
    near = [fact for fact in context.ground if any(leaf.key == atom.key for leaf in deep_leaves(fact.conclusion))]
    atoms = {leaf.key: leaf for fact in near for leaf in deep_leaves(fact.conclusion)}
    within = [fact for fact in context.ground if all(leaf.key in atoms for leaf in leaves(fact.conclusion))]
    return near and [*within, *(kernel.unfold(leaf) for leaf in atoms.values() if is_abbreviation(leaf))]


def _between_atoms(atoms: Sequence[Term]) -> Iterator[Theorem]:
    for one, other in combinations(atoms, 2):
        if {one.op, other.op} == {ops.exp, ops.log}:
            one, other = (one, other) if one.op is ops.exp else (other, one)
            yield as_implication(scalars.exp_log_order(), a=one.args[0], b=other.args[0])
        elif one.op is other.op and one.op in (ops.exp, ops.log):
            yield as_implication(
                (scalars.exp_order if one.op is ops.exp else scalars.log_order)(), a=one.args[0], b=other.args[0]
            )
        elif one.op is other.op and one.op is not None and one.op is not ops.sqrt:
            unlike = [(p, q) for p, q in zip(one.args, other.args, strict=True) if p.key != q.key]
            if all(is_scalar(p) and compatible(p.type, q.type) for p, q in unlike):
                holes = {Var(f"?hole{n}", p.type): (p, q) for n, (p, q) in enumerate(unlike)}
                named = {pair: hole for hole, pair in holes.items()}
                template = one.func(*(named.get(pair, pair[0]) for pair in zip(one.args, other.args, strict=True)))
                yield discharge_hypotheses(
                    kernel.replace(template, {hole: kernel.assume(p.eq(q)) for hole, (p, q) in holes.items()})
                )
        elif all(isinstance(atom, Var) and is_subtype(atom.type, INT) for atom in (one, other)):
            yield from (as_implication("integer_gap", i=p, j=q) for p, q in ((one, other), (other, one)))


def _between_exponentials(atoms: Sequence[Term]) -> Iterator[Theorem]:
    """e^(2a) = (e^a)², and e^a·e^(−a) = 1."""
    for one, other in permutations(atoms, 2):
        if theorem := _related(one.args[0], other.args[0]):
            yield theorem


@lru_cache(maxsize=5000)
def _related(one: Term, other: Term) -> Theorem | None:
    for rule, difference in ((scalars.exp_double, other - 2 * one), (scalars.exp_opposite, other + one)):
        with suppress(Refusal):
            kernel.algebra(difference, as_term(0))
            return as_implication(rule(), x=one, y=other)
    return None
