"""A name before a bracket: a call or a product."""

from itertools import pairwise

from pbsym.errors import TermError
from pbsym.latex.functions import FUNCTIONS
from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.arithmetic import number
from pbsym.latex.read.elaborate.averages import average
from pbsym.latex.read.elaborate.calculus import nth_derivative
from pbsym.latex.read.elaborate.distributions import (
    density_at,
    family_of,
    is_measure,
    measure,
    move_to_space,
    named_distribution,
)
from pbsym.latex.read.elaborate.dots import has_dots
from pbsym.latex.read.elaborate.elaborator import Elaborator, SortMismatch, Use, abstract, display, point
from pbsym.latex.read.elaborate.lookup import at_point, index, lookup
from pbsym.latex.read.elaborate.operator_scope import derivative_mark
from pbsym.latex.read.elaborate.sets import member
from pbsym.latex.read.elaborate.symbols import domain_for, guess_variable
from pbsym.latex.read.elaborate.usage import (
    arguments_of,
    builder_subject,
    is_argument,
    name_of,
    scripts_of,
    stem_and_scripts,
    symbols_in,
)
from pbsym.latex.read.scope import OUTCOME, Meaning
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, branch, factors_of, unscripted
from pbsym.terms import (
    INT,
    PROP,
    REAL,
    Function,
    Lambda,
    MatrixType,
    MeasureType,
    Number,
    Pair,
    Seq,
    Term,
    Type,
    compatible,
    is_subtype,
    ops,
    vocabulary,
)  # fmt: skip

_SPECIAL = {rf"\mathrm{{{name}}}": row.meaning for name, row in FUNCTIONS.items() if row.style == "call"}
_SPECIAL[r"\Gamma"] = ops.gamma


def call(elab: Elaborator, head: Node, group: Node) -> Term | None:
    """The value of `head(...)`. None if the two are a product."""
    if not group.args:
        return None
    if family := family_of(elab, head, group):
        if len(head.text) > 1 or arguments_of(group)[1]:
            return named_distribution(elab, family, head, group)
    whole = branch("run", "", head, group)
    if (subject := builder_subject(group)) is not None and _is_distribution(elab, head):
        is_outcome = subject.is_a("symbol", OUTCOME.name) or head.is_a("symbol", "P") and not lookup(elab, head)
        script = None if is_outcome else branch("chain", "", subject, Node("sign", "sim"), head)
        return average(elab, "Pr", script, group.args[0], whole)
    if name_of(head) and lookup(elab, head):
        return _of_declared(elab, head, group, whole)
    if head.kind == "prime" or (head.kind == "sup" and head.args[1].is_a("group", "()")):
        if (term := _derivative(elab, head, group, whole)) is not None:
            return term
    if name_of(head):
        return _of_undeclared(elab, head, group, whole)
    if head.kind == "sup" and is_measure(elab, head, frozenset()) and head.args[1].kind != "number":
        return _measured(elab, head, measure(elab, head), group, whole)
    if head.kind == "sup" and name_of(head.args[0]) and _is_function(elab, head.args[0], group):
        if spell(head.args[1]) == "-1" or head.args[1].kind != "number":
            return _unknown(elab, Node("symbol", spell(head), (), head.start, head.end), group, whole, head)
        base = call(elab, head.args[0], group)
        return None if base is None else ops.power(base, number(elab, head.args[1]))
    return None


def _is_distribution(elab: Elaborator, head: Node) -> bool:
    """An undeclared μ may be a measure of any mass."""
    return is_measure(elab, head, frozenset("PQD"))


def _is_function(elab: Elaborator, head: Node, group: Node) -> bool:
    known = lookup(elab, head)
    if group.args[0].kind == "sum" and head in group.args[0].walk():  # pᵏ(1 − p)
        return False
    if known:
        return any(isinstance(meaning.term.type, Function) for meaning in known)
    stem = stem_and_scripts(head)[0]
    if stem in ("e", r"\mathrm{e}") or stem in elab.usage.bare:
        return False
    return is_argument(group) or stem in elab.usage.called or conventions.letter(stem) in conventions.FUNCTIONS


def _derivative(elab: Elaborator, head: Node, group: Node, whole: Node) -> Term | None:
    """The term for `f''(x)` or `f^{(3)}(x)`, or None."""
    base, mark = head.args[0], head.text or spell(head.args[1]).strip("()")
    if not name_of(base) or group.text != "()" or not _is_function(elab, base, group):
        return None
    known = [meaning for meaning in lookup(elab, base) if isinstance(meaning.term.type, Function)]
    order = len(mark) if head.kind == "prime" else int(mark) if mark.isdigit() else None
    if order is None or order > 6 or len(arguments_of(group)[0]) != 1 or (known and known[0].role != "value"):
        return elab.opaque(whole, "this derivative") if known else None
    is_usual = conventions.letter(spell(base)) in conventions.OFTEN_FUNCTIONS
    if not (known or is_usual or _differentiates(elab)):
        return None
    function = elab.used(known[0]) if known else guess_variable(elab, base, (REAL,))
    if not isinstance(function.type.parts[0], Number):
        return None
    return nth_derivative(function, order, base)(number(elab, group.args[0]))


def _differentiates(elab: Elaborator) -> bool:
    """Whether the step has a quotient of differentials, beside which a prime is a derivative."""
    fractions = (node for tree in elab.usage.trees for node in tree.walk() if node.kind == "fraction")
    return any(all(derivative_mark(factors_of(part)[0]) for part in fraction.args) for fraction in fractions)


def apply_declared(elab: Elaborator, head: Node, group: Node) -> Term | None:
    """The first declared function of this name that takes these arguments."""
    items, marks = arguments_of(group)
    known = (meaning for meaning in lookup(elab, head) if _has_like_marks(meaning, marks))
    functions = [meaning for meaning in known if isinstance(meaning.term.type, Function)]
    if has_dots(items) or any(item.is_a("symbol", r"\cdot") or item.kind == "chain" for item in items):
        return None
    looks = [is_measure(elab, item, conventions.PLAINLY_MEASURES) for item in items]
    functions.sort(key=lambda one: isinstance(one.term.type.parts[0], MeasureType) != looks[0])
    for revising in (False, True):
        for function in functions:
            if (term := _try(elab, function, items, revising)) is not None:
                elab.used(function)
                return term
    return None


def _has_like_marks(function: Meaning, marks: str) -> bool:
    """Whether the marks between arguments match: `H(X | Y)` is not `H(X, Y)`. A semicolon matches either."""
    return all({one, other} != {"|", ","} for one, other in zip(function.marks, marks, strict=False))


def _try(elab: Elaborator, function: Meaning, items: list[Node], revising: bool) -> Term | None:
    term = function.term
    if isinstance(term.type, Function) and isinstance(term.type.domain, Pair) and len(items) == 2:
        items = [branch("group", "()", branch("list", ",", *items))]
    for item in items:
        if not isinstance(term.type, Function):
            return None
        wanted = term.type.domain
        if function.role == "mass":
            argument = index(elab, item)
            if not is_subtype(argument.type, INT) or not argument.variables:
                elab.mark_opaque(spell(item), f"{display(item)} stands for its place in the set")
        elif isinstance(wanted, MeasureType) and is_measure(elab, item, conventions.PLAINLY_MEASURES):
            argument = measure(elab, item, wanted.space)
            move_to_space(elab, argument, wanted.space)
        else:
            argument = _argument(elab, item, wanted)
        if not compatible(argument.type, wanted):
            if revising:
                elab.suggest(argument, wanted)
            return None
        try:
            term = term(argument)
        except TermError:
            return None
    return None if isinstance(term.type, Function) and function.role != "set" else term


def _argument(elab: Elaborator, item: Node, wanted: Type) -> Term:
    if isinstance(wanted, Pair) and item.is_a("group", "()") and item.args and len(item.args[0].items()) == 2:
        parts = zip(item.args[0].items(), wanted.parts, strict=True)
        return ops.pair(*(_argument(elab, part, kind) for part, kind in parts))
    term = elab.term(item)
    return term if isinstance(wanted, Function) else at_point(term)


def _of_declared(elab: Elaborator, head: Node, group: Node, whole: Node) -> Term | None:
    known = lookup(elab, head)
    if (term := apply_declared(elab, head, group)) is not None:
        return term
    items, marks = arguments_of(group)
    for meaning in known:
        term = meaning.term
        if isinstance(term.type, MeasureType) and not (head.is_a("symbol", r"\pi") and not is_argument(group)):
            return _measured(elab, head, elab.used(meaning), group, whole)
        places = [var for var in term.variables if var is point(var.type)]
        if len(places) == len(items) == 1 and name_of(items[0]):
            argument = elab.term(items[0])
            if places[0] is not OUTCOME:
                elab.suggest(argument, places[0].type)
            if compatible(argument.type, places[0].type):
                return Lambda(places[0], elab.used(meaning))(argument)
            if spell(items[0]) == OUTCOME.name:
                return elab.used(meaning)
        if term.args and not isinstance(term.type, Function) and _repeats_variables(elab, term, items):
            return elab.used(meaning)
        if len(items) == 1 and _is_evaluated(elab, head, term):
            return Lambda(term.variables[0], elab.used(meaning))(number(elab, items[0]))
        if isinstance(term.type, Seq) and len(items) == 1:
            return ops.item(term, index(elab, items[0]))
    return _unknown(elab, head, group, whole) if _is_called_though_declared(elab, head, group, known) else None


def _is_evaluated(elab: Elaborator, head: Node, formula: Term) -> bool:
    """Whether the `s` of `s = t^2` is a function of `t` in the step, as in `s(t + h) - s(t)`."""
    if not formula.args or [v.type for v in formula.variables] != [REAL] or spell(head) in elab.usage.bare:
        return False
    if spell(head) in ("p", "q"):  # a probability before a bracket is a factor
        return False
    runs = (node for tree in elab.usage.trees for node in tree.walk() if node.kind == "run")
    brackets = {unscripted(after) for run in runs for one, after in pairwise(run.args) if one == head}
    ways = (
        f"{display(head)} is a function of {formula.variables[0]}",
        f"{display(head)} multiplies the bracket after it",
    )
    are_numbers = not any(symbols_in(*brackets))
    return len(brackets) > 1 and (are_numbers or not elab.choose(("evaluated", spell(head)), *ways))


def _repeats_variables(elab: Elaborator, term: Term, items: list[Node]) -> bool:
    """Whether `L(w)` only shows what the defined `L` depends on."""
    known = [elab.meanings(spell(item)) for item in items]
    return all(meanings and meanings[0].term in term.variables for meanings in known)


def _is_called_though_declared(elab: Elaborator, head: Node, group: Node, known: list[Meaning]) -> bool:
    """Whether a name whose declarations do not take these arguments is another function, and not a factor."""
    kinds = [meaning.term.type for meaning in known]
    domains = [kind.domain for kind in kinds if isinstance(kind, Function)]
    inner, stem = group.args[0], stem_and_scripts(head)[0]
    if len(domains) == len(kinds):
        return is_argument(group) or any(isinstance(domain, Number | MatrixType) for domain in domains)
    if inner.kind in ("list", "chain", "logic", "mapsto", "setop"):
        is_vector = inner.is_a("list", ",") and all(item.kind == "number" for item in inner.args)
        return not (is_vector and isinstance(kinds[0], MatrixType))
    is_likely = conventions.letter(stem) in conventions.OFTEN_FUNCTIONS | {"p", "q"} and not isinstance(
        kinds[0], MatrixType
    )
    if not is_argument(group):
        return is_likely and stem in elab.usage.called and stem not in elab.usage.bare
    if isinstance(kinds[0], MatrixType) and kinds[0].columns.value != 1:
        return False
    if is_likely or not isinstance(kinds[0], Number | MatrixType) or known[0].term.args:
        return is_likely or inner.kind != "number"
    ways = f"{display(head)} multiplies the bracket after it", f"{display(head)} is also a function"
    return inner.kind != "number" and bool(elab.choose(("call", stem), *ways))


def _measured(elab: Elaborator, head: Node, distribution: Term, group: Node, whole: Node) -> Term:
    r"""A measure applied: `Q(X > t)` and `Q(A)` are probabilities, `\mu[f]` an integral, and `Q(w)` a density."""
    inner, space = group.args[0], distribution.type.parts[0]
    if inner.is_a("group", "[]", "()", "(]", "[)") and inner.args and len(inner.args[0].items()) == 2:
        return vocabulary.probability(distribution, abstract(point(space), member(elab, point(space), inner)))
    if any(node.kind == "sign" for node in inner.walk()) and inner.kind != "mapsto":
        is_chance = head.is_a("symbol", "P") and any(
            OUTCOME in meaning.term.variables for node in inner.walk() for meaning in elab.meanings(node.text)
        )
        return average(elab, "Pr", None if is_chance else head, inner, whole)
    if group.text == "[]":
        return average(elab, "E", head, inner, whole)
    if inner.kind == "list" or inner.is_a("symbol", r"\cdot") or not (name_of(inner) or inner.kind == "number"):
        return elab.opaque(whole, "this measure of a set")
    known = lookup(elab, inner) if name_of(inner) else []
    is_set = (
        known[0].role == "set"
        if known
        else conventions.is_capital(spell(inner)) and spell(inner) not in conventions.RANDOM
    )
    if is_set or (known and known[0].term.type is PROP):
        place = point(space)
        is_whole = not known and conventions.names_a_space(spell(inner))
        inside = ops.TRUE if is_whole else member(elab, place, inner) if is_set else known[0].term
        return vocabulary.probability(distribution, abstract(place, inside))
    argument = elab.term(inner)
    if not compatible(argument.type, space):
        elab.suggest(argument, space)
        return elab.opaque(whole, "this density")
    return density_at(elab, distribution, argument, whole)


def _of_undeclared(elab: Elaborator, head: Node, group: Node, whole: Node) -> Term | None:
    stem, items = stem_and_scripts(head)[0], arguments_of(group)[0]
    letter = conventions.letter(stem)
    if letter in conventions.ASYMPTOTIC and head.kind == "symbol" and stem not in elab.usage.bare:
        raise ReadError(f"an order of growth, {display(head)}(...), is not checked", head.start)
    if head.kind == "symbol" and len(items) == 1 and head.text in _SPECIAL:
        return _SPECIAL[head.text](number(elab, items[0]))
    if head.is_a("symbol", r"\psi") and len(items) == 1 and r"\Gamma" in elab.usage.symbols:
        elab.note(head.text, "ψ is the digamma function")
        return ops.digamma(number(elab, items[0]))
    if head.is_a("symbol", r"\Phi") and len(items) == 1 and not any(symbols_in(group)):
        elab.note(head.text, "Φ is the standard normal distribution function")
        return ops.div(1 + ops.erf(number(elab, items[0]) / ops.sqrt(2)), 2)
    is_beta = head.text == r"\mathrm{B}" or (head.text == "B" and _has_euler_integrals(elab))
    if is_beta and len(items) == 2:
        a, b = (number(elab, item) for item in items)
        return ops.gamma(a) * ops.gamma(b) / ops.gamma(a + b)
    found = elab.meta.sorts.get(Use(spell(head)))
    if isinstance(found, MeasureType) and (is_argument(group) or group.text == "[]"):
        return _measured(elab, head, elab.term(head), group, whole)
    is_a_chance = head.is_a("symbol", "P", r"\mathbf{P}") or (head.is_a("symbol", "p") and _measures_sets(elab, head))
    if is_a_chance and len(items) <= 2 and _names_events(elab, group):
        return average(elab, "Pr", None, group.args[0], whole)
    if _is_called(elab, head, group):
        return _unknown(elab, head, group, whole)
    return None


def _has_euler_integrals(elab: Elaborator) -> bool:
    """Whether the chain has a Γ, or an integral from 0 to 1."""
    signs = (node for tree in elab.usage.trees for node in tree.walk() if unscripted(node).is_a("operator", "int"))
    unit = Node("number", "0"), Node("number", "1")
    return r"\Gamma" in elab.usage.symbols or any(scripts_of(sign) == unit for sign in signs)


def _combines_sets(group: Node) -> bool:
    return any(node.kind == "setop" or node.is_a("operator", "bigcup", "bigcap") for node in group.walk())


def _measures_sets(elab: Elaborator, head: Node) -> bool:
    """Whether the step applies the letter to a union or an intersection."""
    runs = (node.args for tree in elab.usage.trees for node in tree.walk() if node.kind == "run")
    return any(one == head and _combines_sets(group) for run in runs for one, group in pairwise(run))


def _names_events(elab: Elaborator, group: Node) -> bool:
    name, meanings = spell(group.args[0]), lookup(elab, group.args[0]) if name_of(group.args[0]) else []
    if elab.meta.sorts.get(Use(name)) is PROP or any(known.term.type is PROP for known in meanings):
        return True
    symbols = [node.text.removeprefix(r"\bar{").rstrip("}") for node in group.walk() if node.kind == "symbol"]
    return _combines_sets(group) or (
        bool(symbols) and symbols[0] in "ABCEF" and all(symbol in "ABCEFcijk" for symbol in symbols)
    )


def _is_called(elab: Elaborator, head: Node, group: Node) -> bool:
    stem = stem_and_scripts(head)[0]
    letter, inner = conventions.letter(stem), group.args[0]
    is_bare = stem in elab.usage.bare
    if (
        inner.kind in ("list", "chain", "logic", "mapsto", "setop")
        or conventions.is_word(stem)
        or inner.is_a("symbol", r"\cdot")
    ):
        return True
    if group.text != "()":
        return is_argument(group) and not is_bare and inner.kind != "run"
    ways = f"{display(head)} multiplies the bracket after it", f"{display(head)} is a function"
    if is_argument(group) and (inner.kind not in ("number", "run") or not is_bare):
        is_plain = inner.kind == "run" and letter in conventions.CONSTANTS
        return bool(elab.choose(("call", stem), *ways)) if is_plain else True
    if is_bare:
        return False
    if stem in elab.usage.called or letter in conventions.FUNCTIONS:
        return True
    if head.kind == "sub" and inner.kind == "run" and conventions.is_capital(spell(head.args[1])):  # m_H(2n)
        return not elab.choose(("call", stem), *ways[::-1])
    if stem in (r"\pi", "e") or letter in conventions.INDICES | conventions.CONSTANTS - conventions.SOMETIMES_FUNCTIONS:
        return False
    likely = letter in conventions.OFTEN_FUNCTIONS
    return elab.choose(("call", stem), *ways[:: -1 if likely else 1]) != likely


def _is_also_an_object(elab: Elaborator, head: Node) -> bool:
    r"""Whether a function is itself summed over or an argument, as in `\sum_h h(x)` or `L(h)`."""
    name = spell(head)
    if name in elab.local:
        return not isinstance(elab.local[name].term.type, Function) and name not in conventions.MEASURES
    if conventions.letter(name) not in ("f", "g", "h") or any(
        isinstance(m.term.type, Function) for m in lookup(elab, head)
    ):
        return False
    return name in elab.usage.arguments or name in elab.parameters


def _unknown(elab: Elaborator, head: Node, group: Node, whole: Node, written: Node | None = None) -> Term:
    """A function of which nothing is known."""
    items, marks = arguments_of(group)
    vague = ("chain", "logic", "mapsto", "setop", "dots", "text")
    if written is not None or any(item.kind in vague or item.is_a("symbol", r"\cdot") for item in items):
        return elab.opaque(whole, display(written or head))
    try:
        arguments = [elab.term(item) for item in items]
    except SortMismatch:
        return elab.opaque(whole, display(head))
    if _is_also_an_object(elab, head):
        arguments, head = (
            [at_point(elab.term(head)), *arguments],
            Node("symbol", r"\mathrm{apply}", (), head.start, head.end),
        )
    kinds = tuple(domain_for(argument) for argument in arguments)
    return guess_variable(elab, head, kinds, f"(·{'·'.join(marks)}·)" if marks.strip(",") else "")(*arguments)
