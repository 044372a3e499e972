"""The role of each sign of a formula, from the force of its clause, its shape, and which symbols have a meaning.

Only the first link of a chain can define. Nothing here looks at whether a relation is true.
"""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field

from pbsym.latex.read import Node, Remark, Statement, read_formula, spell
from pbsym.latex.read.tree import branch, run_of
from pbsym.prose import glosses, recurrences, schemas, syntax
from pbsym.prose.claims import Equivalence, Link, Role
from pbsym.prose.clauses import NAMING, QUANTIFYING, SUPPOSING, Force, Relation
from pbsym.prose.context import Context, Located
from pbsym.prose.entries import EARLIER_STEP, RECURRENCE, REQUIRED, Entry, Kind
from pbsym.prose.hypotheses import EntryMaker

_FORCES = {"forall": Force.FOR_ALL, ",": Force.FOR, "if": Force.IF, "where": Force.WHERE}
_UNASSERTED = {
    Force.REQUIRE: Role.CONDITION, Force.ONLY_IF: Role.CONDITION, Force.ASK: Role.QUESTION, Force.DENY: Role.DENIAL,
}  # fmt: skip
_LAWS = ("mass function", "distribution")
_ARROWS = ("implies", "iff")


@dataclass
class Chain:
    """One statement with its roles. `local` entries hold for its own claims only, and `asserted` ones after them."""

    links: list[Link] = field(default_factory=list)
    entries: list[Located] = field(default_factory=list)
    local: list[Located] = field(default_factory=list)
    asserted: list[Located] = field(default_factory=list)
    qualifiers: set[str] = field(default_factory=set)
    follows: bool = False  # it comes after an arrow of implication

    @property
    def claims(self) -> list[Link]:
        return [link for link in self.links if link.role is Role.CLAIM]


@dataclass(frozen=True)
class Roles:
    """`used` are the keys of the symbols that earlier claims speak of, and `solves` says that a zero is set."""

    clause: Relation
    used: Set[str]
    solves: bool
    is_hedged: bool

    @property
    def _maker(self) -> EntryMaker:
        return EntryMaker(self.clause)

    def chains(self, context: Context) -> Iterator[Chain]:
        statements = self.clause.mention.formula.statements
        premises: list[Located] = []
        chains: list[Chain] = []
        last = statements[-1].conditions if statements else []
        shared = [condition for condition in last if condition.link in ("forall", ",", "where", "and")]
        for at, statement in enumerate(statements):
            following = statements[at + 1] if at + 1 < len(statements) else None
            chains.append(chain := Chain(local=list(premises)))
            self._conditions(statement, chain, shared)
            is_alternative = statement.link in ("or", "implied") or (following is not None and following.link == "or")
            if is_alternative or self.clause.alternative:
                self._alternative(statement, chain)
            elif self.clause.force in _UNASSERTED:
                self._unasserted(statement, chain)
            elif _leads_to_arrow(statements, at) and (not premises or statement.link == "and"):
                premises += self._premise(statement, following, chain, context)
            elif statement.link in _ARROWS and self.clause.force in SUPPOSING and premises:
                bound = tuple(one.entry for one in premises)
                chain.entries += [
                    one.changed(binds=bound)
                    for one in self._maker.hypothesis(statement, chain.links, self.clause.force)
                ]
            elif statement.link in _ARROWS:
                chain.follows = True
                chain.qualifiers |= set() if premises else {"appeal"}
                letters = syntax.symbols(*(side.tree for side in statement.sides))
                if premises and at > 1 and not any(one.entry.symbols & letters for one in premises):
                    chain.local += self._maker.hypothesis(statements[at - 1], [], Force.IF)  # the link between them
                self._claim(statement, chain, context)
            elif statement.link in _FORCES.keys() - {","}:
                chain.entries += self._maker.hypothesis(statement, chain.links, _FORCES[statement.link])
            elif at and _gives_the_rule(statement, statements[at - 1]):
                chain.entries += self._maker.hypothesis(statement, chain.links, Force.DEFINE)
            else:
                self._statement(statement, chain, context)
            if statement.link == "text" or (
                following and following.link == "text" and not _is_in_a_remark(following, statement)
            ):
                chain.qualifiers.add("words inside")
            is_beside = following is not None and following.link == "," and _may_restrict(following, statement)
            if is_beside or any(
                _holds_a_relation(remark) and not any(self._maker.named_in(remark)) for remark in statement.remarks
            ):
                chain.qualifiers.add("beside")
            for entries in (chain.entries, chain.local):
                entries[:] = map(context.without_defined_subjects, entries)
            context = context.plus(chain.entries)
        self._mark_equivalences(chains)
        yield from chains

    def _conditions(self, statement: Statement, chain: Chain, shared: list[Statement]) -> None:
        force = Force.FOR
        for condition in statement.conditions:
            if condition.link in ("exists", "as", "or"):
                chain.qualifiers.add("existential" if condition.link == "exists" else "asymptotic")
                chain.links += self._maker.links(condition, Role.HYPOTHESIS)
                continue
            force = _FORCES.get(condition.link, force)
            entries = self._maker.hypothesis(condition, chain.links, force)
            (chain.entries if force is Force.WHERE else chain.local).extend(entries)
        for condition in shared if not statement.conditions else ():
            chain.local += self._maker.hypothesis(condition, [], _FORCES.get(condition.link, Force.FOR))
        for remark in statement.remarks:
            chain.local += self._maker.named_in(remark)
        for reason in statement.reasons:
            chain.local += self._maker.hypothesis(reason, chain.links, Force.SINCE)

    def _alternative(self, statement: Statement, chain: Chain) -> None:
        if self.clause.force in SUPPOSING | NAMING:
            chain.links += (links := self._maker.links(statement, Role.HYPOTHESIS))
            chain.entries += map(self._maker.unread, links)
        else:
            chain.links += self._maker.links(statement, _UNASSERTED.get(self.clause.force, Role.CLAIM))
            chain.qualifiers.add("alternative")

    def _unasserted(self, statement: Statement, chain: Chain) -> None:
        """Of a chain that is required, one link is the condition, and the others calculate."""
        role = _UNASSERTED[self.clause.force]
        links = self._maker.links(statement, role)
        chain.links += links
        if role is Role.CONDITION and links and not syntax.ranged(statement):
            last = links[-1].right
            condition = links[-1] if last and (syntax.is_closed(last) or syntax.is_name(last)) else links[0]
            for link in links:
                is_arithmetic = syntax.is_closed(link.left, link.right)
                link.role = Role.CLAIM if link is not condition or is_arithmetic else link.role
        if self.clause.force is Force.REQUIRE:
            required = (self._maker.required(link) for link in links if link.role is Role.CONDITION)
            chain.local += [one.changed(source=REQUIRED) for one in required]

    def _premise(
        self, statement: Statement, following: Statement | None, chain: Chain, context: Context
    ) -> list[Located]:
        """The left of an arrow. Of a calculation there, only the last link is supposed."""
        sides = [side.tree for side in (*statement.sides, *(following.sides if following else ()))]
        if len(sides) == 2 and sides[0] and sides[1] and all(side and syntax.is_name(side) for side in sides):
            entry = Entry(Kind.CONDITION, (sides[0], sides[1]), (sides[0], sides[1]), "subset", force=self.clause.force)
            chain.entries.append(Located(entry, self.clause.mention.block.position(statement.start)))
            return []
        if syntax.is_closed(*(side.tree for side in statement.sides)):
            chain.links += self._maker.links(statement, Role.CLAIM)
            return []
        if len(statement.signs) > 1 and not syntax.ranged(statement) and self.clause.force not in SUPPOSING:
            last = statement.sides[-1].tree
            if last and (syntax.is_closed(last) or syntax.is_name(last)):
                chain.links += (links := self._maker.links(statement, Role.CLAIM))
                links[-1].role = Role.HYPOTHESIS
                return [self._maker.required(links[-1])]
        found = self._maker.hypothesis(statement, chain.links, Force.IF, calculates=self.clause.force not in SUPPOSING)
        return [one.changed(of_some_outcomes=True) for one in found]

    def _statement(self, statement: Statement, chain: Chain, context: Context) -> None:
        if not statement.signs:
            return
        clause, first, left = self.clause, statement.signs[0].relation, statement.sides[0].tree
        force = clause.force
        if statement.label is not None and first == "sim" and (law := statement.sides[1].tree):
            chain.links += (links := self._maker.links(statement, Role.DEFINITION))
            chain.entries.append(self._maker.entry(Kind.DEFINITION, links[0], statement.label, law, force))
        elif statement.label is not None and spell(statement.label).startswith("H"):  # a hypothesis to be tested
            chain.links += self._maker.links(statement, Role.CONDITION)
        elif force is Force.ASSUME and _is_an_induction_hypothesis(statement, chain, context):
            chain.links += (links := self._maker.links(statement, Role.CONDITION))
            chain.entries += map(self._maker.required, links)
        elif self._is_governed(statement) or first == ":=":
            bound = tuple(one.entry for one in chain.local if one.entry.force in QUANTIFYING | {Force.IF})
            found = self._maker.hypothesis(
                statement, chain.links, force if force in SUPPOSING | NAMING or first != ":=" else Force.DEFINE
            )
            chain.entries += [one.changed(binds=bound) for one in found] if bound else found
        elif force is Force.STATE and first == "=" and glosses.is_a_matter_of_convention(left):
            chain.entries += self._maker.hypothesis(statement, chain.links, Force.DEFINE)
        elif left and self._introduces(statement, left, context):
            chain.entries += self._maker.hypothesis(statement, chain.links, Force.STATE)
        else:
            self._claim(statement, chain, context)

    def _is_governed(self, statement: Statement) -> bool:
        clause = self.clause
        if clause.force in SUPPOSING or (
            clause.force is Force.DEFINE and statement.signs[0].relation in syntax.EQUALITIES
        ):
            return True
        is_a_calculation = clause.mention.block.display and len(statement.signs) > 1 and not syntax.ranged(statement)
        if clause.force in NAMING and not (clause.force in QUANTIFYING and is_a_calculation):
            is_a_bound = clause.force is Force.FOR_ALL and not clause.mention.block.display
            is_a_bound = is_a_bound and all(sign.relation in syntax.ORDERS for sign in statement.signs)
            return (is_a_bound or syntax.names_or_ranges(statement)) and (not clause.embedded or clause.apposed)
        is_stated = clause.force is Force.STATE and not self.is_hedged
        is_a_range = bool(syntax.ranged(statement)) or syntax.is_closed(statement.sides[-1].tree)
        return clause.apposed and is_stated and syntax.is_plain(statement) and is_a_range

    def _introduces(self, statement: Statement, left: Node, context: Context) -> bool:
        """Whether a formula with no word to mark it gives a new symbol its meaning or its range."""
        clause, first = self.clause, statement.signs[0].relation
        right = statement.sides[1].tree
        is_a_formula = right is not None and not syntax.is_name(right) and not syntax.is_closed(right)
        is_described = first == "=" and is_a_formula and clause.following in (("is", "a"), ("is", "an"))
        if clause.force is not Force.STATE and not (clause.force is Force.TO_SHOW and is_described):
            return False  # "show that $M = S^2 - n$ is a martingale" says what `M` is
        if any(one.entry.is_an_objective and one.entry.trees[1] is left for one in context.firm[-4:]):
            return False  # the place of an optimum is worked out, and not chosen
        about = syntax.ranged(statement) or syntax.subjects(left)
        if not about or any(self._has_meaning(subject, context) for subject in about):
            return False
        entries = [one.entry for one in context.firm] if syntax.head(left).kind in ("sub", "sup") else []
        if recurrences.determines(entries, left) or schemas.gives_a_meaning(entries, left, right):
            return False
        if first in ("=", "equiv", "approx") and not syntax.ranged(statement):
            return _may_define(statement, left, context) and not _evaluates(left, right, context)
        is_in_the_open = (
            clause.alone or clause.after_noun or clause.apposed or first in syntax.DECLARING
        ) and not clause.chance
        is_call = any(syntax.arguments(subject) is not None for subject in about)
        is_range = bool(syntax.ranged(statement)) and syntax.is_plain(statement)
        return is_range and is_in_the_open and not self.is_hedged and not (is_call and clause.mention.block.display)

    def _has_meaning(self, subject: Node, context: Context) -> bool:
        """Whether an earlier sentence has spoken of it. `R(Q)` has none from `R(w)`."""
        said = [one for one in context.located_on(subject) if one.serial]
        if any(entry.words == "distribution" for part in syntax.arguments(subject) or () for entry in context.on(part)):
            return any(one.entry.trees[:1] == (subject,) for one in said)
        return bool(said) or syntax.subject_key(subject) in self.used or _is_constrained(subject, context)

    def _claim(self, statement: Statement, chain: Chain, context: Context) -> None:
        """An equation or a law that is asserted of a free symbol also tells later steps what the symbol is."""
        links = self._maker.links(statement, Role.CLAIM)
        chain.links += links
        if not links:
            return
        first, left = links[0], links[0].left
        if [link.sign.relation for link in links] == [":", "to"]:
            links[1].role = Role.DEFINITION
        self._name_at_the_end(links[-1], chain, context)
        if self.solves:
            zeros = (link for link in (links[-1], first) if link.sign.relation == "=" and _has_zero(link))
            if link := next(zeros, None):
                link.role = Role.CONDITION
                chain.asserted.append(self._maker.required(link))
        if first.role is not Role.CLAIM or not (left and first.right) or chain.follows:
            return
        value = first.right
        if first.sign.relation == "=" and (logged := _under_a_logarithm(left, value, context)):
            left, value = logged, branch("run", "", Node("operator", "exp"), branch("group", "()", value))
        if first.sign.relation in ("sim", ":") and syntax.subjects(left):
            chain.asserted += [
                one.changed(source=EARLIER_STEP) for one in self._maker.hypothesis(statement, [], Force.STATE)
            ]
        elif first.sign.relation == "=" and schemas.fixes_its_arguments(left, value):
            entry = self._maker.entry(Kind.CONDITION, first, left, value, self.clause.force)
            chain.asserted.append(entry.changed(subjects=(syntax.head(left),), source=EARLIER_STEP, renews=True))
        elif first.sign.relation in ("=", "equiv", "approx") and _may_define(statement, left, context):
            is_defined = any(entry.kind is Kind.DEFINITION for entry in context.on(left))
            is_anew = is_defined and self.clause.force is not Force.CONCLUDE and value is first.right
            is_observed = syntax.is_closed(first.right) and any(
                e.words == "random" or e.relation == "sim" for e in context.on(left)
            )
            if is_anew or not (
                is_observed or is_defined or _is_constrained(left, context) or syntax.key(left) in self.used
            ):
                entry = self._maker.entry(Kind.DEFINITION, first, left, value, self.clause.force)
                chain.asserted.append(entry.changed(source=EARLIER_STEP))

    def _name_at_the_end(self, link: Link, chain: Chain, context: Context) -> None:
        """`... =: c`; or `... = c` for a new `c`, which is a claim that later steps may take for its meaning."""
        left, name = link.left, link.right
        if not (left and name and syntax.is_definable(name)) or link.sign.relation not in syntax.EQUALITIES:
            return
        entry = self._maker.entry(Kind.DEFINITION, link, name, left, Force.STATE)
        letters = _letters_behind(link.sides[0], context) | syntax.symbols(left)
        if link.sign.relation in ("=:", ":="):
            chain.entries.append(entry)
        elif not (context.on(name) or syntax.is_closed(name) or syntax.letter(name) in letters):
            is_a_name = syntax.is_name(name) or _names_a_function(name, left, context)
            is_used = syntax.key(name) in self.used or any(
                one.entry.kind is Kind.DEFINITION and name in one.entry.trees[1].walk() for one in context.firm
            )
            if is_a_name and not is_used and not _is_constrained(name, context):
                chain.asserted.append(entry.changed(source=EARLIER_STEP))

    def _mark_equivalences(self, chains: list[Chain]) -> None:
        """Each side of `A ⟺ B ⟺ C` is claimed under `A`, so it is `A` that must follow back."""
        mention = self.clause.mention
        statements = mention.formula.statements
        first, side = tuple[Link, ...](), list[Link]()
        for chain, statement, following in zip(chains, statements, [*statements[1:], None], strict=True):
            side += [link for link in chain.links if link.statement is statement]
            if following and following.link == "and":
                continue
            if first and side:
                side[-1].equivalence = Equivalence(first, tuple(side))
            between = mention.block.text[statement.sides[-1].end : following.start] if following else ""
            if not following or following.link != "iff" or "i.e" in between or "that is" in between:
                first = ()
            elif not first and all(link.role is not Role.CLAIM for link in side):
                first = tuple(side)
            side = []


def _gives_the_rule(statement: Statement, before: Statement) -> bool:
    r"""Whether it is the `f(x) = ...` after `f: A \to B`."""
    left, relations = statement.sides[0].tree, [sign.relation for sign in (*before.signs, *statement.signs[:1])]
    is_a_call = left is not None and syntax.arguments(left) is not None and syntax.is_definable(left)
    return bool(left and is_a_call and relations == [":", "to", "="] and syntax.head(left) == before.sides[0].tree)


def _may_define(statement: Statement, left: Node, context: Context) -> bool:
    """Whether `left = ...` has the shape of a definition."""
    right, relation = statement.sides[1].tree, statement.signs[0].relation
    if not syntax.is_definable(left) or syntax.is_value_at_a_point(left, right):
        return False
    if relation == "approx" and (syntax.is_closed(left) or not syntax.is_closed(right)):
        return False
    if syntax.head(left).kind == "operator" or (syntax.arguments(left) is not None and _is_standard(left, context)):
        return False
    is_overloaded = any(e.words == "distribution" for part in syntax.arguments(left) or () for e in context.on(part))
    constants = syntax.CONSTANTS if len(syntax.arguments(left) or ()) > 1 else frozenset()  # the π in a policy π(a | s)
    is_overloaded = is_overloaded or bool(right and syntax.is_only_numbered(left, right))
    return is_overloaded or syntax.letter(left) not in _letters_behind(right, context) - constants


def _is_an_induction_hypothesis(statement: Statement, chain: Chain, context: Context) -> bool:
    """Whether it is a closed form for one member `a_k` of a sequence that has a recurrence."""
    left, right = (side.tree for side in statement.sides[:2])
    one = recurrences.member(left) if left and right and not chain.local else None
    if not (one and left and right and one.at.letter and statement.signs[0].relation == "="):
        return False
    rules = (held.entry.trees[0] for held in context.firm if held.entry.source == RECURRENCE)
    return not recurrences.order(left, right) and any(syntax.letter(rule) == syntax.letter(left) for rule in rules)


def _names_a_function(call: Node, value: Node, context: Context) -> bool:
    """Whether it is the `f(t)` that ends a chain: a small letter, but no density, at letters of the value."""
    is_plain = call.args[0].kind == "symbol" and syntax.letter(call).islower() and syntax.letter(call) not in "pq"
    given = syntax.symbols(*syntax.arguments(call) or ())
    return is_plain and given <= syntax.symbols(value) and not _is_standard(call, context)


def _under_a_logarithm(left: Node, right: Node, context: Context) -> Node | None:
    r"""The `f(x)` of `\log f(x) = ...`, if the logarithm is natural and the right side is written out."""
    first, *rest = syntax.factors(left) or [left]
    is_natural = first.is_a("operator", "ln") or (first.is_a("operator", "log") and context.log_base in ("", "e"))
    if not (is_natural and rest and syntax.arguments(call := run_of(rest))) or syntax.has_average(right):
        return None
    has_a_constant = right.kind == "sum" and syntax.is_name(right.args[-1])  # it may change from line to line
    has_laws = any(syntax.letter(head) in ("p", "q", "P", "Q") for head, _ in syntax.calls(right))
    return None if has_a_constant or has_laws else call


def _is_standard(call: Node, context: Context) -> bool:
    """`E[X]`, `P(A)`, or the entropy or divergence of what has a law: written like a function, but no new one."""
    known = context.on(call)
    if any(entry.kind is Kind.DEFINITION for entry in known):
        return False
    have_laws = all(
        any(e.relation == "sim" or e.kind is Kind.DEFINITION or e.words in _LAWS for e in context.on(part))
        for part in syntax.arguments(call) or ()
    )
    is_divergence = any(node.is_a("list", "parallel") for node in call.walk())
    is_information = is_divergence or call.args[0].is_a("symbol", "H", r"\mathrm{H}", r"\mathrm{h}")
    is_entropy = any(entry.words == "entropy" for entry in known)
    return (
        is_entropy
        or syntax.letter(call) in ("E", "P")
        or call.args[0].text == r"\Gamma"
        or (is_information and have_laws)
    )


def _evaluates(call: Node, right: Node | None, context: Context) -> bool:
    """Whether it gives a mutual information, or a function's value at known capitals that the right side lacks."""
    if syntax.letter(call) == "I" and any(node.is_a("list", ";") for node in call.walk()):
        return True
    given, shown = syntax.arguments(call) or (), {letter.lower() for letter in _letters_behind(right, context)}
    are_known = all(context.on(part) and syntax.letter(part).isupper() for part in given)
    return bool(given and right) and are_known and not any(syntax.letter(part).lower() in shown for part in given)


def _is_constrained(subject: Node, context: Context) -> bool:
    """Whether a hypothesis ties it to other things."""
    key = syntax.subject_key(subject)
    conditions = (one.entry for one in (*context.firm, *context.recent) if one.entry.kind is Kind.CONDITION)
    ties = (entry for entry in conditions if entry.relation == "=" and not entry.is_index_range)
    return any(key in syntax.keys_in(*entry.trees) for entry in ties if entry.words != "restated")


def _letters_behind(tree: Node | None, context: Context) -> frozenset[str]:
    """Those in the tree and, all the way down, in the definitions that it uses."""
    found = syntax.symbols(tree)
    definitions = [one.entry for one in context.firm if one.entry.kind is Kind.DEFINITION]
    while more := frozenset[str]().union(*(entry.symbols for entry in definitions if entry.letters & found)) - found:
        found |= more
    return found


def _is_in_a_remark(aside: Statement, chain: Statement) -> bool:
    """Whether it stands between words that open a bracket beside a row, and the next row of the chain."""
    return aside.end < chain.end and aside.words.startswith("(")


def _holds_a_relation(remark: Remark) -> bool:
    return any(s.signs for source in remark.text.split("$")[1::2] for s in read_formula(source).statements)


def _has_zero(link: Link) -> bool:
    ends = [side for side in (link.left, link.right) if side and side in (link.sides[0], link.sides[-1])]
    return any(syntax.number(side) == 0 for side in ends) and not syntax.is_closed(link.left, link.right)


def _leads_to_arrow(statements: tuple[Statement, ...], at: int) -> bool:
    links = (statement.link for statement in statements[at + 1 :])
    return next((link for link in links if link != "and"), "") in _ARROWS


def _may_restrict(beside: Statement, statement: Statement) -> bool:
    r"""As the last part of `..., \quad a + b = 1` does."""
    sides, own = syntax.trees(beside) or [], syntax.trees(statement) or []
    letters = syntax.unknowns(*sides)
    return len(sides) == 2 and syntax.is_closed(sides[1]) and bool(letters) and letters <= syntax.unknowns(*own)
