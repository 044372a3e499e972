"""`Draw`: what an average is taken over and under which distribution, from the subscript of `E` or the lack of one."""

from collections.abc import Callable, Sequence

from pbsym.latex.read.elaborate import habits
from pbsym.latex.read.elaborate.arithmetic import is_matrix
from pbsym.latex.read.elaborate.attempt import Attempt, Use, bound, point, shown
from pbsym.latex.read.elaborate.dots import has_dots, pattern_of
from pbsym.latex.read.elaborate.families import is_measure, mass_or_density, measure, move
from pbsym.latex.read.elaborate.names import at_point, declared, index
from pbsym.latex.read.elaborate.randomness import Bodies, holds, vary
from pbsym.latex.read.elaborate.ranges import bound_variable, set_of_mass, spread
from pbsym.latex.read.elaborate.symbols import guessed_sort
from pbsym.latex.read.elaborate.usage import arguments_of, mentions, name_of, symbols_in
from pbsym.latex.read.scope import CHANCE, OMEGA, OUTCOME, Meaning
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, branch, factors_of, unscripted
from pbsym.terms import (
    INT,
    REAL,
    Dist,
    Function,
    Lambda,
    MatrixType,
    Number,
    Pair,
    Seq,
    Term,
    Var,
    compatible,
    fresh,
    ops,
    substitute,
    vocabulary,
)  # fmt: skip
from pbsym.terms.traversal import replace

Reader = Callable[[], Bodies]


class Draw:
    """A variable under its distribution. With `size` the distribution is a mass function on 1 to `size`."""

    def __init__(self, var: Var, distribution: Term, size: Term | None = None) -> None:
        self.var, self.distribution, self.size = var, distribution, size

    def mean(self, body: Term) -> Term:
        if self.size is not None:
            return ops.summation(1, self.size, Lambda(self.var, self.distribution(self.var) * body))
        return (vocabulary.matrix_mean if is_matrix(body) else ops.integral)(self.distribution, bound(self.var, body))


def over_everything(attempt: Attempt, operand: Node, bodies: Bodies) -> tuple[list[Draw], Bodies]:
    """The draws for an average over everything random in the operand."""
    taken = {own.term for own in attempt.local.values()}
    draws = [Draw(var, law) for var, law in attempt.scope.draws.items() if holds(bodies, var) and var not in taken]
    if all(draw.var is OUTCOME for draw in draws):
        vary(attempt, operand, bodies, OUTCOME)
    return draws or [Draw(OUTCOME, CHANCE)], bodies


def under(attempt: Attempt, script: Node, operand: Node, read: Reader) -> tuple[list[Draw], Bodies]:
    script = script.args[0] if script.is_a("group", "()") and script.args else script
    items = [item for part in (script.args if script.is_a("list", ";") else (script,)) for item in spread(part.items())]
    if any(item.kind == "chain" for item in items):
        return _explicit(attempt, items, operand, read)
    if len(items) == 1 and not mentions([operand], {spell(script)}) or _is_declared_measure(attempt, script):
        if is_measure(attempt, script) and not _is_drawn(attempt, script):
            factors = factors_of(script)
            if len(factors) == 2 and len(points := arguments_of(factors[1])[0]) == 1 and name_of(points[0]):
                if mentions([operand], {spell(points[0])}):
                    return _drawing(attempt, points[0], script, operand, read)
            return _by_measure(attempt, script, operand, read)
    return _by_variables(attempt, items, operand, read)


def _is_declared_measure(attempt: Attempt, script: Node) -> bool:
    return is_measure(attempt, script, frozenset()) or is_measure(attempt, script, habits.PLAINLY_MEASURES)


def _is_drawn(attempt: Attempt, script: Node) -> bool:
    return any(meaning.term in attempt.scope.draws for meaning in attempt.meanings(spell(script)))


def _explicit(attempt: Attempt, items: Sequence[Node], operand: Node, read: Reader) -> tuple[list[Draw], Bodies]:
    r"""The draws for the subscript `w \sim Q`, or a list of such."""
    if not items:
        return [], read()
    first, later = items[0], []
    if first.kind != "chain" or len(first.args) != 3 or first.args[1].text not in ("sim", "in", ":="):
        raise ReadError("the subscript does not say what is averaged over", first.start)

    def read_inner() -> Bodies:
        draws, bodies = _explicit(attempt, items[1:], operand, read)
        later.extend(draws)
        return bodies

    subjects = first.args[0].items()
    if len(subjects) > 1 and not has_dots(subjects):
        sign, law = first.args[1:]
        each = [Node("chain", "", (subject, sign, law), first.start, first.end) for subject in subjects]
        return _explicit(attempt, [*each, *items[1:]], operand, read)
    draws, bodies = _drawing(attempt, first.args[0], first.args[2], operand, read_inner)
    return draws + later, bodies


def _drawing(attempt: Attempt, subject: Node, law: Node, operand: Node, read: Reader) -> tuple[list[Draw], Bodies]:
    weights = mass_or_density(attempt, law)
    if weights and weights.role == "mass" and name_of(subject):
        var = bound_variable(attempt, subject, INT)
        with attempt.binding({spell(subject): Meaning(set_of_mass(attempt, weights).term(var), 0, "element", var)}):
            return [Draw(var, weights.term, weights.extent)], read()
    names, var, distribution = _names_of_draw(attempt, subject, law)
    with attempt.binding(names):
        bodies = read()
    bodies = _meant_by(attempt, subject, var, bodies)
    if any(other.name == var.name and other.type is not var.type for body in bodies for other in body.variables):
        attempt.blur(var.name, f"a definition holds another {shown(var.name)} than the one averaged over")
    if not holds(bodies, var) and not holds(bodies, point(var.type)):
        uses = [use for body in bodies for use in attempt.guessed_in(body)]
        if any(use.arguments or habits.unscripted(use.name) not in habits.CONSTANTS | {r"\Sigma"} for use in uses):
            vary(attempt, operand, bodies, point(var.type))
    return [Draw(var, distribution)], [substitute(body, {point(var.type): var}) for body in bodies]


def _meant_by(attempt: Attempt, subject: Node, var: Var, bodies: Bodies) -> Bodies:
    """The bodies with the variable for the subject, also inside definitions made of a random variable or an item."""
    for family in attempt.meanings(var.name) if isinstance(var.type, Seq) else ():
        holder = next((other for other in family.term.variables if other.name == var.name), None)
        if family.indices == 1 and holder is not None:
            place = Var("i", INT)
            item = ops.item(var, place)
            items = Lambda(place, Lambda(OUTCOME, item) if OUTCOME in family.term.variables else item)
            if compatible(items.type, holder.type):
                bodies = [substitute(body, {holder: items}) for body in bodies]
    known = declared(attempt, subject) if name_of(subject) else []
    if known and known[0].term.op in (ops.call, ops.item) and known[0].term.type is var.type:
        return [replace(body, {known[0].term: var}) for body in bodies]
    return bodies


def _names_of_draw(attempt: Attempt, subject: Node, law: Node) -> tuple[dict[str, Term | Meaning], Var, Term]:
    parts = subject.args[0].items() if subject.is_a("group", "()") and subject.args else subject.items()
    if has_dots(parts):
        pattern = pattern_of(parts)
        if pattern is None or pattern.general.kind != "sub" or pattern.low.text != "1":
            raise ReadError("the dots follow no pattern that is known", subject.start)
        distribution = measure(attempt, law)
        if not isinstance(distribution.type.parts[0], Seq):
            distribution = ops.iid(distribution, index(attempt, pattern.high))
        name = spell(pattern.general.args[0])
        var = Var(name, distribution.type.parts[0])
        return {name: Meaning(var, 1)}, var, distribution
    if len(parts) == 2 and all(map(name_of, parts)):
        distribution = measure(attempt, law, Pair(REAL, REAL))
        if not isinstance(distribution.type.parts[0], Pair):
            distribution = attempt.opaque(law, "this joint distribution", Dist(Pair(REAL, REAL)))
        var = bound_variable(attempt, Node("symbol", "z"), distribution.type.parts[0])
        return {spell(parts[0]): ops.first(var), spell(parts[1]): ops.second(var)}, var, distribution
    if not name_of(subject):
        raise ReadError(f"{shown(subject)} cannot be drawn", subject.start)
    known = [meaning for meaning in declared(attempt, subject) if not isinstance(meaning.term.type, Function)]
    space = known[0].term.type if known and not isinstance(known[0].term.type, Number) else None
    if not known and (found := guessed_sort(attempt, Use(spell(subject)), subject)) is not REAL:
        space = found
    distribution = measure(attempt, law, space or (REAL if known else None))
    if space is not None:
        move(attempt, distribution, space)
    var = bound_variable(attempt, subject, distribution.type.parts[0])
    if not known:
        attempt.pliable[var] = Use(spell(subject))
    return {spell(subject): var}, var, distribution


def _by_measure(attempt: Attempt, law: Node, operand: Node, read: Reader) -> tuple[list[Draw], Bodies]:
    """The draw for `E_Q[...]`: the variable drawn from Q, or the only one that could be, or an unwritten one."""
    bodies = read()
    distribution = measure(attempt, law)
    space = distribution.type.parts[0]
    free = list(dict.fromkeys(var for body in bodies for var in body.variables))
    drawn = [var for var in free if attempt.scope.draws.get(var) is distribution]
    if not drawn and space is not OMEGA and OUTCOME in free and point(space) not in free:
        move(attempt, distribution, OMEGA)
        if isinstance(space, Number | MatrixType):
            return [Draw(OUTCOME, attempt.opaque(law, "the law of the outcome", Dist(OMEGA)))], bodies
    for var in free:
        if var is point(var.type) and var.type is not OMEGA and point(space) not in free:
            move(attempt, distribution, var.type)
    alike = [var for var in free if var.type is space and var is not point(space) and var.name not in attempt.local]
    if isinstance(space, Number | MatrixType):
        arguments = {name for node in operand.walk() if node.is_a("group", "()") and node.args
                     for item in arguments_of(node)[0] if (name := name_of(item))}  # fmt: skip
        alike = [var for var in alike if var.name in arguments and var.name not in attempt.usage.outside]
    if not alike and point(space) not in free and distribution.op is not None:
        alike = [
            var
            for var in free
            if var.type is space and var.name in ("x", "y", "z", "w") and var not in distribution.variables
        ]
    candidates = drawn or alike
    if not drawn and alike and point(space) in free:
        attempt.blur(alike[0].name, f"the mean is over {alike[0]} too")
    if len(candidates) > 1:
        return [Draw(candidates[0], attempt.opaque(law, "what is averaged over", Dist(space)))], bodies
    var = candidates[0] if candidates else point(space)
    if not candidates:
        vary(attempt, operand, bodies, var)
    return [Draw(var, distribution)], [substitute(body, {point(space): var}) for body in bodies]


def _by_variables(attempt: Attempt, items: list[Node], operand: Node, read: Reader) -> tuple[list[Draw], Bodies]:
    r"""The draws for `E_S`, `E_{X,Y}`, `E_{Z_i}`; and `E_\theta`, where the subscript only picks the distribution."""
    if not all(map(name_of, items)):
        draws, bodies = over_everything(attempt, operand, read())
        chance = attempt.opaque(branch("list", ",", *items), "this distribution", Dist(OMEGA))
        return [Draw(OUTCOME, chance), *(draw for draw in draws if draw.var is not OUTCOME)], bodies
    unknown = [item for item in items if not declared(attempt, item)]
    for item in [item for item in unknown if habits.letter(spell(item)) in habits.RANDOM and item.kind == "symbol"]:
        if mentions([operand], {item.text}):
            attempt.depend([Use(item.text)], OUTCOME)
            unknown.remove(item)
    if any(not habits.is_capital(spell(item)) and not mentions([operand], {spell(item)}) for item in unknown):
        if any(habits.letter(symbol) in habits.RANDOM for symbol in symbols_in(operand)):
            unknown = []
    if unknown:
        law = Node("symbol", rf"\mathbb{{P}}_{{{spell(unknown[0])}}}", (), unknown[0].start, unknown[0].end)
        rest = [item for item in items if item is not unknown[0]]
        later: list[Draw] = []

        def read_rest() -> Bodies:
            draws, bodies = _by_variables(attempt, rest, operand, read) if rest else ([], read())
            later.extend(draws)
            return bodies

        attempt.blur(law.text, f"{shown(unknown[0])} has some distribution of its own")
        draws, bodies = _drawing(attempt, unknown[0], law, operand, read_rest)
        return draws + later, bodies
    return _by_declared(attempt, items, operand, read())


def _by_declared(attempt: Attempt, items: list[Node], operand: Node, bodies: Bodies) -> tuple[list[Draw], Bodies]:
    draws: list[Draw] = []
    random: list[Term] = []
    for item in items:
        term = at_point(attempt.term(item))
        sample = attempt.scope.draws.get(term.args[0]) if term.op is ops.item else None
        if isinstance(term, Var) and term in attempt.scope.draws:
            if not holds(bodies, term):
                vary(attempt, operand, bodies, term)
            draws.append(Draw(term, attempt.scope.draws[term]))
        elif sample is not None and sample.op is ops.iid:
            var = fresh(unscripted(item).text, term.type, [var for body in bodies for var in body.variables])
            bodies = [replace(body, {term: var}) for body in bodies]
            if holds(bodies, term.args[0]):
                raise ReadError(f"the mean over {shown(item)} alone, beside other items, is not read", item.start)
            draws.append(Draw(var, sample.args[0]))
        elif OUTCOME in term.variables:
            random.append(term)
        elif isinstance(term, Var) and holds(bodies, term) and not holds(bodies, OUTCOME):
            draws.append(Draw(term, attempt.opaque(item, "this distribution", Dist(term.type))))
        else:
            vary(attempt, operand, bodies, OUTCOME)
            draws.append(Draw(OUTCOME, attempt.opaque(item, "this distribution", Dist(OMEGA))))
    return _over_random(attempt, random, draws, bodies) if random else (draws, bodies)


def _over_random(attempt: Attempt, random: list[Term], draws: list[Draw], bodies: Bodies) -> tuple[list[Draw], Bodies]:
    """The draws over some random variables. Others stay as they are, which is right only if they are independent."""
    marks = {term: Var(f"?{at}", term.type) for at, term in enumerate(random)}
    marked = bodies
    for term, mark in marks.items():
        marked = [replace(body, {term: mark}) for body in marked]
    if not holds(marked, OUTCOME):
        return [*draws, Draw(OUTCOME, CHANCE)], bodies
    attempt.blur("", "a mean over some of the random variables holds the others fixed")
    other = Var(r"\omega'", OMEGA)
    images = {mark: substitute(term, {OUTCOME: other}) for term, mark in marks.items()}
    return [*draws, Draw(other, CHANCE)], [substitute(body, images) for body in marked]
