"""`Proof` and `Chain`, in which a proof is written as it reads: hypotheses, then claims, each with its reason."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from pbsym import kernel
from pbsym.errors import Refusal, TermError
from pbsym.kernel import Theorem
from pbsym.proof.basic_steps import Algebra
from pbsym.proof.derivation import (
    Abbreviation,
    Calculation,
    Citation,
    Claim,
    Derivation,
    Hypothesis,
    Item,
    Line,
    Remark,
    Sentence,
    Word,
)
from pbsym.proof.failure import reporting, with_bound_names
from pbsym.proof.results import Result
from pbsym.proof.step import Step
from pbsym.tactics import Context
from pbsym.tactics.arithmetic import follows
from pbsym.tactics.conv import binder, cut, discharge_all, restate, rhs
from pbsym.tactics.labels import Method, rule_name
from pbsym.tactics.laws.events import likely_consequence
from pbsym.tactics.subterms import compose
from pbsym.terms import Definition, Key, Lambda, Number, Op, Seq, Space, Term, Var, as_term, ops, unfolded
from pbsym.terms.definition import fixed_by
from pbsym.terms.types import type_variables
from pbsym.terms.vocabulary import with_probability

Reason = Step | Theorem | str | None  # a theorem, words or nothing leave the step to the automation


def abbreviation(name: str, parameters: Sequence[Var], body: Any, notation: str) -> Callable[..., Term]:
    """A definition that keeps its other free variables as hidden arguments, so that no dependence is lost."""
    hidden = [var for var in as_term(body).variables if var not in parameters]
    # A space that occurs only as a range, as that of a conditioning variable, is named by a further hidden argument.
    fixed = {kind for var in (*hidden, *parameters) for kind in fixed_by(var.type)}
    spaces = dict.fromkeys(kind for part in as_term(body).walk() for kind in type_variables(part.type))
    loose = [Seq(kind) for kind in spaces if isinstance(kind, Space) and kind not in fixed]
    definition = Definition(name, [*(Var("?space", kind) for kind in loose), *hidden, *parameters], body, notation)
    return lambda *arguments: definition(*map(ops.arbitrary, loose), *hidden, *arguments)


@dataclass
class Block:
    """A `with` block. Afterwards `theorem` is its last claim, freed of what the block fixed and assumed."""

    theorem: Theorem = None  # type: ignore[assignment]


class Proof:
    """A proof in the making. Each method checks its step at once, and raises `FailedStep` if it does not hold."""

    def __init__(self, name: str, title: str = "", kind: str = "Lemma", source: str = "") -> None:
        self.name, self.title, self.kind, self.source = name, title or name, kind, source
        self.context = Context()
        self.last: Theorem | None = None
        self._hypotheses: list[Hypothesis] = []
        self._local: list[Term] = []
        self._depth = 0
        self._cited: dict[Key, Citation] = {}
        self._uses: dict[str, Derivation] = {}
        self._setting: list[Abbreviation | Remark] = []
        self._body: list[Item] = []
        self._last_claims: dict[Key, Term] = {}  # of the blocks, by their conclusions

    def introduce(self, *words: str | Term, meaning_of: Term | None = None) -> None:
        """A sentence before the statement. It may end in the definition of an abbreviation."""
        self._setting.append(
            Remark(words) if meaning_of is None else Abbreviation(words, meaning_of, unfolded(meaning_of))
        )

    def assume(self, claim: Term, *words: str | Term) -> Theorem:
        if self._depth:
            raise Refusal("assume", "outside a block", "a block takes its own assumptions: fix(..., assuming=[...])")
        self.know(theorem := kernel.assume(claim))
        self._hypotheses.append(Hypothesis(theorem.conclusion, words))
        return theorem

    def cite(self, claim: Term, source: str) -> Theorem:
        """Take a published result on trust. Everything that rests on it says so."""
        self.know(theorem := kernel.assume(claim))
        self._cited[theorem.conclusion.key] = Citation(theorem.conclusion, source)
        return theorem

    def know(self, *theorems: Theorem) -> None:
        """Give facts to the automation, without a line in the derivation."""
        self.context = self.context.given(*theorems)

    def say(self, *words: Word, paragraph: bool = False) -> None:
        self._use(words)
        self._body.append(Remark(words, paragraph))

    def let(self, notation: str, parameters: Sequence[Var], body: Any, *lead: str | Term) -> Callable[..., Term]:
        r"""An abbreviation, such as `let(r"\psi(<t>)", [t], log(...))`. Call the result to use it."""
        short = abbreviation(notation.split("<")[0].strip("(_{ "), parameters, body, notation)
        self._body.append(Abbreviation(lead or ("Let",), short(*parameters), as_term(body)))
        return short

    def have(self, claim: Term | None, *lead: Word, by: Reason = None, routine: bool = False) -> Theorem:
        """One claim. With None for it, the claim is whatever the step concludes."""
        goal = claim if claim is None else as_term(claim)
        line = self._line(goal, by, lambda step, context, conditions: step.conclude(context, conditions))
        self._use(lead)
        self._body.append(Claim(lead, line, routine))
        return self._establish(line.theorem)

    def chain(self, start: Any, *lead: Word, routine: bool = False) -> Chain:
        self._use(lead)
        return Chain(self, as_term(start), lead, routine)

    @contextmanager
    def fix(self, *variables: Var, assuming: Sequence[Term] = ()) -> Iterator[Block]:
        """Argue about arbitrary values, or under assumptions, and conclude for all of them."""
        with self._block(assuming) as block:
            yield block
        with reporting(None, ()):
            block.theorem = reduce(lambda rest, var: kernel.generalise(var, rest), reversed(variables), block.theorem)
        self._last_claims[block.theorem.conclusion.key] = self._shown(self.last or block.theorem)
        self._establish(block.theorem)

    @contextmanager
    def in_event(self, likely: Theorem) -> Iterator[Block]:
        """Argue about an outcome at which `likely` came true, and conclude with the same probability."""
        if likely.conclusion.op is not with_probability:
            raise TermError(f"{likely.conclusion} is not a statement of high probability")
        (measure, level, event), outcome = likely.conclusion.args, binder(likely.conclusion).var
        with self._block([event(outcome)]) as block:
            yield block
        goal = with_probability(measure, level, Lambda(outcome, block.theorem.conclusion.args[1]))
        with reporting(None, ()):
            consequence = kernel.generalise(outcome, block.theorem)
            block.theorem = restate(self.context.apply(likely_consequence(), goal, likely, consequence, A=event), goal)
        self._establish(block.theorem)

    def qed(self) -> Derivation:
        """The last claim, under exactly the hypotheses that were assumed."""
        claims = [hypothesis.claim for hypothesis in self._hypotheses]
        with reporting(None, ()):
            if self.last is None or self._depth:
                raise Refusal("qed", "a finished proof", "nothing is proved yet, or a block is still open")
            if follows(ops.FALSE, *Context(claims).ground):
                raise Refusal("qed", "consistent hypotheses", "the hypotheses contradict each other")
            _require_defined(self.context, self.last.conclusion)
            theorem = reduce(cut, map(kernel.assume, claims), self.last)
            cited = [
                citation
                for key, citation in self._cited.items()
                if any(key == claim.key for claim in theorem.hypotheses)
            ]
            stated = {claim.key for claim in (*claims, *(citation.claim for citation in cited))}
            if stray := [claim for claim in theorem.hypotheses if claim.key not in stated]:
                raise Refusal("qed", "stated hypotheses", f"the proof rests on {stray[0]}, which was not assumed")
            _refuse_homonyms([theorem.conclusion, *theorem.hypotheses])
        return Derivation(
            self.name,
            self.title,
            self.kind,
            theorem,
            tuple(self._hypotheses),
            tuple(self._body),
            tuple(self._setting),
            tuple(self._uses.values()),
            tuple(cited),
            self.source,
        )

    @contextmanager
    def _block(self, assumptions: Sequence[Term]) -> Iterator[Block]:
        outside, local, block = self.context, self._local, Block()
        self.context, self._local, self.last = outside.given(*assumptions), [*local, *assumptions], None
        self._depth += 1
        try:
            yield block
        finally:
            self._depth -= 1
            self.context, self._local = outside.given(*(citation.claim for citation in self._cited.values())), local
        if self.last is None:
            raise Refusal("block", "a claim", "the block proves nothing")
        block.theorem = discharge_all(assumptions, self.last)

    def _shown(self, theorem: Theorem) -> Term:
        """The claim that stands for a theorem on the page: for that of a block, its last one."""
        return self._last_claims.get(theorem.conclusion.key, theorem.conclusion)

    def _establish(self, theorem: Theorem) -> Theorem:
        self.know(theorem)
        self.last = theorem
        return theorem

    def _line(self, goal: Term | None, by: Reason, compute: Callable[[Step, Context, list[Term]], Theorem]) -> Line:
        step, conditions = _as_step(by), list[Term]()
        self._use(step.uses)

        def run(context: Context) -> Theorem:
            conditions.clear()
            if goal is None:
                return compute(step, context, conditions)
            return restate(step.prove(context, goal, conditions), goal)

        assumed = [*(hypothesis.claim for hypothesis in self._hypotheses), *self._local]
        with reporting(goal, assumed, step.name):
            theorem, used = self.context.search.record(lambda: self.context.escalate(run))
        self._use(found := [label.derivation() for label in used if isinstance(label, Result)])
        line = Line(theorem, step.name, step.reason, tuple(dict.fromkeys(conditions)))
        if by is None and (named := [label for label in used if not isinstance(label, Method)]):
            line = Line(theorem, rule_name(named), (rule_name(named),))
        return replace(line, uses=(*step.uses, *found), refers_to=tuple(map(self._shown, step.earlier)))

    def _use(self, words: Iterable[Word]) -> None:
        for used in (word for word in words if isinstance(word, Derivation)):
            self._uses[used.name] = used
            for citation in used.cited:
                self.cite(citation.claim, citation.source)


class Chain:
    """A calculation. `chain.le(next, by=reason)` adds a line; without `next`, the step computes it."""

    def __init__(self, proof: Proof, start: Term, lead: Sentence, routine: bool) -> None:
        self._proof, self._lead, self._routine = proof, lead, routine
        self._before, self._place = proof.context, len(proof._body)
        self._lines: list[Line] = []
        self.term = start

    @property
    def theorem(self) -> Theorem:
        if not self._lines:
            raise Refusal("chain", "a line", "the chain has no line yet")
        return reduce(compose, (line.theorem for line in self._lines))

    def _link(self, relation: Op, target: Any, by: Reason) -> Chain:
        proof, goal = self._proof, None if target is None else relation(self.term, target)
        if len(proof._body) != self._place + (1 if self._lines else 0):
            raise Refusal("chain", "unbroken", "other steps came between its lines; start a new chain")
        line = proof._line(goal, by, lambda step, *rest: self._advance(step, relation, *rest))
        with reporting(goal, ()):
            whole = compose(self.theorem, line.theorem) if self._lines else line.theorem
        self._lines.append(line)
        self.term = rhs(line.theorem)
        proof._body[self._place :] = [Calculation(self._lead, tuple(self._lines), whole, self._routine)]
        proof.context = self._before.given(*(citation.claim for citation in proof._cited.values()))
        proof._establish(whole)
        return self

    def _advance(self, step: Step, relation: Op, context: Context, conditions: list[Term]) -> Theorem:
        theorem = step.advance(context, self.term, relation, conditions)
        names = list(dict.fromkeys(part.var for part in self.term.walk() if isinstance(part, Lambda)))
        return restate(theorem, relation(self.term, with_bound_names(rhs(theorem), names)))

    def eq(self, target: Any = None, by: Reason = None) -> Chain:
        return self._link(ops.eq, target, by)

    def le(self, target: Any = None, by: Reason = None) -> Chain:
        return self._link(ops.le, target, by)

    def lt(self, target: Any = None, by: Reason = None) -> Chain:
        return self._link(ops.lt, target, by)

    def ge(self, target: Any = None, by: Reason = None) -> Chain:
        return self._link(ops.ge, target, by)

    def gt(self, target: Any = None, by: Reason = None) -> Chain:
        return self._link(ops.gt, target, by)


def _as_step(by: Reason) -> Step:
    if isinstance(by, Theorem):
        return Algebra("as shown above", using=(by,))
    if by is not None and not isinstance(by, Step | str):
        raise TermError(f"a reason is a step such as Jensen(), a theorem or a few words, not {by!r}")
    return by if isinstance(by, Step) else Algebra(by) if by else Algebra()


def _require_defined(context: Context, claim: Term) -> None:
    """Refuse an equation whose sides may be undefined, since the kernel's equality holds between those too."""
    if claim.op is ops.forall:
        _require_defined(context, binder(claim)(context.fresh(binder(claim).var, claim)))
    elif claim.op is ops.implies:
        _require_defined(context.given(claim.args[0]), claim.args[1])
    elif claim.op is ops.and_:
        for part in claim.args:
            _require_defined(context, part)
    elif claim.op is ops.eq and isinstance(claim.args[0].type, Number):
        plain = (context.check(side <= side, deep) for deep in (False, True) for side in claim.args[::-1])
        by_library = (context.thorough().solve(goal) for side in claim.args for goal in (side >= 0, ops.finite(side)))
        if not any(plain) and not any(by_library):
            raise Refusal("qed", "defined", f"could not show that the sides of {claim} are defined")


def _refuse_homonyms(claims: Sequence[Term]) -> None:
    """Refuse two variables of one name, which would print as one."""
    by_name: dict[str, Var] = {}
    for var in (var for claim in claims for var in claim.variables):
        if by_name.setdefault(var.name, var) is not var:
            raise Refusal("qed", "distinct names", f"{var} is both a {var.type} and a {by_name[var.name].type}")


@contextmanager
def aside(proof: Proof) -> Iterator[None]:
    """A block whose claims and assumptions are printed, but used by later steps only if they name them.

    A fact such as "for all x: f(x) ≤ f(x + 1)" would otherwise lead the search from one instance to the next.
    """
    before = proof.context
    try:
        yield
    finally:
        assumed, proof.context = proof.context.assumed, Context(parent=before)
        proof.context.assumed |= assumed
