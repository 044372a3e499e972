"""Formulas that a sentence only mentions, and values that it changes. Later steps may rest on neither.

"Setting $k = 0$ recovers least squares" gives `k` no value, and "now double $n$" ends the one that `n` had.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from pbsym.latex.read import Node, Statement, spell
from pbsym.prose import lexicon, revisions, syntax
from pbsym.prose.claims import Link, Role
from pbsym.prose.clauses import SUPPOSING, Declaration, Force, Passage, Relation, Unparsed
from pbsym.prose.context import Located
from pbsym.prose.entries import CONTRARIES, SAYING, Entry, Kind
from pbsym.prose.hypotheses import is_an_update
from pbsym.prose.scope import Scope
from pbsym.prose.sentences import Mention, Sentence, Token

_LABELS = frozenset("yzABIRUVWXYZ")  # letters whose values 0 and ±1 may stand for outcomes


class Incidental:
    """`links` are those of the sentence, and `after` is the next one."""

    def __init__(self, sentence: Sentence, passages: Sequence[Passage], links: Sequence[Link], after: Sentence | None):
        self.tokens, self.passages, self.links, self.after = sentence.tokens, passages, links, after
        self.claimed = {link.mention for link in links if link.role is Role.CLAIM}
        self.places = {token.mention: at for at, token in enumerate(self.tokens) if token.mention}

    def withdraw(self, scope: Scope, own: range) -> None:
        """Leave later steps nothing that the sentence only mentions, changes or refutes. `own` are its serials."""
        relations = [(one, passage) for passage in self.passages for one in passage.of(Relation)]
        relations = [pair for pair in relations if pair[0].mention in self.places]
        tests = [relation.mention for relation, passage in relations if self._is_a_criterion(relation, passage)]
        formulas = [relation.mention for relation, passage in relations if self._is_mentioned(relation, passage)]
        for link in (link for link in self.links if link.mention in (*formulas, *tests)):
            link.is_usable = False
        held = [one for one in (*scope.top.entries, *scope.recent) if one.serial in own]
        said = [one for one in held if one.entry.kind is Kind.PROPERTY and one.entry.force not in SUPPOSING]
        scope.retire([*said, *(one for one in held if one.entry.is_from(tests))] if tests else ())
        _question([one for one in held if one.entry.is_from(formulas) and one.entry.kind in SAYING], scope)
        _question([one for one in _changed(self.tokens, scope) if one.serial in own], scope)
        if any(found.start for found in _phrases(self.tokens, "contradiction")):
            scope.retire(revisions.last_supposition(scope))

    def _is_mentioned(self, relation: Relation, passage: Passage) -> bool:
        sides, statements = _name_and_value(relation.mention), relation.mention.formula.statements
        if (relation.mention in self.claimed and any(map(_updated, statements))) or self._is_of_some_members(
            relation, passage
        ):
            return True
        return bool(sides and (self._is_qualified(relation) or self._is_one_value(relation, *sides)))

    def _said_before(self, relation: Relation, *meanings: str) -> bool:
        """Whether such a phrase leads up to the formula."""
        at = self.places[relation.mention]
        at -= at > 0 and self.tokens[at - 1].text == ","
        return any(found.end == at for found in _phrases(self.tokens[:at], *meanings))

    def _said_after(self, relation: Relation, *meanings: str) -> bool:
        at = self.places[relation.mention] + 1
        rest = takewhile(
            lambda token: token.text in (",", "which", "and") or token.text.endswith("ly"), self.tokens[at:]
        )
        return lexicon.english().match("word", self.tokens, at + len([*rest]), *meanings) is not None

    def _is_a_criterion(self, relation: Relation, passage: Passage) -> bool:
        """As in "the loop ends when $g = 0$", unless the text goes on with that case."""
        is_trailing = any(one.at < relation.at and one.force in (Force.STATE, Force.DEFINE) for one in passage.clauses)
        is_trailing = is_trailing and relation.force is Force.IF and relation.governor is Force.STATE
        is_a_test = is_trailing or self._said_before(relation, "loop test")
        goes_on = self.after and lexicon.english().match("word", self.after.tokens, 0, "that case")
        return is_a_test and self.claimed <= {relation.mention} and not goes_on

    def _is_of_some_members(self, relation: Relation, passage: Passage) -> bool:
        """As in "some $x_i > 0$", or "points outside the margin have $a_i = 0$"."""
        names, sides = relation.mention.names, _name_and_value(relation.mention)
        if not names or not all(syntax.subject_key(name).endswith("_") and not syntax.is_row(name) for name in names):
            return False
        if self._said_before(relation, "some members") or self._said_after(relation, "some members"):
            return bool(not sides or syntax.is_closed(sides[1]))
        if not (sides and syntax.is_closed(sides[1])) or self.claimed - {relation.mention}:
            return False
        said = (clause for clause in passage.of(Declaration) if clause.mention is not relation.mention)
        has_a_witness = any(clause.force is Force.EXISTS for clause in passage.clauses)
        has_other_words = passage.of(Unparsed) or any(one.unparsed or one.label for one in said)
        return has_a_witness or bool(has_other_words)

    def _is_qualified(self, relation: Relation) -> bool:
        """Whether it is an example, or holds only roughly, or of something that is then modified."""
        before = self.tokens[: self.places[relation.mention]]
        is_beside = any(token.mention or token.text == "such" for token in before)  # else the example is the subject
        is_an_example = is_beside and self._said_before(relation, "illustration")
        return is_an_example or self._said_before(relation, "rough") or self._said_after(relation, "modified")

    def _is_one_value(self, relation: Relation, name: Node, value: Node) -> bool:
        """Whether it is one of several that the name takes: a start, a special case, an outcome."""
        is_a_law = relation.mention.formula.statements[0].signs[0].relation == "sim"
        others = filter(None, map(_name_and_value, self.places))
        has_another = any(one == name and other != value for one, other in others)
        if not (is_a_law or syntax.is_closed(value)):
            return has_another and self._is_an_aside(relation)
        is_alone = self.claimed <= {relation.mention} or all(map(_name_and_value, self.claimed))
        if relation.chance or (is_alone and has_another):
            return True
        if is_a_law or (is_alone and any(one.opener == "otherwise" for one in self.passages)):
            return not is_a_law
        is_a_start = name.kind in ("sub", "sup") and syntax.is_closed(name.args[1])
        if any(_phrases(self.tokens[: self.places[relation.mention]], "initial")) and not is_a_start:
            return True
        is_an_outcome = syntax.letter(name) in _LABELS and syntax.number(value) in (-1, 0, 1)
        if self._said_after(relation, "stands for") or (is_an_outcome and self._said_after(relation, "denotes")):
            return True
        is_special = self._said_before(relation, "special value") or self._said_after(relation, "special value")
        return (is_special and self.claimed <= {relation.mention}) or self._is_an_aside(relation)

    def _is_an_aside(self, relation: Relation) -> bool:
        """Whether it stands in brackets, after words that do not introduce it."""
        before = self.tokens[: self.places[relation.mention]]
        inside = [*takewhile(lambda token: token.text not in "()", reversed(before))][::-1]
        if not inside or len(inside) == len(before) or before[-len(inside) - 1].text != "(":
            return False
        opener = lexicon.english().match("opener", inside, 0)
        return inside[0].mention is None and (opener is None or opener.row.means == "remark")


def end_changed_values(tokens: Sequence[Token], scope: Scope) -> None:
    """Put in question what a sentence changes, and end each property that its opening words deny."""
    _question(_changed(tokens, scope), scope)
    opening = {token.text for token in takewhile(lambda token: token.text != "," and not token.mention, tokens[:6])}
    if opening & {"conversely", "converse"}:
        scope.retire(revisions.last_supposition(scope))
    if tokens and tokens[0].text in ("for", "in", "with"):
        held = (one for one in (*scope.top.entries, *scope.recent) if one.entry.kind is Kind.PROPERTY)
        scope.retire([one for one in held if opening & _contraries(one.entry.words) and not one.entry.is_directive])


def _contraries(quality: str) -> set[str]:
    return {f"non-{quality}", f"non{quality}", *CONTRARIES.get(quality, ())}


def _changed(tokens: Sequence[Token], scope: Scope) -> list[Located]:
    """The values and laws in force to whose names a formula assigns."""
    statements = (part for token in tokens if token.mention for part in token.mention.formula.statements)
    updated = {syntax.key(name) for name in map(_updated, statements) if name}
    held = (*scope.top.entries, *scope.recent) if updated else ()
    return [one for one in held if one.entry.keys & updated and _gives_a_value(one.entry)]


def _question(entries: Sequence[Located], scope: Scope) -> None:
    """They may still be meant, so words take their place, and no step is `wrong` for the lack of them."""
    scope.retire(entries)
    for one in entries:
        scope.note(one.entry.in_words, one.position)


def _phrases(tokens: Sequence[Token], *meanings: str) -> Iterator[lexicon.Match]:
    return filter(None, (lexicon.english().match("word", tokens, at, *meanings) for at in range(len(tokens))))


def _name_and_value(mention: Mention) -> tuple[Node, Node] | None:
    sides = mention.sides("=", "sim")
    return (sides[0], sides[1]) if sides and syntax.is_definable(sides[0]) else None


def _updated(statement: Statement) -> Node | None:
    sides = syntax.trees(statement) if statement.signs else None
    return sides[0] if sides and is_an_update(sides[0], statement.signs[0].relation, sides[1]) else None


def _gives_a_value(entry: Entry) -> bool:
    is_a_start = entry.is_value and entry.trees[0].kind == "sub" and spell(entry.trees[0].args[1]).isdigit()
    return (entry.is_value or entry.relation == "sim") and not (is_a_start or entry.is_directive)
