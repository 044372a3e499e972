"""`by_derivative_sign`: an inequality from its value at a point and the sign of the derivative from there."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import cycle, pairwise

from pbsym import kernel
from pbsym.errors import Refusal
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import phi, u, x, y
from pbsym.kernel.rational import atoms_of, whole_exponent
from pbsym.tactics import sampling
from pbsym.tactics.arithmetic import by_arithmetic, follows
from pbsym.tactics.atoms import orders_in
from pbsym.tactics.context import Context
from pbsym.tactics.conv import ascending, binder, rhs
from pbsym.tactics.index import as_implication, choose
from pbsym.tactics.law import law
from pbsym.tactics.laws.elementary import exp_log_order
from pbsym.tactics.polynomials import ONE, ZERO, Expansion, multiply, of_powers, over
from pbsym.tactics.sampling import Point, unknowns, value
from pbsym.tactics.zeros import zeros
from pbsym.terms import Lambda, Op, Term, Var, as_term, between, for_all, if_then, ops
from pbsym.terms.operators import derivative, finite
from pbsym.terms.traversal import replace

DEEPEST, SLACK = 4, 1e-9
Side = Callable[[Context, Sequence[Point], bool], Theorem | None]
_smooth = for_all(u, if_then(between(x, u, y), finite(derivative(phi, u))))


@law(phi(x) <= phi(y), order=x <= y, differentiable=_smooth,
       slope=for_all(u, if_then((x < u) & (u < y), derivative(phi, u) >= 0)))  # fmt: skip
def _nondecreasing(context: Context, goal: Term) -> Theorem:
    same = kernel.discharge(x.eq(y), kernel.replace(phi(u), {u: kernel.assume(x.eq(y))}))
    apart = kernel.discharge(x < y, _by_mean_value(context.given(x < y), goal))
    return kernel.arithmetic(goal, same, apart, context.apply("differentiable_finite"), *context.ground)


@law(phi(x) < phi(y), order=x < y, differentiable=_smooth,
       slope=for_all(u, if_then((x < u) & (u < y), derivative(phi, u) > 0)))  # fmt: skip
def _increasing(context: Context, goal: Term) -> Theorem:
    return _by_mean_value(context, goal)


def _by_mean_value(context: Context, goal: Term) -> Theorem:
    existence, middle = context.apply("mean_value"), Var("v")
    ends = [context.apply("differentiable_finite", x=end) for end in (x, y)]
    return choose(existence, middle, context.given(binder(existence.conclusion)(middle), *ends).prove(goal))


def by_derivative_sign(context: Context, goal: Term) -> Theorem | None:
    order = ascending(goal)
    if order.op not in (ops.le, ops.lt):
        return None
    gap = context.normal(order.args[1] - order.args[0])
    claims = sampling.conditions(context, rhs(gap))
    proof = SignProver(order.op).positive(context, rhs(gap), sampling.points(rhs(gap), claims), 0)
    return proof and by_arithmetic(context, goal, [gap, proof])


def _is_curved(atom: Term) -> bool:
    return atom.op in (ops.exp, ops.log, ops.sin, ops.cos) or atom.op is ops.power and whole_exponent(atom) is None


def _abstractly(context: Context, goal: Term, facts: Sequence[Theorem], parts: Sequence[Term]) -> Theorem | None:
    """The goal by arithmetic that does not look into the parts."""
    holes = {part: Var(f"?part{place}") for place, part in enumerate(parts)}
    general = follows(replace(if_then(*(known.conclusion for known in facts), goal), holes))
    if general is None:
        return None
    theorem = context.guarded(kernel.instantiate(general, {hole: part for part, hole in holes.items()}), "algebra")
    return reduce(kernel.modus_ponens, facts, theorem)


class SignProver:
    """A prover of 0 `relation` g. Points drawn from the context say which starting values are worth the work."""

    def __init__(self, relation: Op) -> None:
        self.relation = relation

    def positive(
        self, context: Context, gap: Term, points: Sequence[Point], depth: int, only: Var | None = None
    ) -> Theorem | None:
        goal = self.relation(0, gap)
        if any(value(gap, point) < -SLACK for point in points):
            return None
        if (proof := context.check(goal)) or depth >= DEEPEST or not points:
            return proof
        core, signs, factored = self._core(context, gap)
        curved = [atom for atom in atoms_of([core]) if _is_curved(atom)]
        subjects = [only] if only else [*{part.key: part for atom in curved for part in unknowns(atom)}.values()][:3]
        proof = context.check(self.relation(0, core))
        # A divisor may be what lets a derivative remove the last logarithm, so the whole comes before its core.
        for term in dict.fromkeys([gap, core] if Expansion(gap).divisors else [core]) if proof is None else ():
            attempts = (
                found for subject in subjects for found in self._attempts(context, term, subject, points, depth)
            )
            if proof := next(filter(None, attempts), None):
                core = term
                break
        if proof is None or core is gap:
            return proof
        whole = _abstractly(
            context, self.relation(0, factored), [proof, *signs], [core, *(rhs(sign) for sign in signs)]
        )
        return whole and follows(goal, whole, context.guarded(kernel.algebra(gap, factored), "algebra"))

    def _core(self, context: Context, gap: Term) -> tuple[Term, list[Theorem], Term]:
        """The gap without its factors of known sign, the proofs that those are positive, and the factored whole."""
        expansion = Expansion(gap)
        content, above = expansion.factor(expansion.top)
        core, signs, sides = [as_term(content)], [], ([], [])  # type: ignore[var-annotated]
        for place, powers in enumerate((above, expansion.divisors)):
            for base, degree in powers:
                sign = next(filter(None, (context.check(ops.lt(0, side)) for side in (base, -base))), None)
                if sign is None:
                    core.append(over(ONE, base**degree) if place else of_powers([(base, degree)]))
                else:
                    signs.append(sign)
                    sides[place].append((rhs(sign), degree))
                    core += [as_term(-1)] if degree % 2 and rhs(sign) is not base else []
        if not signs:
            return gap, [], gap
        left = Expansion(multiply(core)).term
        return left, signs, over(multiply([left, of_powers(sides[0])]), of_powers(sides[1]))

    def _attempts(
        self, context: Context, gap: Term, subject: Term, points: Sequence[Point], depth: int
    ) -> Iterator[Theorem | None]:
        var = context.fresh(Var("u"), gap)
        for easier, links in _forms(context, gap, subject):
            function = Lambda(var, replace(easier, {subject: var}))
            try:
                proof = MonotonicityArgument(self, function, subject, depth).everywhere(context, points)
            except Refusal:
                continue
            yield proof and by_arithmetic(context, self.relation(0, gap), [proof, *links])


def _forms(context: Context, gap: Term, subject: Term) -> Iterator[tuple[Term, list[Theorem]]]:
    """Terms of the same sign, with the facts that show it. First those that one derivative rids of an exp or a log."""

    def varies(part: Term) -> bool:
        return subject in unknowns(part)

    curved = [atom for atom in atoms_of([gap]) if _is_curved(atom) and varies(atom)]
    for atom in curved if len(curved) <= 3 else ():
        pieces = {part: constant for constant, part in Expansion(gap).collected(lambda part: part is atom)}  # noqa: B023
        if pieces.keys() != {atom, ONE}:
            continue
        factor, rest = pieces[atom], pieces[ONE]
        sign = next((sign for sign in (ONE, -ONE) if context.check(sign * factor > 0)), None)
        if atom.op is ops.log and sign and varies(factor) and len(curved) == 1:
            yield sign * (atom + rest / factor), []
        elif atom.op is ops.exp and sign and (len(curved) > 1 or varies(rest / factor)):
            if context.check((level := -rest / factor) > 0):
                yield sign * (atom.args[0] - ops.log(level)), [as_implication(exp_log_order(), a=atom.args[0], b=level)]
    yield gap, []


class MonotonicityArgument:
    """One function of one variable, to be shown positive at the subject."""

    def __init__(self, slopes: SignProver, function: Lambda, subject: Term, depth: int) -> None:
        self.relation, self.function, self.subject, self.depth = slopes.relation, function, subject, depth
        self.goal = self.relation(0, function(subject))

    def everywhere(self, context: Context, points: Sequence[Point]) -> Theorem | None:
        var, body = self.function.var, self.function.body
        ends = [side for claim in sampling.conditions(context, self.subject) for pair in orders_in(claim)
                if self.subject in pair for side in pair]  # fmt: skip
        slope = context.normal(ops.derivative(self.function, self.subject))
        turning = [*zeros(replace(rhs(slope), {self.subject: var}), var)]
        marks = {mark.key: mark for mark in (ZERO, ONE, *unknowns(body), *turning, *ends)}.values()
        self.marks = [mark for mark in marks if var not in mark.variables and self.subject not in unknowns(mark)]
        self.turning = {mark.key for mark in turning}
        return self._region(context, points, 3)

    def _at(self, point: Point, place: float) -> float:
        return value(self.function.body, {**point, self.function.var.key: place})

    def _rises_from(self, mark: Term, point: Point) -> bool:
        start, end = value(mark, point), point[self.subject.key]
        heights = [self._at(point, start + (end - start) * share) for share in (0, 0.03, 0.2, 0.5, 0.8, 0.97, 1)]
        return all(
            math.isfinite(high) and high >= low - SLACK * (1 + abs(low)) for low, high in pairwise([0.0, *heights])
        )

    def _region(self, context: Context, points: Sequence[Point], splits: int) -> Theorem | None:
        anchors = [mark for mark in self.marks if all(self._rises_from(mark, point) for point in points)]
        for mark in anchors[:2]:
            if proof := self._split(context, points, mark, lambda where, some, up: self._from(where, some, mark, up)):  # noqa: B023
                return proof
        cuts = [
            mark for mark in self.marks if len({point[self.subject.key] > value(mark, point) for point in points}) == 2
        ]
        cuts.sort(key=lambda mark: mark.key not in self.turning)
        if anchors or not splits or not cuts:
            return None
        return self._split(context, points, cuts[0], lambda where, some, _: self._region(where, some, splits - 1))

    def _split(self, context: Context, points: Sequence[Point], mark: Term, prove: Side) -> Theorem | None:
        sides = {True: mark <= self.subject, False: self.subject <= mark}
        some = {upward: [point for point in points if value(case, point) == 1] for upward, case in sides.items()}
        for upward, case in sides.items():
            if some[upward] and context.check(case):
                return prove(context, some[upward], upward)
        cases = []
        for upward, case in sides.items():
            if not (proof := prove(context.given(case), some[upward] or points, upward)):
                return None
            cases.append(kernel.discharge(case, proof))
        return by_arithmetic(context, self.goal, cases)

    def _from(self, context: Context, points: Sequence[Point], mark: Term, upward: bool) -> Theorem | None:
        """The function is not negative at the mark, and moves away from zero on the way to the subject."""
        var, (low, high) = self.function.var, (mark, self.subject) if upward else (self.subject, mark)
        start = context.check(self.relation(0, self.function(mark)), deep=True)
        strict = start is None and self.relation is ops.lt
        if strict:
            start = context.check(ops.le(0, self.function(mark)), deep=True)
        if start is None:
            return None
        function = Lambda(var, self.function.body if upward else -self.function.body)
        slope, relation = ops.derivative(function, var), ops.lt if strict else ops.le
        closed, opened = between(low, var, high), (low < var) & (var < high)
        known = context.given(closed, bound=var).normal(slope)
        smooth = context.given(closed, bound=var).check(finite(rhs(known)))
        inner = context.given(opened, bound=var)
        inside = [{**point, var.key: value(low, point) * share + value(high, point) * (1 - share)}
                  for point, share in zip(points, cycle((0.1, 0.5, 0.9)))]  # fmt: skip
        sign = smooth and SignProver(relation).positive(inner, rhs(known), inside, self.depth + 1, var)
        if not (smooth and sign):
            return None
        premises = [
            kernel.arithmetic(
                if_then(closed, finite(slope)), *(kernel.discharge(closed, part) for part in (known, smooth))
            ),
            kernel.arithmetic(
                if_then(opened, relation(0, slope)), kernel.discharge(closed, known), kernel.discharge(opened, sign)
            ),
        ]
        premises = [kernel.generalise(var, premise) for premise in premises]
        rise = context.apply(
            (_increasing if strict else _nondecreasing)(), None, *premises, phi=function, x=low, y=high
        )
        return _abstractly(context, self.goal, [start, rise], [self.function(mark), self.function(self.subject)])
