"""Expectations, integrals, sums, limits, derivatives and measures."""

from dataclasses import replace
from functools import partial

from pbsym.kernel.axioms.integral_tables import simplex
from pbsym.latex.write.applications import applied_symbol
from pbsym.latex.write.arithmetic import power
from pbsym.latex.write.names import attach, juxtapose
from pbsym.latex.write.writer import TALL, TALLEST, Box, Level, Rules, Style, Writer, add_script, join, open_binders
from pbsym.terms import INT, REAL, Const, Definition, MeasureType, Term, Var, is_subtype, ops, vocabulary


def draw_subscript(write: Writer, var: Var | None, measure: Term) -> str:
    """The subscript of an expectation: Q, or w ∼ Q."""
    return write.script(measure) if var is None else rf"{write.showing(var).script(var)} \sim {write.script(measure)}"


def _averaged(name: str, brackets: str, write: Writer, measure: Term, *functions: Term) -> Box:
    inner, var, bodies = write.under(*functions)
    head = attach(write.name(name), f"_{{{draw_subscript(write, var, measure)}}}")
    return replace(inner.apply(head, *bodies, brackets=brackets), level=Level.POWER)


def is_distribution(measure: Term) -> bool:
    """Whether it is a distribution, by its type or as a family such as N(m, s²); these are written with E."""
    if isinstance(measure.op, Definition) and measure.op is not simplex:
        return measure.op.body.op is ops.with_density or is_distribution(measure.op.body)
    if measure.op in (ops.product_measure, ops.iid):
        return all(is_distribution(arg) for arg in measure.args if isinstance(arg.type, MeasureType))
    return isinstance(measure.type, MeasureType) and measure.type.probability


def _integral(write: Writer, measure: Term, function: Term) -> Box:
    if is_distribution(measure):
        return _averaged("E", "[]", write, measure, function)
    if measure is ops.COUNTING:
        var, (body,) = open_binders(function)
        return _big(write, rf"\sum_{{{write.showing(var).script(var)} \in \mathbb{{Z}}}}", var, body)
    if measure is ops.lebesgue():
        return _between(write, -ops.INFINITY, ops.INFINITY, function)
    return _over(write, measure, None, function)


def _over(write: Writer, measure: Term, region: Term | None, function: Term) -> Box:
    binders = [function] if region is None else [region, function]
    inner, var, bodies = write.under(*binders)
    if isinstance(measure, Const):
        var, bodies = open_binders(*binders)
        inner = write.showing(var)
    head = r"\int" if region is None else rf"\int_{{\{{{inner.script(bodies[0])}\}}}}"
    if var is None or isinstance(measure, Const) and measure is not ops.COUNTING:
        differential = inner(var or measure, Level.ATOM).source
    elif measure is ops.COUNTING:
        return _big(
            write, rf"\sum_{{{inner.script(var)} \in \mathbb{{Z}},\, {inner.script(bodies[0])}}}", var, bodies[1]
        )
    else:
        differential = f"{write(measure, Level.ATOM).source}({inner(var).source})"
    return _integral_sign(inner, head, bodies[-1], differential)


def _between(write: Writer, lower: Term, upper: Term, function: Term) -> Box:
    var, (body,) = open_binders(function)
    inner = write.showing(var)
    return _integral_sign(inner, rf"\int_{{{write.script(lower)}}}^{{{write.script(upper)}}}", body, inner(var).source)


def _integral_sign(write: Writer, head: str, body: Term, differential: str) -> Box:
    box = write.inner(body, Level.SLASH)
    return Box(rf"{head} {box.source} \,d{differential}", Level.FACTOR, TALLEST, Level.SLASH)


def _big(write: Writer, head: str, var: Var, body: Term, reach: Level = Level.SLASH) -> Box:
    box = write.showing(var).inner(body, Level.SLASH)
    size = TALLEST if head.startswith((r"\sum", r"\prod")) else max(box.size, TALL)
    return Box(f"{head} {box.source}", Level.FACTOR, size, min(reach, box.reach))


def _series(sign: str, write: Writer, lower: Term, upper: Term, function: Term) -> Box:
    var, (body,) = open_binders(function)
    index = write.showing(var).script(var)
    return _big(write, f"{sign}_{{{index}={write.script(lower)}}}^{{{write.script(upper)}}}", var, body)


def _limit(write: Writer, function: Term, point: Term = ops.INFINITY) -> Box:
    var, (body,) = open_binders(function)
    return _big(write, rf"\lim_{{{write.showing(var).script(var)} \to {write.script(point)}}}", var, body, Level.SUM)


_ATTAINED = {r"\sup": r"\max", r"\inf": r"\min"}


def _is_range(claim: Term, var: Var) -> bool:
    """Whether the claim reads a ≤ var ≤ b, for integers a and b."""
    if claim.op is not ops.and_ or any(part.op is not ops.le for part in claim.args):
        return False
    (low, first), (second, high) = (part.args for part in claim.args)
    return first is second is var and all(is_subtype(end.type, INT) and var not in end.variables for end in (low, high))


def _extremum(sign: str, write: Writer, condition: Term, function: Term) -> Box:
    var, (where, body) = open_binders(condition, function)
    inner = write.showing(var)
    below = inner.script(var)
    if var.type is INT and _is_range(where, var):
        return _big(write, f"{_ATTAINED[sign]}_{{{inner.script(where)}}}", var, body, Level.SUM)
    if where is not ops.TRUE:
        below = inner.script(where) if where.variables == (var,) else rf"{below} \colon {inner.script(where)}"
    return _big(write, f"{sign}_{{{below}}}", var, body, Level.SUM)


def _derivative(write: Writer, function: Term, point: Term) -> Box:
    var, (body,) = open_binders(function)
    order = 1
    while body.op is ops.derivative and body.args[1] is var and var not in body.args[0].variables:
        order, body = order + 1, body.args[0](var)
    if head := applied_symbol(write.showing(var), body, var):
        return write.apply(attach(head, "'" * order), point)
    if isinstance(point, Var) and point.type is REAL and (point is var or point not in body.variables):
        var, body = point, body.subs(var, point)
    inner, times = write.showing(var).inner, f"^{{{order}}}" if order > 1 else ""
    top, bottom = "d" + times, "d" + attach(inner(var).source, times)
    sign = rf"\frac{{{top}}}{{{bottom}}}" if write.style < Style.SCRIPT else f"({top}/{bottom})"
    box = inner(body, Level.FACTOR)
    box = Box(f"{sign} {box.source}", Level.FACTOR, max(box.size, TALL), Level.SLASH)
    if var is point:
        return box
    return add_script(write.bracket(box, "[", "]"), "_", f"{inner.script(var)}={write.script(point)}", Level.POWER)


def density_symbol(write: Writer, top: Term, bottom: Term) -> str:
    parts = ["d" + write.at_most(Style.INLINE)(measure, Level.ATOM).source for measure in (top, bottom)]
    return rf"\frac{{{parts[0]}}}{{{parts[1]}}}" if write.style is Style.DISPLAY else "/".join(parts)


def _density(write: Writer, top: Term, bottom: Term, point: Term) -> Box:
    head, is_stacked = density_symbol(write, top, bottom), write.style is Style.DISPLAY
    if point in write.hidden:
        return Box(head, Level.FACTOR, TALL) if is_stacked else Box(head, Level.SLASH)
    box = write.apply(head if is_stacked else f"({head})", point)
    return Box(box.source, Level.FACTOR, max(box.size, TALL))


def _with_density(write: Writer, measure: Term, function: Term) -> Box:
    inner, var, (body,) = write.under(function)
    weight = inner(body, Level.PRODUCT) if var is None else write.bracket(write(function))
    return join(r" \cdot ", weight, write(measure, Level.POWER), level=Level.SLASH)


def _divergence(name: str, write: Writer, left: Term, right: Term) -> Box:
    is_tall = any(part.op is ops.summation for part in left.walk())
    inner = write if is_tall else write.at_most(Style.INLINE)
    return inner.apply(write.name(name), left, right, separator=r" \,\|\, ")


def _law(write: Writer, measure: Term, function: Term) -> Box:
    return _averaged("law", "()", write, measure, function)


def _conditional(write: Writer, measure: Term, function: Term, given: Term, value: Term) -> Box:
    """E[X | Y] at the outcome that is being spoken of, and E[X | Y = y] at any other value."""
    outcomes = (var for var in value.variables if var.type is given.type.parts[0] and given(var).key == value.key)
    outcome = next((var for var in outcomes if var not in (*function.variables, *given.variables)), None)
    inner, var, (body, known) = write.under(function, given)
    if outcome is not None and var is not None:
        inner, var, body, known = write.showing(outcome), None, function(outcome), value
    name, body = ("Pr", body.args[0]) if body.op is vocabulary.indicator else ("E", body)
    condition = inner.inner(known) if outcome is not None else join(" = ", inner.inner(known), write.inner(value))
    box = write.bracket(join(r" \mid ", inner.inner(body), condition), "[", "]")
    head = attach(write.name(name), f"_{{{draw_subscript(write, var, measure)}}}")
    return Box(head + box.source, Level.POWER, box.size)


def _joint(write: Writer, measure: Term, kernel: Term) -> Box:
    var, (body,) = open_binders(kernel)
    second = write(kernel if var in body.variables else body, Level.POWER)
    return join(r" \otimes ", write(measure, Level.POWER), second, level=Level.SLASH)


def _sequence(write: Writer, _: Term, items: Term) -> Box:
    var, (body,) = open_binders(items)
    inner = write.showing(var)
    return add_script(write.bracket(inner.inner(body)), "_", rf"{inner.script(var)} \in \mathbb{{Z}}", Level.POWER)


def _indicator(write: Writer, claim: Term) -> Box:
    box = write.bracket(write.inner(claim), r"\{", r"\}")
    return replace(box, source=juxtapose(r"\mathbf{1}", box.source))


RULES: Rules = {
    ops.integral: _integral,
    vocabulary.integral_over: _over,
    vocabulary.interval_integral: _between,
    vocabulary.matrix_mean: partial(_averaged, "E", "[]"),
    vocabulary.probability: partial(_averaged, "Pr", "[]"),
    vocabulary.variance: partial(_averaged, "Var", "()"),
    vocabulary.covariance: partial(_averaged, "Cov", "()"),
    vocabulary.indicator: _indicator,
    vocabulary.KL: partial(_divergence, "KL"),
    vocabulary.binary_kl: partial(_divergence, "kl"),
    ops.summation: partial(_series, r"\sum"),
    ops.product: partial(_series, r"\prod"),
    ops.limit: _limit,
    ops.sequence_limit: _limit,
    ops.supremum: partial(_extremum, r"\sup"),
    ops.infimum: partial(_extremum, r"\inf"),
    ops.derivative: _derivative,
    ops.density: _density,
    ops.with_density: _with_density,
    ops.product_measure: lambda write, *parts: join(
        r" \otimes ", *(write(part, Level.POWER) for part in parts), level=Level.SLASH
    ),
    ops.iid: power,
    ops.dirac: lambda write, point: write.apply(r"\operatorname{Dirac}", point),
    ops.law: _law,
    ops.vector_law: _law,
    ops.pushforward: lambda write, _, *parts: _law(write, *parts),
    ops.joint: _joint,
    ops.conditional: _conditional,
    ops.sequence: _sequence,
}
