"""The meaning of terms in mpmath, written from the comments in `pbsym.terms.operators` and from nothing else.

Spaces are finite. A quantifier over an infinite type runs over `Model.values`. Numbers within a tolerance are equal.
"""

from functools import cache, reduce
from itertools import product
from operator import mul
from random import Random

import mpmath
from mpmath import inf, isfinite, isint, isnan, mpf, nan

from pbsym.kernel.axioms.integral_tables import simplex
from pbsym.numerics.approximate import OPERATIONS
from pbsym.terms import (
    INT,
    REAL,
    Const,
    Definition,
    Function,
    Lambda,
    MatrixType,
    MeasureType,
    Num,
    Number,
    Pair,
    Seq,
    Space,
    Var,
    ops,
    unfolded,
    vocabulary,
)  # fmt: skip
from tests.soundness.analysis import Analysis, Continuous, Untestable

ARBITRARY = mpf(7)  # for what is unspecified
unfold = cache(unfolded)


@cache
def numeral(term):
    return mpf(term.value.numerator) / term.value.denominator


class Sample:
    """Items 1 to n, and one fixed point elsewhere."""

    def __init__(self, items, elsewhere):
        self.items, self.elsewhere = tuple(items), elsewhere

    def __call__(self, index):
        return self.items[int(index) - 1] if isint(index) and 1 <= index <= len(self.items) else self.elsewhere


class Formula:
    """A sequence that is given by a formula. Functions tell such sequences apart by their first few items."""

    def __init__(self, item):
        self.item = cache(item)

    def __call__(self, index):
        return self.item(index)


class Semantics(Analysis):
    """A finite measure is a list of points with their masses. Subclasses give `size`, `values` and `arbitrary`."""

    def value(self, term, env):
        self.spend()
        if type(term) is Var:
            return env[term]
        if type(term) is Num:
            return numeral(term)
        if type(term) is Lambda:
            return lambda point: self.value(term.body, {**env, term.var: point})
        if type(term) is Const:
            return self.constant(term)
        name = term.op.name
        if term.op is vocabulary.with_probability:  # every event is measurable here
            return self.value(vocabulary.probability(term.args[0], term.args[2]) >= term.args[1], env)
        if term.op is simplex:
            return self.simplex(self.size(term.type.space.rows))
        if isinstance(term.op, Definition):
            return self.remembered(term, env, lambda: self.value(unfold(term), env))
        if name in ("and", "or", "implies", "ite"):
            first = self.value(term.args[0], env)
            if name == "ite":
                return self.value(term.args[1 if first else 2], env)
            return name != "and" if first == (name == "or") else self.value(term.args[1], env)
        if name in ("forall", "exists"):
            return self.quantified(term, env)
        args = [self.value(arg, env) for arg in term.args]
        if name in OPERATIONS:
            return self.tidied(OPERATIONS[name](*args), args if name in ("add", "sub") else ())
        if name in ("eq", "ne"):
            return self.same(term.args[0].type, *args) == (name == "eq")
        if name in ("le", "lt", "ge", "gt"):
            return self.below(*(args if name[0] == "l" else reversed(args)), strictly=name[1] == "t")
        if name in ("integral", "derivative"):
            return self.remembered(term, env, lambda: getattr(self, f"op_{name}")(term, *args))
        return getattr(self, f"op_{name}")(term, *args)

    def remembered(self, term, env, compute):
        given = [self.tolerance, *(env[var] for var in term.variables)]
        last = self.memory.get(term)
        if last is None or any(old is not new for old, new in zip(last[0], given, strict=True)):
            last = self.memory[term] = given, compute()
        return last[1]

    def constant(self, term):
        if term.name == "arbitrary":
            is_sequence = isinstance(term.type, Seq)
            return Sample([], self.arbitrary(term.type.item)) if is_sequence else self.arbitrary(term.type)
        if isinstance(term.type, MatrixType):
            shape = range(self.size(term.type.rows)), range(self.size(term.type.columns))
            return mpmath.matrix([[int(term.name == "identity" and i == j) for j in shape[1]] for i in shape[0]])
        if isinstance(term.type, MeasureType):
            space = term.type.space
            if isinstance(space, MatrixType) and self.size(space.rows) * self.size(space.columns) > 1:
                raise Untestable
            wrap = (lambda x: mpmath.matrix([[x]])) if isinstance(space, MatrixType) else (lambda x: x)
            return Continuous(term.name, wrap, lambda _: mpf(1))
        return {"true": True, "false": False, "infinity": inf, "pi": +mpmath.pi}[term.name]

    def simplex(self, size):
        """From what it is said to be, since its definition would need quadrature in two dimensions."""
        if size > 2:
            raise Untestable
        line = Continuous("lebesgue", lambda x: mpmath.matrix([x, 1 - x]), lambda point: mpf(0 < point[0] < 1))
        return line if size == 2 else [(mpmath.matrix([1]), mpf(1))]

    def quantified(self, term, env):
        binders = [term.args[0]]
        while binders[-1].body.op is ops.forall and binders[-1].body.args[0].var.type is REAL:
            binders.append(binders[-1].body.args[0])
        if len(binders) > 2 and term.op is ops.forall and binders[0].var.type is REAL:  # the whole grid is too large
            pick, grid = Random(0).choice, self.examples(REAL) + [mpf(0.5)] * 3
            tuples = ({binder.var: pick(grid) for binder in binders} for _ in range(50 * len(binders)))
            return all(self.value(binders[-1].body, {**env, **values}) for values in tuples)
        holds = self.value(term.args[0], env)
        points = self.values(term.args[0], env)
        return all(map(holds, points)) if term.op is ops.forall else any(map(holds, points))

    def same(self, kind, a, b):
        if isinstance(kind, Number):
            return isnan(a) and isnan(b) or self.close(a, b)
        if isinstance(kind, Pair):
            return all(map(self.same, kind.parts, a, b))
        if isinstance(kind, MatrixType):
            return mpmath.mnorm(a - b, 1) <= self.tolerance * (1 + mpmath.mnorm(a, 1))
        if isinstance(kind, Function | Seq):
            domain, image = (INT, kind.item) if isinstance(kind, Seq) else kind.parts
            return a is b or all(self.same(image, a(x), b(x)) for x in self.examples(domain))
        if isinstance(kind, MeasureType):
            if isinstance(a, Continuous) or isinstance(b, Continuous):
                return self.same_continuous(a, b)
            return all(self.close(self.mass(kind.space, a, x), self.mass(kind.space, b, x)) for x, _ in a + b)
        return a == b

    def mass(self, space, measure, point):
        return sum((mass for other, mass in self.finite(measure) if self.same(space, other, point)), mpf(0))

    def finite(self, measure):
        if isinstance(measure, Continuous):
            raise Untestable
        return [(point, mass) for point, mass in measure if mass]

    def total(self, parts):
        return reduce(lambda a, b: self.tidied(a + b, (a, b)), parts, mpf(0))

    def op_not(self, _, truth):
        return not truth

    def op_finite(self, _, x):
        return isfinite(x)

    def op_is_integer(self, _, x):
        return isint(x)

    def op_call(self, _, function, argument):
        return function(argument)

    op_item = op_call

    def op_pair(self, _, a, b):
        return a, b

    def op_first(self, _, pair):
        return pair[0]

    def op_second(self, _, pair):
        return pair[1]

    def op_sum(self, _, low, high, term):
        if isint(low) and high == inf:
            return self.series(term, int(low))
        return self.total(map(term, self.indices(low, high))) if isint(low) and isint(high) else nan

    def op_product(self, _, low, high, factor):
        if high == inf:
            raise Untestable
        return mpmath.fprod(map(factor, self.indices(low, high))) if isint(low) and isint(high) else nan

    def indices(self, low, high):
        if high - low > 100:
            raise Untestable
        return map(mpf, range(int(low), int(high) + 1))

    def op_supremum(self, term, inside, f, sign=1):
        binder = term.args[1]
        if binder.var.type is REAL and binder.body is binder.var:
            return sign * self.right_end(lambda x: inside(sign * x), [sign * x for x in self.examples(REAL)])
        if not isinstance(binder.var.type, Space) and binder.var.type is not INT:
            raise Untestable
        values = [sign * f(x) for x in self.examples(term.args[0].var.type) if inside(x)]
        return sign * reduce(OPERATIONS["max"], values, -inf)

    def op_infimum(self, term, inside, f):
        return self.op_supremum(term, inside, f, -1)

    def op_integral(self, _, measure, f):
        if isinstance(measure, Continuous):
            return self.continuous_integral(measure, f)
        return self.total(mass * f(point) for point, mass in self.finite(measure))

    def op_almost_everywhere(self, _, measure, holds):
        points = self.support(measure) if isinstance(measure, Continuous) else [x for x, _ in self.finite(measure)]
        return all(map(holds, points))

    def op_measurable(self, *_):
        return True

    def op_is_probability(self, term, measure):
        return self.close(self.op_integral(term, measure, lambda _: mpf(1)), 1)

    def op_absolutely_continuous(self, term, top, bottom):
        if isinstance(top, Continuous) and isinstance(bottom, Continuous):
            return top.base == bottom.base and all(bottom.weight(x) > 0 for x in self.support(top))
        return all(self.mass(term.args[0].type.space, bottom, x) for x, _ in self.finite(top))

    def op_density(self, term, top, bottom, point):
        space = term.args[0].type.space
        if isinstance(top, Continuous) and isinstance(bottom, Continuous):
            return top.weight(point) / bottom.weight(point) if bottom.weight(point) else ARBITRARY
        if not (self.mass(space, bottom, point) and self.op_absolutely_continuous(term, top, bottom)):
            return ARBITRARY
        return self.tidied(self.mass(space, top, point) / self.mass(space, bottom, point), ())

    def op_with_density(self, term, measure, weight):
        space = term.args[0].type.space
        points = [x for x, _ in measure] if isinstance(measure, list) else self.support(measure)
        points += self.examples(space) if isinstance(space, Space) else []
        if not all(isfinite(weight(x)) and weight(x) >= 0 for x in points):
            return self.arbitrary(term.type)
        if isinstance(measure, Continuous):
            return measure._replace(weight=lambda x: measure.weight(x) * weight(x))
        return [(x, mass * weight(x)) for x, mass in measure]

    def op_product_measure(self, _, one, other):
        return [((x, y), p * q) for x, p in self.finite(one) for y, q in self.finite(other)]

    def op_iid(self, term, measure, n):
        if not (isint(n) and n >= 0 and self.op_is_probability(term, measure)):
            return self.arbitrary(term.type)
        if len(self.finite(measure)) ** n > 16 or n > 100:
            raise Untestable
        fixed = self.arbitrary(term.type.space.item)
        draws = product(self.finite(measure), repeat=int(n))
        return [(Sample([x for x, _ in draw], fixed), mpmath.fprod(mass for _, mass in draw)) for draw in draws]

    def op_dirac(self, term, point):
        return [(point, mpf(1))] if isfinite(point) else self.arbitrary(term.type)

    def op_law(self, term, measure, f):
        image = [(f(x), mass) for x, mass in self.finite(measure)]
        valid = term.op is ops.vector_law or all(isfinite(f(x)) for x, _ in measure)
        return image if valid and self.op_is_probability(term, measure) else self.arbitrary(term.type)

    op_vector_law = op_law

    def op_joint(self, term, measure, kernel):
        rows = [(x, p, kernel(x)) for x, p in self.finite(measure)]
        if not all(self.op_is_probability(term, law) for law in (measure, *(row[2] for row in rows))):
            return self.arbitrary(term.type)
        return [((x, y), p * q) for x, p, law in rows for y, q in self.finite(law)]

    def op_pushforward(self, term, _, measure, f):
        valid = self.op_is_probability(term, measure)
        return [(f(x), mass) for x, mass in self.finite(measure)] if valid else self.arbitrary(term.type)

    def op_conditional(self, term, measure, f, given, value):
        cell = [(x, mass) for x, mass in self.finite(measure) if self.same(term.args[3].type, given(x), value)]
        mean = self.total(mass * f(x) for x, mass in cell) / sum(mass for _, mass in cell) if cell else nan
        return self.tidied(mean, ()) if isfinite(mean) else ARBITRARY

    def op_sequence(self, _, __, item):
        return Formula(item)

    def op_independent(self, term, measure, *functions):
        return self.independent(term, measure, functions, [arg.type.range for arg in term.args[1:]])

    def op_independent_family(self, term, measure, n, family):
        if not (isint(n) and n >= 0):
            raise Untestable
        members = list(map(family, self.indices(1, n)))
        return self.independent(term, measure, members, [term.args[2].type.range.range] * len(members))

    def independent(self, term, measure, functions, kinds):
        rows = [([f(x) for f in functions], mass) for x, mass in self.finite(measure)]

        def chance(wanted, places):
            return sum(mass for row, mass in rows if all(self.same(kinds[k], row[k], wanted[k]) for k in places))

        places = range(len(functions))
        return self.op_is_probability(term, measure) and all(
            self.close(chance(row, places), mpmath.fprod(chance(row, [k]) for k in places)) for row, _ in rows
        )

    def matrix(self, rows):
        return mpmath.matrix([[x if isfinite(x) else ARBITRARY for x in row] for row in rows])

    def op_matrix_add(self, _, a, b):
        return a + b

    def op_matrix_mul(self, _, a, b):
        columns = b.T.tolist()
        return mpmath.matrix([[self.total(map(mul, row, column)) for column in columns] for row in a.tolist()])

    def op_scale(self, _, factor, a):
        return self.matrix([[factor * x for x in row] for row in a.tolist()])

    def op_transpose(self, _, a):
        return a.T

    def op_det(self, _, a):
        """By cofactors, since mpmath's own elimination fails on some singular matrices."""
        rows = a.tolist()
        if len(rows) == 1:
            return rows[0][0]
        minors = (mpmath.matrix([row[:j] + row[j + 1 :] for row in rows[1:]]) for j in range(len(rows)))
        return self.total((-1) ** j * rows[0][j] * self.op_det(_, minor) for j, minor in enumerate(minors))

    def op_inverse(self, term, a):
        return a**-1 if self.op_det(term, a) else self.arbitrary(term.type)

    def op_trace(self, _, a):
        return self.total(a[i, i] for i in range(a.rows))

    def op_entry(self, _, a, i, j):
        inside = isint(i) and isint(j) and 1 <= i <= a.rows and 1 <= j <= a.cols
        return mpf(a[int(i) - 1, int(j) - 1]) if inside else ARBITRARY

    def op_rows(self, _, a):
        return mpf(a.rows)

    def op_tabulate(self, _, a, f):
        return self.matrix([[f(i)(j) for j in self.indices(1, a.cols)] for i in self.indices(1, a.rows)])

    def op_literal(self, term, *entries):
        width = term.type.columns.value
        return self.matrix([entries[start : start + width] for start in range(0, len(entries), width)])
