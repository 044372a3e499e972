"""What is known at one point of a proof, and the entry to the automation. Nothing here is trusted."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from importlib import import_module
from typing import Any

from pbsym import kernel
from pbsym.errors import PbsymError, Refusal
from pbsym.kernel import Theorem
from pbsym.tactics.conv import binder, cut, restate
from pbsym.tactics.rule import Mismatch, Rule, choose, named_rule
from pbsym.terms import REAL, Term, Var, fresh, ops, substitute, vocabulary

DEEPEST = 45  # goals within goals
Simplifier = Callable[["Context", Term], Theorem | None]


@dataclass
class Search:
    """Shared by a context and all that grow from it."""

    proved: dict[int, list[Theorem]] = field(default_factory=dict)
    alike: dict[int, list[tuple[list[Var], Theorem]]] = field(default_factory=dict)  # by `_pattern`
    slopes: dict[int, Theorem] = field(default_factory=dict)  # normal forms of derivatives, by function
    unfinished: list[int] = field(default_factory=list)  # keys of the terms on their way to normal form
    depth: int = 0
    fuel: int = 2_000_000  # a limit on work, not time, so that results repeat; a goal or a rewrite costs 1
    further: tuple[Simplifier, ...] = ()  # tried on the atoms that the usual rewrites leave
    tight: bool = False  # whether to spend work on dropping needless hypotheses

    def spend(self, work: int = 1) -> None:
        self.fuel -= work
        if self.fuel < 0:
            raise Exhausted("the search for a proof reached its limit of work")

    @contextmanager
    def allowing(self, work: int) -> Iterator[None]:
        """Leave the block once it has used that much of the fuel."""
        reserve = max(0, self.fuel - work)
        self.fuel -= reserve
        try:
            yield
        except Exhausted:
            pass
        finally:
            self.fuel = max(0, self.fuel) + reserve


class Exhausted(PbsymError):
    """Not a `Refusal`, so that nothing remembers the interrupted goals as failed."""


class Context:
    """Facts, as terms to assume or theorems to use. A context never changes; `given` makes a larger one.

    >>> x = Var("x")
    >>> Context([x > 0]).prove(ops.log(x * ops.exp(x)).eq(ops.log(x) + x))
    x > 0 ⊢ log(x·exp(x)) = log(x) + x

    A simplifier gets each atom in normal form, and may answer with an equation that rewrites it.
    """

    def __init__(
        self,
        facts: Iterable[Term | Theorem] = (),
        simplifiers: Iterable[Simplifier] = (),
        parent: Context | None = None,
        bound: Var | None = None,
    ) -> None:
        self.parent, self.bound = parent, bound
        self.search: Search = parent.search if parent else Search()
        self.simplifiers: tuple[Simplifier, ...] = (*(parent.simplifiers if parent else ()), *simplifiers)
        self.known: dict[int, Theorem] = dict(parent.known) if parent else {}
        self.assumed: set[int] = set(parent.assumed) if parent else set()
        self.variables: set[Var] = (set(parent.variables) if parent else set()) | ({bound} if bound else set())
        self.ground: list[Theorem] = list(parent.ground) if parent else []
        self.universal: list[Rule] = list(parent.universal) if parent else []
        self.almost: list[Theorem] = list(parent.almost) if parent else []
        self._witnesses: list[tuple[Theorem, Var, Term]] = list(parent._witnesses) if parent else []
        self._memo: dict[Any, Any] = {}
        for fact in facts:
            theorem = fact if isinstance(fact, Theorem) else kernel.assume(fact)
            self.assumed.update(claim.key for claim in theorem.hypotheses)
            self.variables.update(var for claim in (theorem.conclusion, *theorem.hypotheses) for var in claim.variables)
            self._absorb(theorem)

    def _absorb(self, fact: Theorem) -> None:
        claim = fact.conclusion
        if self.known.setdefault(claim.key, fact) is not fact:
            return
        if claim.op is ops.and_:
            for part in kernel.conjuncts(fact):
                self._absorb(part)
        elif claim.op is ops.forall:
            self.universal.append(Rule.of_fact(fact))
        elif claim.op is ops.almost_everywhere:
            self.almost.append(fact)
        elif claim.op is vocabulary.bounded or claim.op is vocabulary.essentially_bounded:
            self._absorb(kernel.transport(kernel.unfold(claim), fact))
        elif claim.op is ops.exists:
            var = self.fresh(Var("?witness", binder(claim).var.type))
            instance = binder(claim)(var)
            self._witnesses.append((fact, var, instance))
            self.variables.add(var)
            self.assumed.add(instance.key)
            self._absorb(kernel.assume(instance))
        else:
            self.ground.append(fact)

    def given(self, *facts: Term | Theorem, bound: Var | None = None) -> Context:
        """With more facts. If they speak only of a new variable, `bound`, goals without it go to this context."""
        which = ("given", bound, *(fact if isinstance(fact, Theorem) else fact.key for fact in facts))
        return self.remember(which, lambda: Context(facts, parent=self, bound=bound))  # type: ignore[no-any-return]

    def home(self, term: Term) -> Context:
        context = self
        while context.parent and context.bound and context.bound not in term.variables:
            context = context.parent
        return context

    def fresh(self, like: Var, *terms: Term) -> Var:
        return fresh(like.name, like.type, [*self.variables, *(var for term in terms for var in term.variables)])

    def remember(self, which: Any, compute: Callable[[], Any], meanwhile: Any = None) -> Any:
        """Compute once. A computation that asks for itself gets `meanwhile`."""
        if which not in self._memo:
            self._memo[which] = meanwhile
            try:
                self._memo[which] = compute()
            except BaseException:
                del self._memo[which]
                raise
        return self._memo[which]

    def check(self, goal: Term, deep: bool = False) -> Theorem | None:
        """A proof, or None. Only a `deep` search brings terms to normal form."""
        found = self.known.get(goal.key) or self._recall(goal) or self.home(goal)._search(goal, deep)
        return found and self.settle(restate(found, goal))

    def prove(self, goal: Term, step: str = "automation", condition: str = "a proof") -> Theorem:
        if (theorem := self.check(goal, deep=True)) is None:
            raise Refusal(step, condition, f"could not prove {goal}")
        return theorem

    def normal(self, term: Term) -> Theorem:
        """⊢ term = its normal form, as far as the facts allow."""
        home = self.home(term)
        return home.remember(
            ("normal", term), lambda: _module("simp.simplifier").normalise(home, term)
        ) or kernel.reflexivity(term)

    def _recall(self, goal: Term) -> Theorem | None:
        proofs: Iterable[Theorem] = self.search.proved.get(goal.key, ())
        if not proofs and (pattern := _pattern(goal)):
            earlier = self.search.alike.get(pattern[0], ())
            proofs = (kernel.instantiate(proof, dict(zip(names, pattern[1], strict=True))) for names, proof in earlier)
        return next((proof for proof in proofs if all(claim.key in self.assumed for claim in proof.hypotheses)), None)

    def _search(self, goal: Term, deep: bool) -> Theorem | None:
        search = self.search
        if search.depth >= DEEPEST:
            return None
        search.spend(("goal", goal.key, deep) not in self._memo)
        search.depth += 1
        try:
            found: Theorem | None = self.remember(
                ("goal", goal.key, deep), lambda: _module("goals").attempt(self, goal, deep)
            )
        finally:
            search.depth -= 1
        if found:
            search.proved.setdefault(goal.key, []).append(found := self.settle(found))
            if pattern := _pattern(goal):
                search.alike.setdefault(pattern[0], []).append((pattern[1], found))
        return found

    def settle(self, theorem: Theorem) -> Theorem:
        """Give back the witnesses that were taken from existential facts, where the conclusion does not name them."""
        for existence, var, instance in reversed(self._witnesses):
            naming = [claim.key for claim in theorem.hypotheses if var in claim.variables]
            if naming == [instance.key] and var not in theorem.conclusion.variables:
                theorem = choose(existence, var, theorem)
        return theorem

    def guarded(self, theorem: Theorem, step: str, deep: bool = False, kept: Iterable[Term] = ()) -> Theorem:
        """Prove those hypotheses of a theorem that are not assumed here."""
        keys = {claim.key for claim in kept}
        for claim in theorem.hypotheses:
            if claim.key not in self.assumed and claim.key not in keys:
                theorem = cut(theorem, self._condition(claim, step, _GUARDS.get(claim.op, "range"), deep))
        return theorem

    def _condition(self, claim: Term, step: str, name: str, deep: bool) -> Theorem:
        if (theorem := self.check(claim, deep)) is None:
            raise Unproved(step, name, claim)
        return theorem

    def apply(
        self,
        rule: Rule | str,
        term: Term | None = None,
        /,
        *premises: Theorem,
        side: int | None = None,
        deep: bool = False,
        step: str = "",
        record: list[Term] | None = None,
        **values: Any,
    ) -> Theorem:
        """The conclusion of a rule, which may be given by name, with its conditions proved or among the `premises`.

        `term` is matched against the conclusion, or against one `side` of it. `record` collects the conditions.
        """
        self.search.spend()
        rule = named_rule(rule) if isinstance(rule, str) else rule
        step, at_hand = step or rule.name, {premise.conclusion.key: premise for premise in premises}
        theorem = rule.instance(
            rule.named(values), rule.conclusion if side is None else rule.conclusion.args[side], term
        )
        claims, result = [], theorem.conclusion
        for _ in rule.conditions:
            claims.append(result.args[0])
            result = result.args[1]
        if term is not None and (result if side is None else result.args[side]).key != term.key:
            raise Mismatch(step, "form", "it does not apply to a term of this form")
        guards = theorem.hypotheses
        proofs = [
            at_hand.get(claim.key) or self._condition(claim, step, name, deep)
            for claim, name in zip(claims, rule.conditions, strict=True)
        ]
        theorem = self.guarded(theorem, step, deep, rule.theorem.hypotheses)
        for proof in proofs:
            theorem = kernel.modus_ponens(theorem, proof)
        if record is not None:
            record += [*(claim for claim in guards if claim not in rule.theorem.hypotheses), *claims]
        return self.settle(theorem)

    def attempt(
        self, rule: Rule | str, term: Term | None = None, /, *premises: Theorem, **options: Any
    ) -> Theorem | None:
        """As `apply`, with None for a refusal."""
        try:
            return self.apply(rule, term, *premises, **options)
        except Refusal:
            return None


class Unproved(Refusal):
    """A side condition, `claim`, was not proved."""

    def __init__(self, step: str, condition: str, claim: Term) -> None:
        super().__init__(step, condition)
        self.claim = claim

    @property
    def detail(self) -> str:
        return f"could not prove {self.claim}"


_GUARDS: dict[Any, str] = {
    ops.finite: "finite",
    ops.ne: "nonzero divisor",
    ops.is_probability: "a distribution",
    ops.is_integer: "an integer",
}


@lru_cache(maxsize=5000)
def _pattern(goal: Term) -> tuple[int, list[Var]] | None:
    """For a goal about one integral or derivative, which is costly: a key blind to the names of real variables."""
    if not goal.args or goal.args[0].op not in (ops.integral, ops.derivative) or goal.op is ops.eq:
        return None
    names = [var for var in goal.variables if var.type is REAL]
    return substitute(goal, {var: Var(f"?real{place}") for place, var in enumerate(names)}).key, names


def _module(name: str) -> Any:
    """The search is recursive, so its modules and this one cannot all be imported first."""
    return import_module(f"pbsym.tactics.{name}")
