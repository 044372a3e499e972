"""From the statements of a formula to links, and from a hypothesis or a definition among them to entries."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pbsym.latex.read import Node, Remark, Statement, read_formula
from pbsym.latex.read.tree import factors_of, unscripted
from pbsym.prose import lexicon, recurrences, syntax
from pbsym.prose.claims import Link, Role
from pbsym.prose.clauses import QUANTIFYING, Force, Relation
from pbsym.prose.context import Located
from pbsym.prose.entries import Entry, Kind
from pbsym.prose.sentences import Token, tokens_of

_LONGEST_CHAIN = 16  # steps that a later one looks back on


@dataclass(frozen=True)
class EntryMaker:
    clause: Relation

    def links(self, statement: Statement, role: Role) -> list[Link]:
        sides, mention = [side.tree for side in statement.sides], self.clause.mention
        if (last := sides[-1]) and statement is mention.formula.statements[-1] and self._is_percent():
            sides[-1] = Node("percent", "", (last,), last.start, last.end, last.height + 1)
        chain = tuple(sides)
        links = [Link(mention, statement, chain, place, role) for place in range(len(statement.signs))]
        for link in links:
            link.before = tuple(links[max(0, link.place - _LONGEST_CHAIN) : link.place])
            if link.sign.questioned:
                link.role = Role.QUESTION
            elif link.sign.relation in (":=", "=:", ":"):
                link.role = Role.DEFINITION
            elif link.sign.demanded:
                link.role = Role.CONDITION
        return links

    def _is_percent(self) -> bool:
        following = [Token(word, 0) for word in self.clause.following]
        return lexicon.english().match("word", following, 0, "percent") is not None

    def hypothesis(
        self, statement: Statement, found: list[Link], force: Force, calculates: bool = False
    ) -> list[Located]:
        """Its entries; its links are added to `found`.

        After a link that defines, and between numbers, a chain calculates: those links are claims.
        """
        links = self.links(statement, Role.HYPOTHESIS)
        found += links
        about, entries = syntax.ranged(statement), list[Located]()
        if not links and (named := syntax.subjects(statement.sides[0].tree)):
            return [
                Located(Entry(Kind.MENTION, named, force=force), self.clause.mention.block.position(statement.start))
            ]
        is_calculation = False
        for link in links:
            left, right, relation = link.left, link.right, link.sign.relation
            if link.role is not Role.HYPOTHESIS and relation not in (":=", "=:", ":"):
                continue
            if is_calculation and not (left and syntax.is_name(left)) and relation not in (":=", "=:"):
                link.role = Role.CLAIM
                if link.place == 1 and relation == "=" and left and left.is_a("number", "0"):  # A = 0 = B says A = B
                    link.sides = (left, link.sides[0], *link.sides[2:])
            elif not (left and right):
                entries.append(self.unread(link))
                is_calculation = relation in syntax.EQUALITIES and force not in (Force.ASSUME, Force.IF)
            elif (
                syntax.is_closed(left, right)
                and relation in syntax.COMPARISONS
                and not (syntax.subjects(left) or about)
            ):
                link.role = Role.HYPOTHESIS if force in (Force.IF, Force.ASSUME) and len(links) == 1 else Role.CLAIM
            elif relation == "to" and link.place and links[link.place - 1].sign.relation == ":" and link.sides[0]:
                arrow = Node("chain", "", (left, Node("sign", "to"), right), left.start, right.end)
                entries[-1] = entries[-1].changed(trees=(link.sides[0], arrow))
            elif relation == "=" and syntax.subjects(left) and (size := _up_to_sign(right)):
                values = Node("group", "{}", (Node("list", ",", (Node("minus", "", (size,)), size)),))
                entry = self.entry(Kind.CONDITION, link, left, values, force)
                entries.append(entry.changed(subjects=syntax.subjects(left), relation="in"))
            elif is_an_update(left, relation, right, force):
                link.role, is_calculation = Role.DEFINITION, True
                entries.append(Located(Entry(Kind.MENTION, syntax.subjects(left), force=force), link.position))
            elif pair := _definition(left, relation, right, bool(about)):
                link.role, is_calculation = Role.DEFINITION, True
                entries += [self.entry(Kind.DEFINITION, link, name, pair[1], force) for name in pair[0].items()]
            else:
                is_stipulated = force in (Force.ASSUME, Force.IF, Force.SUCH_THAT, Force.WITH) and not calculates
                is_calculation = relation in syntax.EQUALITIES and not about and not is_stipulated
                link.role = Role.DEFINITION if force is Force.DEFINE else Role.HYPOTHESIS
                entry = self.entry(Kind.CONDITION, link, left, right, force)
                is_operator = unscripted(factors_of(left)[0]).kind == "operator"
                if force is Force.DEFINE and is_operator and not syntax.is_closed(right):
                    entry = entry.changed(words="restated")
                entries.append(entry.changed(subjects=tuple(s for s in about if s in _listed(left) + _listed(right))))
        return entries

    def entry(self, kind: Kind, link: Link, left: Node, right: Node, force: Force) -> Located:
        relation, last = link.sign.relation, link.sides[-1]
        if kind is Kind.CONDITION:
            renews = force in QUANTIFYING | {Force.LET, Force.CHOOSE} and syntax.arguments(left) is None
            return Located(Entry(kind, (), (left, right), relation, force=force, renews=renews), link.position)
        is_rounded = last is not None and last.kind == "number" and (last is not right or relation == "approx")
        is_rounded = is_rounded and not self._is_bounded_by(last)
        entry = Entry(kind, (left,), (left, right), relation, force=force, source="definition")
        return Located(replace(entry, rounded=last if is_rounded else None), link.position)

    def _is_bounded_by(self, number: Node | None) -> bool:
        """Whether an order leads to it, as in `d = a - b > 0`, so that it is no value of what the chain defines."""
        chains = (one for one in self.clause.mention.formula.all_statements() if one.sides[-1].tree is number)
        return any(sign.relation in syntax.ORDERS | {"!="} for chain in chains for sign in chain.signs)

    def unread(self, link: Link) -> Located:
        """Its letters are taken from the source, since it may have no tree."""
        named = syntax.subjects(link.left) if link.sign.relation in syntax.EQUALITIES | syntax.DECLARING else ()
        letters = tuple(Node("symbol", name) for name in sorted(link.symbols))
        entry = Entry(Kind.UNREAD, named, letters, link.sign.relation if named else "", force=self.clause.force)
        return Located(replace(entry, renews=bool(named) and link.sign.relation in syntax.EQUALITIES), link.position)

    def required(self, link: Link) -> Located:
        if not (link.left and link.right):
            return self.unread(link)
        return self.entry(Kind.CONDITION, link, link.left, link.right, Force.IF).changed(of_some_outcomes=True)

    def named_in(self, remark: Remark) -> Iterator[Located]:
        """The definitions of a remark such as "where $a = 1/s$, $b = 2$"."""
        pieces, is_naming = remark.text.split("$"), False
        for words, source in zip(pieces[::2], pieces[1::2], strict=False):
            tokens = tokens_of(words.lower())
            opener = lexicon.english().match("opener", tokens, len(tokens) - 1, "where", "let", "with", "choose")
            is_naming = opener is not None or (is_naming and all(token.text in (",", "and") for token in tokens))
            for step in (
                step for statement in read_formula(source).statements if is_naming for step in statement.steps
            ):
                left, right = step.left.tree, step.right.tree
                if left and right and (pair := _definition(left, step.sign.relation, right, False)):
                    entry = Entry(Kind.DEFINITION, pair[:1], pair, "=", force=Force.WHERE, source="definition")
                    yield Located(entry, self.clause.mention.block.position(remark.start))


def is_an_update(left: Node, relation: str, right: Node, force: Force = Force.STATE) -> bool:
    r"""Whether it gives a name a new value from its old one, as `w \gets w/2` and `t = t + 1` do. It is no equation."""
    if relation not in ("=", ":=") or not syntax.is_name(unscripted(left)) or force in (Force.IF, Force.ASSUME):
        return False
    scripted = {node.args[0] for node in right.walk() if node.kind in ("sub", "prime")}
    is_assigned = (relation == ":=" or force in (Force.CHOOSE, Force.DEFINE)) and left not in scripted
    return (right.kind == "sum" and left in right.args) or (is_assigned and left in right.walk())


def _up_to_sign(side: Node) -> Node | None:
    r"""The 1 of `\pm 1`."""
    inner = side.args[0] if side.kind == "sum" and len(side.args) == 1 else side
    return inner.args[0] if inner.kind == "plusminus" else None


def _listed(side: Node) -> tuple[Node, ...]:
    return syntax.subjects(side.args[0] if side.is_a("group", "abs") and side.args else side)


def _definition(left: Node, relation: str, right: Node, is_range: bool) -> tuple[Node, Node] | None:
    """The name and its meaning, if the link of a hypothesis defines."""
    if relation == "=:":
        left, right = right, left
    elif relation not in syntax.EQUALITIES and not (relation == "approx" and syntax.is_closed(right)):
        return None
    if is_range or not all(map(syntax.is_definable, left.items())):
        return None
    if syntax.is_value_at_a_point(left, right) and relation != ":=":
        return None
    given = syntax.arguments(left)
    if given and left.args[0].is_a("symbol", "E", "P"):
        is_a_value = (
            left.args[0].text == "E"
            and left.args[1].text == "[]"
            and not syntax.symbols(*given) & syntax.symbols(right)
        )
        if is_a_value or all(syntax.letter(name).isupper() for name in given):
            return None  # a mean or a probability, and no new function
    mentions_itself = syntax.key(left) in syntax.keys_in(right) or recurrences.order(left, right)
    return None if mentions_itself and not syntax.lists_itself(left, right) and syntax.is_name(left) else (left, right)
