"""The variables in which axioms and general lemmas are stated."""

from pbsym.terms import EXT, INT, NAT, PROP, REAL, Dist, Fn, Measure, Space, Term, Var, between, for_all, if_then

T, U, V = Space("T"), Space("U"), Space("V")
x, y, s, u = (Var(name, REAL) for name in "xysu")
a, b = Var("a", EXT), Var("b", EXT)
m, n = Var("m", NAT), Var("n", NAT)
i, j, k = (Var(name, INT) for name in "ijk")
w, z, claim = Var("w", T), Var("z", U), Var("c", PROP)
mu, nu = Var("mu", Measure(T)), Var("nu", Measure(T))
P = Var("P", Dist(T))
f, g = Var("f", Fn(T, EXT)), Var("g", Fn(T, EXT))
A, B = Var("A", Fn(T, PROP)), Var("B", Fn(T, PROP))
phi, psi, inside = Var("phi", Fn(REAL, EXT)), Var("psi", Fn(REAL, EXT)), Var("I", Fn(REAL, PROP))
family = Var("X", Fn(INT, T, EXT))


def each(low: Term | int, high: Term | int, statement: Term) -> Term:
    """The statement for every k from low to high."""
    return for_all(k, if_then(between(low, k, high), statement))


def defined(value: Term) -> Term:
    """The proposition that the value is finite or infinite."""
    return value <= value
