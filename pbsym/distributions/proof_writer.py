"""The written proof of one divergence. Its theorems are found elsewhere; here they get their words and short names."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.proof import Derivation, Proof, Step
from pbsym.proof.derivation import Text
from pbsym.tactics import Context
from pbsym.tactics.conv import binder, lhs, restate, rewrite_body, rewrite_theorem, rhs, trans
from pbsym.terms import EXT, App, Lambda, Term, Var, fresh, ops


@dataclass(frozen=True)
class DivergenceProof:
    """A proved divergence. If it is infinite, `reason` says why."""

    derivation: Derivation
    finite: Theorem  # that the formula is finite, or else that ∞ ≤ ∞
    reason: Text = ()
    denial: Theorem | None = None  # that Q is not absolutely continuous, if that is the reason

    @property
    def formula(self) -> Term:
        return rhs(self.derivation.theorem)


class Shown(Step):
    """A line whose theorem is at hand."""

    def __init__(self, theorem: Theorem, name: str, *reason: str | Term) -> None:
        self.theorem, self.name, self.reason = theorem, name, reason or (name,)

    def prove(self, context: Context, goal: Term, conditions: list[Term]) -> Theorem:
        return self.theorem


def _in_x(theorem: Theorem) -> Theorem:
    """The theorem with x for the variable of each expectation, which the axioms call w."""

    def renamed(term: Term) -> Term:
        if term.op is ops.integral:
            point = fresh("x", binder(term).var.type, term.args[1].variables)
            return ops.integral(term.args[0], Lambda(point, term.args[1](point)))
        return term.op(*map(renamed, term.args)) if isinstance(term, App) else term

    return restate(theorem, renamed(theorem.conclusion))


class ProofWriter:
    """A proof in which the two distributions are called Q and P."""

    def __init__(self, title: str, q: Term, p: Term | None, hypotheses: Sequence[Term]) -> None:
        self.proof = Proof("kl", title, "Theorem")
        for claim in dict.fromkeys(hypotheses):
            self.proof.assume(claim)
        self.Q = self.proof.let("Q", [], q, "Write")()
        self.P = self.proof.let("P", [], p, "and")() if p else self.Q
        self._names = [kernel.symmetry(kernel.unfold(short)) for short in (self.P, self.Q)]

    def log_densities(self, start: Theorem, point: Var, top: Term, bottom: Term, subject: str) -> Theorem:
        """Name the two, and prove that the mean of their difference, which `start` ends in, is that of the names."""
        holes = Var("?top", EXT), Var("?bottom", EXT)
        names = [
            kernel.unfold(self.proof.let(rf"\log f_{letter}(<x>)", [point], body, lead)(point))
            for letter, body, lead in (("Q", top, f"{subject} have the logarithms"), ("P", bottom, "and"))
        ]
        difference = kernel.replace(ops.sub(*holes), dict(zip(holes, names, strict=True)))
        return rewrite_body(rhs(start), point, kernel.symmetry(difference))

    def have(self, theorem: Theorem, rule: str, *lead: str | Term) -> None:
        short = _in_x(rewrite_theorem(theorem, *self._names))
        self.proof.have(short.conclusion, *lead, by=Shown(short, rule))

    def chain(self, lead: Text, *links: tuple[Theorem, str]) -> None:
        lines = [(_in_x(rewrite_theorem(theorem, *self._names)), reason) for theorem, reason in links]
        chain = self.proof.chain(lhs(lines[0][0]), *lead)
        for theorem, reason in lines:
            if lhs(theorem).key != rhs(theorem).key:
                chain.eq(rhs(theorem), by=Shown(theorem, reason))

    def by_linearity(self, context: Context, start: Theorem, short: Theorem, valued: Theorem) -> DivergenceProof:
        """End the proof: `start` leads to the mean log ratio, `short` abbreviates that, and `valued` evaluates it."""
        ratio, value = trans(start, short), trans(kernel.symmetry(short), valued)
        self.chain(("Therefore",), (ratio, "the ratio of the densities"), (value, "linearity"))
        return self.qed(context, trans(start, valued))

    def qed(self, context: Context, theorem: Theorem, *reason: str | Term) -> DivergenceProof:
        value = rhs(theorem := _in_x(theorem))
        finite = context.prove(value <= value if value is ops.INFINITY else ops.finite(value))
        self.proof.know(finite, kernel.arithmetic(value <= value, finite))
        self.proof.have(theorem.conclusion, "That is,", by=Shown(theorem, "the definitions of Q and P"), routine=True)
        return DivergenceProof(self.proof.qed(), finite, reason)
