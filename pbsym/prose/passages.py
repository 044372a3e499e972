"""The entries and the chains that one passage contributes, and how long each entry lasts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from pbsym.latex.read import Node
from pbsym.latex.read.elaborate.naming_conventions import RANDOM
from pbsym.prose import declarations, lexicon, syntax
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
from pbsym.prose.contribution import Contribution
from pbsym.prose.entries import (
    OF_INDEPENDENCE,
    SAYING,
    Entry,
    Kind,
)
from pbsym.prose.forces import settle_force
from pbsym.prose.roles import Roles
from pbsym.prose.sentences import Sentence
from pbsym.prose.stray_words import add_words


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
        settle_force(relation, passage, sentence, context)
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
    add_words(sentence, passage, read, referents.latest, context.firm)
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
    is_a_case = (
        entry.kind is Kind.DEFINITION
        and entry.force in (Force.FOR, Force.WITH)
        and all(map(syntax.is_name, entry.trees))
    )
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
