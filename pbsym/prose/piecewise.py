"""Definitions by cases that are written in words: "let $I = 1$ if $X > a$, and $0$ otherwise"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from pbsym.latex.read import Node, parse_expression
from pbsym.latex.read.tree import branch
from pbsym.prose import lexicon, syntax
from pbsym.prose.claims import Link, Role
from pbsym.prose.clauses import QUANTIFYING, Force
from pbsym.prose.context import Located
from pbsym.prose.entries import OTHER_CASE, WORDS, Entry, Kind
from pbsym.prose.scope import Scope
from pbsym.prose.sentences import Mention, Sentence, Token

# A sentence is matched as a string with one letter for each token: D is an equation for the name, N the name,
# V a value, C another relation, and w any other word.
_LETTERS = {
    word: letter
    for letter, words in {
        "i": "if when whenever", "o": "otherwise else elsewhere", "f": "for on", "a": "and", "b": "be equal",
        "l": "let set define put", "t": "then we", "p": "probability w.p", ",": ", ; ( )", ".": ".",
    }.items()
    for word in words.split()
}  # fmt: skip
_JOINT = r"[,.]*a?"
_START = re.compile(r"(?:\A|(?<=[,.]))i[^,.Do]+[,t]+[lt]*D|(?<!i)D|(?<=lNb)V")
_LAST = re.compile(rf"{_JOINT}(?:[lt]*(?P<before>[DV]),?o|o,?[lt]*(?P<after>[DV]))(?=[,.]|\Z)")
_NEXT = rf"{_JOINT}[lt]*(?:[DV],?(?:[io]|w?p)|o)|[,.]|\Z"
_TRAILING = re.compile(rf"{_JOINT}[lt]*(?P<value>[DV]),?(?:i|w?p)(?P<if>[^.Do]+?)(?={_NEXT})")
_LEADING = re.compile(rf"{_JOINT}i(?P<if>[^,.Do]+?)[,t]+[lt]*(?P<value>D)")


class Piecewise(NamedTuple):
    """Each case has its value, and its condition unless that is in words. `rest` is the value otherwise."""

    name: Node
    cases: tuple[tuple[Node, Node | None], ...]
    rest: Node | None
    formulas: tuple[Mention, ...]

    def has(self, entry: Entry) -> bool:
        """Whether an entry of its sentence is one of its values or conditions."""
        is_a_case = entry.force is Force.IF and entry.kind in WORDS or entry.source == OTHER_CASE
        return is_a_case or entry.is_from(self.formulas)

    def entries(self, pieces: Sequence[Located]) -> list[Entry]:
        """Its definition; or that it has one, and its values if they are numbers. `pieces` were read case by case."""
        values = [value for value, _ in self.cases] + ([self.rest] if self.rest else [])
        ranges = (bound for one in pieces for bound in one.entry.binds if bound.force in QUANTIFYING)
        binds = dict.fromkeys(bound for bound in ranges if not self.has(bound))
        entry = Entry(Kind.DEFINITION, (self.name,), relation="=", force=Force.LET, binds=tuple(binds))
        rows = [branch("row", "", value, condition) for value, condition in self.cases if condition]
        if len(values) > 1 and len(rows) == len(self.cases):
            rows += [branch("row", "", self.rest)] if self.rest else []
            return [replace(entry, trees=(self.name, branch("cases", "", *rows)))]
        words = Entry(Kind.RESTRICTION, (self.name,), words="defined by cases", force=Force.LET, renews=True)
        if not (self.rest and syntax.is_closed(*values)):
            return [words]
        listed = branch("group", "{}", branch("list", ",", *values))
        return [words, replace(entry, kind=Kind.CONDITION, trees=(self.name, listed), relation="in")]


def join_cases(
    sentence: Sentence, before: Sentence | None, links: tuple[Sequence[Link], Sequence[Link]], scope: Scope, own: range
) -> None:
    """Put one definition in place of its cases, so that no later claim is under one of them.

    `links` are those of the sentence before and of this one, whose serials are `own`.
    """
    is_a_branch = bool(lexicon.english().match("opener", sentence.tokens, 0, "otherwise"))  # the text may go on in it
    tokens = [*before.tokens, *sentence.tokens] if before and is_a_branch else sentence.tokens
    for found in _definitions(tokens, [*(links[0] if is_a_branch else ()), *links[1]]):
        cases = [one for one in (*scope.top.entries, *scope.recent) if one.serial in own and found.has(one.entry)]
        (scope.retire if is_a_branch else scope.remove)(cases)
        whole = scope.stamped([Located(entry, sentence.start) for entry in found.entries(cases)])
        for one in whole:
            scope.add(one)
        for link in (link for link in links[1] if link.role is Role.CLAIM):
            if link.mention in found.formulas:
                link.role, link.is_usable = Role.DEFINITION, False
            elif not is_a_branch:
                firm = (one for one in link.context.firm if one.serial < own.start or not found.has(one.entry))
                link.context = replace(link.context, firm=(*firm, *whole))


def _definitions(tokens: Sequence[Token], links: Sequence[Link]) -> Iterator[Piecewise]:
    """Of each name whose first equation among the links is no claim, and of the `I` in "let $I$ be 1 if"."""
    if not any(_LETTERS.get(token.text) in ("i", "p", "o") for token in tokens):
        return
    roles = {link.left: link.role for link in reversed(links) if link.left and not link.place}
    lets = (name.mention for let, name in pairwise(tokens) if _LETTERS.get(let.text) == "l")
    roles |= {name: Role.DEFINITION for one in lets if one and (name := one.expression)}
    for name, role in roles.items():
        if role in (Role.DEFINITION, Role.HYPOTHESIS) and syntax.is_definable(name):
            yield from filter(None, [_by_cases(tokens, name)])


def _by_cases(tokens: Sequence[Token], name: Node) -> Piecewise | None:
    letters = re.sub(r"(?<=[DV])f(?=[^.]*o)", "i", "".join(_letter(token, name) for token in tokens))
    if (start := _START.search(letters)) is None:
        return None
    at, cases = start.start(), list[tuple[Node, Node | None]]()
    while (case := _LEADING.match(letters, at) or _TRAILING.match(letters, at)) and (
        value := _value(tokens[case.start("value")])
    ):
        is_a_chance = letters[case.start("if") - 1] == "p"
        if is_a_chance and start[0] == "V":  # the grammar reads that law
            return None
        cases.append((value, None if is_a_chance else _condition(tokens[slice(*case.span("if"))])))
        at = case.end()
    last = _LAST.match(letters, at)
    rest = _value(tokens[max(last.start("before"), last.start("after"))]) if last else None
    parts = (*(part for case in cases for part in case), rest)
    if not cases or syntax.letter(name) in syntax.symbols(*parts):
        return None
    is_alone = len(cases) == 1 and "o" not in letters[at:]
    if is_alone and (start[0][0] == "i" or letters[at - 1] == "V" or _may_hold_throughout(name, *cases[0])):
        return None
    if "o" in letters[at:] and not last:  # the last case is in words
        cases = [(value, None) for value, _ in cases]
    formulas = (token.mention for token in tokens[start.start() : last.end() if last else at])
    return Piecewise(name, tuple(cases), rest, tuple(filter(None, formulas)))


def _may_hold_throughout(name: Node, value: Node, condition: Node | None) -> bool:
    """As "$y = 1/x$ if $x > 0$" and "$a_{ij} = 0$ if $i > j$" may, but not "$I = 1$ if $X > a$"."""
    return not syntax.is_closed(value) or bool(condition and syntax.symbols(condition) <= syntax.symbols(name))


def _letter(token: Token, name: Node) -> str:
    if token.mention is None:
        return "V" if _value(token) else _LETTERS.get(token.text, "w")
    if tree := token.mention.expression:
        return "N" if tree == name else "V"
    sides = token.mention.sides("=", ":=")
    return "D" if sides and sides[0] == name else "C"


def _value(token: Token) -> Node | None:
    if token.mention is None:
        digits = lexicon.NUMBER_WORDS.get(token.text, token.text)
        return parse_expression(digits) if re.fullmatch(r"-?\d+(\.\d+)?", digits) else None
    sides = token.mention.sides("=", ":=")
    return sides[1] if sides else token.mention.expression


def _condition(tokens: Sequence[Token]) -> Node | None:
    """None unless they are relations, all joined by "and" or all by "or"."""
    joints, parts = {token.text for token in tokens[1::2]}, list[Node]()
    for mention in (token.mention for token in tokens[::2]):
        statements = mention.formula.statements if mention else ()
        sides = syntax.trees(statements[0]) if len(statements) == 1 and statements[0].signs else None
        if not sides:
            return None
        signs = (Node("sign", sign.relation) for sign in statements[0].signs)
        parts.append(branch("chain", "", sides[0], *(x for pair in zip(signs, sides[1:], strict=True) for x in pair)))
    if len(tokens) % 2 == 0 or joints not in (set(), {"and"}, {"or"}):
        return None
    return branch("logic", joints.pop(), *parts) if joints else parts[0]
