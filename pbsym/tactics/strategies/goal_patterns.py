"""Shapes of a goal that point to one strategy, which is then tried before the costly normal forms."""

from pbsym.tactics.atoms import deep_leaves
from pbsym.tactics.conv import ascending, binder
from pbsym.terms import Term, ops
from pbsym.terms.vocabulary import variance


def _sides(goal: Term) -> tuple[Term, ...]:
    """The smaller and the larger, or none if it is no inequality."""
    return order.args if (order := ascending(goal)).op in (ops.le, ops.lt) else ()


def _means(term: Term) -> list[Term]:
    return [leaf for leaf in deep_leaves(term) if leaf.op is ops.integral]


def _explicitly_bounded(goal: Term) -> list[Term]:
    """The bodies of the means on the smaller side, if the larger side has no mean."""
    sides = _sides(goal)
    return [binder(mean).body for mean in _means(sides[0])] if sides and not _means(sides[1]) else []


def like_jensen(goal: Term) -> bool:
    """A mean against a function of a mean."""
    sides = _sides(goal)
    return any(
        one.op is ops.integral and other.op in (ops.log, ops.exp, ops.sqrt) and other.args[0].op is ops.integral
        for one, other in ((sides, sides[::-1]) if sides else ())
    )


def like_hoeffding(goal: Term) -> bool:
    return like_tonelli(goal) or any(body.op is ops.exp for body in _explicitly_bounded(goal))


def like_tonelli(goal: Term) -> bool:
    return any(body.op is ops.integral and binder(body).body.op is ops.exp for body in _explicitly_bounded(goal))


def like_a_bound_on_a_product(goal: Term) -> bool:
    return bool(sides := _sides(goal)) and sides[0].op is ops.product and sides[1].op is ops.exp


def like_a_bound_on_a_variance(goal: Term) -> bool:
    return bool(sides := _sides(goal)) and sides[0].op is variance and sides[1].op in (ops.mul, ops.div)
