"""`Context`, the facts at one point of a proof and the entry to the prover; `Search`, the state of one search.

There are three efforts: `check(goal)` uses the facts as they stand, `check(goal, deep=True)` also normal forms, and
`solve(goal)` in a thorough context also strategies and the library.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

from pbsym import kernel
from pbsym.errors import PbsymError, Refusal, TermError
from pbsym.kernel import Theorem
from pbsym.tactics.conv import binder, cut, restate
from pbsym.tactics.index import choose, named_rule
from pbsym.tactics.labels import Label
from pbsym.tactics.rule import Mismatch, Rule
from pbsym.terms import REAL, Term, Var, fresh, ops, substitute, vocabulary
from pbsym.terms.core import Key

DEEPEST = 45  # goals within goals
T = TypeVar("T")
Simplifier = Callable[["Context", Term], Theorem | None]


SimpSet = Literal["basic", "thorough", "densities"]
FUEL = 7000  # of a thorough search; a goal or a rewrite costs 1. Work is counted, not time, so that results repeat
BASIC_FUEL = 6000  # of the first try at a step


class Engine(NamedTuple):
    """The procedures behind a context. They take contexts themselves, so `pbsym.tactics` hands them in."""

    check: Callable[[Context, Term, bool], Theorem | None]
    arithmetic: Callable[[Context, Term, Sequence[Theorem]], Theorem | None]
    normalise: Callable[[Context, Term], Theorem]
    solve: Callable[[Context, Term], Theorem | None]


@dataclass
class Search:
    """The state of one search, shared by a context and all that grow from it."""

    simp_set: SimpSet = "basic"
    fuel: int = 2_000_000
    depth: int = 0
    proved: dict[Key, list[Theorem]] = field(default_factory=dict)
    proved_by_pattern: dict[Key, list[tuple[list[Var], Theorem]]] = field(default_factory=dict)
    derivative_cache: dict[Key, Theorem] = field(default_factory=dict)  # normal forms, by function
    unfinished: list[Key] = field(default_factory=list)  # the terms on their way to normal form
    blocked: dict[Key, Unproved] = field(default_factory=dict)  # by term, the condition that stopped its rewriting
    used: list[Label] = field(default_factory=list)  # by the proofs returned so far, but for side conditions
    used_for: dict[Key | Theorem, list[Label]] = field(default_factory=dict)  # by goal, or by normal form
    open_strategies: list[object] = field(default_factory=list)
    can_sample: bool = True  # false once a search for counterexamples had no point to try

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

    def record(self, compute: Callable[[], T]) -> tuple[T, list[Label]]:
        """The result, and what it used. That is not added to `used`."""
        outer, self.used = self.used, []
        try:
            return compute(), self.used
        finally:
            self.used = outer

    def tentatively(self, compute: Callable[[], Theorem | None]) -> Theorem | None:
        """The proof, or None for a refusal. What it used is kept only if it succeeds."""
        try:
            proof, used = self.record(compute)
        except (Refusal, TermError):
            return None
        self.used += used if proof else ()
        return proof


class Exhausted(PbsymError):
    """The fuel ran out. It is no `Refusal`, so that nothing remembers the interrupted goals as failed."""

    goals: tuple[Term, ...] = ()  # those that were open, the outermost first


class Context:
    """Facts, as terms to assume or theorems to use. A context never changes; `given` makes a larger one.

    >>> x = Var("x")
    >>> Context([x > 0]).prove(ops.log(x * ops.exp(x)).eq(ops.log(x) + x))
    x > 0 ⊢ log(x·exp(x)) = log(x) + x

    A simplifier gets each atom in normal form, and may answer with an equation that rewrites it.
    """

    engine: ClassVar[Engine]

    def __init__(
        self,
        facts: Iterable[Term | Theorem] = (),
        simplifiers: Iterable[Simplifier] = (),
        parent: Context | None = None,
        bound: Var | None = None,
        search: Search | None = None,
    ) -> None:
        self.parent, self.bound = parent, bound
        self.search: Search = search or (parent.search if parent else Search())
        self.simplifiers: tuple[Simplifier, ...] = (*(parent.simplifiers if parent else ()), *simplifiers)
        self.known: dict[Key, Theorem] = dict(parent.known) if parent else {}
        self.assumed: set[Key] = set(parent.assumed) if parent else set()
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
        """The context with more facts. If they speak only of a new variable, `bound`, other goals come here."""
        which = ("given", bound, *(fact if isinstance(fact, Theorem) else fact.key for fact in facts))
        return self.remember(which, lambda: Context(facts, parent=self, bound=bound))  # type: ignore[no-any-return]

    @property
    def is_thorough(self) -> bool:
        return self.search.simp_set == "thorough"

    def thorough(self, fuel: int = FUEL) -> Context:
        """The same facts, for a search with more rewrites, the strategies and the library."""
        return Context(parent=self, search=Search("thorough", fuel))

    def home(self, term: Term) -> Context:
        """The outermost context that knows as much about the term, so that results are shared."""
        context = self
        while context.parent and context.bound and context.bound not in term.variables:
            context = context.parent
        return context

    def fresh(self, like: Var, *terms: Term) -> Var:
        return fresh(like.name, like.type, [*self.variables, *(var for term in terms for var in term.variables)])

    def remember(self, which: Any, compute: Callable[[], Any], meanwhile: Any = None) -> Any:
        """The result, computed once. A computation that asks for itself gets `meanwhile`."""
        if which not in self._memo:
            self._memo[which] = meanwhile
            try:
                self._memo[which] = self.search.record(compute)[0]
            except BaseException:
                del self._memo[which]
                raise
        return self._memo[which]

    def check(self, goal: Term, deep: bool = False) -> Theorem | None:
        """A proof, or None. Only a `deep` search brings terms to normal form."""
        found = self.known.get(goal.key) or self._recall(goal) or self.home(goal)._search(goal, deep)
        self.search.used += self.search.used_for.get(goal.key, ()) if found else ()
        return found and self.settle(restate(found, goal))

    def solve(self, goal: Term) -> Theorem | None:
        """A proof by all that this context allows, or None."""
        return Context.engine.solve(self, goal) if self.is_thorough else self.check(goal, deep=True)

    def prove(self, goal: Term, step: str = "automation", condition: str = "a proof") -> Theorem:
        """As `solve`, but it raises `Unproved`. Within a search it starts no strategy."""
        is_nested = self.search.depth or self.search.open_strategies
        if (theorem := self.check(goal, deep=True) if is_nested else self.solve(goal)) is None:
            raise Unproved(step, condition, goal)
        return theorem

    def escalate(self, task: Callable[[Context], Theorem]) -> Theorem:
        """Run the task here and, if that fails, in the thorough context. Each try has a fixed amount of fuel.

        If both fail, it raises the later refusal, or else that the fuel ran out.
        """
        failures: list[Refusal | Exhausted] = []
        for context in (self, None):
            context = context or self.thorough()
            fuel, context.search.fuel = context.search.fuel, FUEL if context.is_thorough else BASIC_FUEL
            try:
                theorem, used = context.search.record(partial(task, context))
            except (Refusal, Exhausted) as failure:
                failures.append(failure)
            except RecursionError:
                failures.append(Exhausted("the search for a proof went too deep"))
            else:
                self.search.used += used
                return theorem
            finally:
                context.search.fuel = fuel
        raise next((failure for failure in failures[::-1] if isinstance(failure, Refusal)), failures[0])

    def normal(self, term: Term) -> Theorem:
        """⊢ term = its normal form, as far as the facts allow."""
        home, search = self.home(term), self.search

        def compute() -> Theorem:
            equation = Context.engine.normalise(home, term)
            if search.used:
                search.used_for[equation] = [*dict.fromkeys(search.used)]
            return equation

        found: Theorem = home.remember(("normal", term), compute) or kernel.reflexivity(term)
        search.used += search.used_for.get(found, ())
        return found

    def _recall(self, goal: Term) -> Theorem | None:
        proofs: Iterable[Theorem] = self.search.proved.get(goal.key, ())
        if not proofs and (pattern := _pattern(goal)):
            earlier = self.search.proved_by_pattern.get(pattern[0], ())
            proofs = (kernel.instantiate(proof, dict(zip(names, pattern[1], strict=True))) for names, proof in earlier)
        return next((proof for proof in proofs if all(claim.key in self.assumed for claim in proof.hypotheses)), None)

    def _search(self, goal: Term, deep: bool) -> Theorem | None:
        search = self.search
        if search.depth >= DEEPEST:
            return None
        search.spend(0 if ("goal", goal.key, deep) in self._memo else 1)
        search.depth += 1

        def compute() -> Theorem | None:
            if proof := Context.engine.check(self, goal, deep):
                search.used_for[goal.key] = [*dict.fromkeys(search.used)]
            return proof

        try:
            found: Theorem | None = self.remember(("goal", goal.key, deep), compute)
        except Exhausted as stop:
            stop.goals = (goal, *stop.goals)
            raise
        finally:
            search.depth -= 1
        if found:
            search.proved.setdefault(goal.key, []).append(found := self.settle(found))
            if pattern := _pattern(goal):
                search.proved_by_pattern.setdefault(pattern[0], []).append((pattern[1], found))
        return found

    def settle(self, theorem: Theorem) -> Theorem:
        """The theorem with the witnesses of existential facts eliminated, where its conclusion does not name them."""
        for existence, var, instance in reversed(self._witnesses):
            naming = [claim.key for claim in theorem.hypotheses if var in claim.variables]
            if naming == [instance.key] and var not in theorem.conclusion.variables:
                theorem = choose(existence, var, theorem)
        return theorem

    def guarded(self, theorem: Theorem, step: str, deep: bool = False, kept: Iterable[Term] = ()) -> Theorem:
        """The theorem with those hypotheses proved that are not assumed here."""
        keys = {claim.key for claim in kept}
        for claim in theorem.hypotheses:
            if claim.key not in self.assumed and claim.key not in keys:
                theorem = cut(theorem, self._condition(claim, step, _GUARDS.get(claim.op, "range"), deep))
        return theorem

    def _condition(self, claim: Term, step: str, name: str, deep: bool) -> Theorem:
        if (theorem := self.search.record(partial(self.check, claim, deep))[0]) is None:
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
def _pattern(goal: Term) -> tuple[Key, list[Var]] | None:
    """A key blind to the names of real variables, for a goal about one integral or derivative, which is costly."""
    if not goal.args or goal.args[0].op not in (ops.integral, ops.derivative) or goal.op is ops.eq:
        return None
    names = [var for var in goal.variables if var.type is REAL]
    return substitute(goal, {var: Var(f"?real{place}") for place, var in enumerate(names)}).key, names
