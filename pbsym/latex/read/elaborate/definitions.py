"""`head_and_parameters` and `read_definition`: an equation as the definition of its left side."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from pbsym.errors import TermError
from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.arithmetic import as_matrix, is_matrix
from pbsym.latex.read.elaborate.binders import general_item
from pbsym.latex.read.elaborate.distributions import density_at, is_measure
from pbsym.latex.read.elaborate.dots import has_dots, pattern_of
from pbsym.latex.read.elaborate.elaborator import Elaborator, Use, display, point
from pbsym.latex.read.elaborate.enumeration import build_reading
from pbsym.latex.read.elaborate.lookup import at_point, index, lookup, split_scripts
from pbsym.latex.read.elaborate.minimisers import is_optimum, named_optimum
from pbsym.latex.read.elaborate.ranges import set_of_mass
from pbsym.latex.read.elaborate.sets import predicate
from pbsym.latex.read.elaborate.symbols import assume
from pbsym.latex.read.elaborate.usage import arguments_of, mentions, name_of, stem_and_scripts
from pbsym.latex.read.reading import Reading
from pbsym.latex.read.scope import Meaning
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, factors_of, unscripted
from pbsym.terms import (
    INT,
    PROP,
    REAL,
    Definition,
    Dist,
    Function,
    Lambda,
    MeasureType,
    Number,
    Term,
    Type,
    Var,
    is_subtype,
    ops,
)  # fmt: skip


def head_and_parameters(left: Node) -> tuple[Node, list[Node]]:
    factors = [factor for factor in factors_of(left) if not factor.is_a("op", " ")]
    head = factors[0]
    if unscripted(head).is_a("operator", "KL", "kl") and len(factors) == 2:
        head = Node("symbol", spell(head), (), head.start, head.end)
    parameters = arguments_of(factors[1])[0] if len(factors) == 2 and factors[1].is_a("group", "()", "[]") else []
    is_proper = all(map(name_of, parameters)) and len(set(parameters)) == len(parameters)
    if not name_of(head) or not is_proper or len(factors) != 1 + bool(parameters):
        raise ReadError(f"{display(left)} is no name with parameters, so it cannot be defined", left.start)
    return head, parameters


def read_definition(elab: Elaborator, left: Node, right: Node, inline: bool, is_array: bool) -> Reading:
    head, parameters = head_and_parameters(left)
    if right.is_a("group", "()", "{}") and right.args and has_dots(right.args[0].items()) and not parameters:
        return _listing(elab, head, right)
    stem, scripts = stem_and_scripts(head)
    if all(_is_parameter(elab, part, right) for part in split_scripts(scripts)):
        scripts = split_scripts(scripts)
    is_family = bool(scripts) and all(_is_parameter(elab, script, right) for script in scripts)
    places = {spell(script): _parameter(elab, script, True) for script in scripts if is_family}
    if not is_family and len(parameters) == 1 and (mass := _mass_at(elab, parameters[0], right)):
        return _reweighted(elab, head, parameters[0], right, mass)
    arguments = {spell(node): _parameter(elab, node, False) for node in parameters}
    elab.parameters = set(arguments)
    indexing = {spell(script) for node in right.walk() if name_of(node) for script in stem_and_scripts(node)[1]}
    named = {**places, **arguments}.items()
    with elab.binding({name: var for name, var in named if var not in elab.origins or name in indexing}):
        is_interval = right.is_a("group", "[]") and right.args and len(right.args[0].items()) == 2
        is_set = is_interval and (conventions.names_a_space(spell(head)) or conventions.is_capital(spell(head)))
        body = predicate(elab, right) if is_set else _value(elab, head, right)
        body = as_matrix(elab, body) if is_array and not any(map(is_matrix, body.walk())) else body
    is_vague = any(guess.kind == "opaque" for guess in elab.guesses.values())
    for name in (name for name, var in arguments.items() if is_vague and var not in body.variables):
        if any(spell(node) == name for node in right.walk()) and not is_optimum(right):
            if not any(isinstance(part, Var) and part.name == name for part in body.walk()):
                raise ReadError(f"it is not clear how the definition varies with {display(name)}", right.start)
    is_family = is_family and all(var in body.variables for var in places.values())
    places = places if is_family else {}
    if len(parameters) == 1 and isinstance(body.type, MeasureType):
        (place,) = arguments.values()
        if place not in body.variables:  # p(x) = N(0, 1) gives a density
            elab.suggest(place, body.type.space)
            body = density_at(elab, body, place, right)
    if parameters:
        body = _at_parameter(body, list(arguments.values()))
    for name, var in arguments.items():
        if name in elab.meta.finite or any(
            other.name == name and other.type is not var.type for other in body.variables
        ):
            raise ReadError(f"{display(name)} is a set or a function in the definition, and cannot vary", right.start)
    _refuse_circle(elab, body, Use(spell(head), (), tuple(map(_domain, arguments.values()))), stem, is_family, left)
    if head.text in (r"\mathrm{KL}", r"\mathrm{kl}") and not _is_own_divergence(body, list(arguments.values())):
        raise ReadError("this is the usual divergence, not a new one", left.start)
    if not inline:
        body = _abbreviated(spell(head), [*places.values(), *arguments.values()], body, left)
    function = _abstracted(list(arguments.values()), body)
    reading = build_reading(elab, body, body, ops.TRUE)
    own = [name for name in (*places, *arguments) if name not in elab.scope]
    scope = reading.scope.without(*own)
    marks = arguments_of(factors_of(left)[-1])[1] if parameters else ""
    vague = tuple(guess for guess in reading.guesses if guess.kind in ("opaque", "choice"))
    if is_family:
        family = _abstracted(list(places.values()), function)
        scope = scope.overload(stem, Meaning(family, len(places), guesses=vague, marks=marks))
    if any(var.type is INT for var in places.values()):
        scope = scope.without(spell(head))
    else:
        is_set = not parameters and isinstance(body.type, Function) and body.type.range is PROP
        meaning = Meaning(function, role="set" if is_set else "value", guesses=vague, marks=marks)
        scope = scope.overload(spell(head), meaning)
        if not parameters:
            kept = [
                meaning
                for meaning in scope.meanings[spell(head)][1:]
                if meaning.indices or isinstance(meaning.term.type, Function)
            ]
            scope = replace(scope, meanings={**scope.meanings, spell(head): (scope.meanings[spell(head)][0], *kept)})
    return replace(reading, scope=scope, guesses=tuple(guess for guess in reading.guesses if guess.name not in own))


def _mass_at(elab: Elaborator, point: Node, tree: Node) -> Meaning | None:
    """The mass function that the tree takes at the point, if there is one."""
    pairs = (pair for node in tree.walk() if node.kind == "run" for pair in pairwise(node.args))
    heads = (head for head, group in pairs if name_of(head) and group.is_a("group", "()") and group.args == (point,))
    return next((meaning for head in heads for meaning in lookup(elab, head) if meaning.role == "mass"), None)


def _reweighted(elab: Elaborator, head: Node, parameter: Node, right: Node, mass: Meaning) -> Reading:
    """The definition of `g(h) = p(h) w(h)`. Like `p`, it is a function of the place of `h` in its set."""
    place = Var(spell(parameter), INT)
    with elab.binding({place.name: Meaning(set_of_mass(elab, mass).term(place), role="element", extent=place)}):
        body = elab.term(right)
    _refuse_circle(elab, body, Use(spell(head), (), (REAL,)), spell(head), False, head)
    reading = build_reading(elab, body, body, ops.TRUE)
    vague = tuple(guess for guess in reading.guesses if guess.kind in ("opaque", "choice"))
    meaning = Meaning(Lambda(place, body), role="mass", extent=mass.extent, guesses=vague)
    return replace(reading, scope=reading.scope.overload(spell(head), meaning))


def _value(elab: Elaborator, head: Node, right: Node) -> Term:
    with suppress(ReadError):
        if is_optimum(right):
            return named_optimum(elab, head, right)
    return elab.term(right)


def _domain(var: Var) -> Type:
    return REAL if isinstance(var.type, Number) else var.type


def _is_parameter(elab: Elaborator, script: Node, right: Node) -> bool:
    """Whether a subscript of the defined name varies, as in `a_n = 1/n`."""
    if script.kind != "symbol":
        return False
    known = elab.meanings(script.text)
    if known:
        return isinstance(known[0].term, Var)
    return mentions([right], {script.text}) and not conventions.is_capital(script.text)


def _parameter(elab: Elaborator, node: Node, is_subscript: bool) -> Var:
    name = spell(node)
    known = [meaning for meaning in lookup(elab, node) if meaning.role in ("value", "element")]
    if is_subscript and (is_subtype(known[0].term.type, INT) if known else name in conventions.SUM_INDICES):
        return Var(name, INT)
    if known:
        kind = known[0].term.type
        return Var(name, REAL if isinstance(kind, Number) and not isinstance(known[0].term, Var) else kind)
    if is_measure(elab, node, frozenset("PQ")) and Use(name) not in elab.meta.sorts:
        elab.revise(Use(name), Dist(elab.usual_space()))
    term = assume(elab, Use(name), node)
    return term if isinstance(term, Var) else Var(name, term.type)


def _at_parameter(body: Term, arguments: list[Var]) -> Term:
    """The body with the parameter for its unwritten point: `r(w) = dQ/dP` is taken at w."""
    body = at_point(body)
    places = {point(var.type): var for var in arguments if not isinstance(var.type, MeasureType)}
    return body.subs(places) if places else body


def _refuse_circle(elab: Elaborator, body: Term, own: Use, stem: str, is_family: bool, left: Node) -> None:
    for use in elab.guessed_in(body):
        if use == own or (is_family and use.name == stem and use.indices):
            raise ReadError(f"{display(left)} stands on both sides, so this is no definition", left.start)


def _is_own_divergence(body: Term, arguments: list[Var]) -> bool:
    if len(arguments) != 2 or not all(var in body.variables for var in arguments):
        return False
    if not all(isinstance(var.type, MeasureType) for var in arguments):
        return True
    # Any definition on distributions is taken for the usual one, unless it plainly swaps them.
    return body.op is ops.integral and body.args[0] is arguments[1]


def _abstracted(variables: list[Var], body: Term) -> Term:
    for var in reversed(variables):
        body = Lambda(var, body)
    return body


def _abbreviated(name: str, parameters: list[Var], body: Term, left: Node) -> Term:
    """The body behind a `Definition`, whose further parameters are its free variables."""
    variables = list(dict.fromkeys([*parameters, *body.variables]))
    shown_ones = ", ".join(f"<{var.name}>" for var in parameters if var.name not in name)
    try:
        return Definition(name, variables, body, f"{name}({shown_ones})" if shown_ones else name)(*variables)
    except TermError:
        return body


def _listing(elab: Elaborator, head: Node, right: Node) -> Reading:
    r"""The reading of `S = (Z_1, \dots, Z_n)`: a sample if the scope has one, or else a vector of the items."""
    items = right.args[0].items()
    pattern = pattern_of(items)
    if pattern is None or pattern.general.kind != "sub" or pattern.low.text != "1" or pattern.end != len(items):
        raise ReadError("the dots follow no pattern that is known", right.start)
    length = index(elab, pattern.high)
    _, (item,) = general_item(elab, pattern, lambda: (elab.term(pattern.general),))
    if item.op is ops.item:
        whole = item.args[0]
    elif right.text == "()" and isinstance(item.type, Number):
        whole = elab.term(right)
    else:
        raise ReadError("a set or a list with dots cannot be named", right.start)
    elab.lengths[stem_and_scripts(pattern.general)[0]] = length
    reading = build_reading(elab, whole, whole, ops.TRUE)
    return replace(reading, scope=reading.scope.overload(spell(head), Meaning(whole, extent=length)))
