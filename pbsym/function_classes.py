"""Lipschitz, smooth and strongly convex functions of a number or of a vector, in the Euclidean norm."""

from collections.abc import Callable
from typing import NamedTuple

from pbsym.terms import EXT, REAL, Definition, Fn, Lambda, Matrix, Term, Type, Var, between, for_all, if_then, ops
from pbsym.terms.vocabulary import dot, gradient, matrix_sub, norm

Binary = Callable[[Term, Term], Term]


class Classes(NamedTuple):
    """Each takes a function and a constant. Chords and tangents define strong convexity, or convexity at 0.

    `subgradient` takes a function, a point and a slope.
    """

    lipschitz: Definition
    smooth: Definition
    below_chords: Definition
    above_tangents: Definition
    subgradient: Definition


def _classes(
    kind: Type, size: Callable[[Term], Term], plus: Binary, minus: Binary, scaled: Binary, inner: Binary, slope: Binary
) -> Classes:
    f, c, s, x, y = Var("f", Fn(kind, EXT)), Var("c"), Var("s"), Var("x", kind), Var("y", kind)
    distance, at_x, at_y = size(minus(y, x)), slope(Lambda(x, f(x)), x), slope(Lambda(x, f(x)), y)
    tangent, parabola = f(x) + inner(at_x, minus(y, x)), c / 2 * distance**2
    chord = s * f(x) + (1 - s) * f(y) - s * (1 - s) * parabola
    bounds = (f(y) <= tangent + parabola) & (tangent - parabola <= f(y))
    bodies = {
        "Lipschitz": for_all(x, y, abs(f(y) - f(x)) <= c * distance),
        "smooth": for_all(x, y, bounds & (size(minus(at_y, at_x)) <= c * distance)),
        "below its chords": for_all(
            x, y, s, if_then(between(0, s, 1), f(plus(scaled(s, x), scaled(ops.sub(1, s), y))) <= chord)
        ),
        "above its tangents": for_all(x, y, tangent + parabola <= f(y)),
    }
    words = (rf"<f> \text{{ is {name}, with constant }} <c>" for name in bodies)
    classes = [Definition(name, [f, c], bodies[name], said) for name, said in zip(bodies, words, strict=True)]
    g = Var("g", kind)
    below = for_all(y, f(x) + inner(g, minus(y, x)) <= f(y))
    return Classes(*classes, subgradient=Definition("subgradient", [f, x, g], below, r"<g> \in \partial <f>(<x>)"))  # type: ignore[misc]


OF_NUMBERS = _classes(REAL, abs, ops.add, ops.sub, ops.mul, ops.mul, ops.derivative)
OF_VECTORS = _classes(Matrix("r"), norm, ops.matrix_add, matrix_sub, ops.scale, dot, gradient)
CLASSES = (*OF_NUMBERS, *OF_VECTORS)
