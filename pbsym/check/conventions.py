"""Whether the text leaves room for a convention that a reading used: a fixed hypothesis, an i.i.d. sample, and so on.

Such a convention fills a silence. So it is in question as soon as something is said of its symbols that was not
understood, whatever the words.
"""

from collections.abc import Iterator

from pbsym.check.defaults import Question, mention_of
from pbsym.check.variables import own_variables, typical
from pbsym.latex.read import OUTCOME, Node, spell
from pbsym.latex.read.elaborate.naming_conventions import is_an_estimate
from pbsym.latex.read.elaborate.sets import WHOLE_SAMPLE
from pbsym.prose import syntax
from pbsym.prose.clauses import QUANTIFYING, Force
from pbsym.prose.elaborate.problem import UNWRITTEN_LENGTH, WITHOUT_LIMITS, Problem
from pbsym.prose.elaborate.samples import INDEPENDENT_DRAWS
from pbsym.prose.elaborate.shapes import WHOLE_SIZES
from pbsym.prose.entries import LEARNED_PRIOR, LINKED, NOISE, NOT_RANDOM, WORDS, Kind
from pbsym.terms import INT, NAT, REAL, Dist, Function, Lambda, MeasureType, Number, Seq, Var, ops, vocabulary
from pbsym.terms.plain import plain_name
from pbsym.terms.traversal import open_quantifiers

_SAMPLES, _PARTS = frozenset(("sample", "training", "data", "dataset")), frozenset(("subset", "part", "half"))
_TRAINING = frozenset(("empirical", "training"))


def of_conventions(problem: Problem) -> Iterator[Question]:
    of_samples = (_of_hypotheses, _of_functions, _of_priors, _of_samples, _of_counts, _of_conditional_draws)
    for ask in (*of_samples, _of_optima, _of_lengths, _of_first_indices, _of_rows):
        yield from ask(problem)


def _of_hypotheses(problem: Problem) -> Iterator[Question]:
    """What is held fixed while the sample varies may have been learned from it."""
    means = [part for part in problem.term.walk() if isinstance(part, Lambda) and isinstance(part.var.type, Seq)]
    for sample, variable in {(mean.var, v): None for mean in means for v in own_variables(problem, mean)}:
        is_fixed = any(entry.words == NOT_RANDOM for entry in problem.says_of(variable, Kind.MENTION))
        is_drawn = any(variable is mean.var for mean in means)
        is_given = isinstance(variable.type, Function | MeasureType) and not _is_a_predictor(variable, problem)
        if is_fixed or is_drawn or is_given or variable.type in (NAT, INT):
            continue
        said = [entry for entry in problem.says_of(variable, *WORDS) if entry.force not in QUANTIFYING]
        said += [e for e in problem.entries if e.words == LINKED and {variable.name, sample.name} <= e.symbols]
        mentions = (entry for entry in problem.entries if entry.kind is Kind.MENTION and variable.name in entry.symbols)
        said += [entry for entry in mentions if entry.force is Force.CONCLUDE or "$" in entry.words.split()]
        since = problem.entries[_introduction(variable, problem) :]
        said = [entry for entry in said if entry in since and not entry.leaves_it_fixed]
        is_an_argument = any(part.op is ops.call and part.args[1] is variable for part in problem.claim.walk())
        spoken_of = (syntax.symbols(*entry.subjects, *entry.trees) for entry in problem.entries)
        is_new = is_an_argument and not any(variable.name in letters for letters in spoken_of)
        if said or is_new or "learned" in problem.step.modality:
            yield Question(f"{plain_name(variable.name)} is fixed before the sample", next(iter(said), None))
    chance = problem.step.modality.chance
    if means and chance and not chance.inside and "uniform" in problem.step.modality:
        yield Question("it is claimed for one hypothesis", None)


def _of_functions(problem: Problem) -> Iterator[Question]:
    """A function of one example may have been fitted, if words restrict it or tie it to the sample."""
    means = [part for part in problem.term.walk() if isinstance(part, Lambda) and isinstance(part.var.type, Seq)]
    for sample, function in {(mean.var, v): None for mean in means for v in own_variables(problem, mean)}:
        if not isinstance(function.type, Function) or isinstance(function.type.range, Function):
            continue
        if any(entry.words == NOT_RANDOM for entry in problem.says_of(function, Kind.MENTION)):
            continue
        for entry in problem.entries[_introduction(function, problem) :]:
            is_about_it = function.name in (entry.symbols if entry.words == LINKED else entry.keys)
            is_restricted = entry.kind is Kind.RESTRICTION and entry.force not in QUANTIFYING
            is_named = entry.words == LINKED and _is_a_predictor(function, problem)
            if is_about_it and (sample.name in entry.symbols or is_restricted or is_named):
                yield Question(f"{plain_name(function.name)} is fixed before the sample", entry)


def _of_conditional_draws(problem: Problem) -> Iterator[Question]:
    r"""Under `E_{y \mid x}`, a number that is random, hatted or described may vary with `y` or `x`."""
    means = (part for part in problem.claim.walk() if part.args and isinstance(part.args[0].type, MeasureType))
    for mean in (mean for mean in means if any(map(_is_a_conditional_law, mean.args[0].variables))):
        for variable in own_variables(problem, problem.claim) if mean.args[0].op is ops.call else ():
            said = [entry for entry in problem.says_of(variable, *WORDS) if not entry.leaves_it_fixed]
            is_random = OUTCOME in typical(variable)[0] or is_an_estimate(variable.name)
            is_a_number = isinstance(variable.type, Number) or OUTCOME in typical(variable)[0]
            is_noise = any(entry.words == NOISE for entry in problem.says_of(variable, Kind.MENTION))
            if is_a_number and variable in mean.args[-1].variables and (said or is_random or is_noise):
                yield Question(f"{plain_name(variable.name)} does not vary with what is drawn", next(iter(said), None))


def _is_a_conditional_law(law: Var) -> bool:
    return law.name.startswith(r"\mathbb{P}_") and r"\mid" in law.name and law.type.parts[1:] == (Dist(REAL),)


def _is_a_predictor(function: Var, problem: Problem) -> bool:
    """Whether it is an h, or its value goes into a loss."""
    inputs = (part.args[1] for part in problem.claim.walk() if part.op is ops.call)
    is_scored = any(value.op is ops.call and value.args[0] is function for value in inputs)
    return isinstance(function.type, Function) and (function.name == "h" or is_scored)


def _introduction(variable: Var, problem: Problem) -> int:
    """The place of the last "fix a hypothesis h". What was said before that was said of another."""
    mentions = (e for e in problem.says_of(variable, Kind.MENTION) if e.words and e.force in (Force.LET, Force.FOR_ALL))
    return max(map(problem.entries.index, mentions), default=0)


def _of_priors(problem: Problem) -> Iterator[Question]:
    """The second law of a divergence is held fixed while the sample varies."""
    means = (part for part in problem.term.walk() if isinstance(part, Lambda) and isinstance(part.var.type, Seq))
    divergences = (part for mean in means for part in mean.walk() if part.op is vocabulary.KL)
    for prior in {part.args[1]: None for part in divergences if part.args[1] in problem.term.variables}:
        if entry := mention_of(problem, LEARNED_PRIOR):
            yield Question(f"{prior} is fixed before the sample", entry)


def _of_counts(problem: Problem) -> Iterator[Question]:
    """A set whose members are counted is the whole sample only if it is called nothing else."""
    for guess in (guess for guess in problem.guesses if guess.words.endswith(WHOLE_SAMPLE)):
        for entry in (entry for entry in problem.entries if guess.name in entry.keys):
            is_listed = entry.trees and any(node.kind == "dots" for node in entry.trees[-1].walk())
            is_a_sample = {*entry.words.split()} & _SAMPLES and not {*entry.words.split()} & _PARTS
            if entry.kind in (*WORDS, Kind.DEFINITION, Kind.UNREAD) and not (is_listed or is_a_sample):
                yield Question(guess.words, entry)


def _of_samples(problem: Problem) -> Iterator[Question]:
    """A sample that is only implied is independent if the document says that of something, and nothing against it."""
    for guess in (guess for guess in problem.guesses if INDEPENDENT_DRAWS in guess.words):
        if (entry := mention_of(problem, "dependent data")) or "independence elsewhere" not in problem.step.modality:
            yield Question(guess.words, entry)


def _of_optima(problem: Problem) -> Iterator[Question]:
    """More words on a minimiser may constrain it, or make it approximate."""
    has_no_range = syntax.has_optimum(problem.step.left) and any("the range of" in one.words for one in problem.opaque)
    if has_no_range and (entry := mention_of(problem, "constraints")):
        yield Question("the optimum is over all values", entry)
    used = [*(fact.entry for fact in problem.facts if fact.entry), *(entry for entry, _ in problem.definitions)]
    optima = {entry.trees[0] for entry in used if syntax.has_optimum(*entry.trees)}
    programmes = [entry.trees[1] for entry in used if entry.trees[:1] and entry.trees[0] in optima]
    objectives = {head for head, _ in syntax.calls(*programmes)}
    searched = syntax.symbols(*programmes) - {variable.name for variable in problem.claim.variables}
    for entry in problem.entries if optima else ():
        is_restricted = entry.kind is Kind.RESTRICTION and optima.intersection(entry.subjects)
        is_constrained = is_restricted or (entry.force is Force.IF and entry.letters & searched)
        is_held_out = entry.kind is Kind.LABEL and objectives & {*entry.subjects} and _is_borrowed(optima, problem)
        is_held_out = is_held_out and not _TRAINING & {*entry.words.split()}
        if is_constrained or is_held_out or entry is mention_of(problem, "constraints"):
            yield Question(f"{plain_name(min(map(spell, optima)))} is the best of its whole range", entry)


def _is_borrowed(optima: set[Node], problem: Problem) -> bool:
    """Whether words call it the best and do not say at what."""
    return any(
        entry.kind is Kind.LABEL and optima & {*entry.subjects} and "of $" not in entry.words
        for entry in problem.entries
    )


def _of_lengths(problem: Problem) -> Iterator[Question]:
    """A sum without limits may be longer than one that stops early, or at any place."""
    for guess in (guess for guess in problem.guesses if guess.words.startswith(WITHOUT_LIMITS)):
        letters = {guess.name}.union(*(entry.letters for entry, _ in problem.definitions))
        said = [e for e in problem.entries if e.letters & letters and (e.kind in WORDS or e.force is Force.FOR_ALL)]
        if said or guess.name not in WHOLE_SIZES or "universal" in problem.step.modality:
            yield Question(guess.words, said[0] if said else None)


def _of_first_indices(problem: Problem) -> Iterator[Question]:
    """Where a range without limits starts matters, once a fact has the index in an exponent."""
    if any(variable.name == UNWRITTEN_LENGTH for variable in problem.claim.variables) and problem.relation != "=":
        for fact in (fact for fact in problem.facts if fact.entry):
            indices = {variable for variable in open_quantifiers(fact.term)[0] if variable.type in (INT, NAT)}
            powers = (part for part in fact.term.walk() if part.op is ops.power and not part.args[0].variables)
            if any(indices.intersection(power.variables) for power in powers):
                yield Question("an index without limits starts at 1", fact.entry)


def _of_rows(problem: Problem) -> Iterator[Question]:
    r"""A condition on `X_1, \dots, X_n` is used at every index, but says nothing of `X_0` or `X_{n+1}`."""
    written = {node for side in (problem.step.left, problem.step.right) for node in side.walk() if node.kind == "sub"}
    for entry in (fact.entry for fact in problem.facts if fact.entry and fact.entry.kind is Kind.CONDITION):
        for first, *_, last in (row.args for row in entry.subjects if syntax.is_row(row) and row.args[1:]):
            if first.kind == last.kind == "sub" and first.args[1].text == "1":
                indices = (spell(node.args[1]) for node in written if node.args[0] == first.args[0])
                if any(index == "0" or index.startswith(spell(last.args[1]) + "+") for index in indices):
                    yield Question(f"what is said of {spell(first.args[0])} holds at every index", entry)
