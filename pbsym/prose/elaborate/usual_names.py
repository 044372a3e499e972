"""What symbols mean by custom or by a word: a sample mean, an increment, the sigmoid, the role of a law's parameter."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from pbsym.latex.read import Node, parse_expression, spell
from pbsym.latex.read.elaborate.usage import scripts_of
from pbsym.latex.read.tree import factors_of, run_of, unscripted
from pbsym.prose import laws, syntax
from pbsym.prose.entries import (
    AS_DESCRIBED,
    OTHER_ACTIVATIONS,
    PARAMETER,
    SIGMOID,
    Entry,
    Kind,
    usual_definition,
)
from pbsym.prose.goals import Assertion

_BY_RATE = {"rate": "%s", "scale": r"\frac{1}{%s}"}  # the usual parameter, from one with each role
_ROLES = {"Exponential": _BY_RATE, "Gamma": _BY_RATE, "Normal": {"deviation": "(%s)^2"}}
_BOLD_CAPITAL = re.compile(r"\\mathbf\{([A-Z])\}")
_VECTOR = re.compile(r"\((?:\\mathbf\{([a-z])\}|([a-z]))\)")
_DELTA = Node("symbol", r"\Delta")
_SIGMOID = parse_expression(r"\sigma(\mathit{u})"), parse_expression(r"\frac{1}{1 + \exp(-\mathit{u})}")


def with_sample_means(claim: Assertion) -> Assertion:
    r"""With `\bar X` or `\bar X_n` defined, if `X_1, \dots, X_n` are i.i.d. and nothing else is said of it."""
    rows = {row for entry in claim.context if entry.words == "iid" for row in entry.subjects if syntax.is_row(row)}
    if not rows or any(entry.words == "other means" for entry in claim.context):
        return claim
    nodes, added = {node for side in (claim.left, claim.right) for node in side.walk()}, list[Entry]()
    for first, last in ((row.args[0], row.args[-1]) for row in rows):
        if not (first.kind == last.kind == "sub" and first.args[1].is_a("number", "1")):
            continue
        name, size = map(spell, last.args)
        bare, indexed = (parse_expression(rf"\bar{{{name}}}{script}") for script in ("", f"_{{{size}}}"))
        others = (node for node in nodes if node.kind == "sub" and node.args[0] == bare and node != indexed)
        is_spoken_of = any(spell(bare) in entry.symbols for entry in claim.context)
        is_alone = sum(row.args[-1].args[:1] == last.args[:1] for row in rows) == 1
        if bare in nodes and is_alone and not (is_spoken_of or any(others)):
            trees = (
                indexed if indexed in nodes else bare,
                parse_expression(rf"\frac{{1}}{{{size}}} \sum_{{i=1}}^{{{size}}} {name}_i"),
            )
            added.append(usual_definition(*trees))
    return replace(claim, context=(*claim.context, *added)) if added else claim


def with_the_sigmoid(claim: Assertion) -> Assertion:
    """With σ defined, if the text speaks of the sigmoid, and the step only applies σ, of which nothing is said."""
    sigma = _SIGMOID[0].args[0]
    nodes = [node for side in (claim.left, claim.right) for node in side.walk() if node == sigma]
    calls = [given for head, given in syntax.calls(claim.left, claim.right) if unscripted(head) == sigma]
    is_applied = 0 < len(nodes) == sum(len(given) == 1 for given in calls)
    is_free = not any(sigma.text in entry.symbols for entry in claim.context if entry.kind is not Kind.MENTION)
    topics = {entry.words for entry in claim.context} & {SIGMOID, OTHER_ACTIVATIONS}
    if not (is_applied and is_free and topics == {SIGMOID}):
        return claim
    entry = usual_definition(*_SIGMOID)
    return replace(claim, context=(*claim.context, entry))


def with_softmax(claim: Assertion) -> Assertion:
    r"""With each `\mathrm{softmax}(z)_i` or `\mathrm{softmax}_i(z)` written out, unless the text defines it."""
    if any(entry.kind is not Kind.MENTION and entry.trees and _is_softmax(entry.trees[0]) for entry in claim.context):
        return claim
    trees = (*filter(None, claim.sides), *(tree for entry in claim.context for tree in entry.trees))
    if not any(map(_is_softmax, (node for side in claim.sides if side for node in side.walk()))):
        return claim
    starts = (scripts_of(node)[0] for tree in trees for node in tree.walk() if unscripted(node).is_a("operator", "sum"))
    is_scaled = any("temperature" in entry.words for entry in claim.context) or "T" in syntax.symbols(*claim.sides)
    if is_scaled or any(start and spell(start).endswith("=0") for start in starts):
        return claim
    used = syntax.symbols(*trees)
    index = next((letter for letter in ("k", "l", "m", "r") if letter not in used), "k'")
    return replace(claim, sides=tuple(side and _with_softmax(side, index) for side in claim.sides))


def _is_softmax(node: Node) -> bool:
    return unscripted(factors_of(node)[0]).text.lower() in ("softmax", r"\mathrm{softmax}")


def _with_softmax(tree: Node, index: str) -> Node:
    parts = list[Node]()
    for part in (_with_softmax(arg, index) for arg in tree.args):
        pair = (parts[-1], part) if tree.kind == "run" and parts and _is_softmax(parts[-1]) else ()
        scripts = [spell(one.args[1]) for one in pair if one.kind == "sub" and not one.args[0].kind.startswith("su")]
        group = part.args[0] if part.kind == "sub" else part
        vector = _VECTOR.fullmatch(spell(group)) if len(scripts) == 1 and scripts[0] in "ijkcy" else None
        if vector and all(one.kind != "sup" for one in pair):
            letter = vector[1] or vector[2]
            written = rf"\frac{{\exp({letter}_{scripts[0]})}}{{\sum_{{{index}}} \exp({letter}_{{{index}}})}}"
            part = replace(parse_expression(written), start=parts.pop().start, end=part.end)
        parts.append(part)
    return run_of(parts) if tree.kind == "run" and len(parts) == 1 else replace(tree, args=tuple(parts))


def with_increments(claim: Assertion) -> Assertion:
    """With Δx as one symbol where that matters: it divides or has a power, and Δ never stands alone."""
    nodes = [node for side in claim.sides if side for node in side.walk()]
    pairs = (pair for run in nodes if run.kind == "run" for pair in pairwise(run.args))
    letters = [after for one, after in pairs if one == _DELTA and unscripted(after).kind == "symbol"]
    if not letters or len(letters) < nodes.count(_DELTA) or any(_DELTA.text in entry.keys for entry in claim.context):
        return claim
    divides = any(node.kind == "fraction" and _DELTA in node.args[1].walk() for node in nodes)
    if not (divides or any(letter.kind == "sup" for letter in letters)):
        return claim
    context = (
        replace(entry, trees=tuple(map(_joined, entry.trees))) if _DELTA.text in entry.symbols else entry
        for entry in claim.context
    )
    return replace(claim, sides=tuple(side and _joined(side) for side in claim.sides), context=tuple(context))


def _joined(tree: Node) -> Node:
    parts = list[Node]()
    for part in map(_joined, tree.args):
        if tree.kind == "run" and parts[-1:] == [_DELTA] and (letter := unscripted(part)).kind == "symbol":
            name = replace(letter, text=rf"\Delta {letter.text}", start=parts.pop().start)
            part = replace(syntax.replaced(part, letter, name), start=name.start)
        parts.append(part)
    return run_of(parts) if tree.kind == "run" and len(parts) == 1 else replace(tree, args=tuple(parts))


def with_plain_variables(claim: Assertion) -> Assertion:
    r"""With `X` for a bold capital that an event compares with a plain value, as in `\Pr(\mathbf{X} = x)`."""
    events = (node.args for side in claim.sides if side for node in side.walk() if node.kind == "chain")
    compared = (parts[0] for parts in events if parts[1].text in syntax.COMPARISONS and _is_a_plain_value(parts[2]))
    plain = {name.text: bold[1] for name in compared if (bold := _BOLD_CAPITAL.fullmatch(name.text))}
    used = syntax.symbols(*claim.sides).union(*(entry.symbols for entry in claim.context)) if plain else ()
    if not (plain := {name: letter for name, letter in plain.items() if letter not in used}):
        return claim

    def renamed(tree: Node) -> Node:
        return syntax.rewritten(tree, lambda node: replace(node, text=plain[node.text]) if node.text in plain else None)

    context = (
        replace(entry, subjects=(*map(renamed, entry.subjects),), trees=(*map(renamed, entry.trees),), origin=entry)
        if plain.keys() & entry.symbols
        else entry
        for entry in claim.context
    )
    return replace(claim, sides=tuple(side and renamed(side) for side in claim.sides), context=tuple(context))


def _is_a_plain_value(node: Node) -> bool:
    return (node.kind == "number" and node.text != "0") or (
        node.kind == "symbol" and len(node.text) == 1 and node.text.islower()
    )


def with_described_laws(claim: Assertion) -> Assertion:
    """With each law as the words describe it: by its rate or its variance, and a discrete `U(a, b)` unread."""
    context = tuple(_as_described(entry, claim) or entry for entry in claim.context)
    return claim if context == claim.context else replace(claim, context=context)


def _as_described(law: Entry, claim: Assertion) -> Entry | None:
    family = laws.named_family(law.trees[1]) if law.kind is Kind.CONDITION and law.relation == "sim" else None
    if family and family.name == "Uniform":
        said = (entry for entry in claim.context if entry.keys & law.keys or "uniform" in entry.words.split())
        return replace(law, kind=Kind.UNREAD) if any(map(_speaks_of_integers, said)) else None
    return _by_its_parameter(law, claim, _ROLES[family.name]) if family and family.name in _ROLES else None


def _speaks_of_integers(entry: Entry) -> bool:
    return not {"discrete", "integer", "integers", "natural"}.isdisjoint(entry.words.split())


def _by_its_parameter(law: Entry, claim: Assertion, usual: Mapping[str, str]) -> Entry | None:
    given = syntax.arguments(law.trees[1])
    if not given or any(part.kind == "chain" for part in given):
        return None
    last, roles = given[-1], set[str]()
    for entry in claim.context:
        if entry.words.startswith(PARAMETER) and entry.trees == (last,) or entry.subjects == (last,):
            roles |= usual.keys() & {*entry.words.split()}
        elif entry.kind is Kind.DEFINITION and "rate" in usual and _is_a_density(entry, claim):
            roles |= {*_roles_in(entry.trees[1], last)}
        elif (
            entry.words == "moment"
            and len(given) == 1
            and "scale" in usual
            and entry.keys & law.keys
            and entry.trees[1] == last
        ):
            roles |= {"scale"} if spell(entry.trees[0]).startswith(r"\mathbb{E}") else set()
    if len(roles) != 1:
        return None
    value = parse_expression(usual[roles.pop()] % spell(last))
    return replace(law, trees=(law.trees[0], syntax.replaced(law.trees[1], last, value)), words=AS_DESCRIBED)


def _is_a_density(definition: Entry, claim: Assertion) -> bool:
    return any(entry.words == "density" and entry.keys & definition.keys for entry in claim.context)


def _roles_in(density: Node, parameter: Node) -> Iterator[str]:
    """A rate multiplies the variable in the exponent, and a scale divides it."""
    powers = (node.args[1] for node in density.walk() if node.kind == "sup" and node.args[0].text in syntax.CONSTANTS)
    for power in (power for power in powers if parameter in power.walk()):
        yield "scale" if any(node.kind == "fraction" or node.is_a("op", "/") for node in power.walk()) else "rate"
