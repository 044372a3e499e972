"""The entries and the chains that one passage contributes, and how long each entry lasts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from pbsym.latex.read import Node
from pbsym.latex.read.elaborate.naming_conventions import RANDOM
from pbsym.prose import declarations, lexicon, regularity, revisions, syntax
from pbsym.prose.claims import Link
from pbsym.prose.clauses import (
    HYPOTHETICAL,
    NAMING,
    SUPPOSING,
    UNASSERTED,
    Clause,
    Declaration,
    Force,
    Passage,
    Relation,
    Unparsed,
)
from pbsym.prose.context import Context, Located
from pbsym.prose.entries import (
    APPEALED_TO,
    LINKED,
    OF_INDEPENDENCE,
    OTHER_ARITHMETIC,
    OTHER_SETTING,
    SAYING,
    Entry,
    Kind,
)
from pbsym.prose.roles import Chain, Roles
from pbsym.prose.sentences import Sentence, Token, has_phrase

_BOUND = re.compile(r"(\|?#\|?|\$1|0) (<|>|\\[lg]e) ")  # the start of a fact of the lexicon
_OPERATIONS = ("+", "-", "*", r"\cdot", r"\times")


@dataclass
class Contribution:
    """What a passage contributes. `passing` entries end with it, and `unsure` ones were not parsed whole."""

    chains: list[tuple[Relation, Chain]] = field(default_factory=list)
    lasting: list[Located] = field(default_factory=list)
    passing: list[Located] = field(default_factory=list)
    unsure: list[Located] = field(default_factory=list)

    @property
    def entries(self) -> list[Located]:
        return [*self.lasting, *self.passing]


def read_passage(
    sentence: Sentence, passage: Passage, context: Context, referents: declarations.Referents, earlier: Iterable[Link]
) -> Contribution:
    """`earlier` are the claims so far, whose symbols already have a meaning."""
    read, made = Contribution(), dict[int, list[Located]]()
    described = list(declarations.grouped(declarations.with_shared_predicates(passage.of(Declaration))))
    rows = [subject for clause in described for subject in clause.subjects]
    for clause in described:
        position = clause.mention.block.position() if clause.mention else sentence.start
        before = [other.subjects for other in described if other.at < clause.at and other.has_predicate]
        subjects = before[-1] if clause.is_singular and before and before[-1] else referents.subjects(clause)
        subjects = _members(clause) or subjects
        if clause.is_singular and len(subjects) > 1:  # it is one of them
            clause = replace(clause, whole=False)
        is_relative = any(
            found.row.property in (*OF_INDEPENDENCE, "law", "moment", "uncorrelated") for found in clause.attributes
        )
        if is_relative and "conditioning" in passage.qualifiers and _is_conditioned(passage):
            clause = replace(clause, whole=clause.whole and not clause.has_predicate)
        if clause.has_predicate and clause.force is Force.STATE and _has_a_proviso(clause, passage):
            clause = replace(clause, whole=False)
        if is_relative and any(_is_about_another(binder, subjects) for binder in clause.binds):
            clause = replace(clause, whole=False)  # "independent for fixed $Z$"
        if any(one.row.sort == "event" and one.row.fact for one in clause.attributes) and _may_qualify(clause, passage):
            clause = replace(clause, whole=False)
        if (tail := _tail(clause, passage)) and (any(one.row.exact for one in clause.attributes) or _is_best(clause)):
            clause = replace(clause, unparsed=f"{clause.unparsed} {tail}".strip())
        between = [name for other in passage.of(Relation) if other.at < clause.at for name in other.mention.names]
        entries = declarations.entries_of(clause, subjects, context, _nearest(rows, referents, between, context))
        made[clause.at] = [Located(entry, position) for entry in entries]
        context = context.plus(made[clause.at])
    referents.remember(described)
    used = syntax.keys_in(*(side for claim in earlier for side in _spoken_of(claim)))
    solves = "equation to solve" in passage.qualifiers and any(c.force is Force.CHOOSE for c in passage.clauses)
    stated: dict[Relation, list[Located]] = {}
    for relation in passage.of(Relation):
        if _decides_a_claim_in_words(relation, passage):
            relation.force, relation.embedded = Force.STATE, True
            passage.qualifiers.add("criterion")
        elif _is_an_optimum(relation, passage):
            relation.force, relation.embedded = Force.CONCLUDE, True
            passage.qualifiers.add("criterion")
        elif _is_what_is_left(relation, passage):
            relation.force = Force.CONCLUDE
        elif _is_one_side_of_iff(relation, passage):
            relation.whole = False
        elif _is_a_centre(relation, sentence):
            relation.whole = False
            passage.qualifiers.add("approximate")
        chains = list(Roles(relation, used, solves, "hedge" in passage.qualifiers).chains(context))
        read.chains += [(relation, chain) for chain in chains]
        stated[relation] = [_with_its_domain(one, described) for chain in chains for one in chain.entries]
        stated[relation] += _constraints(relation, passage, stated[relation])
        context = context.plus(stated[relation])
    if _is_to_be_found(sentence, passage):
        passage.qualifiers.add("sought")
    binders = [binder for clause in passage.clauses for binder in clause.binds]

    def entries_of(clause: Clause) -> list[Located]:
        return stated[clause] if isinstance(clause, Relation) else made.get(clause.at, [])

    for said in sorted(list[Clause]([*described, *stated]), key=lambda said: said.at):
        bound = tuple(one.entry for binder in said.binds for one in _bound_by(binder, entries_of(binder)))
        is_binder = any(binder.at == said.at for binder in binders) and said.force is not Force.EXISTS
        for one in entries_of(said):
            _place(one, said, bound if _is_restricted(one.entry, bound) else (), is_binder, passage, read)
    _add_words(sentence, passage, read, referents.latest, context.firm)
    return read


def _is_to_be_found(sentence: Sentence, passage: Passage) -> bool:
    """Whether the passage goes on from "show that there is", so that its equations define nothing."""
    before = [token for token in sentence.tokens if passage.clauses and token.at <= passage.clauses[-1].at]
    openers = [found.row.means for found in lexicon.english().search("opener", before)] if len(before) > 8 else []
    return ("to show", "exists") in pairwise(openers)


def has_a_varying_witness(relation: Relation, passage: Passage) -> bool:
    """Whether it follows "for each $x$ there is a $c$", and has both. It then defines nothing at any other `x`."""
    letters = syntax.symbols(*(side.tree for one in relation.mention.formula.statements for side in one.sides))
    before = (
        one for one in passage.of(Declaration) if one.at < relation.at and letters & syntax.symbols(*one.subjects)
    )
    forces = [one.force for one in before]
    return Force.FOR_ALL in forces and Force.EXISTS in forces[forces.index(Force.FOR_ALL) :]


def _with_its_domain(one: Located, described: Sequence[Declaration]) -> Located:
    """With the range of its argument, if it is the definition in "$f(x) = x$ on $[0, 1]$"."""
    entry = one.entry
    given = syntax.arguments(entry.trees[0]) if entry.kind is Kind.DEFINITION else None
    attributes = (
        found for clause in described if given and clause.subjects == entry.subjects for found in clause.attributes
    )
    for domain in (found.values[0] for found in attributes if found.row.property == "carrier" and found.values):
        if given and len(given) == 1 and syntax.interval(given[0], "in", domain):
            bound = Entry(Kind.CONDITION, given, (given[0], domain), "in", force=Force.FOR)
            return one.changed(binds=(*entry.binds, bound))
    return one


def _has_a_proviso(clause: Clause, passage: Passage) -> bool:
    """Whether a condition in words follows, as in "..., provided that the model is right"."""
    return any(other.force is Force.IF and other.at > clause.at for other in passage.of(Unparsed))


def _states_a_bound(clause: Unparsed) -> bool:
    """Whether it gives something a sign or a bound: "the smaller of $c$ and $d$ is below $1$", "a negative rate"."""
    english, tokens = lexicon.english(), [Token(word, 0) for word in clause.words]
    verb = next((at for at, word in enumerate(clause.words) if word in ("is", "are", "be", "both")), len(tokens))
    rows = (found.row for table in ("adjective", "complement") for found in english.search(table, tokens[verb:]))
    is_compared = any(pair in (("below", "$"), ("above", "$")) for pair in pairwise(clause.words[verb:]))
    nouns = (found.start for found in english.search("noun", tokens) if found.row.sort == "number")
    is_signed = any(clause.words[max(0, at - 2) : at] == ("a", "negative") for at in nouns)
    return is_compared or is_signed or any(_BOUND.match(row.fact) for row in rows)


def _is_about_another(binder: Clause, subjects: Sequence[Node]) -> bool:
    """Whether it fixes what may be a random variable, and is none of the subjects."""
    named = syntax.symbols(*binder.subjects) - syntax.symbols(*subjects) if isinstance(binder, Declaration) else ()
    return not RANDOM.isdisjoint(named)


def _nearest(
    rows: Sequence[Node], referents: declarations.Referents, between: Sequence[Node], context: Context
) -> list[Node]:
    """What "their" may stand for: nothing, if another family has been defined from the one that was listed."""
    listed = [*referents.latest, *rows]
    letters = {syntax.subject_letter(row) for row in listed if syntax.is_row(row)}
    defined = (one.entry for one in context.firm if letters and one.entry.kind is Kind.DEFINITION)
    derived = [*between, *(entry.trees[0] for entry in defined if entry.symbols & letters)]
    is_displaced = any(name.kind == "sub" and syntax.letter(name) not in letters for name in derived)
    return [] if is_displaced else listed


def _tail(clause: Clause, passage: Passage) -> str:
    """The words of the next clause, if they were not understood or constrain this one."""
    after = next((other for other in passage.clauses if other.at > clause.at), None)
    if isinstance(after, Unparsed):
        return " ".join(after.words)
    return "such that" if after and after.force is Force.SUCH_THAT else ""


def _may_qualify(clause: Declaration, passage: Passage) -> bool:
    """Whether the probability of its event may be a conditional one, or that of a compound event."""
    is_conditional = "conditioning" in passage.qualifiers or any(one.force is Force.IF for one in clause.binds)
    return is_conditional or bool(passage.of(Unparsed))


def _is_best(clause: Declaration) -> bool:
    return any(word.startswith(("minimi", "maximi", "erm", "best", "optimal")) for word in clause.label.split())


def _constraints(relation: Relation, passage: Passage, stated: Sequence[Located]) -> list[Located]:
    """A restriction on a name defined by `\\arg\\min`, if more follows the formula: it may narrow the search."""
    formula = relation.mention.formula
    goes_on = len([*formula.all_statements()]) > 1 or formula.remarks or _tail(relation, passage) or not relation.whole
    goes_on = goes_on or any(
        one.at < relation.at and isinstance(one, Unparsed) and "among" in one.words for one in passage.clauses
    )
    optima = (one for one in stated if goes_on and syntax.has_optimum(*one.entry.trees))
    return [
        Located(Entry(Kind.RESTRICTION, syntax.subjects(one.entry.trees[0]), words="subject to"), one.position)
        for one in optima
    ]


def _members(clause: Declaration) -> tuple[Node, ...]:
    r"""The row in `S = (z_1, \dots, z_n)`, if the clause calls it independent: that is said of its members."""
    statements = clause.mention.formula.statements if clause.mention else ()
    if len(statements) != 1 or [sign.relation for sign in statements[0].signs] not in (["="], [":="]):
        return ()
    listing = statements[0].sides[1].tree
    if not (listing and listing.is_a("group", "()", "{}") and any(a.row.property == "iid" for a in clause.attributes)):
        return ()
    return tuple(filter(syntax.is_row, syntax.subjects(replace(listing, text="()"))))


def _decides_a_claim_in_words(relation: Relation, passage: Passage) -> bool:
    """Whether it is the result in "the bound is small enough when ...", and so something that the author asserts."""
    others = [clause for clause in passage.of(Relation) if clause is not relation]
    is_trailing = any(clause.at < relation.at and clause.force not in HYPOTHETICAL for clause in passage.clauses)
    is_last = relation is passage.clauses[-1] and all(c.force in HYPOTHETICAL | {Force.REQUIRE} for c in others)
    if relation.force not in (Force.IF, Force.IFF) or relation.governor in HYPOTHETICAL or not is_trailing:
        return False
    statements = [statement for statement in relation.mention.formula.statements if statement.signs]
    computes = any(side.tree and side.tree.height > 1 for statement in statements for side in statement.sides[1:])
    is_solved = all(syntax.is_name(left) for statement in statements if (left := statement.sides[0].tree))
    return is_last and computes and is_solved and all(s.signs[0].relation in syntax.ORDERS for s in statements)


def _is_an_optimum(relation: Relation, passage: Passage) -> bool:
    """Whether it is the place in "the sum is smallest at ...", which the author has worked out."""
    is_placed = relation.force in (Force.WITH, Force.FOR, Force.IF) and relation is passage.of(Relation)[-1]
    has_claim = any(other.force not in HYPOTHETICAL and not other.apposed for other in passage.of(Relation))
    is_said = "optimum" in passage.qualifiers and not any(clause.force is Force.CHOOSE for clause in passage.clauses)
    is_value = [sign.relation for sign in relation.mention.formula.statements[0].signs[:1]] == ["="]
    return is_said and is_placed and is_value and not has_claim


def _is_one_side_of_iff(relation: Relation, passage: Passage) -> bool:
    """Whether it is the first formula of "let $I = 1$ iff ...", which is not assumed by itself."""
    after = next((clause for clause in passage.clauses if clause.at > relation.at), None)
    return relation.force in HYPOTHETICAL - {Force.IFF} and after is not None and after.force is Force.IFF


def _is_a_centre(relation: Relation, sentence: Sentence) -> bool:
    """Whether it is the point of "expand at $x = 0$" or "near $x = 0$", which gives `x` no value."""
    before = [token.text for token in takewhile(lambda token: token.mention is not relation.mention, sentence.tokens)]
    clause = [*takewhile(lambda word: word not in (",", "and"), reversed(before))][::-1]
    signs = [sign.relation for statement in relation.mention.formula.statements for sign in statement.signs]
    if signs != ["="] or len(before) == len(sentence.tokens):
        return False
    place = [word for word in clause if word not in ("the", "point")][-1:]
    return place in (["around"], ["near"]) or (place in (["at"], ["about"]) and has_phrase(clause, "expanding"))


def _is_what_is_left(relation: Relation, passage: Passage) -> bool:
    """Whether a "with" has no claim to restrict and more than a name to fix, as in "we are left with ..."."""
    others = [clause for clause in passage.clauses if clause is not relation and not isinstance(clause, Declaration)]
    is_alone = all(isinstance(clause, Unparsed) and clause.force not in HYPOTHETICAL for clause in others)
    first = relation.mention.formula.statements[0]
    is_plain = syntax.ranged(first) or all(map(syntax.is_name, (first.sides[0].tree or Node("end")).items()))
    return relation.force is Force.WITH and is_alone and bool(others) and not is_plain


def _entries(located: Sequence[Located]) -> list[Entry]:
    return [one.entry for one in located]


def _place(
    one: Located, clause: Clause, bound: tuple[Entry, ...], is_binder: bool, passage: Passage, read: Contribution
) -> None:
    """File an entry as lasting, passing or unsure, with the quantifiers and the probability of its clause."""
    entry = one.entry
    if is_binder and entry.force is Force.IF and entry.kind is Kind.CONDITION and clause.governor in SUPPOSING:
        return  # "assume $x > 0$ if $y > 0$" supposes nothing of `y`
    if entry.kind is Kind.RESTRICTION and entry.force is Force.FOR_ALL and not passage.of(Relation):
        if any(words.at < clause.at and words.force is Force.STATE for words in passage.of(Unparsed)):
            return  # "this does not extend to all $t$ at once" supposes nothing of `t`
    if entry.kind in (Kind.CONDITION, Kind.DEFINITION, Kind.PROPERTY):
        one = one.changed(binds=entry.binds or bound, chance=clause.chance, almost_surely=clause.surely)
    is_notation = entry.kind is Kind.DEFINITION and not entry.is_value and entry.force is not Force.CHOOSE
    is_partial = not clause.whole or not all(binder.whole for binder in clause.binds)
    is_partial = is_partial or (entry.relation == "to" and _is_conditioned(passage))
    if isinstance(clause, Relation) and entry.kind in SAYING:
        is_embedded = clause.embedded and clause.force in SUPPOSING and not (clause.apposed or clause.after_noun)
        is_typical = entry.is_value and "hedge" in passage.qualifiers and clause.force not in HYPOTHETICAL
        is_chancy = (
            entry.kind is Kind.DEFINITION and clause.chance is not None and clause.force not in NAMING | {Force.LET}
        )
        is_sought = "sought" in passage.qualifiers and entry.kind is Kind.DEFINITION
        is_sought = is_sought or (clause.force is not Force.EXISTS and has_a_varying_witness(clause, passage))
        if ((is_partial or is_embedded) and not is_notation) or is_typical or is_chancy or is_sought:
            read.unsure.append(one)
            unread = Entry(Kind.RESTRICTION, entry.subjects, entry.trees, words="$", force=entry.force)
            (read.passing if entry.is_value else read.lasting).append(Located(unread, one.position))
            return
    is_conditional = {clause.force, clause.governor} & {
        Force.IF,
        Force.IFF,
        Force.SINCE,
    } or clause.governor in UNASSERTED
    is_a_case = entry.kind is Kind.DEFINITION and entry.force is Force.FOR and all(map(syntax.is_name, entry.trees))
    is_instance = is_a_case or (entry.is_value and entry.force in (Force.FOR, Force.WITH))
    is_instance = is_instance or (passage.opener == "remark" and entry.kind in SAYING)
    is_a_piece = entry.kind is Kind.DEFINITION and (
        any(b.force is Force.IF for b in (*bound, *entry.binds)) or is_partial and _is_function(entry)
    )
    is_a_piece = is_a_piece or (entry.kind is Kind.DEFINITION and passage.opener == "otherwise")
    is_aside = entry.force is not Force.LET and any(r.force in UNASSERTED for r in passage.of(Relation))
    is_sort = entry.kind in (Kind.MENTION, Kind.SORT) and clause.force is Force.SINCE
    is_passing = (is_conditional and not is_sort) or is_instance or is_binder or is_a_piece or is_aside
    (read.passing if is_passing and entry.kind is not Kind.MENTION and not entry.is_a_waiver else read.lasting).append(
        one
    )


def _is_restricted(entry: Entry, bound: Sequence[Entry]) -> bool:
    """Whether a clause such as "for $t > 0$" is about an entry. One with "if" is about any."""
    is_open = entry.kind is Kind.PROPERTY and any(other.kind is Kind.CONDITION for other in bound)
    return is_open or any(other.force is Force.IF or other.letters & syntax.symbols(*entry.trees) for other in bound)


def _is_function(entry: Entry) -> bool:
    return syntax.arguments(entry.trees[0]) is not None


def _bound_by(binder: Clause, entries: Sequence[Located]) -> list[Located]:
    """A witness of "for some" is no bound variable."""
    return [] if binder.force is Force.EXISTS else list(entries)


def _add_words(
    sentence: Sentence, passage: Passage, read: Contribution, latest: tuple[Node, ...], known: Sequence[Located]
) -> None:
    """Independence of all the variables, and the words that belong to no declaration."""
    said = _entries(read.entries)
    if "independence" in passage.qualifiers and not any(
        entry.words in OF_INDEPENDENCE and entry.subjects for entry in said
    ):
        if _is_independence_of_all(sentence):
            source = APPEALED_TO if "independence" in sentence.text else "stated"
            entry = Entry(Kind.PROPERTY, words="independent", force=Force.ASSUME, source=source)
            read.lasting.append(Located(entry, sentence.start))
            return
    supposes = any(clause.force in (Force.LET, Force.ASSUME, Force.DEFINE, Force.CHOOSE) for clause in passage.clauses)
    if any(_is_finite_field(mention.expression) for mention in sentence.mentions):
        passage.qualifiers.add("other arithmetic")
    redefines = any(mention.block.text.strip() in _OPERATIONS for mention in sentence.mentions)
    if supposes and (redefines or "other arithmetic" in passage.qualifiers):
        read.lasting.append(
            Located(Entry(Kind.RESTRICTION, words=OTHER_ARITHMETIC, force=Force.ASSUME), sentence.start)
        )
    read.lasting += [Located(entry, sentence.start) for entry in _dropped(passage, known)]
    for clause in passage.of(Unparsed):
        if regularity.restricts_nothing(clause.words):
            read.lasting.append(Located(Entry(Kind.MENTION, words=regularity.REGULARITY), sentence.start))
            continue
        contrasts = has_phrase(clause.words, OTHER_SETTING)
        if (contrasts or revisions.sets_another_scene(clause)) and any(one.entry.is_a_rule for one in known):
            mention = Located(Entry(Kind.MENTION, words=OTHER_SETTING), sentence.start)
            (read.lasting if contrasts else read.passing).append(mention)
        entry = Entry(Kind.RESTRICTION, words=" ".join(clause.words), force=clause.force)
        named = tuple(subject for tree in clause.formulas for subject in syntax.subjects(tree))
        if named and not any(one.entry.words == LINKED and one.entry.trees == named for one in known):
            read.lasting.append(
                Located(Entry(Kind.MENTION, trees=named, words=LINKED, force=clause.force), sentence.start)
            )
        if clause.force in (Force.LET, Force.ASSUME, Force.SUCH_THAT) or (
            named and clause.force in (Force.WHERE, Force.SINCE)
        ):
            is_after = any(other.subjects and other.at < clause.at for other in passage.of(Declaration))
            if is_after or not read.chains or passage.of(Declaration):
                before = {one for other in passage.of(Declaration) if other.at < clause.at for one in other.subjects}
                subjects = tuple(one for one in latest if one in before) or latest
                entry = replace(entry, subjects=subjects if is_after else named, trees=clause.formulas)
                read.lasting.append(Located(entry, sentence.start))
        elif clause.frame or (clause.force in (Force.SINCE, Force.WHERE) and read.chains):
            is_a_condition = clause.force in (Force.IF, Force.SINCE) or bool(clause.formulas) or contrasts
            read.passing.append(Located(entry if is_a_condition else replace(entry, kind=Kind.REMARK), sentence.start))
        elif not passage.of(Relation) and (owners := _owners(clause, passage)):
            read.lasting.append(Located(replace(entry, subjects=owners), sentence.start))
        elif not passage.of(Relation) and _states_a_bound(clause):
            read.lasting.append(Located(replace(entry, kind=Kind.REMARK, trees=named), sentence.start))
        elif not passage.of(Relation) and any(lexicon.english().has(word, "anaphor") for word in clause.words[:4]):
            read.lasting.append(Located(replace(entry, kind=Kind.REMARK), sentence.start))


def _dropped(passage: Passage, known: Sequence[Located]) -> Iterator[Entry]:
    """The denial of each property that words such as "we drop convexity" name."""
    for clause in passage.of(Unparsed):
        if has_phrase(clause.words, "dropping"):
            said = " ".join(clause.words).partition(" by ")[0]  # "the term is dropped by convexity"
            named = dict.fromkeys(one.entry.subjects for one in known if one.entry.is_named_in(said))
            yield from (Entry(Kind.RESTRICTION, some, words=said, force=Force.DENY) for some in named if some)


def _owners(clause: Unparsed, passage: Passage) -> tuple[Node, ...]:
    """The `X` of "the law of $X$ is symmetric": what has something of which a known property is said."""
    words = clause.words
    verb = next((at for at, word in enumerate(words) if word in ("is", "are")), 0)
    said = lexicon.english().search("adjective", [Token(word, 0) for word in words[verb : verb + 3]])
    if not (verb and words[0] == "the" and "of" in words[:verb] and any(one.row.property for one in said)):
        return ()
    described = (one.subjects for one in passage.of(Declaration) if one.at > clause.at and not one.has_predicate)
    return syntax.subjects(clause.formulas[0]) if "$" in words[:verb] and clause.formulas else next(described, ())


def _is_independence_of_all(sentence: Sentence) -> bool:
    """Whether nothing denies it, weakens it, or picks out some of the variables, as in "the first two are"."""
    english, tokens = lexicon.english(), sentence.tokens
    if {"not", "no", "without", "pairwise", "conditional", "given"} & {token.text for token in tokens}:
        return False
    said = next((found for found in english.search("qualifier", tokens) if found.row.means == "independence"), None)
    if said is None or tokens[said.end - 1].text == "independence":
        return True
    subject = takewhile(lambda token: token.text.isalpha(), reversed(tokens[: said.start]))
    return all(
        english.has(token.text, "definite", "filler")
        or token.text in ("all", "random", "and")
        or english.match("opener", [token], 0)
        for token in subject
    ) and not {"first", "second", "next"} & {token.text for token in tokens[max(0, said.start - 1) : said.start]}


def _is_finite_field(tree: Node | None) -> bool:
    return tree is not None and tree.kind == "sub" and tree.args[0].is_a("symbol", r"\mathbb{F}")


def _is_conditioned(passage: Passage) -> bool:
    """Whether "given" or "conditionally" stands in it, and not just "is given by"."""
    words = [word for clause in passage.of(Unparsed) for word in clause.words]
    words += [word for clause in passage.of(Declaration) for word in (*clause.unparsed.split(), *clause.label.split())]
    is_given = any(
        c.force is Force.FOR and not c.attributes and c.mention and not c.mention.is_relation
        for c in passage.of(Declaration)
    )
    return is_given or any(word.startswith(("given", "conditional", "conditioned")) for word in words)


def _spoken_of(claim: Link) -> tuple[Node | None, ...]:
    """Its sides, but for a name that it only gives a value."""
    is_named = not claim.place and claim.left and syntax.is_definable(claim.left)
    return (claim.right,) if is_named and claim.sign.relation in ("=", "approx") else (claim.left, claim.right)
