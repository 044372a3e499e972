"""The habits of the field, which may be assumed of a symbol of which the text says nothing."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations
from math import inf

from pbsym.check.defaults import mention_of
from pbsym.check.variables import head, own_variables, typical, updates
from pbsym.latex.read import CHANCE, OUTCOME, spell
from pbsym.prose import syntax
from pbsym.prose.clauses import Force
from pbsym.prose.elaborate.facts import Fact
from pbsym.prose.elaborate.problem import UNWRITTEN_LENGTH, Problem
from pbsym.prose.entries import LINKED, NOISE, SAYING, WORDS, Entry, Kind
from pbsym.terms import INT, NAT, REAL, Lambda, Num, Number, Term, Var, between, for_all, ops, vocabulary
from pbsym.terms.traversal import open_quantifiers
from pbsym.terms.vocabulary import matrix_sub

HABIT = "a habit of the field"
_COUNTS = frozenset("n m N M K T d".split())
_CONFIDENCES = frozenset({r"\delta"})
_ACCURACIES = frozenset({r"\epsilon", r"\varepsilon"})
_GAPS = _ACCURACIES | {r"\Delta"}
_SCALES = frozenset(r"\sigma \lambda \epsilon \varepsilon \eta \tau".split())
_STEP_SIZES = frozenset({r"\eta", r"\alpha", r"\gamma"})
_CONSTANTS = _COUNTS - {"m"} | _SCALES | _CONFIDENCES | frozenset(r"B C D G L R c \gamma \kappa".split())
_RATES = frozenset(r"m k s \mu \alpha \beta \Delta".split())  # one that divides is no mean and no coefficient
_MEANS = frozenset("sample empirical arithmetic mean means average averages".split())
_PAIR = re.compile(r"\{\w[ ,]*\w\}")
_MEAN = Var(r"\mu")
_SCALING = (ops.div, ops.power)  # a letter such as m is a count if it divides, or is an exponent


def habits(problem: Problem) -> list[Fact]:
    """A count is at least 1, a confidence lies in (0, 1), a scale is positive: where the text gives no range.

    The ε/2 of (1 − ε/2)ᵐ is at most 1.
    """
    found, step_sizes = [], _step_sizes(problem)
    for variable in dict.fromkeys((*own_variables(problem, problem.claim), *step_sizes)):
        said = problem.says_of(variable, *SAYING, *WORDS, Kind.UNREAD)
        is_accuracy = variable.name in _ACCURACIES and isinstance(variable.type, Number)
        if is_accuracy and _has_no_upper_end(said):
            found += [chance <= 1 for chance in _chances(problem.claim) if variable in chance.variables]
        letter, _, script = variable.name.replace("'", "").partition("_")
        if any(entry.words == NOISE for entry in problem.says_of(variable, Kind.MENTION)):
            continue
        if letter in (_SCALES | _STEP_SIZES) - _ACCURACIES and _may_be_negative(variable, problem):
            continue
        if letter == r"\sigma" and (_PAIR.fullmatch(script) or (script and _is_a_random_family(letter, problem))):
            continue  # a covariance, or a sign
        if variable in step_sizes and all(_is_only_an_upper_bound(entry, variable) for entry in said):
            points, size = typical(variable)
            found.append(for_all(*points, size > 0))
            continue
        if variable.type not in (REAL, NAT, INT) or any(map(_leaves_no_habit, said)):
            continue
        is_parameter = any(
            variable in fact.term.variables for fact in problem.facts if fact.entry and not fact.entry.is_range
        )
        divides = any(part.op in _SCALING and variable in part.args[-1].variables for part in problem.claim.walk())
        divides = divides or any(_is_a_rate(variable, part) for part in problem.claim.walk() if part.op is ops.exp)
        if letter in _COUNTS and (variable.type is not REAL or ((divides or letter in "nN") and not is_parameter)):
            found.append(variable >= 1)
        elif letter in _CONFIDENCES:
            found += [variable > 0, variable < 1]
        elif letter in _SCALES:
            found.append(variable > 0)
    ends = {part.args[1] for part in problem.claim.walk() if part.op in (ops.summation, ops.product)}
    lengths = (v for v in problem.claim.variables if v.type is NAT and {v, v - 1} <= ends)  # a last term is split off
    found += [length >= 1 for length in lengths if (length >= 1) not in found]
    found += _lengths(problem)
    found += [term for some in (_sample_means, _radii, _generic, _members, _places) for term in some(problem)]
    return [Fact(term, source=HABIT) for term in found]


def signs_of_constants(problem: Problem) -> list[Fact]:
    """That the constants of a bound, as the L and the γ, are positive where the text gives them no range."""
    terms = (problem.claim, *(fact.term for fact in problem.facts if fact.earlier))
    divisors = {v for term in terms for part in term.walk() if part.op is ops.div for v in part.args[1].variables}
    numbers = dict.fromkeys(v for term in terms for v in term.variables if v.type in (REAL, NAT))
    constants = (v for v in numbers if v.name in _CONSTANTS or (v in divisors and v.name in _RATES))
    constants = (v for v in constants if v not in problem.claim.args and (v >= 1) not in problem.terms)
    free = (v for v in constants if not problem.says_of(v, Kind.CONDITION, *WORDS) and not _may_be_negative(v, problem))
    return [Fact(variable > 0, source=HABIT) for variable in free]


def _may_be_negative(variable: Var, problem: Problem) -> bool:
    remarks = (entry for entry in problem.entries if entry.kind is Kind.REMARK)
    is_arbitrary = any(map(_is_of_any_sign, problem.says_of(variable, Kind.MENTION)))
    return is_arbitrary or any("negative" in entry.words.split() for entry in remarks)


def _is_of_any_sign(mention: Entry) -> bool:
    """Whether it is "any constant" or "an arbitrary number", whose noun suggests no range."""
    words, general = {word.removesuffix("s") for word in mention.words.split()}, {"any", "arbitrary"}
    is_general = bool(words & general) or (bool(words) and mention.force is Force.FOR_ALL)
    return is_general and words - general <= {"constant", "number", "value", "fixed"}


def _step_sizes(problem: Problem) -> list[Var]:
    """Each η, α or γ by which a vector is scaled in an update."""
    parts = (part for term in (problem.claim, *problem.terms) for part in term.walk() if part.op is matrix_sub)
    sizes = (head(part.args[1].args[0]) for part in parts if part.args[1].op is ops.scale)
    letters = _STEP_SIZES if updates(problem) else {r"\eta"}
    return [size for size in dict.fromkeys(sizes) if isinstance(size, Var) and size.name in letters]


def _is_only_an_upper_bound(entry: Entry, variable: Var) -> bool:
    is_bounded = entry.relation in ("<", "<=") and syntax.letter(entry.trees[0]) == variable.name
    return (is_bounded and entry.interval is None) or not _leaves_no_habit(entry)


def _is_a_random_family(letter: str, problem: Problem) -> bool:
    said = (entry for entry in problem.entries if f"{letter}_" in entry.keys)
    return any(entry.relation == "sim" or entry.words == "random" or entry.kind in WORDS for entry in said)


def _lengths(problem: Problem) -> list[Term]:
    """That a sum from 1 to `n − 3`, or from `a` to `b`, has no negative number of terms."""
    least, ordered = dict[Var, int](), list[Term]()
    free = [count for count in problem.claim.variables if not problem.says_of(count, Kind.CONDITION)]
    for first, last in (part.args[:2] for part in problem.claim.walk() if part.op in (ops.summation, ops.product)):
        count, less = last.args if last.op is ops.sub else (last, Num(0))
        if isinstance(count, Var) and isinstance(first, Num) and isinstance(less, Num):
            least[count] = max(least.get(count, 0), int(first.value + less.value) - 1)
        elif first.variables and last.variables and {*first.variables, *last.variables} <= {*free}:
            ordered.append(first <= last + 1)
    counts = (count for count in free if count in least and (least[count] > 1 or count.type is not NAT))
    return [*(count >= least[count] for count in counts), *ordered]


def is_a_range(habit: Fact) -> bool:
    return len(habit.term.variables) == 1 and habit.term.op in (ops.gt, ops.ge, ops.lt, ops.le)


def _generic(problem: Problem) -> Iterator[Term]:
    """That a bare `X` has the law of the i.i.d. `X_i`, and that the μ of `X − μ` is the mean of that `X`."""
    own = own_variables(problem, problem.claim)
    words, names = (entry for entry in problem.entries if entry.kind in WORDS), {variable.name for variable in own}
    if any(entry.keys & names or not entry.letters for entry in words):
        return
    random = {v: typical(v)[1] for v in own if OUTCOME in typical(v)[0] and typical(v)[1].type is REAL}
    alike = {key for entry in problem.entries if entry.words == "iid" for key in entry.keys}
    said = {key for entry in problem.entries if entry.kind not in (Kind.MENTION, Kind.SORT) for key in entry.keys}
    for bare, family in permutations(random, 2):
        is_a_copy = bare.name == family.name and family.type.parts[0] is INT and bare.type is family.type.parts[1]
        if is_a_copy and f"{family.name}_" in alike and bare.name not in said:
            laws = (ops.law(CHANCE, Lambda(OUTCOME, value)) for value in (random[bare], family(1, OUTCOME)))
            yield ops.eq(*laws)
    for value in random.values() if len(random) == 1 else ():
        if value - _MEAN in problem.claim.walk() and not any(_MEAN.name in e.symbols for e in problem.entries):
            yield ops.integral(CHANCE, Lambda(OUTCOME, value)).eq(_MEAN)


def _members(problem: Problem) -> Iterator[Term]:
    """That ĥ and h* lie in the H of a supremum in h, if the text says nothing of them.

    Beside an infimum, h* is as often the best of all.
    """
    ranges = (part.args[0] for part in problem.claim.walk() if part.op is ops.supremum)
    sets = {one.key: one for one in ranges if isinstance(one, Lambda) and one.body is not ops.TRUE}
    for among in sets.values() if len(sets) == 1 else ():
        name, letter = getattr(among.body.args[0], "name", "") if among.body.op is ops.call else "", among.var.name
        is_its_class = name.lower() in (letter, rf"\mathcal{{{letter}}}") and name != letter
        for variable in own_variables(problem, problem.claim) if is_its_class else ():
            points, value = typical(variable)
            is_dressed = variable.name in (rf"\hat{{{letter}}}", f"{letter}^*", rf"{letter}^{{\star}}")
            harmless = ("", "minimiser", "minimizer", "estimator") if "hat" in variable.name else ("",)
            said = (entry for entry in problem.entries if entry.kind is not Kind.MENTION or entry.words not in harmless)
            named = (spell(node) for entry in said for tree in (*entry.subjects, *entry.trees) for node in tree.walk())
            if is_dressed and value.type is among.var.type and variable.name not in named:
                yield for_all(*points, among(value))


def _places(problem: Problem) -> Iterator[Term]:
    """That the `i` of `x_i` lies in the range of a sum without limits over the `x_j`."""
    for total in (part for part in problem.claim.walk() if part.op is ops.summation):
        first, last, term = total.args
        if isinstance(last, Var) and last.name == UNWRITTEN_LENGTH:
            members = (part for part in problem.claim.walk() if part.op is ops.call and part.args[0] in term.variables)
            places = {one.args[1] for one in members if one.args[1] in problem.claim.variables}
            yield from (between(first, place, last) for place in places if place.type in (NAT, INT))


def _radii(problem: Problem) -> Iterator[Term]:
    """That the `b` of `|X| ≤ b` is not 0, in an exponential bound on a probability."""
    kinds = {part.op for part in problem.claim.walk()}
    for fact in problem.terms if {vocabulary.probability, ops.exp} <= kinds else ():
        order = open_quantifiers(fact)[2]
        order = order.args[1].args[1] if order.op is ops.almost_everywhere else order
        if order.op is ops.le and order.args[0].op is ops.absolute and order.args[1] in problem.claim.variables:
            yield order.args[1] > 0


def _sample_means(problem: Problem) -> Iterator[Term]:
    """That x̄ is the mean of the `x_i`, where the step sums those from 1 to one end."""
    own = {variable.name: variable for variable in own_variables(problem, problem.claim)}
    for mean, family in ((own[bar], own[name]) for name in own if (bar := rf"\bar{{{name}}}") in own):
        (outcomes, value), (points, member) = typical(mean), typical(family)
        sums = (part for part in problem.claim.walk() if part.op is ops.summation and family in part.variables)
        (first, size), *others = [*dict.fromkeys(part.args[:2] for part in sums)] or [(mean, mean)]
        is_alike = [point.type for point in points] == [INT, *(outcome.type for outcome in outcomes)]
        is_alike = is_alike and value.type is member.type is REAL
        if is_alike and first is Num(1) and not others and _is_usual(problem, mean, size):
            yield size >= 1
            yield for_all(*outcomes, value.eq(ops.summation(first, size, Lambda(points[0], member)) / size))


def _is_usual(problem: Problem, mean: Var, size: Term) -> bool:
    """Whether the text calls it nothing but a mean, and the sum runs over the whole sample."""
    said = problem.says_of(mean, Kind.CONDITION, Kind.UNREAD, *WORDS)
    rows = [tree for entry in problem.entries for tree in (*entry.subjects, *entry.trees) if syntax.is_row(tree)]
    ends = {spell(row.args[-1].args[-1]) for row in rows if row.args[-1].args} or {"n", "N"}
    counts = {"n", "N", "m"} & problem.step.symbols.union(*(entry.symbols for entry in problem.entries))
    is_whole = isinstance(size, Var) and size.name in ends and (len(ends) == 1 if rows else len(counts) < 2)
    is_whole = is_whole and not mention_of(problem, "other means")
    said += [entry for entry in problem.entries if entry.words == LINKED and mean.name in entry.symbols]
    said += [entry for entry in problem.says_of(mean, Kind.MENTION) if {*entry.words.split()} - _MEANS]
    return is_whole and all(entry.kind is Kind.LABEL and {*entry.words.split()} <= _MEANS for entry in said)


def _is_a_rate(count: Var, exponential: Term) -> bool:
    """Whether it is the `m` of exp(−mε²), which multiplies an accuracy or a gap."""
    products = (part for part in exponential.walk() if part.op is ops.mul and _GAPS & {v.name for v in part.variables})
    return count.name == "m" and any(count in part.args or -count in part.args for part in products)


def _chances(claim: Term) -> list[Term]:
    """The `u` of each `(1 − u)ᵐ`, if it is a formula in the claim's numbers."""
    bases = (part.args[0] for part in claim.walk() if part.op is ops.power and part.args[1].variables)
    chances = dict.fromkeys(base.args[1] for base in bases if base.op is ops.sub and base.args[0] is Num(1))
    return [chance for chance in chances if {*chance.variables} <= {*claim.variables} and chance.op is not ops.mul]


def _has_no_upper_end(said: Sequence[Entry]) -> bool:
    """Whether the text gives a symbol no range but that it is positive, and not "for all" of them."""
    ranges = (entry for entry in said if entry.kind is not Kind.SORT)
    return all(entry.interval == (0, inf) and entry.force is not Force.FOR_ALL for entry in ranges)


def _leaves_no_habit(entry: Entry) -> bool:
    return entry.words not in ("number", "constant", "moment", "law") and entry.relation != "sim"
