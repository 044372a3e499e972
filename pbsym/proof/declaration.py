"""`theorem` and `routine`, which state a result or a lemma once and hand its function a `Proof` of the hypotheses."""

from collections.abc import Callable
from functools import wraps

from pbsym.kernel import Theorem
from pbsym.proof.derivation import Derivation
from pbsym.proof.proof import Proof
from pbsym.proof.results import result
from pbsym.steps.lemma import lemma
from pbsym.tactics import Context
from pbsym.tactics.index import Lemma, Tag
from pbsym.terms import Term

Script = Callable[[Proof], object]


def theorem(
    title: str, conclusion: Term, *hypotheses: Term, kind: str = "Theorem", tag: Tag | None = None, source: str = ""
) -> Callable[[Script], Callable[[], Derivation]]:
    """As `result`, for a function that carries on a proof in which the hypotheses are already assumed."""

    def declare(script: Script) -> Callable[[], Derivation]:
        name = script.__name__.replace("_", "-")

        @wraps(script)
        def derive() -> Derivation:
            proof = Proof(name, title, kind, source)
            for claim in hypotheses:
                proof.assume(claim)
            script(proof)
            return proof.qed()

        return result(conclusion, *hypotheses, tag=tag, name=name)(derive)

    return declare


def routine(conclusion: Term, /, *tags: Tag, **conditions: Term) -> Callable[[Script], Lemma]:
    """As `lemma`, for a function that writes its steps in a `Proof`. They are never printed."""

    def declare(script: Script) -> Lemma:
        @wraps(script)
        def prove(context: Context, goal: Term) -> Theorem:
            proof = Proof(script.__name__)
            proof.context = context
            script(proof)
            return proof.last or context.prove(goal)

        return lemma(conclusion, *tags, title="", **conditions)(prove)

    return declare
