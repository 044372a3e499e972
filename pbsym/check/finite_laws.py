"""Evidence on a step that computes with a law on a few points: which law and which logarithm it means."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from pbsym.check.codes import Code
from pbsym.check.evidence import Edit, Evidence, Premise
from pbsym.check.law_arithmetic import NoValue, Writer, outcome_named
from pbsym.check.premise_selection import screening_or_none
from pbsym.check.premises import cite
from pbsym.errors import TermError
from pbsym.latex.read import Node, ReadError, spell
from pbsym.prose import syntax
from pbsym.prose.clauses import Force
from pbsym.prose.entries import FINITE_LAW, LINKED, NEW_SETTING, REDEFINED, WORDS, Entry, Kind
from pbsym.prose.finite_laws import FiniteLaw, Point, law_of
from pbsym.prose.goals import PLAIN, Assertion, Earlier, Goal, Modality
from pbsym.prose.law_tracking import PLAIN_WORDS

_OPERATORS = frozenset("P p E H I D".split())
_BASES = {r"\log_2": "2", r"\ln": "e"}


def computed(goal: Goal, decide: Callable[[Goal], Evidence]) -> Evidence | None:
    """None unless the chain has a number for a side: without one, it may be claimed of every law.

    A step is only proved or refuted if its own words, and those since the law, leave no doubt that it is meant.
    """
    step = goal.step
    if goal.converse or step.is_closed or not any(map(syntax.is_closed, step.sides)) or "universal" in step.modality:
        return None
    law, sources = _law_in_force(goal)
    definitions = {entry.trees[0]: entry for entry in step.context if _is_a_plain_definition(entry)}
    named = (entry for entry in step.context if _is_a_mass_function(entry))
    definitions |= {entry.subjects[0]: entry for entry in named if _is_in_force(step, entry.subjects, [entry])}
    writer = Writer(law, definitions, is_of_information="information" in step.modality or bool(step.log_base))
    if any(map(_gives_another_meaning, step.context)) or not _in_numbers(step, writer, r"\log"):
        return None
    likely, others = _logarithms(step)
    closed = {one.sides: one for logarithm in likely if (one := _in_numbers(step, writer, logarithm))}
    tried = [(decide(Goal(one)), one) for one in closed.values()]
    holding = [pair for pair in tried if pair[0].holds]
    if not tried or (holding and len(holding) < len(tried) and step.relation in syntax.ORDERS):
        return None
    found, one = (holding or tried)[0]
    if not holding and any(decide(Goal(other)).holds for log in others if (other := _in_numbers(step, writer, log))):
        return None
    used = [*sources * writer.uses_the_law, *writer.used]
    listed = [Premise("the probabilities as given", "stated", cite(goal, source)) for source in used]
    if len(tried) > 1:
        listed.append(Premise(f"entropies are to base {_BASES[likely[tried.index((found, one))]]}", "reading"))
    found = replace(found, edit=_restored(found.edit, one, step), premises=(*listed, *found.premises))
    is_current = _is_in_its_setting(step, used) and (holding or not _may_be_rounded(step, law))
    if is_current and PLAIN in step.modality:
        return found
    if holding:
        tested = replace(found, code=Code.NO_COUNTEREXAMPLE, detail="it holds for the probabilities given", rule="")
        return tested if is_current else None
    if is_current and used and found.witness:
        return replace(found, code=Code.OTHER_READING, detail="the words before it speak of another law or quantity")
    return Evidence(Code.DISTANT_DEFINITION, cited=cite(goal, used[0]), reading=found.reading) if used else None


def _in_numbers(step: Assertion, writer: Writer, logarithm: str) -> Assertion | None:
    with suppress(NoValue, ReadError, TermError):
        writer.logarithm = logarithm
        left, right = writer.written(step.left), writer.written(step.right)
        if writer.has_computed and syntax.is_closed(left, right):
            sides = [side if syntax.is_closed(side) else None for side in step.sides]
            return replace(step, sides=tuple(sides), context=(), distant=(), remote=()).between(left, right)
    return None


def _restored(edit: Edit | None, closed: Assertion, step: Assertion) -> Edit | None:
    """The edit with the author's sides, unless it changes one that was computed."""
    if edit is None or closed.left not in (edit.left, step.left) or closed.right not in (edit.right, step.right):
        return None
    left = step.left if edit.left == closed.left else edit.left
    return replace(edit, left=left, right=step.right if edit.right == closed.right else edit.right)


def _is_in_its_setting(step: Assertion, sources: Sequence[Entry | Earlier]) -> bool:
    first = min((step.context.index(source) for source in sources if isinstance(source, Entry)), default=0)
    return all(entry.words != NEW_SETTING for entry in step.context[first:])


def _may_be_rounded(step: Assertion, law: FiniteLaw | None) -> bool:
    """Whether masses such as 0.17 stand beside a fraction such as 1/6."""
    decimals = (Fraction(mass.text) for mass in (law.masses.values() if law else ()) if mass.kind == "number")
    has_a_fraction = any(node.kind == "fraction" or node.is_a("op", "/") for node in step.right.walk())
    return has_a_fraction and any((mass * 80).denominator > 1 for mass in decimals)


def _is_a_mass_function(entry: Entry) -> bool:
    return entry.words == FINITE_LAW and syntax.letter(entry.subjects[0]) in "pqrPQ"


def _is_a_plain_definition(entry: Entry) -> bool:
    return entry.kind is Kind.DEFINITION and syntax.is_name(entry.trees[0]) and not (entry.binds or entry.chance)


def _gives_another_meaning(entry: Entry) -> bool:
    """Whether its words may make a letter such as `H` something else than the entropy."""
    is_described = entry.kind in WORDS and not {*entry.words.split()} <= PLAIN_WORDS | {"$"}
    is_glossed = entry.words.startswith(REDEFINED) and not entry.trees
    return is_glossed or is_described and not _OPERATORS.isdisjoint(map(syntax.subject_letter, entry.subjects))


def _logarithms(step: Assertion) -> tuple[list[str], list[str]]:
    """The likely ones, and the others that may be meant: less those for which a definition is not the usual one."""
    nodes = [node for side in step.sides if side for node in side.walk()]
    based = [spell(node) for node in nodes if node.kind == "sub" and node.args[0].is_a("operator", "log")]
    written = based or [spell(node) for node in nodes if node.is_a("operator", "log", "ln")]
    defining = (e for e in step.context if e.kind is Kind.DEFINITION or e.words.startswith(REDEFINED) and e.trees)
    called = [entry for entry in defining if not syntax.is_name(entry.trees[0])]
    operators = [entry for entry in called if entry.kind is Kind.MENTION or entry.letters & _OPERATORS]
    likely = [r"\log"] if step.log_base else written[:1] or [*_BASES]
    usual = [
        logarithm
        for logarithm in dict.fromkeys([*likely, *(() if step.log_base else _BASES)])
        if all(_is_the_usual(entry, _BASES.get(logarithm, step.log_base)) for entry in operators)
    ]
    return [one for one in usual if one in likely], [one for one in usual if one not in likely]


def _is_the_usual(definition: Entry, base: str) -> bool:
    seen = screening_or_none(Assertion(definition.trees, ("=",), 0, Modality(), (), base, log_base_is_said=True))
    return bool(seen and seen.found.tested and not seen.found.witness)


def _law_in_force(goal: Goal) -> tuple[FiniteLaw | None, list[Entry | Earlier]]:
    """The latest law of the step's variables, with what states it."""
    step = goal.step
    table = next((e for e in reversed(step.context) if e.words == FINITE_LAW and not _is_a_mass_function(e)), None)
    law, sources = (FiniteLaw.of(table.subjects, *table.trees), [table]) if table else _from_point_masses(goal)
    return (law, [*sources]) if law and _is_in_force(step, law.variables, sources) else (None, [])


def _is_in_force(step: Assertion, names: Sequence[Node], sources: Sequence[Entry | Earlier]) -> bool:
    """Whether a law is not from far back, and nothing has been said of its variables since."""
    places = [step.context.index(source) for source in sources if isinstance(source, Entry)]
    since = (entry for entry in step.context[min(places, default=0) :] if entry not in sources)
    return not {*places} & {*step.remote} and not any(_may_change(syntax.symbols(*names), entry) for entry in since)


def _may_change(letters: frozenset[str], entry: Entry) -> bool:
    if entry.kind is Kind.MENTION:
        return entry.words == LINKED and entry.force in (Force.LET, Force.ASSUME, Force.IF, Force.CHOOSE)
    is_harmless = entry.kind in (Kind.SORT, Kind.REMARK) or entry.kind is Kind.LABEL and not entry.renews
    is_harmless = is_harmless and entry.force not in (Force.IF, Force.ASSUME)
    return not is_harmless and (not entry.letters or not letters.isdisjoint(entry.letters))


def _from_point_masses(goal: Goal) -> tuple[FiniteLaw | None, list[Entry | Earlier]]:
    """Of statements such as `P(X = 0, Y = 1) = 1/4`, if they exhaust the mass."""
    stated: list[tuple[Sequence[Node], Entry | Earlier]] = [
        (entry.trees, entry)
        for entry in goal.step.context
        if entry.kind is not Kind.UNREAD and entry.relation == "=" and not (entry.binds or entry.chance)
    ]
    stated += [
        ((earlier.step.left, earlier.step.right), earlier)
        for earlier in goal.earlier
        if earlier.usable and earlier.step.relation == "=" and not earlier.step.modality.concluded
    ]
    equal = {left: right for (left, right), _ in stated}
    found = defaultdict[Point, list[tuple[Point, Node, Entry | Earlier]]](list)
    for (left, mass), source in stated:
        for _ in equal:  # P(X = 1) = P(X = 2) = 1/4
            mass = equal.get(mass, mass)
        if outcome := outcome_named(left):
            found[(*outcome,)].append(((*outcome.values(),), mass, source))
    for variables in sorted(found, key=len, reverse=True):
        if law := law_of(variables, [(point, mass) for point, mass, _ in found[variables]]):
            return law, [source for *_, source in found[variables]]
    return None, []
