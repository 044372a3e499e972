"""Whether the text leaves room for a convention that a reading used: a fixed hypothesis, an i.i.d. sample, and so on.

Such a convention fills a silence. So it is in question as soon as something is said of its symbols that was not
understood, whatever the words.
"""

from collections.abc import Iterator

from pbsym.check.defaults import Question, mention_of
from pbsym.check.variables import own_variables
from pbsym.latex.read import Node, spell
from pbsym.latex.read.elaborate.histories import ADAPTED
from pbsym.prose import syntax
from pbsym.prose.clauses import QUANTIFYING, Force
from pbsym.prose.elaborate.coordinates import WHOLE_SIZES
from pbsym.prose.elaborate.problem import WITHOUT_LIMITS, Problem
from pbsym.prose.elaborate.samples import INDEPENDENT_DRAWS
from pbsym.prose.entries import LINKED, NOT_RANDOM, WORDS, Entry, Kind
from pbsym.terms import INT, NAT, Function, Lambda, MeasureType, Seq, Var
from pbsym.terms.plain import plain_name

_OF_A_FILTRATION = ("filtration", "natural filtration", "history up to time $", "history up to round $")


def of_conventions(problem: Problem) -> Iterator[Question]:
    for ask in (_of_hypotheses, _of_samples, _of_optima, _of_lengths, _of_filtrations):
        yield from ask(problem)


def _of_hypotheses(problem: Problem) -> Iterator[Question]:
    """What is held fixed while the sample varies may have been learned from it."""
    means = [part for part in problem.term.walk() if isinstance(part, Lambda) and isinstance(part.var.type, Seq)]
    for sample, variable in {(mean.var, v): None for mean in means for v in own_variables(problem, mean)}:
        is_fixed = any(entry.words == NOT_RANDOM for entry in problem.says_of(variable, Kind.MENTION))
        if is_fixed or isinstance(variable.type, Function | MeasureType) or variable.type in (NAT, INT):
            continue
        said = [entry for entry in problem.says_of(variable, *WORDS) if entry.force not in QUANTIFYING]
        said += [e for e in problem.entries if e.words == LINKED and {variable.name, sample.name} <= e.symbols]
        yield from (Question(f"{plain_name(variable.name)} is fixed before the sample", entry) for entry in said)
    chance = problem.step.modality.chance
    if means and chance and not chance.inside and "uniform" in problem.step.modality:
        yield Question("it is claimed for one hypothesis", None)


def _of_samples(problem: Problem) -> Iterator[Question]:
    """A sample that is only implied is independent if the document says that of something, and nothing against it."""
    for guess in (guess for guess in problem.guesses if INDEPENDENT_DRAWS in guess.words):
        if (entry := mention_of(problem, "dependent data")) or "independence elsewhere" not in problem.step.modality:
            yield Question(guess.words, entry)


def _of_optima(problem: Problem) -> Iterator[Question]:
    """More words on a minimiser may constrain it, or make it approximate."""
    used = (*(fact.entry for fact in problem.facts if fact.entry), *(entry for entry, _ in problem.definitions))
    optima = {entry.trees[0] for entry in used if syntax.has_optimum(*entry.trees)}
    for entry in problem.entries:
        if entry.kind is Kind.RESTRICTION and optima.intersection(entry.subjects):
            yield Question(f"nothing else constrains {plain_name(spell(entry.subjects[0]))}", entry)


def _of_lengths(problem: Problem) -> Iterator[Question]:
    """A sum without limits may be longer than one that stops early, or at any place."""
    for guess in (guess for guess in problem.guesses if guess.words.startswith(WITHOUT_LIMITS)):
        letters = {guess.name}.union(*(entry.letters for entry, _ in problem.definitions))
        said = [e for e in problem.entries if e.letters & letters and (e.kind in WORDS or e.force is Force.FOR_ALL)]
        if said or guess.name not in WHOLE_SIZES or "universal" in problem.step.modality:
            yield Question(guess.words, said[0] if said else None)


def _of_filtrations(problem: Problem) -> Iterator[Question]:
    """A process is taken to be adapted unless the text says what the filtration holds, and that may be less."""
    step = problem.step
    given = [n.args[-1] for side in (step.left, step.right) for n in side.walk() if n.is_a("list", "mid")]
    letters = {syntax.letter(node) for node in given if node.kind == "sub"}
    for guess in (guess for guess in problem.guesses if guess.words.startswith(ADAPTED)):
        for entry in (entry for entry in problem.entries if entry.letters & letters and entry.kind is not Kind.MENTION):
            is_plain = entry.kind in WORDS and entry.words in _OF_A_FILTRATION
            if not is_plain and not _generates_all(entry, problem):
                yield Question(guess.words, entry)


def _generates_all(definition: Entry, problem: Problem) -> bool:
    r"""Whether it is `F_t = \sigma(X_1, \dots, X_t)`, and the step has no other process."""
    if definition.kind is not Kind.DEFINITION or (name := definition.trees[0]).kind != "sub":
        return False
    items: tuple[Node, ...] = syntax.arguments(definition.trees[1]) or ()
    if not items or items[-1].kind != "sub" or items[-1].args[1] != name.args[1]:
        return False
    families = (v for v in problem.claim.variables if isinstance(v, Var) and v.type.parts[:1] == (INT,))
    return {family.name for family in families if family.name in problem.step.symbols} <= {syntax.letter(items[-1])}
