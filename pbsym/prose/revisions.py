"""Which earlier assumptions a passage puts in question: "in the other case", "whatever the sign of $a$"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pbsym.prose import lexicon, syntax
from pbsym.prose.clauses import QUANTIFYING, SUPPOSING, Declaration, Force, Passage, Relation, Unparsed
from pbsym.prose.context import Located
from pbsym.prose.entries import OF_INDEPENDENCE, OTHER_CASE, REQUIRED, SAYING, Entry, Kind
from pbsym.prose.scope import Scope, is_supposition
from pbsym.prose.sentences import Token, has_phrase

_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}
_ALLOWING_DEPENDENCE = re.compile(r"\b(allow|permit|admit)\w* (\S+ ){0,4}(dependen|correlat)")
_NEAR = 2  # paragraphs


def questioned(passage: Passage, scope: Scope) -> tuple[list[Located], list[Located]]:
    """The entries that are out of force from here on, and those that are so for this passage only."""
    made = [one for one in scope.top.entries if not one.entry.is_directive and _is_restrictive(one.entry)]
    own = [one for one in made if one.serial > scope.top.hypotheses]
    unknown = _words_not_understood(passage)
    relations = passage.of(Relation)
    for_good, for_now = list[Located](), list[Located]()
    drops = any(relation.force is Force.DENY for relation in relations) and not any(map(_is_long, relations))
    if passage.opener == "otherwise" or any(has_phrase(words, "shift") for words in unknown):
        cases = [one for one in scope.recent if one.entry.force is Force.IF]
        suppositions = [one for one in own if is_supposition(one)]
        near = [one for one in own if one.paragraph >= scope.paragraph - _NEAR]
        latest = _latest(suppositions) if suppositions or cases else _latest(near)
        for_good += [*scope.recent, *([] if cases else latest), *(one for one in own if one.entry.is_value)]
        if not suppositions and relations:
            for_good, for_now = [one for one in for_good if one not in latest], latest
    letters = _letters(
        passage, [words for words in unknown if has_phrase(words, "shift") or has_phrase(words, "modal")]
    )
    letters |= syntax.symbols(*(name for r in relations if drops and r.force is Force.DENY for name in r.mention.names))
    for one in (*made, *scope.recent):
        if (
            one.entry.source != REQUIRED
            and one.entry.letters & letters
            and (one.entry.is_range or one.entry.is_value or one.entry.kind is Kind.PROPERTY)
        ):
            (for_good if is_supposition(one) and one in own or drops or one in scope.recent else for_now).append(one)
    for_good += [one for one in (*scope.top.entries, *scope.recent) if _is_ruled_out(one.entry, relations)]
    dependent = syntax.symbols(*(s for c in passage.of(Declaration) if _denies_independence(c) for s in c.subjects))
    if any(map(_allows_dependence, unknown)):
        dependent |= {letter for one in (*made, *scope.recent) for letter in one.entry.letters}
    for_good += [one for one in (*made, *scope.recent) if _is_independence_of(one.entry, dependent)]
    if any(map(sets_another_scene, passage.of(Unparsed))):
        for_good += [one for one in (*own, *scope.recent) if one.entry.is_value or one.entry.force is Force.IF]
        for_now += _latest([one for one in own if is_supposition(one)])
    if _changes_the_subject(passage):
        for_good += [one for one in scope.recent if one.entry.force is Force.IF]
    if any(clause.force is Force.IF for clause in passage.clauses):
        for_good += [one for one in scope.recent if one.entry.force is Force.IF and one.entry.source != REQUIRED]
    if "universal" in passage.qualifiers:
        for_now += [one for one in (*own, *scope.recent) if is_supposition(one) and one.entry.force is not Force.FOR]
    general = {
        key
        for clause in passage.of(Declaration)
        if _is_of_any_value(clause)
        for key in map(syntax.subject_key, clause.subjects)
    }
    for_now += [one for one in (*made, *scope.recent) if one.entry.keys & general and _narrows(one)]
    return list(dict.fromkeys(for_good)), [one for one in dict.fromkeys(for_now) if one not in for_good]


def last_supposition(scope: Scope) -> list[Located]:
    """What a contradiction refutes: the latest thing supposed nearby, other than the hypotheses of a result."""
    made = (one for one in (*scope.top.entries, *scope.recent) if one.entry.force in (Force.ASSUME, Force.IF))
    own = (one for one in made if one.serial > scope.top.hypotheses and one.paragraph >= scope.paragraph - _NEAR)
    return _latest(
        sorted(
            (one for one in own if one.entry.kind in SAYING and one.entry.kind is not Kind.SORT),
            key=lambda one: one.serial,
        )
    )


def opposite_case(scope: Scope) -> list[Entry]:
    """What "otherwise" supposes: the denial of the last condition, if that was a single comparison."""
    cases = [one for one in scope.recent if one.entry.force is Force.IF and _is_restrictive(one.entry)]
    last = [one.entry for one in _latest(cases)]
    if len(last) == 1 and last[0].relation in _OPPOSITES:
        return [replace(last[0], kind=Kind.CONDITION, relation=_OPPOSITES[last[0].relation], source=OTHER_CASE)]
    return [Entry(Kind.RESTRICTION, words="otherwise", force=Force.IF)]


def _is_restrictive(entry: Entry) -> bool:
    return entry.kind in (Kind.CONDITION, Kind.PROPERTY) or entry.is_value


def _is_ruled_out(entry: Entry, relations: Sequence[Relation]) -> bool:
    r"""Whether it is `v = s`, and the passage supposes or recalls `v \ne s` or `v > s`."""
    if entry.relation != "=" or entry.is_directive:
        return False
    grounds = (relation for relation in relations if relation.force in SUPPOSING | QUANTIFYING | {Force.SINCE})
    steps = (step for one in grounds for statement in one.mention.formula.statements for step in statement.steps)
    return any(
        step.sign.relation in ("!=", "<", ">") and {step.left.tree, step.right.tree} == {*entry.trees} for step in steps
    )


def _denies_independence(clause: Declaration) -> bool:
    tokens = [Token(word, 0) for word in clause.unparsed.split()]
    rows = [found.row for found in clause.attributes]
    rows += [found.row for found in lexicon.english().search("adjective", tokens)]
    return any(row.property == "dependent" for row in rows)


def _allows_dependence(words: Sequence[str]) -> bool:
    return bool(_ALLOWING_DEPENDENCE.search(" ".join(words))) and not {"not", "no", "never"} & {*words}


def _is_independence_of(entry: Entry, letters: frozenset[str]) -> bool:
    is_about_them = bool(letters) and (not entry.letters or bool(entry.letters & letters))
    return is_about_them and entry.words in (*OF_INDEPENDENCE, "uncorrelated")


def _narrows(one: Located) -> bool:
    """Whether "for all x" lifts it. It does not lift the set in which `x` was declared."""
    return is_supposition(one) or (one.entry.relation in syntax.ORDERS and one.entry.force is Force.LET)


def _is_of_any_value(clause: Declaration) -> bool:
    is_bare = clause.mention is not None and not clause.mention.is_relation
    return is_bare and (clause.force is Force.FOR_ALL or (clause.is_general and clause.force in QUANTIFYING))


def _is_long(relation: Relation) -> bool:
    return not relation.mention.names


def _latest(entries: Sequence[Located]) -> list[Located]:
    return [one for one in entries if one.serial == entries[-1].serial]


def _words_not_understood(passage: Passage) -> list[tuple[str, ...]]:
    found = [clause.words for clause in passage.of(Unparsed)]
    return found + [tuple(clause.unparsed.split()) for clause in passage.of(Declaration) if clause.unparsed]


def _letters(passage: Passage, doubting: Sequence[tuple[str, ...]]) -> frozenset[str]:
    """The symbols that stand in a clause with some of these words."""
    found = [c for c in passage.of(Unparsed) if c.words in doubting]
    named = [tree for clause in found for tree in clause.formulas if syntax.subjects(tree)]
    described = [c for c in passage.of(Declaration) if c.unparsed and tuple(c.unparsed.split()) in doubting]
    return syntax.symbols(*named, *(subject for clause in described for subject in clause.subjects))


def sets_another_scene(clause: Unparsed) -> bool:
    """A frame about something new: "for a biased coin" or "under the alternative", and not "for the second term"."""
    is_definite = any(lexicon.english().has(word, "definite") for word in clause.words[:2])
    is_new = (clause.words[0] == "for" and not is_definite) or has_phrase(clause.words[:3], "other setting")
    return clause.frame and clause.force is not Force.IF and is_new


def _changes_the_subject(passage: Passage) -> bool:
    """Whether it is a statement in words alone, none of which points back. A case does not last beyond that."""
    english, words = lexicon.english(), [word for clause in passage.of(Unparsed) for word in clause.words]
    is_in_words = all(isinstance(clause, Unparsed) and clause.force is Force.STATE for clause in passage.clauses)
    points_back = any(english.has(word, "deictic", "anaphor") or word in ("$", "case", "there") for word in words)
    return is_in_words and not points_back and any(english.has(word, "copula") for word in words)
