"""`@result`, which adds a printed derivation to the library, and `Result`, the lemma that it files."""

from collections.abc import Callable
from functools import cache

from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.proof.derivation import Derivation
from pbsym.tactics.index import Lemma, Tag, register
from pbsym.terms import Term


class Result(Lemma):
    """A lemma whose proof is a `Derivation`. Its rule keeps what that cites as hypotheses."""

    def __init__(
        self,
        name: str,
        derive: Callable[[], Derivation],
        summary: str,
        conclusion: Term,
        hypotheses: tuple[Term, ...],
        tag: Tag | None,
    ) -> None:
        self.derivation = cache(derive)
        conditions = [("hypothesis", claim) for claim in hypotheses]
        super().__init__(name, conclusion, conditions, self._theorem, [tag] if tag else [], summary, True)

    def _theorem(self) -> Theorem:
        derivation, stated = self.derivation(), {claim.key for _, claim in self.conditions}
        if (
            derivation.statement.key != self.conclusion.key
            or {one.claim.key for one in derivation.hypotheses} != stated
        ):
            raise Refusal(self.name, "the stated result", f"its derivation proves {derivation.theorem}")
        self.title = derivation.title
        return derivation.theorem


def result(
    conclusion: Term, *hypotheses: Term, tag: Tag | None = "bound", name: str = "", summary: str = ""
) -> Callable[[Callable[[], Derivation]], Callable[[], Derivation]]:
    """Decorates a function that derives the conclusion from the hypotheses. It then runs once, when first needed.

    The name is by default the function's, with hyphens, and the summary its docstring. `pbsym list` prints both, unless
    the name starts with an underscore. Without a tag, the prover uses it only where it is asked for.
    """

    def declare(derive: Callable[[], Derivation]) -> Callable[[], Derivation]:
        register(
            made := Result(
                name or derive.__name__.replace("_", "-"),
                derive,
                summary or derive.__doc__ or "",
                conclusion,
                hypotheses,
                tag,
            )
        )
        return made.derivation

    return declare
