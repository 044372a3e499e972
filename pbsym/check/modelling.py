"""What the text puts in question in a step about densities or entropies, and whether one that fails may state a model.

A factorisation, or that one law equals another, holds when all variables are independent and all laws are the same, and
a flat prior when they are uniform too. So a step that fails even then is no such assumption.
"""

from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from itertools import permutations

from pbsym import numerics
from pbsym.check.codes import Code
from pbsym.check.defaults import Question, mention_of
from pbsym.check.premises import Reason, quoted
from pbsym.check.quickcheck import QUICK, search
from pbsym.check.variables import names
from pbsym.latex.read import Node, ReadError, joint_readings, spell
from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.density_notation import (
    ENTROPIES,
    INFORMATIONS,
    call_of,
    calls_in,
    pairs_in,
    variable_name,
)
from pbsym.latex.read.elaborate.density_spellings import respelled
from pbsym.latex.read.elaborate.law_parameters import Parameters
from pbsym.latex.read.elaborate.marginals import FINITE_LAW, OF_VALUES, Model
from pbsym.latex.read.elaborate.proportionality import ONLY_EXCUSES
from pbsym.latex.read.elaborate.variable_ranges import has_ranges, spans_in
from pbsym.latex.read.tree import branch, factors_of, unscripted
from pbsym.prose import syntax
from pbsym.prose.clauses import Force
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import NOT_RANDOM, OF_INDEPENDENCE, WORDS, Entry, Kind
from pbsym.terms import vocabulary

_CONTINUOUS = frozenset("density densities continuous differential real real-valued gaussian normal".split())
_INTRODUCING = (Force.LET, Force.FOR_ALL, Force.FOR)
_ANY = frozenset({"dependent", "arbitrary"})
_PLAIN = "a an the of its their and between usual ordinary standard joint conditional marginal "
_OF_ENTROPY = frozenset(
    (_PLAIN + "entropy entropies shannon shannon's mutual information differential discrete uncertainty").split()
)
_PARTS_OF_A_MODEL = frozenset("prior posterior evidence likelihood".split())
_OF_A_MODEL = _PARTS_OF_A_MODEL | {
    *(_PLAIN + "true exact intractable latent distribution density gaussian normal").split()
}
_OF_A_CONDITIONAL = _OF_A_MODEL | {"probability", "channel", "model", "decoder", "function"}


def _is_finite(problem: Problem) -> bool:
    return any(guess.words.endswith(FINITE_LAW) for guess in problem.guesses)


def in_question(problem: Problem) -> Question | None:
    """A convention on which the reading rests, and which the text may not follow."""
    for guess in problem.guesses:
        if guess.words.endswith(ONLY_EXCUSES):
            return Question(guess.words.removesuffix(ONLY_EXCUSES), None)
    if not problem.is_of_joint_laws:
        return None
    if _uses_independence(problem) and {"conditioning", "embedded"} & problem.step.modality.qualifiers:
        return Question("the variables are still independent", None)
    asked = (_of_letters, _of_one_law, _of_both_directions, _of_ranges, _of_discreteness)
    return next((question for ask in asked for question in ask(problem)), None)


def _about(problem: Problem, head: Node) -> Iterator[tuple[Entry, Node]]:
    """Each entry that speaks of a name, with or without arguments, and that name as it stands there."""
    for entry in problem.entries:
        is_loose = entry.kind in WORDS and not entry.subjects
        yield from ((entry, one) for one in (entry.trees if is_loose else entry.subjects) if factors_of(one)[0] == head)


def _called(problem: Problem, subject: Node) -> set[str]:
    """The words that name it."""
    said = (e for e in problem.entries if subject in e.subjects and e.kind in (Kind.MENTION, Kind.SORT, Kind.LABEL))
    return {word for entry in said if not entry.trees and entry.words != NOT_RANDOM for word in entry.words.split()}


def _of_letters(problem: Problem) -> Iterator[Question]:
    """An `H`, `h` or `I` that is defined as, or else called, something else; a channel of which anything is said."""
    for head in dict.fromkeys(head for head, _ in pairs_in([problem.step.left, problem.step.right])):
        said = [*_about(problem, head)]
        if head.is_a("symbol", "W"):
            yield from (Question("W is a conditional law of the joint one", entry) for entry, _ in said)
        defined = {subject for entry, subject in said if entry.kind is Kind.DEFINITION}
        for entry, subject in said if head.is_a("symbol", "h", *ENTROPIES, *INFORMATIONS) else ():
            if entry.kind is Kind.DEFINITION:
                nodes = [*entry.trees[-1].walk()]
                has_a_sign = any(node.kind in ("minus", "fraction") or node.is_a("op", "/") for node in nodes)
                lacks_its_sign = not has_a_sign and any(node.is_a("operator", "log", "ln") for node in nodes)
                is_other = lacks_its_sign or any(map(_is_not_shannons, nodes))
            elif words := _called(problem, subject):
                is_identity = head.text == "I" and "matrix" in words
                is_other = not (words <= _OF_ENTROPY or is_identity or (subject in defined and "entropy" not in words))
            else:
                is_other = subject not in defined and (entry.kind in WORDS or entry.relation in (":", "in"))
            if is_other:
                yield Question(f"{spell(head)} is Shannon's entropy or information", entry)


def _is_not_shannons(node: Node) -> bool:
    is_power = node.kind == "sup" and unscripted(node).kind != "operator"
    return is_power or node.is_a("operator", "max", "min", "sup", "inf") or node.is_a("group", "abs")


def _of_one_law(problem: Problem) -> Iterator[Question]:
    """A bare `p` beside `p_θ` is taken for a part of that model, unless the text calls it something else."""
    sides, default = (
        [problem.step.left, problem.step.right],
        "the densities with and without a parameter are of one law",
    )
    settled = Parameters(sides).settled
    calls = [(head, call) for head, group in pairs_in(sides) if (call := call_of(head, group))]
    laws = {settled(call).law for _, call in calls if call.parameters}
    for head, call in calls:
        if call.parameters or settled(call).law not in laws:
            continue
        is_of_data = any(name.strip("}")[-1] in "xy" for name in map(conventions.unscripted, call.of))
        if is_of_data and (mention := mention_of(problem, "true law")):
            yield Question(default, mention)
        if f"${spell(head)}" in problem.step.modality.wording:
            yield Question(default, None)
        for entry, subject in _about(problem, head):
            if subject == head or any(other[:5] == call[:5] and not other.parameters for other in calls_in([subject])):
                words = _called(problem, subject)
                is_part = words <= _OF_A_MODEL and words & _PARTS_OF_A_MODEL
                if not is_part and (words or subject == head or entry.kind in WORDS):
                    yield Question(default, entry)


def _of_both_directions(problem: Problem) -> Iterator[Question]:
    """Of `p(y | x)` and `p(x | y)`, one follows from the other, unless the text gives each a part of its own."""
    shown = {(call.letter, call.of, call.given) for call in calls_in([problem.step.left, problem.step.right])}
    both = shown & {(letter, given, of) for letter, of, given in shown}
    for entry in problem.entries:
        is_name = entry.kind is Kind.LABEL and not entry.trees and not entry.words.startswith("of ")
        if is_name and not {*entry.words.split()} <= _OF_A_CONDITIONAL:
            if any(c.kind == "density" and (c.letter, c.of, c.given) in both for c in calls_in(entry.subjects)):
                yield Question("both conditional densities come from one joint law", entry)


def _of_ranges(problem: Problem) -> Iterator[Question]:
    """Ranges are cut as if an index lay below a count, and a superscript is taken for a prefix."""
    sides = [problem.step.left, problem.step.right]
    try:
        spans = spans_in(sides)
    except ReadError:
        return
    ranks = {end.symbol: end.rank for span in spans for end in (span.low, span.high) if end.rank in (1, 2)}
    for entry in problem.entries if len(ranks) > 1 or _uses_independence(problem) else ():
        if _may_reorder(entry, ranks):
            yield Question("each index lies within the range", entry)
    if not has_ranges(sides):
        return
    members = [span.low for span in spans if span.low == span.high and span.low.rank < 2]
    is_below = any(entry.relation == "<" and ranks.keys() <= entry.symbols for entry in problem.entries)
    if 2 in ranks.values() and not is_below and any(end.offset > (0 if end.symbol else 3) for end in members):
        yield Question("each index lies within the range", None)
    scripted = (node for side in sides for node in side.walk() if node.kind == "sup")
    for node in (node for node in scripted if any(span.stem == node.args[0] for span in spans)):
        default, letters = f"{spell(node)} lists members of {spell(node.args[0])}", syntax.symbols(node)
        if node.args[1].kind == "group":
            if any(
                span.stem == other.args[0] for s in sides for other in s.walk() if other.kind == "sub" for span in spans
            ):
                yield Question(default, None)
            continue
        for entry in problem.entries:
            is_named = any(
                tree.kind == "sup" and tree.args[0] == node.args[0] for tree in (*entry.subjects, *entry.trees[:1])
            )
            is_listed = any(part.kind == "dots" for tree in entry.trees for part in tree.walk())
            is_loose = entry.kind is Kind.RESTRICTION and not entry.subjects
            if not is_listed and (is_loose or (is_named and entry.kind is not Kind.MENTION)):
                yield Question(default, entry)
        if "t" in letters:  # more often a time
            yield Question(default, None)


def _uses_independence(problem: Problem) -> bool:
    return any(guess.words.endswith(" are independent") for guess in problem.reading.guesses)


def _may_reorder(entry: Entry, ranks: dict[str, int]) -> bool:
    """Whether it says more of an end than that it is a number, or that an index is at most a count."""
    if entry.kind in WORDS:
        return any(ranks.get(letter) == 1 or (letter in ranks and entry.trees) for letter in entry.letters)
    if entry.kind not in (Kind.CONDITION, Kind.DEFINITION, Kind.UNREAD) or len(entry.trees) != 2:
        return False
    if entry.is_index_range or entry.relation == "in":
        return any(node.kind == "sum" for node in entry.trees[1].walk()) and spell(entry.trees[0]) in ranks
    low, high = entry.trees[::-1] if entry.relation in (">", ">=") else entry.trees
    if not {spell(low), spell(high)} & ranks.keys() or any(map(syntax.is_closed, entry.trees)):
        return False
    if (
        high.args
        and not any(part.kind == "minus" for part in high.args)
        and not ranks.keys().isdisjoint(syntax.symbols(high))
    ):
        return True
    return not (entry.relation in syntax.ORDERS and ranks.get(spell(low), 1) == 1 and ranks.get(spell(high), 2) == 2)


def _of_discreteness(problem: Problem) -> Iterator[Question]:
    """The chain rules hold for densities too. A bound, a value, or `I(X; X)` may need discrete variables."""
    step, calls = problem.step, calls_in([problem.step.left, problem.step.right])
    repeats = any(len({*call.variables}) < len(call.variables) for call in calls)
    if (
        OF_VALUES in problem.guesses
        or not _is_finite(problem)
        or not (problem.relation != "=" or repeats or any(map(syntax.is_closed, (step.left, step.right))))
    ):
        return
    said = (e for e in problem.entries if "discrete" in e.words.split() and e.kind is not Kind.RESTRICTION)
    discrete = {letter.lower() for entry in said for letter in entry.letters}
    unknown = {conventions.unscripted(name) for call in calls for name in call.variables} - discrete
    for entry in problem.entries:
        if not entry.subjects and entry.words == "densities" and not unknown:
            continue
        is_theirs = not unknown.isdisjoint(map(str.lower, entry.letters))
        is_real = any(node.is_a("symbol", r"\mathbb{R}") for tree in entry.trees for node in tree.walk())
        is_unclear = is_theirs and (is_real or entry.kind in (*WORDS, Kind.UNREAD) or "vector" in entry.words)
        if entry.kind is Kind.DEFINITION and any(call.kind == "entropy" for call in calls_in(entry.subjects)):
            is_unclear = any(node.is_a("operator", "int") for node in entry.trees[-1].walk())
        if is_unclear or entry.is_range or entry.relation == "sim" or _CONTINUOUS.intersection(entry.words.split()):
            if repeats or not _holds_for_densities(problem):
                yield Question("the variables are discrete", entry)
            return


def restrictions(problem: Problem) -> Iterator[Reason]:
    """The notation may mean something else. An inequality may also rest on what the text says of the variables."""
    for question in (*_of_letters(problem), *_of_ranges(problem)):
        yield Reason(Code.UNKNOWN_NOTATION, *question)
    if OF_VALUES in problem.guesses:
        yield from _of_values(problem)
    if problem.relation == "=":
        return
    with suppress(ReadError):
        prefixes = (span for span in spans_in([problem.step.left, problem.step.right]) if not span.low.symbol)
        ends = {span.high.symbol for span in prefixes if span.high.rank in (1, 2) and not span.high.offset}
        if len(ends) > 1 and not any(ends <= entry.symbols for entry in problem.entries):
            yield Reason(Code.UNKNOWN_NOTATION, "the order of its ends is that of their letters")
    if not _is_finite(problem) and any(map(syntax.is_closed, (problem.step.left, problem.step.right))):
        yield Reason(Code.UNKNOWN_NOTATION, "its variables need not be discrete")
    for entry in problem.entries:
        if entry.words in OF_INDEPENDENCE or entry.kind is Kind.RESTRICTION or entry.relation == "to":
            yield Reason(Code.UNREAD_HYPOTHESIS, quoted(entry), entry)


def _of_values(problem: Problem) -> Iterator[Reason]:
    """A variable whose means are totals has any law on any numbers, within the ranges that were read."""
    letters = {letter.upper() for letter in problem.step.symbols}
    used = {fact.entry for fact in problem.facts if fact.entry}
    for entry in (entry for entry in problem.entries if entry.letters & letters and entry not in used):
        if entry.kind is not Kind.MENTION and entry.words not in ("random", *OF_INDEPENDENCE):
            yield Reason(Code.UNREAD_HYPOTHESIS, quoted(entry), entry)
    has_an_order = problem.relation != "=" or any(part.op is vocabulary.indicator for part in problem.claim.walk())
    if has_an_order and not any(entry.letters & letters for entry in used):
        yield Reason(Code.UNKNOWN_NOTATION, "its variables may take any values")


def assumptions(problem: Problem) -> Iterator[Reason]:
    step = problem.step
    spelled = respelled((step.left, step.right), _beside(problem), problem.reading.scope)
    sides = spelled.sides if spelled else (step.left, step.right)
    left, right = ({name for call in calls_in([side]) for name in call.variables} for side in sides)
    known = left | right | {twin.name for _, twin in problem.reading.twins}
    known |= {variable.name for term in problem.reading.facts for variable in term.variables}
    free = [{v.name for v in side.variables} & left for side in (problem.reading.left, problem.reading.right)]
    has_sizes = any(node.is_a("group", "abs") for side in sides for node in side.walk())
    if others := [v for v in problem.claim.variables if v.name not in known and not v.name.startswith(r"\mathrm")]:
        yield Reason(Code.UNKNOWN_QUANTITY, names(others))
    elif entry := next(_said_of_the_law(problem, sides), None):
        yield Reason(Code.UNREAD_HYPOTHESIS, quoted(entry), entry)
    elif (left != right or free[0] != free[1] or _shape(sides[0]) == _shape(sides[1])) and not _expands_a_mean(problem):
        yield Reason(Code.UNSTATED_GROUNDS, "it may say that a variable depends on the others, or is like another")
    elif _figures(sides[0]) != _figures(sides[1]) or _gives_a_density(sides):
        yield Reason(Code.UNSTATED_GROUNDS, "it may be about a particular law")
    elif not _fails_in(problem, "degenerate"):
        if not _were_just_introduced(problem, left):
            yield Reason(Code.UNSTATED_GROUNDS, "it holds if the variables are independent, and have one law")
        elif not any(_ANY.intersection(entry.words.split()) for entry in problem.entries):
            yield Reason(Code.MISSING_CONDITION, "the variables are independent, and have one law")
    elif (has_sizes or problem.reading.twins) and not _fails_in(problem, "uniform"):
        yield Reason(Code.UNSTATED_GROUNDS, "it holds if the variables are independent and uniform")
    elif _lacks_an_entropy(problem, sides):
        yield Reason(Code.UNSTATED_GROUNDS, "it holds if one law is a point mass")


def _expands_a_mean(problem: Problem) -> bool:
    """Whether one side is written as a mean, and the other as a total with no values but those of its variables."""
    step, reading = problem.step, problem.reading
    is_a_mean = [
        syntax.has_average(side) and not any(calls_in([side])) and not _has_a_total(side)
        for side in (step.left, step.right)
    ]
    if OF_VALUES not in problem.guesses or sum(is_a_mean) != 1 or step.relation != "=":
        return False
    mean, total = (reading.left, reading.right)[:: 1 if is_a_mean[0] else -1]
    values = {variable for variable in total.variables if variable.name.startswith(r"\mathrm{values}")}
    return _has_a_total((step.left, step.right)[is_a_mean[0]]) and values <= {*mean.variables}


def _has_a_total(side: Node) -> bool:
    return any(node.is_a("operator", "sum", "int") for node in side.walk())


def _were_just_introduced(problem: Problem, variables: Set[str]) -> bool:
    """Whether the variables of an entropy were introduced just now, and all that was said nearby was understood."""
    step = problem.step
    near = [entry for place, entry in enumerate(problem.entries) if place not in step.distant]
    introduced = (e for e in near if e.kind is Kind.SORT and e.words == "random" and e.force in _INTRODUCING)
    named = {variable_name(subject) for entry in introduced for subject in entry.subjects}
    is_understood = not problem.unread and all(
        entry.kind in (Kind.MENTION, Kind.SORT) or entry.words == "dependent" for entry in near
    )
    may_be_free = "independence elsewhere" not in step.modality or any(e.words == "dependent" for e in near)
    is_plain = not {"appeal", "embedded", "explained", "beside"} & step.modality.qualifiers
    is_of_entropies = all(call.kind != "density" for call in calls_in([step.left, step.right]))
    return variables <= named and is_understood and may_be_free and is_plain and is_of_entropies


def _lacks_an_entropy(problem: Problem, sides: Sequence[Node]) -> bool:
    """Whether the sides of an equation between two laws differ by the entropy of one."""
    densities = {branch("run", "", *pair): call for pair in pairs_in(sides) if (call := call_of(*pair))}
    if problem.step.relation != "=" or len({call.letter for call in densities.values() if call.kind == "density"}) < 2:
        return False
    for density in (density for density, call in densities.items() if call.kind == "density"):
        entropy = branch("run", "", Node("symbol", "H"), branch("group", "()", density))
        for one, other in permutations(sides):
            with suppress(ReadError):
                reading = joint_readings(branch("sum", "", one, entropy), "=", other, problem.reading.scope)[0]
                if (found := search(reading.claim, reading.facts, QUICK / 4)).tested and not found.witness:
                    return True
    return False


def _figures(node: Node) -> set[str]:
    """The numbers that stand as values, other than 0 and the 1 of a reciprocal."""
    if node.kind == "number":
        return {node.text} - {"0"}
    is_reciprocal = node.kind in ("fraction", "run") and node.args[0].is_a("number", "1")
    return set().union(*map(_figures, node.args[:1] if node.kind == "sub" else node.args[is_reciprocal:]))


def _gives_a_density(sides: Sequence[Node]) -> bool:
    """Whether the left side is one density, and the right side has those of another law."""
    left, right = (calls_in([side]) for side in sides)
    is_alone = len(left) == 1 and left[0].kind == "density" and len(factors_of(sides[0])) in (2, 3)
    return is_alone and any(call.kind == "density" and call.letter != left[0].letter for call in right)


def _said_of_the_law(problem: Problem, sides: Sequence[Node]) -> Iterator[Entry]:
    """The hypotheses nearby that the reading leaves out: what a variable equals, or a formula for a density."""
    calls = calls_in(sides)
    variables = {name for call in calls for name in call.variables}
    densities = {(c.letter, c.of) for c in calls if c.kind == "density"}
    for place, entry in enumerate(problem.entries):
        is_formula = entry.kind is Kind.DEFINITION or entry.kind is Kind.CONDITION and entry.relation in ("=", "sim")
        if place in problem.step.distant:
            continue
        if not variables.isdisjoint(map(variable_name, entry.subjects)):
            is_equated = is_formula and not variables.isdisjoint(map(str.lower, syntax.symbols(entry.trees[-1])))
            if is_equated or (entry.kind is Kind.SORT and entry.words == "function"):
                yield entry
        elif is_formula and not calls_in([value := entry.trees[-1]]) and (_figures(value) or value.kind == "number"):
            if any((call.letter, call.of) in densities for call in calls_in(entry.subjects or entry.trees[:1])):
                yield entry


def _shape(side: Node) -> list[str]:
    """What stays the same when variables change places."""
    written = {name for call in calls_in([side]) for name in call.written}
    return [node.kind + node.text for node in side.walk() if spell(node) not in written]


def _beside(problem: Problem) -> list[Node]:
    step = problem.step
    return [side for side in step.sides if side and side not in (step.left, step.right)]


def _searches(problem: Problem, model: Model) -> list[numerics.Search]:
    """One for each reading in the model."""
    step = problem.step
    with suppress(ReadError):
        found = joint_readings(step.left, step.relation, step.right, problem.reading.scope, _beside(problem), model)
        return [search(reading.claim, reading.facts, QUICK) for reading in found]
    return []


def _fails_in(problem: Problem, model: Model) -> bool:
    found = _searches(problem, model)
    return bool(found) and all(one.witness for one in found)


def _holds_for_densities(problem: Problem) -> bool:
    """Whether it survives a change of the reference measures, as `I(X; Y) ≥ 0` does and `H(X) ≥ 0` does not."""
    found = _searches(problem, "continuous")
    return bool(found) and all(one.tested and not one.witness for one in found)
