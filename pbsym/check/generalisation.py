"""Other forms of a step that is out of reach as it stands: with less of its sides, or of its context."""

from collections.abc import Iterator
from dataclasses import replace

from pbsym.check.premises import GRANTED
from pbsym.errors import TermError
from pbsym.latex.read import OUTCOME, Guess, parse_expression
from pbsym.latex.write import latex, text
from pbsym.prose import laws, syntax
from pbsym.prose.clauses import Force
from pbsym.prose.elaborate.facts import Fact
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import NUMBER_SORTS, SAYING, SET_ASIDE, Entry, Kind
from pbsym.prose.goals import Assertion
from pbsym.terms import INT, NAT, REAL, Lambda, MeasureType, Number, Term, Var, fresh, ops, traversal

_VANISHING = ("independent", "uncorrelated", "disjoint", "orthogonal to")
_EXPONENTS = frozenset("kmn")
_INTEGERS = {("0", "1"): r"\{0, 1\}", ("0", r"\infty"): r"\mathbb{N}"}  # by their ends


def generalised(problem: Problem) -> Problem | None:
    """The step with a variable for each part that its sides share, so that only what changed is left.

    What holds of it holds of the step, if those parts are finite. A counterexample to it shows nothing.
    """
    reading = problem.reading
    if problem.term is not problem.claim or ops.INFINITY in (reading.left, reading.right):
        return None
    on_the_right = {part.key for part in reading.right.walk()}
    parts = [*_shared(reading.left, on_the_right, frozenset({OUTCOME})), *_defined(problem)]
    ends = {part.args[1] for part in problem.claim.walk() if part.op in (ops.summation, ops.product)}
    sorts = {part: part.type if part.type in (NAT, INT) else REAL for part in parts}
    sorts |= {part: NAT for part in parts if part in ends}
    images: dict[Term, Term] = {part: Var(f"({text(part)})", sort) for part, sort in sorts.items()}
    if not images:
        return None
    try:
        left, right, claim = (traversal.replace(term, images) for term in (reading.left, reading.right, reading.claim))
        facts = [replace(fact, term=traversal.replace(fact.term, images)) for fact in problem.facts]
    except TermError:
        return None
    kept = tuple(fact for fact in facts if {*fact.term.variables} <= {*claim.variables})
    granted = (f"{text(part)} is {'a natural number' if part in ends else 'finite'}" for part in images)
    guesses = (*problem.guesses, *(Guess("use", "", words) for words in granted))
    reading = replace(reading, left=left, right=right, claim=claim)
    return replace(problem, term=claim, reading=reading, facts=kept, guesses=guesses)


def under_the_extremum(problem: Problem) -> Problem | None:
    """The step at one point of the range of a supremum or infimum that both sides take. It implies the step."""
    reading, (left, right) = problem.reading, (problem.reading.left, problem.reading.right)
    is_shared = left.op is right.op and left.op in (ops.supremum, ops.infimum) and left.args[0].key == right.args[0].key
    if not is_shared or problem.term is not problem.claim or problem.claim.op not in (ops.eq, ops.le, ops.ge):
        return None
    if not isinstance(function := left.args[1], Lambda) or reading.twins:
        return None
    point = fresh(
        function.var.name, function.var.type, [v for term in (problem.claim, *problem.terms) for v in term.variables]
    )
    claim = problem.claim.func(left.args[1](point), right.args[1](point))
    inside = [Fact(part) for part in traversal.conjuncts(left.args[0](point))]
    guess = Guess("choice", "", f"the sides are compared at each {text(point)}")
    reading = replace(reading, left=claim.args[0], right=claim.args[1], claim=claim)
    return replace(problem.given(*inside), term=claim, reading=reading, guesses=(*problem.guesses, guess))


def with_whole_exponents(problem: Problem) -> Problem | None:
    """The step for natural `k`, `m` and `n`, where those stand in exponents and the text says nothing of them."""
    exponents = (part.args[1] for part in problem.claim.walk() if part.op is ops.power)
    letters = {v for exponent in exponents for v in exponent.variables if v.name in _EXPONENTS and v.type is REAL}
    free = [v for v in problem.claim.variables if v in letters and not problem.says_of(v, *Kind)]
    if not free or problem.term is not problem.claim:
        return None
    whole: dict[Term, Term] = {variable: Var(variable.name, NAT) for variable in free}
    reading, names = problem.reading, [variable.name for variable in free]
    left, right, claim = (term.subs(whole) for term in (reading.left, reading.right, reading.claim))
    guesses = [guess for guess in problem.guesses if guess.name not in names]
    return replace(
        problem,
        term=claim,
        reading=replace(reading, left=left, right=right, claim=claim),
        facts=tuple(replace(fact, term=fact.term.subs(whole)) for fact in problem.facts),
        guesses=(*guesses, *(Guess("default", name, f"{name} is a natural number") for name in names)),
    )


def with_positive_bases(problem: Problem) -> Problem | None:
    """The step where each base of a real exponent is positive, as the laws of such powers need."""
    powers = (
        part.args for part in problem.claim.walk() if part.op is ops.power and part.args[1].type not in (NAT, INT)
    )
    bases = dict.fromkeys(base for base, power in powers if base.variables and power.variables)
    if any(variable.name.lstrip("\\")[0].isupper() for base in bases for variable in base.variables):
        return None  # it may be a matrix, and the exponent a transpose
    own = [base for base in bases if {*base.variables} <= {*problem.claim.variables}]
    return problem.given(*(Fact(base > 0, source=GRANTED) for base in own)) if own else None


def loosened(step: Assertion) -> Assertion | None:
    """The step with its sorts, laws and definitions as words not understood, which put the defaults in question."""
    context = tuple(map(_as_not_understood, step.context))
    changed = (entry for entry in step.context if entry not in context)
    return replace(step, context=context) if any(entry.letters & step.symbols for entry in changed) else None


def without_equations(step: Assertion) -> Assertion | None:
    """The step without the assumptions that may make one of its terms vanish. None if its own sentence has one.

    Among them are the definitions of letters that both sides keep, since the author did not put those in.
    """
    left = syntax.unknowns(step.left)
    behind = (entry.trees[1] for entry in step.context if entry.kind is Kind.DEFINITION and entry.letters & left)
    shared = (left | syntax.unknowns(*behind)) & syntax.unknowns(step.right)
    if step.relation not in ("=", *syntax.ORDERS) or not shared:
        return None
    kept = (e for e in step.context if e.kind is Kind.DEFINITION and syntax.is_name(e.trees[0]) and e.letters & shared)
    stated = (e for e in step.context if e.kind is Kind.CONDITION and e.relation == "=" and not e.is_index_range)
    left_out = [*kept, *stated, *(e for e in step.context if e.kind is Kind.PROPERTY and e.words in _VANISHING)]
    if any(entry.force in (Force.FOR, Force.IF, Force.WITH) for entry in left_out):
        return None
    context = tuple(Entry(Kind.MENTION) if entry in left_out else entry for entry in step.context)
    return replace(step, context=context) if left_out else step


def pointwise(step: Assertion) -> Assertion | None:
    """A step with no mean, with each named law as the range of its values, which is all that then matters."""
    ranges = {entry: found for entry in step.context if (found := _as_a_range(entry))}
    keys = {key for entry in ranges for key in entry.keys}
    if keys.isdisjoint(syntax.keys_in(step.left, step.right)) or syntax.has_average(step.left, step.right):
        return None
    described = (entry for entry in step.context if entry.keys and entry.keys <= keys)
    ranges |= {entry: Entry(Kind.MENTION) for entry in described if entry.words in ("random", "iid", "independent")}
    is_sure = not step.modality.chance and step.relation == "="
    return replace(step, context=tuple(ranges.get(entry, entry) for entry in step.context)) if is_sure else None


def _as_a_range(law: Entry) -> Entry | None:
    """None unless the family's values are the same whatever its parameters, and simple to write."""
    family = laws.named_family(law.trees[1]) if law.kind is Kind.CONDITION and law.relation == "sim" else None
    if family is None or family.caveat or (support := family.support).point.type is not REAL:
        return None
    if support.holds is ops.TRUE:
        return Entry(Kind.MENTION)
    ends = latex(support.low) if support.low else r"-\infty", latex(support.high) if support.high else r"\infty"
    written = _INTEGERS.get(ends) if support.base is ops.COUNTING else f"({ends[0]}, {ends[1]})"
    if written is None or len(support.holds.variables) > 1:
        return None
    return replace(law, trees=(law.trees[0], parse_expression(written)), relation="in", words="", origin=law)


def _as_not_understood(entry: Entry) -> Entry:
    is_of_numbers = entry.is_value or entry.is_range or entry.is_index_range or entry.words in (*NUMBER_SORTS, "number")
    if entry.kind not in SAYING or is_of_numbers or entry.is_directive:
        return entry
    if entry.kind is Kind.SORT and entry.words in ("function", "constant", "generic constant", "entropy", "digamma"):
        return entry
    trees = (*entry.subjects, *entry.trees)
    return Entry(
        Kind.RESTRICTION, entry.subjects, trees, words=entry.words or "$", force=Force.ASSUME, source=SET_ASIDE
    )


def _defined(problem: Problem) -> Iterator[Term]:
    """The numbers that the author has named, unless the claim binds one of their variables."""
    bound = {OUTCOME, *(part.var for part in problem.claim.walk() if isinstance(part, Lambda))}
    keys = [{part.key for part in side.walk()} for side in (problem.reading.left, problem.reading.right)]
    for _, body in problem.definitions:
        is_compound = body.op and body.variables and isinstance(body.type, Number)
        if is_compound and all(body.key in some for some in keys) and bound.isdisjoint(body.variables):
            yield body


def _shared(term: Term, keys: set[int], bound: frozenset[Var]) -> Iterator[Term]:
    """The outermost numbers among them that bind a variable or take a measure, and hold no variable bound outside."""
    is_compound = any(isinstance(arg, Lambda) or isinstance(arg.type, MeasureType) for arg in term.args)
    if isinstance(term, Lambda):
        yield from _shared(term.body, keys, bound | {term.var})
    elif is_compound and term.key in keys and isinstance(term.type, Number) and term.variables:
        yield from (term,) if bound.isdisjoint(term.variables) else ()
    else:
        yield from (part for arg in term.args for part in _shared(arg, keys, bound))
