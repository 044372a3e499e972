"""Seeded random finite models, and the test of a statement in them."""

from contextlib import suppress
from functools import lru_cache
from itertools import combinations, pairwise, product
from random import Random
from typing import NamedTuple

import mpmath
from mpmath import inf, isfinite, isint, mpf, nan

from pbsym.numerics.approximate import OPERATIONS
from pbsym.numerics.functions import TooLarge
from pbsym.terms import (
    EXT,
    INT,
    NAT,
    PROP,
    REAL,
    Definition,
    Function,
    Lambda,
    MatrixType,
    MeasureType,
    Number,
    Pair,
    Seq,
    Space,
    for_all,
    if_then,
    is_subtype,
    ops,
)  # fmt: skip
from tests.soundness.analysis import DIGITS, Untestable
from tests.soundness.semantics import Formula, Sample, Semantics

_LOG, _SQRT, _DIV = (OPERATIONS[name] for name in ("log", "sqrt", "div"))
FUNCTIONS = [
    lambda x: x, lambda x: x * x, lambda x: x**3 - x, lambda x: mpf(2), lambda x: mpf(0), lambda x: -x * x,
    lambda x: 2 * x, lambda x: 1 + x * x, abs, OPERATIONS["exp"], OPERATIONS["exp"], OPERATIONS["sin"],
    lambda x: mpf(x > 0), lambda x: OPERATIONS["exp"](-x * x), lambda x: OPERATIONS["exp"](-abs(x)),
]  # fmt: skip
PARTIAL_FUNCTIONS = [_LOG, _SQRT, lambda x: _DIV(1, x), lambda x: -_LOG(x), lambda x: inf if x < 0 else x]
SETS = [lambda x: True, lambda x: x > 0, lambda x: 0 <= x <= 1, lambda x: x != 0, lambda x: x <= 1]
PALETTES = {
    "bits": [0, 1], "unit": [0, 1, 0.5, 0.25, 0.875, 0.125, 0.984375],
    "inside": [0.5, 0.25, 0.875, 0.125, 0.9375, 0.984375],
    "positive": [1, 2, 0.5, 3, 1.5, 0.25], "signed": [0, 1, -1, 2, -2, 0.5, -0.75, 3], "nought": [0],
}  # fmt: skip
_BEYOND = {"nonnegative": [0, 1, 2, inf], "wild": [0, 1, -1, 2, inf, -inf, nan]}
_INTEGERS = range(-2, 6)
_GRID = [-10, -1, -0.5, 0, 0.25, 0.5, 1, 3]


class Model(Semantics):
    def __init__(self, random, allowance, has_series=False):
        """Beside a series, a table of numbers is zero past the integers that a quantifier reaches."""
        super().__init__(allowance)
        self.random, self._sizes, self._arbitrary, self._has_series = random, {}, {}, has_series

    def size(self, kind):
        """A space of four points is also two bits, so that variables on it can be independent."""
        if kind not in self._sizes:
            fixed = not isinstance(kind, Space) and isinstance(kind.value, int)
            self._sizes[kind] = (
                kind.value if fixed else self.random.choice([1, 2, 2, 3, 4][: 4 + isinstance(kind, Space)])
            )
        return self._sizes[kind]

    def arbitrary(self, kind):
        if kind not in self._arbitrary:
            self._arbitrary[kind] = self.draw(kind)
        return self._arbitrary[kind]

    def draw(self, kind, palette=None, random=None):
        random = random or self.random
        palette = palette or random.choice([*PALETTES, "signed", "unit", "positive", *_BEYOND, "wild"])
        if kind is NAT or kind is INT:
            return mpf(random.choice([0, 1, 1, 2, 2, 3] + [-1] * (kind is INT)))
        if isinstance(kind, Number):
            beyond = _BEYOND.get(palette, [])
            return mpf(random.choice(PALETTES.get(palette) or [x for x in beyond if kind is EXT or isfinite(x)]))
        if kind is PROP:
            return palette == "positive" or random.random() < 0.6
        if isinstance(kind, Space):
            return random.randrange(self.size(kind))
        if isinstance(kind, Pair):
            return tuple(self.draw(part, palette, random) for part in kind.parts)
        if isinstance(kind, MatrixType):
            height, width = self.size(kind.rows), self.size(kind.columns)
            matrix = mpmath.matrix([[self.draw(REAL, palette, random) for _ in range(width)] for _ in range(height)])
            return matrix * matrix.T if height == width and random.random() < 0.5 else matrix
        if isinstance(kind, MeasureType):
            return self._measure(kind, random)
        if isinstance(kind, Seq):
            return Formula(self._function(INT, kind.item, palette, random))
        return self._function(*kind.parts, palette, random)

    def _measure(self, kind, random):
        space = kind.space
        if isinstance(space, Seq) and isinstance(space.item, Space) and random.random() < 0.7:  # independent items
            laws = [self.finite(self._measure(MeasureType(space.item, True), random))[:2] for _ in "ab"]
            laws = [[(x, mass / sum(mass for _, mass in law)) for x, mass in law] for law in laws]
            return [(Sample([x, y], self.arbitrary(space.item)), p * q) for (x, p), (y, q) in product(*laws)]
        points = (
            self.examples(space) if isinstance(space, Space) else [self.draw(space, "signed", random) for _ in "ab"]
        )
        masses = [mpf(random.choice([0, 1, 1, 1, 1, 2, 7])) for _ in points]
        if len(points) == 4 and random.random() < 0.7:
            masses = [a * b for a, b in product([1, masses[0]], [1, masses[1]])]
        if kind.probability or random.random() < 0.3:
            masses = (
                [mpf(mass) / sum(masses) for mass in masses] if any(masses) else [mpf(1) / len(points)] * len(points)
            )
        return list(zip(points, masses, strict=True))

    def _function(self, domain, image, palette, random):
        """A table, filled in as it is read; on the reals, an explicit function. Off its domain, anything."""
        if isinstance(image, Function) and isinstance(domain, Space) and isinstance(image.domain, Space):
            if isinstance(image.range, Number) and random.random() < 0.4:  # each parameter fits one example
                return lambda w: lambda z: mpf(w != z)
        seed, table, bit = random.random(), {}, random.choice([0, 1, 2])

        def looked_up(point):
            outside = isinstance(domain, Number) and not _is_member(point, domain)
            if self._has_series and domain is INT and isinstance(image, Number) and point > _INTEGERS[-1]:
                return mpf(0)
            if isinstance(domain, Space) and self.size(domain) == 4 and bit:
                point &= bit
            if (key := _key(point)) not in table:
                wider = EXT if isinstance(image, Number) and outside else image
                table[key] = self.draw(wider, "wild" if outside else palette, Random(f"{seed} {key}"))
            return table[key]

        if domain not in (REAL, EXT) or palette in ("bits", "unit", "inside") and image in (REAL, EXT) and bit:
            return looked_up if domain not in (REAL, EXT) else lambda x: mpf(x > 0.5) if isfinite(x) else looked_up(x)
        if isinstance(image, Function) and image.range in (REAL, EXT):
            rest, function = self.draw(image, "signed", random), random.choice(FUNCTIONS)
            if image.domain in (REAL, EXT) and random.random() < 0.5:
                return lambda x: lambda y: function(x - y) if isfinite(x - y) else mpf(0)
            return lambda x: lambda y: function(x * rest(y)) if isfinite(x * rest(y)) else mpf(0)
        catalogue = {PROP: SETS, REAL: FUNCTIONS, EXT: FUNCTIONS + PARTIAL_FUNCTIONS}.get(image)
        if isinstance(image, Function) and image.range is PROP:
            inside = random.choice(SETS)
            return lambda x: lambda y: inside(x) and inside(y)
        function = random.choice(catalogue) if catalogue else lambda x: looked_up(mpf(0))
        return lambda x: function(x) if isfinite(x) else looked_up(x)

    def examples(self, kind):
        if isinstance(kind, Space):
            return list(range(self.size(kind)))
        if kind is PROP:
            return [False, True]
        if isinstance(kind, Number):
            grid = _INTEGERS if kind in (NAT, INT) else [*_GRID, inf, -inf, nan]
            numbers = [*map(mpf, grid), *self.landmarks]
            return list({_key(x): x for x in numbers if _is_member(x, kind)}.values())
        if isinstance(kind, Pair):
            return list(product(*map(self.examples, kind.parts)))
        if isinstance(kind, Function) and all(isinstance(part, Space) or part is PROP for part in kind.parts):
            tables = product(self.examples(kind.range), repeat=len(self.examples(kind.domain)))
            return [members.__getitem__ for members in tables]
        if ("examples", kind) not in self._arbitrary:
            self._arbitrary["examples", kind] = [
                self.draw(kind) for _ in range(12 if isinstance(kind, MatrixType) else 3)
            ]
        return self._arbitrary["examples", kind]

    def values(self, binder, env):
        """What a quantifier runs over: examples, the values of variables, and the points where it is tightest."""
        kind = binder.var.type
        if isinstance(kind, Space) or kind is PROP:
            return self.examples(kind)
        known = [] if isinstance(kind, Number) else [value for var, value in env.items() if var.type is kind]
        if kind is REAL and binder.body.op is not ops.forall and any(part.op is ops.absolute for part in binder.walk()):
            known += [
                x + side / mpf(16) for x in self.landmarks if isfinite(x) for side in (-1, 1)
            ]  # "for all u near x"
        if kind is REAL and {ops.integral, ops.exp} <= {part.op for part in binder.walk()}:
            known += [mpf(2) ** -12, -(mpf(2) ** -12)]  # a generating function shows its mean only near zero
        if kind is REAL and binder.body.op is ops.implies and [p.op for p in binder.body.args[0].args] == [ops.lt] * 2:
            known += [(low + high) / 2 for low, high in pairwise(self.cuts())]  # a short open interval
        if isinstance(kind, MeasureType) and isinstance(kind.space, Space):
            known += self._posteriors(binder, env)
        if isinstance(kind, MatrixType) and kind.columns.value == 1:
            squares = [value for var, value in env.items() if var.type is MatrixType(kind.rows, kind.rows)]
            known += [vectors[:, j] for m in squares for vectors in [mpmath.eigsy(m + m.T)[1]] for j in range(m.rows)]
        return [*self.examples(kind), *known, *(self._roots(binder, env) if kind is REAL else ())]

    def _roots(self, binder, env):
        """For an equation that some number should meet."""
        equation = binder.body
        while equation.op is ops.and_:
            equation = equation.args[1]
        cuts = self.cuts()
        if equation is binder.body:
            return []
        if equation.op is not ops.eq or not isinstance(equation.args[0].type, Number):
            return [(low + high) / 2 for low, high in zip(cuts, cuts[1:], strict=False)]
        gap = self.value(Lambda(binder.var, equation.args[0] - equation.args[1]), env)
        grid = [low + (high - low) * k / 8 for low, high in zip(cuts, cuts[1:], strict=False) for k in range(8)] + cuts[
            -1:
        ]
        signs = [(x, gap(x)) for x in grid]
        brackets = [(x, y) for (x, a), (y, b) in zip(signs, signs[1:], strict=False) if a * b < 0]
        return grid + [mpmath.findroot(gap, ends, solver="anderson", tol=1e-50, verify=False) for ends in brackets]

    def _posteriors(self, binder, env):
        """Point masses, and Gibbs posteriors.

        Where the gap between the sides is E_Q[h] − c·KL(Q‖P), the Gibbs posterior P·exp(h/c) is exp(gap(δ_w)/c) up to
        a constant, and mixing two point masses adds c·log 2. So the statement itself gives it.
        """
        points, claim = self.examples(binder.var.type.space), binder.body
        masses = [[(point, mpf(1))] for point in points]
        while claim.op is ops.implies:
            claim = claim.args[1]
        if claim.op not in (ops.le, ops.ge):
            return masses
        gap = self.value(Lambda(binder.var, ops.sub(*claim.args[:: 1 if claim.op is ops.le else -1])), env)
        gaps = {point: value for point, mass in zip(points, masses, strict=True) if isfinite(value := gap(mass))}
        for a, b in list(combinations(gaps, 2))[:1]:
            c = (gap([(a, mpf(0.5)), (b, mpf(0.5))]) - (gaps[a] + gaps[b]) / 2) / mpmath.log(2)
            if isfinite(c) and c > 1e-6:
                weights = {point: mpmath.exp(value / c) for point, value in gaps.items()}
                masses.append([(point, weight / sum(weights.values())) for point, weight in weights.items()])
        return masses


def _is_member(x, kind):
    return kind is EXT or isfinite(x) and (kind is REAL or isint(x) and (kind is INT or x >= 0))


def _key(point):
    if isinstance(point, Sample | Formula):
        return tuple(_key(point(mpf(index))) for index in range(-2, 8))
    if isinstance(point, tuple | list):
        return tuple(map(_key, point))
    if callable(point):
        raise Untestable
    return mpmath.nstr(point, 15) if isinstance(point, mpf | mpmath.matrix) else point


class Outcome(NamedTuple):
    met: int  # the models in which the hypotheses held and the conclusion could be evaluated
    counterexample: dict | None


def examine(hypotheses, conclusion, models=20, seed=0, tries=12, allowance=25_000):
    """Draw models, draw again the variables of a hypothesis that fails, and evaluate the conclusion."""
    hypotheses, conclusion = _tightened(tuple(hypotheses), conclusion)
    hypotheses = sorted(hypotheses, key=_cost)
    variables = list(dict.fromkeys(var for term in (*hypotheses, conclusion) for var in term.variables))
    numbers = _numbers(tuple(hypotheses), conclusion)
    random, met, left = Random(seed), 0, allowance
    has_series = any(part.op is ops.summation and part.args[1] is ops.INFINITY for part in conclusion.walk())
    with mpmath.workdps(DIGITS):
        for _ in range(models * 8):
            model = Model(random, 3 * allowance, has_series)
            env = {var: model.draw(var.type) for var in variables}
            with suppress(Untestable, TooLarge):
                if _meet(model, env, hypotheses, numbers, tries * len(hypotheses) + 1):
                    if not model.value(conclusion, env):
                        return Outcome(met + 1, env)
                    met += 1
            left -= 3 * allowance - model.allowance
            if met >= models or left < 0 and met >= 2 or left < -30 * allowance or not variables and met > 3:
                break
    return Outcome(met, None)


@lru_cache(maxsize=1024)
def _tightened(hypotheses, conclusion):
    """A free posterior is put under "for all", where the Gibbs posterior is among the values tried."""
    for var in conclusion.variables:
        if var.name == "Q" and isinstance(var.type, MeasureType) and conclusion.op is ops.le:
            own = [term for term in hypotheses if var in term.variables]
            everywhere = for_all(var, if_then(*own, conclusion))
            return hypotheses, conclusion & everywhere
    return hypotheses, conclusion


@lru_cache(maxsize=4096)
def _cost(term):
    """How deeply its quantifiers and integrals nest."""
    inner = [*term.args, *([term.op.body] if isinstance(term.op, Definition) else [])]
    return isinstance(term, Lambda) + max(map(_cost, inner), default=0)


def _numbers(hypotheses, conclusion):
    """The numeric parts, the variables first: a quantifier must reach whatever the statement instantiates it with."""
    parts = [part for term in (*hypotheses, conclusion) for part in term.walk() if isinstance(part.type, Number)]
    cheap = [
        part
        for part in dict.fromkeys(parts)
        if not any(isinstance(inner, Lambda) or isinstance(inner.type, MeasureType) for inner in part.walk())
    ]
    return sorted(cheap, key=lambda part: (bool(part.args), not part.variables))


def _solve(model, env, hypothesis):
    """Meet "for all u: ... t(u) = φ(u)" or "= exp(φ(u))" by taking t, or log t, for φ."""
    if hypothesis.op is not ops.forall:
        return False
    point, claim = hypothesis.args[0].args
    while claim.op in (ops.implies, ops.and_):
        claim = claim.args[1]
    left, right = claim.args if claim.op is ops.eq else (claim, claim)
    left, right = (ops.log(left), right.args[0]) if right.op is ops.exp else (left, right)
    function, argument = right.args if right.op is ops.call else (None, None)
    if (
        argument is not point
        or function not in env
        or function in left.variables
        or not is_subtype(left.type, right.type)
    ):
        return False
    env[function] = model.value(Lambda(point, left), dict(env))
    return True


def _meet(model, env, hypotheses, numbers, tries):
    random = model.random
    for _ in range(tries):
        model.landmarks = []
        model.memory.clear()
        model.landmarks = [model.value(part, env) for part in numbers if all(var in env for var in part.variables)]
        failing = next((term for term in hypotheses if not model.value(term, env)), None)
        if failing is None or not failing.variables:
            return failing is None
        if random.random() < 0.5 and _solve(model, env, failing):
            continue
        var = random.choice(failing.variables)
        twins = [other for other in failing.variables if other.type is var.type and other is not var]
        env[var] = env[random.choice(twins)] if twins and random.random() < 0.2 else model.draw(var.type)
    return False
