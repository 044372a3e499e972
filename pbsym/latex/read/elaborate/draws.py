"""`Draw`: what an average is taken over and under which distribution, from the subscript of `E` or the lack of one."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.arithmetic import is_matrix
from pbsym.latex.read.elaborate.distributions import is_measure, mass_or_density, measure, move_to_space
from pbsym.latex.read.elaborate.dots import has_dots, pattern_of
from pbsym.latex.read.elaborate.elaborator import Elaborator, Use, abstract, display, point
from pbsym.latex.read.elaborate.lookup import at_point, index, lookup
from pbsym.latex.read.elaborate.randomness import Bodies, follow_the_sample, make_random, occurs_in
from pbsym.latex.read.elaborate.ranges import bound_variable, regroup_items, set_of_mass
from pbsym.latex.read.elaborate.symbols import guessed_sort
from pbsym.latex.read.elaborate.usage import (
    TRANSPOSES,
    arguments_of,
    bound_by,
    mentions,
    name_of,
    stem_and_scripts,
    symbols_in,
)
from pbsym.latex.read.scope import CHANCE, OMEGA, OUTCOME, Meaning
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, branch, factors_of, unscripted
from pbsym.terms import (
    INT,
    NAT,
    REAL,
    Dist,
    Fn,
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
        return (vocabulary.matrix_mean if is_matrix(body) else ops.integral)(
            self.distribution, abstract(self.var, body)
        )


def over_everything(elab: Elaborator, operand: Node, bodies: Bodies) -> tuple[list[Draw], Bodies]:
    """The draws for an average over everything random in the operand."""
    taken = {own.term for own in elab.local.values()}
    draws = [Draw(var, law) for var, law in elab.scope.draws.items() if occurs_in(bodies, var) and var not in taken]
    if all(draw.var is OUTCOME for draw in draws):
        make_random(elab, operand, bodies, OUTCOME)
    return draws or [Draw(OUTCOME, CHANCE)], bodies


def draws_under(elab: Elaborator, script: Node, operand: Node, read: Reader) -> tuple[list[Draw], Bodies]:
    script = script.args[0] if script.is_a("group", "()") and script.args else script
    items = [
        item
        for part in (script.args if script.is_a("list", ";") else (script,))
        for item in regroup_items(part.items())
    ]
    if len(items) == 1 and _leaves_one_out(items[0]):
        if sum(_has_the_mean(tree, script, operand) for tree in elab.usage.trees[:2]) == 2:
            raise ReadError("a mean over all the variables but one", script.start)  # so it is one unknown
        return _over_the_others(elab, script, read())
    if is_given_a_draw(elab, script):
        return _conditionally(elab, script, read)
    if any(item.kind == "chain" for item in items):
        return _explicit(elab, items, operand, read)
    if len(items) == 1 and not mentions([operand], {spell(script)}) or _is_declared_measure(elab, script):
        if is_measure(elab, script) and not _is_drawn(elab, script):
            factors = factors_of(script)
            if len(factors) == 2 and len(points := arguments_of(factors[1])[0]) == 1 and name_of(points[0]):
                if mentions([operand], {spell(points[0])}):
                    return _drawing(elab, points[0], script, operand, read)
            return _by_measure(elab, script, operand, read)
    return _by_variables(elab, items, operand, read)


def _leaves_one_out(script: Node) -> bool:
    r"""Whether it is the `i \ne j`, `-j` or `q_{-j}` of a mean over all the variables but one."""
    script = factors_of(script)[0] if script.kind == "run" else script
    if script.kind == "sub":
        return _leaves_one_out(script.args[1])
    is_struck = script.kind in ("label", "text") and script.text.lstrip().startswith(
        (r"\ne", r"\setminus", r"\backslash")
    )
    return is_struck or script.kind == "minus" or (script.kind == "chain" and script.args[1].text == "!=")


def _has_the_mean(side: Node, script: Node, operand: Node) -> bool:
    pairs = (pair for node in side.walk() if node.kind == "run" for pair in pairwise(node.args))
    return any(script in head.args and operand in (group, *group.args) for head, group in pairs)


def _over_the_others(elab: Elaborator, script: Node, bodies: Bodies) -> tuple[list[Draw], Bodies]:
    """Any symbol may be among the others. The result is still random, and varies with what is bound around it."""
    elab.depend(
        [use for body in bodies for use in elab.guessed_in(body) if not use.arguments and _is_a_value(elab, use)],
        OUTCOME,
    )
    for var in (var for body in bodies for var in body.variables):
        if var.type is REAL or isinstance(var.type, MatrixType) or var.type is Fn(INT, REAL):
            raise ReadError(f"it is not clear whether the mean is over {display(var.name)}", script.start)
    return [Draw(OUTCOME, elab.opaque(script, "this distribution", Dist(OMEGA), OUTCOME, is_unread=True))], bodies


def is_given_a_draw(elab: Elaborator, script: Node) -> bool:
    r"""Whether it is the `y \mid x` of a mean over a new letter, inside one that has drawn `x`."""
    is_a_pair = script.is_a("list", "mid") and [part.kind for part in script.args] == ["symbol", "symbol"]
    if not is_a_pair or script.args[1].text not in elab.local or lookup(elab, script.args[0]):
        return False
    nodes = (node for tree in elab.usage.trees for node in tree.walk())
    return not any(_is_of_vectors(node) and script.args[0].text in symbols_in(node) for node in nodes)


def _is_of_vectors(node: Node) -> bool:
    is_a_product = node.kind == "run" and any(map(_is_of_vectors, node.args))
    is_transposed = node.kind == "sup" and spell(node.args[1]) in (*TRANSPOSES, "T")
    return is_a_product or is_transposed or node.is_a("group", "norm", "<>")


def _conditionally(elab: Elaborator, script: Node, read: Reader) -> tuple[list[Draw], Bodies]:
    """The draw of a number, under a law that varies with what is given."""
    subject, given = script.args
    name, var, condition = rf"\mathbb{{P}}_{{{spell(script)}}}", bound_variable(elab, subject, REAL), elab.term(given)
    elab.mark_opaque("", f"{display(subject)} has some distribution of its own")
    with elab.binding({subject.text: var}):
        return [Draw(var, Var(name, Fn(condition.type, Dist(REAL)))(condition))], read()


def _is_a_value(elab: Elaborator, use: Use) -> bool:
    return elab.meta.sorts.get(use, REAL) not in (NAT, INT)


def _is_declared_measure(elab: Elaborator, script: Node) -> bool:
    return is_measure(elab, script, frozenset()) or is_measure(elab, script, conventions.PLAINLY_MEASURES)


def _is_drawn(elab: Elaborator, script: Node) -> bool:
    return any(meaning.term in elab.scope.draws for meaning in elab.meanings(spell(script)))


def _explicit(elab: Elaborator, items: Sequence[Node], operand: Node, read: Reader) -> tuple[list[Draw], Bodies]:
    r"""The draws for the subscript `w \sim Q`, or a list of such."""
    if not items:
        return [], read()
    first, later = items[0], []
    if first.kind != "chain" or len(first.args) != 3 or first.args[1].text not in ("sim", "in", ":="):
        raise ReadError("the subscript does not say what is averaged over", first.start)

    def read_inner() -> Bodies:
        draws, bodies = _explicit(elab, items[1:], operand, read)
        later.extend(draws)
        return bodies

    subjects = first.args[0].items()
    is_example = [conventions.letter(spell(subject)).lower() for subject in subjects] == ["x", "y"]  # one joint draw
    if len(subjects) > 1 and not has_dots(subjects) and not is_example:
        sign, law = first.args[1:]
        each = [Node("chain", "", (subject, sign, law), first.start, first.end) for subject in subjects]
        return _explicit(elab, [*each, *items[1:]], operand, read)
    draws, bodies = _drawing(elab, first.args[0], first.args[2], operand, read_inner)
    return draws + later, bodies


def _drawing(elab: Elaborator, subject: Node, law: Node, operand: Node, read: Reader) -> tuple[list[Draw], Bodies]:
    weights = mass_or_density(elab, law)
    if weights and weights.role == "mass" and name_of(subject):
        var = bound_variable(elab, subject, INT)
        with elab.binding({spell(subject): Meaning(set_of_mass(elab, weights).term(var), 0, "element", var)}):
            return [Draw(var, weights.term, weights.extent)], read()
    names, var, distribution = _sequence_drawn(elab, subject, law, operand) or _names_of_draw(elab, subject, law)
    with elab.binding(names):
        bodies = read()
    bodies = _in_unknowns(elab, subject, var, _meant_by(elab, subject, var, bodies))
    if any(other.name == var.name and other.type is not var.type for body in bodies for other in body.variables):
        elab.mark_opaque(var.name, f"a definition holds another {display(var.name)} than the one averaged over")
    if conventions.letter(var.name) == "S":
        follow_the_sample(elab, bodies, var)
    if not occurs_in(bodies, var) and not occurs_in(bodies, point(var.type)):
        uses = [use for body in bodies for use in elab.guessed_in(body)]
        if any(
            use.arguments or conventions.unscripted(use.name) not in conventions.CONSTANTS | {r"\Sigma"} for use in uses
        ):
            is_sample = conventions.letter(var.name) == "S"  # its sort is a guess, and may be that of another draw
            make_random(elab, operand, bodies, var if is_sample else point(var.type))
        if any(use.arguments for use in uses):  # an inner mean has taken their hidden argument
            elab.depend([use for use in uses if use.indices] or [use for use in uses if use.arguments], var)
            raise ReadError(f"it is not clear what varies with {display(subject)}", subject.start)
    return [Draw(var, distribution)], [substitute(body, {point(var.type): var}) for body in bodies]


def _meant_by(elab: Elaborator, subject: Node, var: Var, bodies: Bodies) -> Bodies:
    """The bodies with the variable for the subject, also inside definitions made of a random variable or an item."""
    for family in elab.meanings(var.name) if isinstance(var.type, Seq) else ():
        holder = next((other for other in family.term.variables if other.name == var.name), None)
        if family.indices == 1 and holder is not None:
            place = Var("i", INT)
            item = ops.item(var, place)
            items = Lambda(place, Lambda(OUTCOME, item) if OUTCOME in family.term.variables else item)
            if compatible(items.type, holder.type):
                bodies = [substitute(body, {holder: items}) for body in bodies]
    known = lookup(elab, subject) if name_of(subject) else []
    if known and known[0].term.op in (ops.call, ops.item) and known[0].term.type is var.type:
        return [replace(body, {known[0].term: var}) for body in bodies]
    return bodies


def _in_unknowns(elab: Elaborator, subject: Node, var: Var, bodies: Bodies) -> Bodies:
    """The bodies, where an unknown quantity that a definition brought in varies with the draw that it mentions."""
    names = {guess.name for guess in elab.guesses.values() if guess.kind == "opaque" and guess.name != spell(subject)}
    unknowns = {
        other: Var(other.name, Function(var.type, other.type))(var)
        for body in bodies
        for other in body.variables
        if other.name in names and other not in elab.metavariables and other not in elab.origins
        if re.search(rf"(?<![a-zA-Z\\]){re.escape(spell(subject))}(?![a-z])", other.name)
    }
    return [substitute(body, unknowns) for body in bodies] if unknowns else bodies


def _family_of(subject: Node, operand: Node) -> str | None:
    r"""The name of the family, if `\sigma` or `\sigma_{1:n}` stands for all the `\sigma_i` of the operand."""
    if not name_of(subject):
        return None
    stem, scripts = stem_and_scripts(subject)
    if scripts and not (len(scripts) == 1 and scripts[0].is_a("list", ":") and spell(scripts[0].args[0]) == "1"):
        return None
    names = [stem_and_scripts(node) for node in operand.walk() if node.kind != "symbol" and name_of(node)]
    indices = {index for node in operand.walk() for index in bound_by(node)} | conventions.SUM_INDICES
    members = {name for name, places in names if len(places) == 1 and spell(places[0]) in indices}
    return next(
        (
            name
            for name in (stem, conventions.letter(stem))
            if name in members and (name == stem or conventions.is_bold(stem))
        ),
        None,
    )


def _sequence_drawn(
    elab: Elaborator, subject: Node, law: Node, operand: Node
) -> tuple[dict[str, Term | Meaning], Var, Term] | None:
    name = _family_of(subject, operand)
    if name is None or any(not meaning.indices for meaning in elab.meanings(name)) or Use(name) in elab.meta.sorts:
        return None
    scripts = stem_and_scripts(subject)[1]
    distribution = measure(elab, law, None if law.kind == "sup" else Seq(REAL))
    if scripts and not isinstance(distribution.type.parts[0], Seq):
        distribution = ops.iid(distribution, index(elab, scripts[0].args[-1]))
    if not isinstance(distribution.type.parts[0], Seq):
        return None
    var = Var(name, distribution.type.parts[0])
    return {name: Meaning(var, 1)}, var, distribution


def _names_of_draw(elab: Elaborator, subject: Node, law: Node) -> tuple[dict[str, Term | Meaning], Var, Term]:
    parts = subject.args[0].items() if subject.is_a("group", "()") and subject.args else subject.items()
    if has_dots(parts):
        pattern = pattern_of(parts)
        if pattern is None or pattern.general.kind != "sub" or pattern.low.text != "1":
            raise ReadError("the dots follow no pattern that is known", subject.start)
        distribution = measure(elab, law)
        if not isinstance(distribution.type.parts[0], Seq):
            distribution = ops.iid(distribution, index(elab, pattern.high))
        name = spell(pattern.general.args[0])
        var = Var(name, distribution.type.parts[0])
        return {name: Meaning(var, 1)}, var, distribution
    if len(parts) == 2 and all(map(name_of, parts)):
        distribution = measure(elab, law, Pair(REAL, REAL))
        if not isinstance(distribution.type.parts[0], Pair):
            distribution = elab.opaque(law, "this joint distribution", Dist(Pair(REAL, REAL)))
        var = bound_variable(elab, Node("symbol", "z"), distribution.type.parts[0])
        return {spell(parts[0]): ops.first(var), spell(parts[1]): ops.second(var)}, var, distribution
    if not name_of(subject):
        raise ReadError(f"{display(subject)} cannot be drawn", subject.start)
    known = [meaning for meaning in lookup(elab, subject) if not isinstance(meaning.term.type, Function)]
    space = known[0].term.type if known and not isinstance(known[0].term.type, Number) else None
    if not known and (found := guessed_sort(elab, Use(spell(subject)), subject)) is not REAL:
        space = found
    distribution = measure(elab, law, space or (REAL if known else None))
    if space is not None:
        move_to_space(elab, distribution, space)
    var = bound_variable(elab, subject, distribution.type.parts[0])
    if not known:
        elab.metavariables[var] = Use(spell(subject))
    return {spell(subject): var}, var, distribution


def _by_measure(elab: Elaborator, law: Node, operand: Node, read: Reader) -> tuple[list[Draw], Bodies]:
    """The draw for `E_Q[...]`: the variable drawn from Q, or the only one that could be, or an unwritten one."""
    bodies = read()
    distribution = measure(elab, law)
    space = distribution.type.parts[0]
    free = list(dict.fromkeys(var for body in bodies for var in body.variables))
    drawn = [var for var in free if elab.scope.draws.get(var) is distribution]
    if not drawn and space is not OMEGA and OUTCOME in free and point(space) not in free:
        move_to_space(elab, distribution, OMEGA)
        if isinstance(space, Number | MatrixType):
            return [Draw(OUTCOME, elab.opaque(law, "the law of the outcome", Dist(OMEGA)))], bodies
    for var in free:
        if var is point(var.type) and var.type is not OMEGA and point(space) not in free:
            move_to_space(elab, distribution, var.type)
    alike = [var for var in free if var.type is space and var is not point(space) and var.name not in elab.local]
    if isinstance(space, Number | MatrixType):
        arguments = {name for node in operand.walk() if node.is_a("group", "()") and node.args
                     for item in arguments_of(node)[0] if (name := name_of(item))}  # fmt: skip
        alike = [var for var in alike if var.name in arguments and var.name not in elab.usage.outside]
    if not alike and point(space) not in free and distribution.op is not None:
        alike = [
            var
            for var in free
            if var.type is space and var.name in ("x", "y", "z", "w") and var not in distribution.variables
        ]
    candidates = drawn or alike
    if not drawn and alike and point(space) in free:
        elab.mark_opaque(alike[0].name, f"the mean is over {alike[0]} too")
    if len(candidates) > 1:
        return [Draw(candidates[0], elab.opaque(law, "what is averaged over", Dist(space)))], bodies
    var = candidates[0] if candidates else point(space)
    if not candidates:
        make_random(elab, operand, bodies, var)
    return [Draw(var, distribution)], [substitute(body, {point(space): var}) for body in bodies]


def _by_variables(elab: Elaborator, items: list[Node], operand: Node, read: Reader) -> tuple[list[Draw], Bodies]:
    r"""The draws for `E_S`, `E_{X,Y}`, `E_{Z_i}`; and `E_\theta`, where the subscript only picks the distribution."""
    if not all(map(name_of, items)):
        draws, bodies = over_everything(elab, operand, read())
        chance = elab.opaque(branch("list", ",", *items), "this distribution", Dist(OMEGA))
        return [Draw(OUTCOME, chance), *(draw for draw in draws if draw.var is not OUTCOME)], bodies
    random = {name for name in symbols_in(operand) if any(OUTCOME in m.term.variables for m in elab.meanings(name))}
    items = [_as_in_the_operand(elab, item, operand) for item in items]
    families = {_family_of(item, operand) for item in items}
    if families == random:
        return over_everything(elab, operand, read())
    unknown = [item for item in items if not lookup(elab, item)]
    for item in [
        item for item in unknown if conventions.letter(spell(item)) in conventions.RANDOM and item.kind == "symbol"
    ]:
        if mentions([operand], {item.text}):
            elab.depend([Use(item.text)], OUTCOME)
            unknown.remove(item)
    if any(not conventions.is_capital(spell(item)) and not mentions([operand], {spell(item)}) for item in unknown):
        if any(conventions.letter(symbol) in conventions.RANDOM for symbol in symbols_in(operand)):
            unknown = []
    if unknown:
        law = Node("symbol", rf"\mathbb{{P}}_{{{spell(unknown[0])}}}", (), unknown[0].start, unknown[0].end)
        rest = [item for item in items if item is not unknown[0]]
        later: list[Draw] = []

        def read_rest() -> Bodies:
            draws, bodies = _by_variables(elab, rest, operand, read) if rest else ([], read())
            later.extend(draws)
            return bodies

        elab.mark_opaque(law.text, f"{display(unknown[0])} has some distribution of its own")
        draws, bodies = _drawing(elab, unknown[0], law, operand, read_rest)
        is_data = conventions.is_capital(spell(unknown[0])) and not elab.averaging
        if is_data and occurs_in(bodies, OUTCOME) and all(draw.var is not OUTCOME for draw in later):
            later.append(Draw(OUTCOME, CHANCE))  # the random variables may be what the sample is made of
        return draws + later, bodies
    return _by_declared(elab, items, operand, read())


def _as_in_the_operand(elab: Elaborator, item: Node, operand: Node) -> Node:
    """The `x` for the `X` of `E_X[x]`, if the text has made that small letter the random variable."""
    if item.kind != "symbol" or len(item.text) > 1 or mentions([operand], {item.text}):
        return item
    is_random = any(OUTCOME in meaning.term.variables for meaning in elab.meanings(item.text.lower()))
    return Node("symbol", item.text.lower(), (), item.start, item.end) if is_random else item


def _by_declared(elab: Elaborator, items: list[Node], operand: Node, bodies: Bodies) -> tuple[list[Draw], Bodies]:
    draws: list[Draw] = []
    random: list[Term] = []
    for item in items:
        term = at_point(elab.term(item))
        sample = elab.scope.draws.get(term.args[0]) if term.op is ops.item else None
        if isinstance(term, Var) and term in elab.scope.draws:
            if not occurs_in(bodies, term):
                make_random(elab, operand, bodies, term)
            draws.append(Draw(term, elab.scope.draws[term]))
        elif term.op in (ops.first, ops.second) and isinstance(pair := term.args[0], Var) and pair in elab.scope.draws:
            if len(items) != 2:
                raise ReadError(f"the mean over {display(item)} alone, of a pair, is not read", item.start)
            draws += [Draw(pair, elab.scope.draws[pair])] if term.op is ops.first else []
        elif sample is not None and sample.op is ops.iid:
            var = fresh(unscripted(item).text, term.type, [var for body in bodies for var in body.variables])
            bodies = [replace(body, {term: var}) for body in bodies]
            if occurs_in(bodies, term.args[0]):
                raise ReadError(f"the mean over {display(item)} alone, beside other items, is not read", item.start)
            draws.append(Draw(var, sample.args[0]))
        elif OUTCOME in term.variables:
            random.append(term)
        elif isinstance(term, Var) and occurs_in(bodies, term) and not occurs_in(bodies, OUTCOME):
            draws.append(Draw(term, elab.opaque(item, "this distribution", Dist(term.type))))
        else:
            make_random(elab, operand, bodies, OUTCOME)
            draws.append(Draw(OUTCOME, elab.opaque(item, "this distribution", Dist(OMEGA))))
    return _over_random(elab, random, draws, bodies) if random else (draws, bodies)


def _over_random(elab: Elaborator, random: list[Term], draws: list[Draw], bodies: Bodies) -> tuple[list[Draw], Bodies]:
    """The draws over some random variables. Others stay as they are, which is right only if they are independent."""
    marks = {term: Var(f"?{at}", term.type) for at, term in enumerate(random)}
    marked = bodies
    for term, mark in marks.items():
        marked = [replace(body, {term: mark}) for body in marked]
    if not occurs_in(marked, OUTCOME):
        return [*draws, Draw(OUTCOME, CHANCE)], bodies
    elab.mark_opaque("", "a mean over some of the random variables holds the others fixed")
    other = Var(r"\omega'", OMEGA)
    images = {mark: substitute(term, {OUTCOME: other}) for term, mark in marks.items()}
    return [*draws, Draw(other, CHANCE)], [substitute(body, images) for body in marked]
