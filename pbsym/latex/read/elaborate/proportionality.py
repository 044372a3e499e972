r"""Steps that hold up to a constant: `a \propto b`, and `a = b + \mathrm{const}`.

The first side of the chain tells what varies: in `p(\theta | x)` it is θ. The claim is that the sides change by the
same factor, or by the same amount, between any two values of that. Where several things may be meant to vary, a
proof must let them all vary, and a counterexample must be found for each.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.density_notation import LAWS, before_bar, pairs_in, variable_name
from pbsym.latex.read.elaborate.elaborator import Elaborator, SortMismatch, display
from pbsym.latex.read.elaborate.named_densities import as_density, named
from pbsym.latex.read.elaborate.usage import Usage, arguments_of, name_of, scripts_of
from pbsym.latex.read.scope import Scope
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, branch, factors_of, run_of, unscripted
from pbsym.terms import Num, Term, Var, fresh, ops, vocabulary

_CONSTANTS = ("const", "constant", "constants", "cst", "cte")
WHAT_VARIES = "what varies"
ONLY_EXCUSES = ", which the text does not say"  # ends the words of a reading that may excuse a step, and proves nothing
MOST_RIVALS = 4
_DATA = frozenset("xyXYDnN")
_FIXING = frozenset(
    "given fixed fix fixing holding known observed observing observation observations data dataset sample input".split()
)
_VARYING = ("respect", "vary", "varies", "across", "compar")
_LOSSES = ("L", r"\ell", "l", "J", "Q")


class UpToConstant(NamedTuple):
    """The sides without their constants, and the call, such as `p(z | x)`, that tells what varies."""

    left: Node
    right: Node
    subject: Node
    is_ratio: bool
    is_loose: bool  # the step may mean less, as a `∝` between logarithms does
    is_logarithm: bool = False


def up_to_constant(left: Node, relation: str, right: Node, beside: Sequence[Node], scope: Scope) -> UpToConstant | None:
    """None if the step is exact, or if nothing tells what varies."""
    if relation not in ("=", "=c", "propto"):
        return None
    bare = [_without_constant(side, scope) for side in (left, right)] if relation != "propto" else [left, right]
    if relation == "=" and bare == [left, right]:
        return None
    first = min(filter(_subject, (*beside[:1], left)), key=lambda side: side.start, default=None)
    if first is None or (subject := _subject(first)) is None:
        kept = [side for side, written in zip(bare, (left, right), strict=True) if side is not written]
        return _of_all_symbols(bare, kept[0]) if len(kept) == 1 else None
    has_logarithm = any(node.is_a("operator", "log", "ln") for side in bare for node in side.walk())
    is_loss = has_logarithm and _letter(subject.args[0]) in _LOSSES and "likelihood" not in scope.wording
    is_loss = is_loss or not {"log", "log-likelihood", "logarithm", "loss"}.isdisjoint(scope.wording)
    is_logarithm = factors_of(first)[0] != subject.args[0] or (is_loss and not _is_density(subject))
    is_loose = is_logarithm or any(side.kind in ("sum", "minus") for side in bare)
    left, right = (_as_density(side, subject, scope) for side in bare)
    return UpToConstant(left, right, subject, relation == "propto", relation == "propto" and is_loose, is_logarithm)


def _of_all_symbols(sides: Sequence[Node], kept: Node) -> UpToConstant | None:
    """Where no call tells what varies, all may that is `kept` beside the constant."""
    usage = Usage([kept])
    names = [Node("symbol", name) for name in usage.symbols if name not in {*usage.bound, *usage.called, "e", r"\pi"}]
    if not names or usage.called:
        return None
    subject = branch(
        "run", "", Node("symbol", "L"), branch("group", "()", branch("list", ",", *names) if names[1:] else names[0])
    )
    return UpToConstant(sides[0], sides[1], subject, False, True)


def of_optimisers(left: Node, relation: str, right: Node) -> UpToConstant | None:
    r"""Two sides such as `\arg\max_q a` agree if their objectives, or their logarithms, differ by a constant."""
    (one, *first), (other, *second) = factors_of(left), factors_of(right)
    if relation != "=" or not first or not second or one.kind != "sub" or other.kind != "sub":
        return None
    if one.args[1] != other.args[1] or not {one.args[0].text, other.args[0].text} <= {"argmax", "argmin"}:
        return None
    return _of_objectives(one, other, run_of(first), run_of(second))


def _of_objectives(one: Node, other: Node, *objectives: Node) -> UpToConstant:
    left, right = (
        branch("run", "", Node("operator", "log"), branch("group", "()", side)) if _is_a_product(side) else side
        for side in objectives
    )
    script = one.args[1].args[0] if one.args[1].kind == "chain" else one.args[1]
    subject = branch("run", "", Node("symbol", "L"), branch("group", "()", factors_of(script)[0]))
    return UpToConstant(left, right if one == other else branch("minus", "", right), subject, False, True)


def _is_a_product(tree: Node) -> bool:
    """Whether it only multiplies and divides densities, so that its logarithm has the same optimisers."""
    operators = {node.text for node in tree.walk() if node.kind == "operator"}
    letters = {unscripted(head).text for head, _ in pairs_in([tree])}
    return (
        operators <= {"prod"}
        and letters <= {*LAWS}
        and not any(node.kind in ("sum", "minus") for node in factors_of(tree))
    )


def _as_density(side: Node, subject: Node, scope: Scope) -> Node:
    r"""The side, with the point put in if it is a distribution such as `\mathrm{Beta}(a, b)`."""
    found, (points, marks) = named(side, scope), arguments_of(subject.args[1])
    if found is None or found.point or marks.startswith(",") or points[0] in side.walk():
        return side
    return as_density(found.law, points[0])


def _without_constant(side: Node, scope: Scope) -> Node:
    last = side.args[-1] if side.kind == "sum" else side
    word = last.text.rstrip(". ") if last.kind == "text" else conventions.letter(last.text)
    if side.kind != "sum" or last.args or word.lower() not in _CONSTANTS or last.text in scope:
        return side
    return branch("sum", "", *side.args[:-1]) if len(side.args) > 2 else side.args[0]


def _subject(side: Node) -> Node | None:
    """The call, if the side is one or its logarithm."""
    factors = [part for part in factors_of(side.args[0] if side.kind == "minus" else side) if not part.is_a("op", " ")]
    factors = factors[unscripted(factors[0]).is_a("operator", "log", "ln") :]
    if len(factors) == 1 and factors[0].is_a("group", "()", "[]") and factors[0].args:
        return _subject(factors[0].args[0])
    is_named = len(factors) == 2 and (name_of(factors[0]) or factors[0].is_a("operator", "Pr"))
    return branch("run", "", *factors) if is_named and factors[1].is_a("group", "()") and factors[1].args else None


def _is_density(subject: Node) -> bool:
    return conventions.letter(spell(subject.args[0])) in ("p", "q", "P", "Q", r"\pi", r"\Pr")


def varying(elab: Elaborator, subject: Node) -> list[Node]:
    """The symbols that vary: first all that may be meant to, and then, as an excuse, each that could be."""
    items = arguments_of(subject.args[1])[0]
    items = [item.args[0] if item.kind == "sup" and item.args[1].is_a("number", "2") else item for item in items]
    bar = len(before_bar(subject.args[1]))
    own, script = items[:bar], scripts_of(subject.args[0])[0]
    behind = [*items[bar:], *filter(_is_parameter, script.items() if script else ())]
    words = elab.scope.wording
    is_likelihood = _has(words, "likelihood", "evidence") and not _has(words, "posterior", "prior", "bayes")
    is_posterior = all(_letter(item).startswith("\\") for item in own)
    parameters = [] if is_posterior and not is_likelihood else [item for item in behind if _letter(item) not in _DATA]
    shown = {f"${spell(node)}": node for tree in elab.usage.trees for node in tree.walk() if variable_name(node)}
    stated, named, fixed = ([shown[word] for word in some if word in shown] for some in _named(elab.scope.wording))
    is_of_data, has_data = all(_letter(item) in _DATA | {"k"} for item in own), len(parameters) < len(behind)
    is_told = (_has(words, *_VARYING) or "function of" in " ".join(words)) and not (stated or named or fixed)
    if is_told and (not is_posterior or _has(words, "data", "observation")):  # in words that are not understood
        usual = [*own, *behind]
    elif is_of_data and parameters and not (elab.notation or is_likelihood):
        usual = [*own, *parameters]
    elif is_likelihood and not is_posterior:
        usual = parameters or ([*own, *behind] if is_of_data else own)
    elif is_likelihood or _has(words, "likelihood") and is_of_data or not has_data:
        usual = [*own, *filter(_is_parameter, parameters)]
    else:
        usual = own
    usual = [item for item in usual if item not in fixed] or behind or usual
    meant = tuple(dict.fromkeys([*(stated or usual), *named]))
    singles = [
        (item,)
        for item in (*stated, *named, *own, *(filter(_is_parameter, behind) if is_posterior else parameters or behind))
        if variable_name(item)
    ]
    choices = [*dict.fromkeys([meant, *singles])]
    ways = [f"the constant is free of {', '.join(map(display, some))}" for some in choices[: MOST_RIVALS + 1]]
    chosen = choices[elab.choose(WHAT_VARIES, ways[0], *(way + ONLY_EXCUSES for way in ways[1:]))]
    if len(choices) > len(ways) or len(parameters) > 1 or (len(own) > 1 and not _is_density(subject)):
        elab.mark_opaque("", "the constant is free of all the parameters")
    if not all(map(variable_name, chosen)):
        raise SortMismatch(f"{display(subject)} does not tell what varies", subject.start)
    return [*chosen]


def _letter(node: Node) -> str:
    return conventions.letter(spell(node))


def _is_parameter(node: Node) -> bool:
    return bool(variable_name(node)) and (_letter(node) == "w" or _letter(node).startswith("\\"))


def _has(wording: Sequence[str], *stems: str) -> bool:
    return any(part.startswith(stems) for word in wording for part in word.split("-"))


def _named(wording: Sequence[str]) -> tuple[list[str], list[str], list[str]]:
    """The symbols in the prose: those said to vary, those of which something else is said, and those held fixed."""
    stated, named, fixed = list[str](), list[str](), list[str]()
    before: list[str] = []
    last = named
    for at, word in enumerate(wording):
        if word.startswith("$"):
            is_fixed = not _FIXING.isdisjoint([*before[-2:], *{"fixed"}.intersection(wording[at + 1 : at + 3])])
            if " as a function of " in f" {' '.join(before[-6:])} " and not {"not", "than"} & {*before}:
                last = stated
            elif before != ["and"]:
                last = (
                    fixed
                    if is_fixed and not _has(before, *_VARYING, "function", "depend", "independent", "free")
                    else named
                )
            last.append(word)
        before = [] if word[0] in "$,.;:" else [*before, word]
    return stated, named, fixed


def twins_of(elab: Elaborator, subject: Node, sides: Sequence[Term]) -> dict[Var, Var]:
    """A second value for each symbol that varies."""
    twins, taken = dict[Var, Var](), [variable for side in sides for variable in side.variables]
    for node in varying(elab, subject):
        own = [v for v in dict.fromkeys(taken) if v.name in (spell(node), unscripted(node).text)]
        members = {part for side in sides for part in side.walk() if part.op is ops.call and part.args[0] in own}
        if len(own) > 1 or (own and own[0].name != spell(node) and len(members) > 1):
            raise SortMismatch(f"{display(node)} is not told apart from its family", node.start)
        twins |= {variable: fresh(variable.name, variable.type, taken) for variable in own}
    return twins


def changes(elab: Elaborator, step: UpToConstant, sides: Sequence[Term], twins: Mapping[Var, Var]) -> list[Term]:
    """By what factor or amount each side changes from the second values to the first."""
    if not all(twins.keys() & {*side.variables} for side in sides):
        raise SortMismatch(f"a side lacks what varies in {display(step.subject)}", step.left.start)
    free = {variable for side in sides for variable in side.variables}
    for part in (part for side in sides for part in side.walk() if part.op in (ops.ite, vocabulary.indicator)):
        condition = part.args[0]
        if twins.keys() & {*condition.variables}:
            if part.op is ops.ite and part.args[2] is Num(0) and {*condition.variables} <= free:  # a support
                elab.facts.update(dict.fromkeys((condition, condition.subs(twins))))
            else:
                elab.mark_opaque("", "the sides are compared in all their cases")
    if step.is_loose:
        elab.mark_opaque("", "the sides differ by a constant factor or by a constant term, and in no other way")
    ways = (
        ("∝ drops a term", "∝ drops a factor")
        if step.is_logarithm
        else ("∝ drops a factor", "∝ drops a term" + ONLY_EXCUSES)
    )
    is_ratio = step.is_ratio and (not step.is_loose or elab.choose("∝", *ways) == step.is_logarithm)
    return [(ops.div if is_ratio else ops.sub)(side, side.subs(twins)) for side in sides]
