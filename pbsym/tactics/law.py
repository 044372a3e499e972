"""`@law`: a fact from which the prover's own procedures are built, proved from the axioms when it is first needed."""

from collections.abc import Callable

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.tactics.context import Context
from pbsym.tactics.index import Lemma, Tag, register
from pbsym.terms import Term

Prover = Callable[[Context, Term], Theorem]


def make_lemma(
    prove: Prover, conclusion: Term, conditions: dict[str, Term], *tags: Tag, in_library: bool = False
) -> Lemma:
    """The lemma named after `prove`, which is given a context of the conditions. It is not yet in the index."""

    def run() -> Theorem:
        context = Context(conditions.values())
        return context.escalate(lambda where: prove(where, conclusion)) if in_library else prove(context, conclusion)

    named = [(name.replace("_", " "), claim) for name, claim in conditions.items()]
    return Lemma(prove.__name__, conclusion, named, run, tags, " ".join((prove.__doc__ or "").split()), in_library)


def law(conclusion: Term, /, *tags: Tag, **conditions: Term) -> Callable[[Prover], Lemma]:
    """Decorates a function that proves the conclusion. Unless its name is private, the law can be applied by name."""

    def declare(prove: Prover) -> Lemma:
        lemma = make_lemma(prove, conclusion, conditions, *tags)
        if not lemma.name.startswith("_") and "<locals>" not in prove.__qualname__:
            register(lemma)
        return lemma

    return declare


def arithmetic_law(conclusion: Term, /, **conditions: Term) -> Lemma:
    """A nameless law that the kernel's arithmetic proves alone."""

    def arithmetic(_: Context, goal: Term) -> Theorem:
        return kernel.arithmetic(goal, *map(kernel.assume, conditions.values()))

    return make_lemma(arithmetic, conclusion, conditions)
