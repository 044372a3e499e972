"""Azuma's and McDiarmid's settings, by the case that models can reach: a sum of independent terms.

A counterexample there is one to the step. A proof there only tests it.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from pbsym.latex.read import Node, parse_expression, spell
from pbsym.prose import syntax
from pbsym.prose.clauses import Force
from pbsym.prose.entries import BOUNDED_DIFFERENCES, MARTINGALE, MARTINGALE_DIFFERENCES, SAYING, WORDS, Entry, Kind
from pbsym.prose.goals import Assertion
from pbsym.prose.syntax import rewritten

SPECIAL_CASE = "the case of independent terms"
_Image = Callable[[Node], Node | None]  # what takes the place of a tree, if anything does
_TERM = r"\mathrm{term}"
_ZERO = parse_expression("0")


def with_independent_terms(step: Assertion) -> Assertion | None:
    """For a bound with an exponential or a logarithm, of the kind that is the same in the general case."""
    if step.relation not in syntax.ORDERS or not syntax.has_a_rate(step.left, step.right):
        return None
    kinds = _of_differences, _of_a_martingale, _of_a_function
    cases = (case(step, entry) for entry in step.context if entry.kind in SAYING for case in kinds)
    return next(filter(None, cases), None)


def carries_over(step: Assertion) -> bool:
    """Whether what holds in the special case may be expected in general: the bound has no mean of its own."""
    bound = step.right if step.relation[0] == "<" else step.left
    martingales = (entry.subjects[0] for entry in step.context if entry.words == MARTINGALE)
    means = [f"E{spell(node.args[0])}" for name in martingales for node in name.walk() if node.kind == "sub"]
    written = re.sub(r"\\mathbb|[{}\[( ]", "", spell(step.left))
    return not syntax.has_average(bound) and not any(mean in written for mean in means)


def is_wholly_read(special: Assertion) -> bool:
    """Whether a counterexample counts: the terms are bounded, and nothing unread may bound them further."""
    families = {key for entry in special.context if entry.source == SPECIAL_CASE for key in entry.keys}
    conditions = (entry for entry in special.context if entry.kind is Kind.CONDITION and entry.words != "moment")
    is_bounded = any(families & syntax.keys_in(*entry.trees) for entry in conditions)
    unread = (entry for entry in special.context if entry.kind in WORDS and (not entry.keys or entry.keys & families))
    return is_bounded and all(key.endswith("_") for key in families) and not any(unread)


def _for_every_index(entry: Entry, family: Node) -> Entry:
    """The `n` of a condition on `M_n` runs, though the claim has an `n` of its own."""
    name = syntax.subject_letter(family)
    members = (node for tree in entry.trees for node in tree.walk() if _is_a_member(node, name))
    index = next((member.args[1] for member in members if member.args[1].kind == "symbol"), None)
    if entry.kind is not Kind.CONDITION or entry.binds or index is None:
        return entry

    def renamed(trees: Sequence[Node]) -> tuple[Node, ...]:
        return tuple(rewritten(tree, lambda node: Node("symbol", "i") if node == index else None) for tree in trees)

    return replace(entry, subjects=renamed(entry.subjects), trees=renamed(entry.trees))


def _of_differences(step: Assertion, entry: Entry) -> Assertion | None:
    family = entry.subjects[0] if entry.words == MARTINGALE_DIFFERENCES else _centred_given_the_past(entry)
    if family is None:
        return None
    kept = [other for other in step.context if other is not entry and "adapted" not in other.words.split()]
    kept = [_for_every_index(other, family) for other in kept]
    return _under(step, [*kept, *_independent(family, is_centred=True)])


def _centred_given_the_past(entry: Entry) -> Node | None:
    r"""The `X_t` of `E[X_t \mid F_{t-1}] = 0`."""
    if entry.kind is not Kind.CONDITION or entry.relation != "=" or spell(entry.trees[1]) != "0":
        return None
    mean, *group = syntax.factors(entry.trees[0])
    given = group[0].args[0] if len(group) == 1 and group[0].args and syntax.has_average(mean) else mean
    if not given.is_a("list", "mid") or given.args[0].kind != "sub":
        return None
    return given.args[0] if spell(given.args[1]).rstrip("}").endswith(f"{spell(given.args[0].args[1])}-1") else None


def _of_a_martingale(step: Assertion, entry: Entry) -> Assertion | None:
    if entry.words != MARTINGALE:
        return None
    name = syntax.subject_letter(entry.subjects[0])
    members = {node for side in (step.left, step.right) for node in side.walk() if _is_a_member(node, name)}
    ends = [spell(member.args[1]) for member in members if spell(member.args[1]) != "0"]
    if len(ends) != 1 or not ends[0].isalnum():
        return None
    total = parse_expression(rf"({name}_0 + \sum_{{i=1}}^{{{ends[0]}}} {_TERM}_i)")
    said = [
        _of_increments(_for_every_index(other, entry.subjects[0]), name) for other in step.context if other is not entry
    ]
    kept = [other for other in said if other.kind not in (Kind.MENTION, Kind.SORT) or name not in other.letters]
    if any(name in other.symbols and other.keys != {f"{name}_0"} for other in kept):
        return None
    start = Entry(Kind.SORT, (parse_expression(f"{name}_0"),), words="real", force=Force.LET)
    terms = _independent(parse_expression(f"{_TERM}_i"), is_centred=True)
    return _under(step, [start, *kept, *terms], dict.fromkeys(members - {*start.subjects}, total).get)


def _is_a_member(node: Node, name: str) -> bool:
    return node.kind == "sub" and spell(node.args[0]) == name


def _of_increments(entry: Entry, name: str) -> Entry:
    """The condition with one term for each `M_k - M_{k-1}`, or `M_{k+1} - M_k` if nothing else has that index."""

    def increment(node: Node) -> Node | None:
        if node.kind == "sum" and _is_a_member(later := node.args[0], name):
            index = spell(later.args[1]).removesuffix("+1")
            steps = [(index, f"{index}-1")]
            if index not in syntax.symbols(*(rewritten(tree, {node: _ZERO}.get) for tree in entry.trees)):
                steps.append((f"{index}+1", index))
            if any(spell(node) == spell(parse_expression(f"{name}_{{{a}}} - {name}_{{{b}}}")) for a, b in steps):
                return parse_expression(f"{_TERM}_{{{index}}}")
        return None

    trees = tuple(rewritten(tree, increment) for tree in entry.trees)
    if entry.kind is not Kind.CONDITION or trees == entry.trees:
        return entry
    return replace(entry, subjects=(parse_expression(f"{_TERM}_i"),), trees=trees, force=Force.LET)


def _of_a_function(step: Assertion, entry: Entry) -> Assertion | None:
    """Of a function that the text leaves free but for its bounded differences, taken at one independent row."""
    if (found := _bounded_differences(entry)) is None:
        return None
    function, bound = found
    rows = [*{row for other in step.context if other.words in ("independent", "iid") for row in other.subjects}]
    if len(rows) != 1 or not syntax.is_row(rows[0]) or rows[0].args[-1].kind != "sub":
        return None
    letters = {syntax.letter(function), syntax.subject_letter(rows[0])}
    said = [other for other in step.context if other.letters & letters and other is not entry]
    more = (other for other in said if other.relation != ":" and "bounded difference" not in other.words)
    if any(other.kind in (*WORDS, Kind.DEFINITION, Kind.CONDITION, Kind.UNREAD) for other in more):
        return None
    total = parse_expression(rf"(\sum_{{i=1}}^{{{spell(rows[0].args[-1].args[1])}}} {_TERM}_i)")

    whole = rows[0].args[0].args[0]

    def with_the_sum(node: Node) -> Node | None:
        for at, (head, group) in enumerate(zip(node.args, node.args[1:], strict=False) if node.kind == "run" else ()):
            if head == function and group.is_a("group", "()") and group.args and group.args[0] in (rows[0], whole):
                return rewritten(replace(node, args=(*node.args[:at], total, *node.args[at + 2 :])), with_the_sum)
        return None

    term = parse_expression(f"{_TERM}_i")
    span = Entry(Kind.CONDITION, (term,), (term, parse_expression(f"[0, {bound}]")), "in", source=SPECIAL_CASE)
    kept = [other for other in step.context if other is not entry and other not in said]
    special = _under(step, [*kept, *_independent(term, is_centred=False), span], with_the_sum)
    return None if special.symbols & letters else special


def _bounded_differences(entry: Entry) -> tuple[Node, str] | None:
    r"""The function and the bound at `i`, from words or from `|f(..., x_i, ...) - f(..., x_i', ...)| \le c_i`."""
    if entry.words == BOUNDED_DIFFERENCES and entry.trees:
        bound = entry.trees[0]
        return entry.subjects[0], syntax.subject_key(bound) + "i" if syntax.is_row(bound) else spell(bound)
    if entry.kind is not Kind.CONDITION or entry.relation != "<=" or syntax.symbols(entry.trees[1]) & {*"jk"}:
        return None
    *extremum, gap = syntax.factors(entry.trees[0])
    calls = [*syntax.calls(gap)]
    is_a_gap = gap.is_a("group", "abs") and gap.args[0].kind == "sum" and len(gap.args[0].args) == len(calls) == 2
    if not is_a_gap or calls[0][0] != calls[1][0] or len(extremum) > 1 or len(calls[0][1]) != len(calls[1][1]):
        return None
    changed = [one for one, other in zip(calls[0][1], calls[1][1], strict=True) if one != other]
    is_any_one = len(changed) == 1 and changed[0].kind == "sub" and spell(changed[0].args[1]) == "i"
    return (calls[0][0], spell(entry.trees[1])) if is_any_one and gap.args[0].args[1].kind == "minus" else None


def _independent(family: Node, is_centred: bool) -> Iterator[Entry]:
    blank = Entry(Kind.SORT, (family,), words="random", force=Force.LET, source=SPECIAL_CASE)
    yield from (blank, replace(blank, kind=Kind.PROPERTY, words="independent"))
    if is_centred:
        trees = parse_expression(rf"\mathbb{{E}}[{syntax.subject_key(family)}i]"), parse_expression("0")
        yield replace(blank, kind=Kind.CONDITION, trees=trees, relation="=", words="moment")


def _under(step: Assertion, context: Sequence[Entry], image: _Image = lambda _: None) -> Assertion:
    def places(old: Sequence[int]) -> tuple[int, ...]:
        return tuple(context.index(step.context[at]) for at in old if step.context[at] in context)

    sides = rewritten(step.left, image), rewritten(step.right, image)
    return replace(
        step, sides=sides, signs=(step.relation,), place=0, context=tuple(context), distant=places(step.distant),
        remote=places(step.remote),
    )  # fmt: skip
