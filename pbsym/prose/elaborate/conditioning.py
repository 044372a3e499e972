"""`conditioned`: a step on conditional means, as a step on plain ones under the conditional law.

All that decides plain means then decides these, and a counterexample is one in which the past is certain. A step that
is linear in plain means follows if it holds given the past: that is the tower law.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from pbsym.errors import TermError
from pbsym.latex.read import CHANCE, OUTCOME, Guess
from pbsym.latex.read.elaborate.histories import HISTORY, LAW, UNKNOWN_LAW, filtration, is_a_filtration
from pbsym.latex.write import text
from pbsym.prose.clauses import Force
from pbsym.prose.elaborate.facts import Fact, singled_out
from pbsym.prose.elaborate.information import Information, history_of, member, members, moved, shifted
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.elaborate.relativisation import MEANS, RELATIONS, OtherLaw, Relativiser, is_conditional
from pbsym.prose.entries import OF_PROCESSES, Entry, Kind
from pbsym.terms import INT, Lambda, Term, Var, for_all, fresh, ops, vocabulary
from pbsym.terms.plain import plain_name
from pbsym.terms.traversal import map_args, open_quantifiers

_OF_ONE_TIME = (Force.IF, Force.EXISTS, Force.SINCE)
_ANY_PAST = Guess("opaque", "", "the past is taken as an unknown quantity")


def conditioned(problem: Problem) -> Sequence[Problem]:
    """The forms of a problem, the likeliest to decide it first. A proof of any is a proof."""
    if not any(map(is_conditional, (problem.claim, *problem.terms))):
        return [problem]
    information, general = Information(problem.step, problem.terms), _at_every_time(problem)
    if not problem.step.modality.chance and (history := _finest(problem, information)) is not None:
        with suppress(OtherLaw):
            given = _given(general, Relativiser(information, history, problem.claim, general.terms))
            if not given.is_stronger:
                return [given]
            is_second = _ANY_PAST in given.guesses and not is_conditional(problem.claim)
            return [_as_written(problem), given] if is_second else [given, _as_written(problem)]
    return [_as_written(problem)]


def _given(original: Problem, relativiser: Relativiser) -> Problem:
    """Raises `OtherLaw`."""
    problem, history = _with_claim(original, relativiser.claim), relativiser.history
    if outer := relativiser.outer:
        is_random = _is_plain(original) and OUTCOME in history.variables
        if len(outer) > 1 or not is_random or not _is_linear(original.claim, *outer):
            raise OtherLaw
    facts, unread = list[Fact](), [entry for entry in original.unread if not _is_understood(entry, original)]
    for fact in original.facts:
        is_a_drift = bool(fact.entry and fact.entry.origin and fact.entry.origin.words in OF_PROCESSES)
        found = relativiser.facts(fact.term, is_a_drift)
        facts += [replace(fact, term=term) for term in found or ()]
        unread += [fact.entry] if found is None and fact.entry else []
    guesses = [guess for guess in original.guesses if guess.words != UNKNOWN_LAW or not _is_plain(original)]
    guesses += [*_choices(problem.claim, relativiser), *_doubts(original, problem.claim, relativiser)]
    return replace(
        problem,
        facts=(*facts, *map(Fact, relativiser.ends)),
        unread=tuple(unread),
        guesses=tuple(dict.fromkeys(guesses)),
        history=history,
        is_stronger=bool(outer),
    )


def _choices(claim: Term, relativiser: Relativiser) -> Iterator[Guess]:
    given = text(relativiser.history)
    yield Guess("choice", "", f"each mean is given {given}, and ω′ is drawn again")
    for part in claim.walk():
        if member(part) and relativiser.information.knows(relativiser.history, part):
            yield Guess("choice", "", f"{text(part)} is known given {given}")
    yield from (Guess("choice", "", text(open_quantifiers(update)[2])) for update in relativiser.used)


def _doubts(original: Problem, claim: Term, relativiser: Relativiser) -> Iterator[Guess]:
    """Why a counterexample may show nothing: the author may take more for known, or the past is never certain."""
    information, (_, time) = relativiser.information, member(relativiser.history) or (None, None)
    for term in relativiser.drawn:
        for variable, _ in members(term):
            is_past = information.is_by_now(relativiser.history, term)
            is_stated = any(is_conditional(fact) and variable in fact.variables for fact in original.terms)
            may_be_known = term in claim.walk() or ((is_past or bool(relativiser.outer)) and not is_stated)
            if may_be_known and not information.is_timed(variable):
                words = f"{plain_name(variable.name)} is not known given {text(relativiser.history)}"
                yield Guess("opaque", variable.name, words)
    places = {place for term in relativiser.drawn for _, place in members(term) if place is not None}
    if time is not None and (len(places) > 1 or not places <= {time, moved(time, 1)}) and original.facts:
        yield Guess("opaque", "", "nothing is known of what follows the next time")
    if relativiser.outer and not _may_start_now(original, claim, time):
        yield _ANY_PAST


def _may_start_now(original: Problem, claim: Term, time: Term | None) -> bool:
    """Whether the claim is about one step from a value that may be any: no start is given, and no mean but a drift."""
    known = {variable for variable, _ in members(claim)}
    places = {place for _, place in members(original.claim)}
    is_one_step = places <= ({None} if time is None else {time, moved(time, 1)}) and not any(
        part.op in (ops.summation, ops.product) or (part.op is not ops.call and time in part.args)
        for part in _beside_indices(original.claim)
    )
    has_a_start = any(entry.is_value and entry.letters & {v.name for v in known} for entry in original.entries)
    if not is_one_step or has_a_start or {v for v, _ in members(original.claim)} - known and time is not None:
        return False
    means = (open_quantifiers(fact)[2] for fact in original.terms if CHANCE in fact.variables or is_conditional(fact))
    return all(mean.op is ops.finite or known & {*mean.variables} <= {*mean.args[-1].variables} for mean in means)


def _beside_indices(term: Term) -> Iterator[Term]:
    """Its subterms, but for those within a random variable."""
    if not member(term):
        yield term
        yield from (part for arg in term.args for part in _beside_indices(arg))


def _is_linear(term: Term, law: Term) -> bool:
    """Whether it compares sums of multiples of means under the law, so that taking those means keeps it true."""
    if OUTCOME not in term.variables and law not in term.walk():
        return True
    if term.op in (*RELATIONS, ops.add, ops.sub, ops.neg):
        return all(_is_linear(arg, law) for arg in term.args)
    if term.op in (ops.mul, ops.scale, ops.div):
        varying = [arg for arg in term.args if {OUTCOME, CHANCE} & {*arg.variables}]
        is_a_multiple = len(varying) == 1 and (term.op is not ops.div or varying[0] is term.args[0])
        return is_a_multiple and _is_linear(varying[0], law)
    return term.op in MEANS and term.args[0] is law


def _is_plain(problem: Problem) -> bool:
    """Whether no condition in it is an event, or unread."""
    return all(guess.name == LAW.name for guess in problem.guesses if guess.words == UNKNOWN_LAW)


def _is_understood(entry: Entry, problem: Problem) -> bool:
    """Whether all that it says is in what `Information` knows, and in the drift of a process."""
    is_of_algebras = bool(entry.trees) and is_a_filtration(entry.trees[0])
    if entry.kind is Kind.PROPERTY and entry.words in OF_PROCESSES:
        return any(fact.entry and fact.entry.origin is entry for fact in problem.facts)
    return is_of_algebras


def _finest(problem: Problem, information: Information) -> Term | None:
    """The history of the claim that tells the most; if it has none, the time before its latest member."""
    claim, free = problem.claim, {*problem.claim.variables, OUTCOME}
    if found := [*dict.fromkeys(history for part in claim.walk() if (history := history_of(part)) is not None)]:
        finest = (one for one in found if all(information.is_within(other, one) for other in found))
        return next((one for one in finest if free.issuperset(one.variables)), None)
    means = [part for term in problem.terms for part in term.walk() if history_of(part) is not None]
    sources = {one[0] for mean in means for part in mean.walk() if part.type is HISTORY and (one := member(part))}
    if len(sources) != 1 or (source := sources.pop()) is not filtration(source.name):
        return None
    taken = {(one, place) for one, place in members(claim) if place is not None and free.issuperset(place.variables)}
    for time in sorted({moved(place, lag) for _, place in taken for lag in (-1, 0)}, key=str):
        past: Term = source(time, OUTCOME)
        unknown = {(one, place) for one, place in taken if not information.knows(past, one(place, OUTCOME))}
        if any(_is_about(mean, time, unknown) for mean in means):
            return past
    return None


def _is_about(mean: Term, now: Term, unknown: set[tuple[Var, Term]]) -> bool:
    """Whether, moved to this time, it averages one of these members, and none of them is later."""
    _, time = member(mean.args[0].args[1]) or (None, None)
    if time is None:
        return False
    places = {(one, moved(now, shifted(at)[1] - shifted(time)[1])) for one, at in members(mean.args[1]) if at}
    return bool(unknown & places) and {place for _, place in unknown} <= {place for _, place in places}


def _as_written(problem: Problem) -> Problem:
    """Without the facts on conditional means, which no search can meet. Inside a mean, one obeys the tower law."""
    unread = [fact.entry.origin or fact.entry for fact in problem.facts if fact.entry and is_conditional(fact.term)]
    facts = tuple(fact for fact in problem.facts if not is_conditional(fact.term))
    problem = replace(problem, facts=facts, unread=tuple(dict.fromkeys((*problem.unread, *unread))))
    return _with_claim(problem, _as_variables) if CHANCE in problem.claim.variables and _is_plain(problem) else problem


def _as_variables(term: Term) -> Term:
    """With each conditional mean of a number as the kernel has it."""
    term = map_args(term, _as_variables)
    history = history_of(term)
    if history is None or term.args[0].args[0] is not LAW or OUTCOME not in history.variables:
        return term

    def mean(body: Term) -> Term:
        return ops.conditional(CHANCE, Lambda(OUTCOME, body), Lambda(OUTCOME, history), history)

    body = term.args[1](OUTCOME)
    if term.op is vocabulary.variance:
        return mean(body**2) - mean(body) ** 2
    if term.op is vocabulary.probability:
        return mean(vocabulary.indicator(body))
    return mean(body) if term.op is ops.integral else term


def _with_claim(problem: Problem, image: Callable[[Term], Term]) -> Problem:
    reading = (problem := replace(problem, image=image)).rewritten(problem.reading)
    return replace(problem, term=reading.claim, reading=reading)


def _at_every_time(problem: Problem) -> Problem:
    r"""With each hypothesis on a process said of all times, if the text conditions on its `F_t` and has not fixed t."""
    means = (part for term in (problem.claim, *problem.terms) for part in term.walk() if history_of(part) is not None)
    places = (one[1] for mean in means for part in mean.args[0].walk() if (one := member(part)))
    times = {shifted(place)[0] for place in places if place is not None}
    chosen = singled_out(problem.entries) | {key for entry in problem.entries if entry.is_value for key in entry.keys}

    def general(fact: Fact) -> Fact:
        indices = {shifted(place)[0] for _, place in members(fact.term) if place is not None}
        free = [time for time in fact.term.variables if time in times & indices and time.name not in chosen]
        if len(free) == 1 and fact.entry and fact.entry.force not in _OF_ONE_TIME and not fact.entry.of_some_outcomes:
            with suppress(TermError):
                index = fresh("i", INT, [part for part in fact.term.walk() if isinstance(part, Var)])
                return replace(fact, term=for_all(index, fact.term.subs(free[0], index)))
        return fact

    return replace(problem, facts=tuple(map(general, problem.facts)))
