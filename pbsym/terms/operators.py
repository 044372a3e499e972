"""The primitive operators and constants, with their meanings. ⊥ is the undefined number; "unspecified" is some
fixed value of the result type, of which no axiom speaks."""

from functools import cache

from pbsym.terms import core
from pbsym.terms.core import Const, Op
from pbsym.terms.core import _primitive as _op
from pbsym.terms.types import EXT, INT, NAT, PROP, REAL, Dist, Fn, Matrix, Measure, Pair, Seq, Size, Space, Type


def _closed(name: str, arity: int, *kinds: Type) -> Op:
    return _op(name, *((kind,) * (arity + 1) for kind in kinds))


_T, _U, _V = Space("_T"), Space("_U"), Space("_V")
_A, _B, _SQUARE = Matrix("_r", "_c"), Matrix("_c", "_k"), Matrix("_r", "_r")

# Logic. `=` is identity, so ⊥ = ⊥, and it is "iff" on propositions. An order holds only between defined values.
TRUE, FALSE = Const("true", PROP), Const("false", PROP)
not_ = core.NOT
and_, or_, implies = (_closed(name, 2, PROP) for name in ("and", "or", "implies"))
forall, exists = (_op(name, (Fn(_T, PROP), PROP)) for name in ("forall", "exists"))
eq, ne, le, lt, ge, gt = core.EQ, core.NE, core.LE, core.LT, core.GE, core.GT
finite, is_integer = (_op(name, (EXT, PROP)) for name in ("finite", "is_integer"))
ite, call = core.ITE, core.CALL
pair = _op("pair", (_T, _U, Pair(_T, _U)))
first, second = _op("first", (Pair(_T, _U), _T)), _op("second", (Pair(_T, _U), _U))
item = _op("item", (Seq(_T), EXT, _T))  # unspecified at an index that is no integer
sequence = _op("sequence", (Seq(_T), Fn(INT, _T), Seq(_T)))  # in the space of the first argument, with items f(k)

# Arithmetic of the extended line: ∞ − ∞, 0·∞, x/0 and x/∞ are ⊥, and ⊥ spreads.
INFINITY, PI = Const("infinity", EXT), Const("pi", REAL)
add, mul, minimum, maximum = (_closed(name, 2, NAT, INT, REAL) for name in ("add", "mul", "min", "max"))
sub, neg, div = _closed("sub", 2, INT, REAL), core.NEG, core.DIV
absolute = _op("abs", (INT, NAT), (REAL, REAL))
# For finite a and b: 0⁰ = 1; ⊥ if a = 0 > b, or if a < 0 and b is no integer. Else ⊥.
power = _op("power", (NAT, NAT, NAT), (INT, NAT, INT), (REAL, NAT, REAL))
# Each is ⊥ off its real domain (log 0 too), except that exp, log and sqrt send ∞ to ∞.
exp, sin, cos, atan, erf = (_closed(name, 1, REAL) for name in ("exp", "sin", "cos", "atan", "erf"))
log, sqrt, gamma, digamma = (_closed(name, 1, EXT) for name in ("log", "sqrt", "gamma", "digamma"))
floor, ceiling = (_op(name, (REAL, INT)) for name in ("floor", "ceiling"))
factorial = _closed("factorial", 1, NAT)
binomial = _op("binomial", (NAT, INT, NAT))  # 0 unless 0 ≤ k ≤ n; ⊥ unless n is natural and k an integer

# Over the integers from lower to upper: 0 and 1 when there are none. An upper end of ∞ is the limit; other ends give ⊥.
summation, product = (
    _op(name, *((INT, INT, Fn(INT, kind), kind) for kind in (NAT, INT, REAL))) for name in ("sum", "product")
)
derivative = _op("derivative", (Fn(REAL, EXT), EXT, EXT))  # ⊥ unless f is finite near x and differentiable at x
limit = _op("limit", (Fn(REAL, EXT), EXT, EXT))  # two-sided, at a point or at ±∞; ⊥ if there is none
sequence_limit = _op("sequence_limit", (Fn(NAT, EXT), EXT))
# Of f where the condition holds; ⊥ if f is ⊥ there. Of no points: −∞ and ∞.
supremum, infimum = (_op(name, (Fn(_T, PROP), Fn(_T, EXT), EXT)) for name in ("supremum", "infimum"))

# Measures. An integral is ⊥ unless the function is almost everywhere defined and equal to a measurable one,
# and its positive or its negative part has a finite integral. So "integrable" is `finite(integral(...))`.
integral = _op("integral", (Measure(_T), Fn(_T, EXT), EXT))
almost_everywhere = _op("almost_everywhere", (Measure(_T), Fn(_T, PROP), PROP))  # off a measurable null set
measurable = _op("measurable", (Fn(_T, _U), PROP))
is_probability = _op("is_probability", (Measure(_T), PROP))
absolutely_continuous = _op("absolutely_continuous", (Measure(_T), Measure(_T), PROP))
density = _op("density", (Measure(_T), Measure(_T), _T, REAL))  # measurable, ≥ 0; a version of dQ/dP if Q ≪ P
with_density = _op("with_density", (Measure(_T), Fn(_T, EXT), Measure(_T)))  # unspecified unless measurable in [0, ∞)
product_measure = _op(
    "product_measure", (Dist(_T), Dist(_U), Dist(Pair(_T, _U))), (Measure(_T), Measure(_U), Measure(Pair(_T, _U)))
)
iid = _op("iid", (Dist(_T), NAT, Dist(Seq(_T))))  # items 1 to n are independent draws; the others are one fixed point
dirac = _op("dirac", (EXT, Dist(REAL)))  # unspecified unless the point is finite
law = _op(
    "law", (Measure(_T), Fn(_T, EXT), Dist(REAL))
)  # unspecified unless measurable and finite, under a distribution
vector_law = _op("vector_law", (Measure(_T), Fn(_T, _A), Dist(_A)))
# The law of (w, z) as w is drawn and then z from K(w); unspecified unless K is measurable and all are distributions.
joint = _op("joint", (Dist(_T), Fn(_T, Dist(_U)), Dist(Pair(_T, _U))))
# The law of X, on the space of the first argument, whose value is ignored; unspecified unless X is measurable into it.
pushforward = _op("pushforward", (Dist(_U), Dist(_T), Fn(_T, _U), Dist(_U)))
# E[f | Y = y]: real and measurable in y. At y = Y(w) it is a version of E[f | Y], if f is integrable and Y measurable.
conditional = _op("conditional", (Dist(_T), Fn(_T, EXT), Fn(_T, _U), _U, REAL))
# Both say too that the variables are measurable and that the measure is a distribution. A family is indexed by 1 to n.
independent = _op("independent", (Measure(_T), Fn(_T, _U), Fn(_T, _V), PROP))
independent_family = _op("independent_family", (Measure(_T), NAT, Fn(INT, _T, _U), PROP))
COUNTING = Const("counting", Measure(REAL))  # mass 1 at each integer


def arbitrary(kind: Type) -> Const:
    """Some fixed value of the type."""
    return Const("arbitrary", kind)


def lebesgue(space: Type = REAL) -> Const:
    """Lebesgue measure on the reals or on matrices."""
    return Const("lebesgue", Measure(space))


# Matrices. Indices start at 1. An entry that would not be finite, an entry outside the matrix, and the inverse of a
# singular matrix are unspecified.
matrix_add = _op("matrix_add", (_A, _A, _A))
matrix_mul = _op("matrix_mul", (_A, _B, Matrix("_r", "_k")))
scale = _op("scale", (EXT, _A, _A))
transpose = _op("transpose", (_A, Matrix("_c", "_r")))
inverse = _op("inverse", (_SQUARE, _SQUARE))
trace, det = (_op(name, (_SQUARE, REAL)) for name in ("trace", "det"))
entry = _op("entry", (_A, EXT, EXT, REAL))
rows = _op("rows", (_A, NAT))
tabulate = _op("tabulate", (_A, Fn(INT, INT, EXT), _A))  # shaped like the first argument, with entries f(i, j)


def identity(size: Size | int | str) -> Const:
    return Const("identity", Matrix(size, size))


def zeros(height: Size | int | str, width: Size | int | str = 1) -> Const:
    return Const("zeros", Matrix(height, width))


@cache
def literal(height: int, width: int, /) -> Op:
    """The matrix of its arguments, row by row."""
    return _op("literal", (*(EXT,) * (height * width), Matrix(height, width)))


PRIMITIVES = {op.name: op for op in core._DECLARED}  # by name; no definition or literal has been made yet
