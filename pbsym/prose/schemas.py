"""Definitions that hold for any subscript, as `M_X(t) = E[e^{tX}]` does, and those that fix their arguments."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from pbsym.latex.read import Node, parse_expression
from pbsym.latex.read.tree import run_of
from pbsym.prose import syntax
from pbsym.prose.clauses import Force
from pbsym.prose.entries import (
    GENERATING_FUNCTION,
    OTHER_GENERATING_FUNCTIONS,
    SAYING,
    WORDS,
    Entry,
    Kind,
    usual_definition,
)
from pbsym.prose.goals import Assertion

_MGF = parse_expression("M_X(t)"), parse_expression(r"\mathbb{E}[\exp(t \cdot X)]")
_USUAL_MGF = usual_definition(*_MGF)


def _is_a_schema(entry: Entry) -> bool:
    """Whether it defines a mean or a probability of its subscript, and of nothing else.

    A mass function is none: the same letter stands for the density of another variable.
    """
    head = syntax.head(entry.trees[0]) if entry.kind is Kind.DEFINITION and not entry.chance else None
    if head is None or head.kind != "sub" or head.args[1].kind != "symbol" or not syntax.has_average(entry.trees[1]):
        return False
    parameters = syntax.symbols(*syntax.arguments(entry.trees[0]) or ())
    is_plain = not any(node.kind == "sub" or node.is_a("sign", "=") for node in entry.trees[1].walk())
    return is_plain and syntax.unknowns(entry.trees[1]) - parameters - {"E", "P"} == {head.args[1].text}


def _is_alike(subscript: Node, letter: Node) -> bool:
    """Whether it is a variable like that letter, or a sum of multiples of such; and so no index or label."""
    if any(node.kind in ("list", "chain", "text", "label", "dots", "command") for node in subscript.walk()):
        return False
    letters = {symbol.removeprefix(r"\bar{").removesuffix("}") for symbol in syntax.symbols(subscript)}
    variables = letters & {*("UVWXYZS" if letter.text.isupper() else "xyz"), letter.text}
    factors = syntax.factors(subscript)
    return bool(variables) and sum(bool(syntax.symbols(factor) & variables) for factor in factors) < 2  # M_{XY}


def schema_for(head: Node, entries: Sequence[Entry]) -> Entry | None:
    """The definition that gives a name such as `M_Y` its meaning, if the text gives it none of its own."""
    if head.kind != "sub" or any(head in entry.subjects and entry.kind in SAYING for entry in entries):
        return None
    alike = [
        entry for entry in entries if entry.subjects and syntax.subject_letter(entry.subjects[0]) == syntax.letter(head)
    ]
    if any(entry.kind is Kind.DEFINITION and syntax.head(entry.trees[0]) == head for entry in alike):
        return None
    schemas = [*filter(_is_a_schema, alike)]
    topics = {entry.words for entry in entries} & {GENERATING_FUNCTION, OTHER_GENERATING_FUNCTIONS}
    if not schemas and topics == {GENERATING_FUNCTION} and all(map(_leaves_the_usual_mgf, alike)):
        schemas = [_USUAL_MGF]
    for schema in reversed(schemas):
        name, given = syntax.head(schema.trees[0]), syntax.arguments(schema.trees[0]) or ()
        is_apart = syntax.symbols(*given).isdisjoint(syntax.symbols(head.args[1]))
        if name.args[0] == head.args[0] and _is_alike(head.args[1], name.args[1]) and is_apart:
            return schema
    return None


def _leaves_the_usual_mgf(entry: Entry) -> bool:
    if entry.kind in WORDS:
        return not {"generating", "moment-generating", "mgf"}.isdisjoint(entry.words.split())
    return entry.kind is not Kind.DEFINITION or not syntax.has_average(entry.trees[1])


def gives_a_meaning(entries: Sequence[Entry], left: Node, right: Node | None) -> bool:
    """Whether `left = right` is a claim under a schema, and not the text's own way to state the usual one."""
    schema = schema_for(syntax.head(left), entries)
    return schema is not None and not (schema is _USUAL_MGF and right and syntax.has_average(right))


def with_instances(claim: Assertion) -> Assertion:
    """With the definition of each `M_Y` of the step, made from that of `M_X`."""
    added = list[Entry]()
    called = {head.args[0] if head.kind == "prime" else head for head, _ in syntax.calls(claim.left, claim.right)}
    for head in dict.fromkeys(n for side in (claim.left, claim.right) for n in side.walk() if n.kind == "sub"):
        schema = schema_for(head, claim.context)
        if schema and (head in called) == (syntax.arguments(schema.trees[0]) is not None):
            old, new = syntax.head(schema.trees[0]), head.args[1]
            left = syntax.rewritten(schema.trees[0], {old: head}.get)
            body = _substituted(
                schema.trees[1], old.args[1], new if syntax.is_name(new) else Node("group", "()", (new,))
            )
            added.append(replace(schema, subjects=(left,), trees=(left, body), origin=schema))
    return replace(claim, context=(*claim.context, *added)) if added else claim


def _substituted(tree: Node, letter: Node, value: Node) -> Node:
    """A bracket is put in as a factor, and never as an argument of the letter before it."""
    if tree == letter:
        return value
    parts = list[Node]()
    for part in tree.args:
        if tree.kind == "run" and part == letter and value.kind == "group" and parts and parts[-1].kind == "symbol":
            parts.append(Node("op", "*"))
        parts.append(_substituted(part, letter, value))
    return replace(tree, args=tuple(parts))


def fixes_its_arguments(left: Node, right: Node) -> bool:
    r"""Whether it has the shape of a definition but for arguments such as `x_1, \dots, x_n` or `\sigma^2`."""
    given = syntax.arguments(left)
    if not given or syntax.is_definable(left) or syntax.letter(left) in syntax.symbols(right) | {*"EPpqHID"}:
        return False
    names = (part.args[0] if part.kind == "sup" and part.args[1].is_a("number", "2") else part for part in given)
    are_names = all(syntax.is_name(name) or name.kind == "dots" for name in names)
    return are_names and left.args[0].kind != "prime" and bool(syntax.symbols(*given) & syntax.unknowns(right))


def with_fixed_arguments(claim: Assertion) -> Assertion:
    """With each such function as a name for its value, where the step writes no other arguments for it."""
    for entry in claim.context:
        if entry.kind is Kind.CONDITION and entry.relation in ("=", ":=") and fixes_its_arguments(*entry.trees):
            call, head = entry.trees[0], syntax.head(entry.trees[0])
            sides = tuple(side and _without_arguments(side, call) for side in claim.sides)
            others = [
                tree for other in claim.context if other is not entry and other.kind in SAYING for tree in other.trees
            ]
            is_alone = head not in (node for tree in others for node in tree.walk())
            is_bare = all(name not in (head, Node("prime", "'", (head,))) for name, _ in syntax.calls(*sides))
            if is_alone and is_bare and not (entry.of_some_outcomes or entry.chance or entry.force is Force.IF):
                name = Entry(
                    Kind.DEFINITION,
                    (head,),
                    (head, entry.trees[1]),
                    "=",
                    force=entry.force,
                    source=entry.source,
                    origin=entry,
                )
                claim = replace(
                    claim, sides=sides, context=tuple(name if one is entry else one for one in claim.context)
                )
    return claim


def _without_arguments(tree: Node, call: Node) -> Node:
    parts = [_without_arguments(part, call) for part in tree.args]
    if tree.kind != "run":
        return replace(tree, args=tuple(parts))
    return run_of([parts[0], *(part for before, part in pairwise(parts) if (before, part) != call.args)])
