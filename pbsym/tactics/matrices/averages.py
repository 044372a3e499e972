"""Jensen's inequality for the average of some vectors, by induction from the chords of the function."""

from functools import reduce

from pbsym import kernel
from pbsym.function_classes import OF_VECTORS
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import k, n
from pbsym.tactics.context import Context
from pbsym.tactics.conv import rewrite, rewrite_theorem
from pbsym.tactics.law import make_lemma
from pbsym.tactics.laws.induction import by_induction
from pbsym.tactics.matrices import entries
from pbsym.tactics.polynomials import ONE
from pbsym.terms import INT, NAT, REAL, Fn, Lambda, Matrix, Term, Var, if_then, ops

X, f, N = Var("X", Fn(INT, Matrix("r"))), Var("f", Fn(Matrix("r"), REAL)), Var("N", NAT)
_ROW, _COLUMN, _POINT = Var("row", INT), Var("column", INT), Var("x", Matrix("r"))
_CONVEX = OF_VECTORS.below_chords(Lambda(_POINT, f(_POINT)), 0)


def _average(count: Term) -> Term:
    total = ops.summation(1, count, Lambda(k, X(k)[_ROW, _COLUMN]))
    return ops.scale(ONE / count, ops.tabulate(ops.zeros("r"), Lambda(_ROW, Lambda(_COLUMN, total))))


def _values(count: Term) -> Term:
    return ops.summation(1, count, Lambda(k, f(X(k))))


def _jensen(count: Term) -> Term:
    return count * f(_average(count)) <= _values(count)


def jensen_for_vectors(context: Context, goal: Term) -> Theorem:
    """The next average lies on the chord from the last one to the new vector."""
    inner = Context(parent=context, simplifiers=[entries.in_entries])

    def value(one: Term, other: Term) -> Theorem:
        return rewrite(f(one), entries.by_each_entry(inner, one.eq(other)) or inner.prove(one.eq(other)))

    old, new = n + 1, n + 1 + 1
    chords = kernel.transport(kernel.unfold(_CONVEX), kernel.assume(_CONVEX))
    chord = context.guarded(reduce(kernel.specialise, (_average(old), X(new), old / new), chords), "a chord")
    chord = kernel.modus_ponens(chord, context.prove(chord.conclusion.args[0]))
    mixed, above = chord.conclusion.args
    known = _values(new).eq(_values(old) + f(X(new))), ops.finite(_values(old)), ops.finite(above)
    facts = [chord, value(_average(new), mixed.args[1]), *map(context.prove, known)]
    step = context.guarded(kernel.arithmetic(if_then(_jensen(old), _jensen(new)), *facts), "a step")
    start = _jensen(old).subs(n, 0)
    base = kernel.arithmetic(
        start, value(start.args[0].args[1].args[1], X(1)), context.prove(start.args[1].eq(f(X(1))))
    )
    whole = kernel.instantiate(by_induction(_jensen(old), context.guarded(base, "the start"), step), {n: N - 1})
    return rewrite_theorem(context.guarded(whole, "the length"), kernel.algebra(N - 1 + 1, N))


jensen = make_lemma(jensen_for_vectors, _jensen(N), {"convex": _CONVEX, "not_empty": N >= 1}, in_library=True)
