"""What a counterexample amounts to: a mistake, a doubt with its excuse, or nothing, because of an obstacle."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from pbsym import numerics
from pbsym.check import edits, near_misses, numeric_conventions, obstacles, rounding
from pbsym.check.codes import Code, Verdict
from pbsym.check.evidence import Edit, Evidence, Premise, Typo
from pbsym.check.excuses import FEW_CONDITIONS, MOST_CONDITIONS, excuse
from pbsym.check.limits import OutOfTime, time_limit
from pbsym.check.new_facts import is_beyond_any_values
from pbsym.check.premises import Reason, because, premises, shown
from pbsym.check.quickcheck import QUICK, Screening, find_counterexample, screen
from pbsym.check.usual_meanings import in_question
from pbsym.check.variables import free_in_sides, head, is_function, one_sided, undeclared
from pbsym.errors import TermError
from pbsym.latex.read import ReadError
from pbsym.latex.write import text
from pbsym.prose import syntax
from pbsym.prose.elaborate.facts import Fact, is_of_a_function
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import WORDS, Entry
from pbsym.prose.goals import Assertion, Goal
from pbsym.prose.regularity import REGULARITY
from pbsym.terms import Term, Var, ops, vocabulary

TELLING_SIZE = 10  # nodes: in a smaller step, one edit may make an identity by chance
LONG_SIZE = 30  # in so long an equation, no special value or unknown property comes as near to an identity
_UNLESS_EXPLAINED = "the text may explain the difference in a way that was not understood"
_ISOLATED = Premise("its symbols have the sorts that their use suggests, and their definitions are left out", "reading")
_BY_CHANCE = "it holds only where an earlier equation or assumption makes the difference vanish"
_TIGHT = "one point is best for every term"
_HOW_TO_MEND = "state what is assumed, in the text or by `pbsym: assume`"


def weigh(goal: Goal, problem: Problem, witness: numerics.Witness, elsewhere: Callable[[], Sequence[Fact]]) -> Evidence:
    """There is a counterexample under every reading. `elsewhere` gives the earlier steps that no proof may use."""
    step = problem.step
    if found := _backwards(goal, problem, witness):
        return found
    with time_limit(("obstacles", step.digest)):
        if step.relation in ("=", "approx") and rounding.has_rounded_entries(problem):
            return because(goal, problem, Reason(Code.PRINTED_DIGITS, ", entry by entry"))
        meaning = [*obstacles.of_meaning(problem)]
        free = near_misses.of_free_functions(problem)
        if any(reason.detail not in free for reason in meaning):
            return because(goal, problem, meaning[0])
        if step.relation == "=" and not problem.is_closed and _has_diverged(problem, witness):
            return because(goal, problem, Reason(Code.UNSTATED_GROUNDS, "it fails where an integral diverges"))
        if any(REGULARITY in entry.words for entry in problem.entries) and "∞" in witness.lhs + witness.rhs:
            return because(goal, problem, Reason(Code.UNSTATED_GROUNDS, "it fails where a side is infinite"))
        unknown, unread = list(obstacles.of_ignorance(problem)), list(obstacles.of_context(problem))
        if Code.UNKNOWN_QUANTITY in (one.code for one in (*unknown, *unread)) and is_beyond_any_values(problem):
            unknown, unread = (
                [one for one in some if one.code is not Code.UNKNOWN_QUANTITY] for some in (unknown, unread)
            )
    if meaning:
        found = because(goal, problem, meaning[0])
    else:
        found = _weighed(goal, problem, witness, elsewhere, next(iter(unknown), None), next(iter(unread), None))
    is_free = all(reason.code is Code.UNKNOWN_QUANTITY for reason in (*unknown, *unread))
    if is_free and found.code in (Code.UNKNOWN_QUANTITY, Code.MISSING_CONDITION):
        return _near_miss(goal, problem, witness, elsewhere) or found
    described = [reason for reason in (*unknown, *unread) if reason.code is not Code.UNKNOWN_QUANTITY]
    described = [reason for reason in described if reason.detail not in free]
    is_open = found.code in (Code.UNREAD_HYPOTHESIS, Code.UNKNOWN_NOTATION)
    if is_open and all(map(_describes_a_symbol, described)):
        return _near_miss(goal, problem, witness, elsewhere, is_open=True) or found
    return found


def _describes_a_symbol(reason: Reason) -> bool:
    """Whether the obstacle is words, with no formula that was left out."""
    entry = reason.source
    is_words = isinstance(entry, Entry) and entry.kind in WORDS and bool(entry.subjects) and entry.words != "$"
    return reason.code is Code.UNREAD_HYPOTHESIS and is_words


def in_isolation(goal: Goal, seen: Screening, may_hold: bool) -> Evidence | None:
    """Evidence on an equation that was read without some of its context. That allows no proof, and no `wrong`."""
    problem, found = seen.problem, seen.found
    with suppress(OutOfTime), time_limit(("isolated", problem.step.digest)):
        if found.witness and may_be_mistyped(problem) and not any(obstacles.of_meaning(problem)):
            edit = find_edit(problem, found.witness, Typo.LIKELY)
            doubt = _doubted(goal, problem, found.witness, Reason(Code.NOT_READ), edit)
            return replace(doubt, premises=(_ISOLATED,)) if doubt.witness else None
        if may_hold and not found.witness and found.tested >= edits.FEW_POINTS and not in_question(problem):
            detail = f"no counterexample at {found.tested} points"
            return Evidence(Code.NO_COUNTEREXAMPLE, detail, reading=text(problem.term), premises=(_ISOLATED,))
    return None


def of_a_vanishing_term(goal: Goal, seen: Screening) -> Evidence | None:
    """The doubt on an equation, read without the text's other equations, that a sign or a factor makes an identity."""
    problem, witness = seen.problem, seen.found.witness
    with suppress(OutOfTime), time_limit(("vanishing", problem.step.digest)):
        if witness and may_be_mistyped(problem) and not edits.differs_in_one_sign(problem.step):
            if not all(find_counterexample(other, QUICK).witness for other in seen.other_readings):
                return None
            edit = None if any(obstacles.of_meaning(problem)) else find_edit(problem, witness, Typo.PLAIN)
            if edit and edit.typo is Typo.PLAIN and edit.relation == "=":
                doubt = _wrong_or_doubtful(goal, problem, witness, Reason(Code.NEAR_IDENTITY), edit)
                return replace(doubt, notes=(_BY_CHANCE,))
    return None


def _weighed(
    goal: Goal,
    problem: Problem,
    witness: numerics.Witness,
    elsewhere: Callable[[], Sequence[Fact]],
    ignorance: Reason | None,
    context: Reason | None,
) -> Evidence:
    step = problem.step
    is_long = problem.relation == "=" and step.size >= LONG_SIZE and not problem.is_of_joint_laws
    least = Typo.PLAIN if ignorance and not is_long else Typo.LIKELY if ignorance or context else Typo.NO
    sought = min(least, Typo.POSSIBLE) if may_be_mistyped(problem) else least
    edit = None if ignorance and _gives_a_value(problem) else find_edit(problem, witness, sought)
    is_unread = bool(ignorance or (context and context.code is Code.UNREAD_HYPOTHESIS))
    if is_unread and edit and step.relation == "=" != edit.relation:
        edit = None  # what is not known may be just what makes the sides equal
    is_typo = shows_a_typo(problem, edit, least) or (not ignorance and _is_bypassed(goal, problem))
    if ignorance and not is_typo:
        return _doubted(goal, problem, witness, ignorance, edit)
    is_cited = "named result" in step.modality and step.relation in syntax.ORDERS and bool(one_sided(problem))
    if is_cited and not (edit and edit.typo is Typo.PLAIN):
        context = context or Reason(Code.UNSTATED_GROUNDS, "it appeals to something else")
    if problem.is_of_joint_laws:  # what could mend it has been tried
        return _wrong_or_doubtful(goal, problem, witness, None, edit)
    is_blocked = context is not None and not is_typo  # then it is not wrong, whether or not it has an excuse
    others = [] if problem.is_closed or (is_typo and edit) or is_blocked else elsewhere()
    most = FEW_CONDITIONS if is_blocked else MOST_CONDITIONS
    with time_limit(("excuse", step.digest)):
        reason = _other_reading(goal, problem) or excuse(goal, problem, others, witness, most=most)
    if reason and reason.code.verdict is Verdict.UNCHECKED and is_typo:
        reason = None
    reason = reason or (None if is_typo else context)
    if reason and reason.code.verdict is Verdict.UNCHECKED:
        return _doubted(goal, problem, witness, reason, edit)
    return _wrong_or_doubtful(goal, problem, witness, reason, edit if reason is None or is_typo else None)


def _gives_a_value(problem: Problem) -> bool:
    """Whether one side of an equation is a name that the other lacks, so that no edit makes an identity.

    So is each item in a list of values such as `P(X = 1) = 1/2, P(X = 2) = 1/4`, which an edit could only repeat.
    """
    reading, step = problem.reading, problem.step
    is_listed = any(fact.earlier for fact in problem.facts) and not any(fact.entry for fact in problem.facts)
    if is_listed and step.relation == "=" and not reading.right.variables and not step.modality.concluded:
        return True
    if problem.history is not None and step.relation == "=" and _is_the_mean_of_a_variable(reading.left):
        return True  # as the definition of a martingale does
    unknown = {guess.name for guess in problem.opaque if guess.words.endswith("an unknown quantity")}
    left, right = ({variable.name for variable in side.variables} & unknown for side in (reading.left, reading.right))
    if step.relation == "=" and left != right and (left <= right or right <= left):
        return True  # an edit could only do away with that quantity
    if step.relation == "=" and one_sided(problem) and any(g.words.endswith("with the rest") for g in problem.opaque):
        return True  # it tells how that symbol varies
    for side, other in ((head(reading.left), reading.right), (head(reading.right), reading.left)):
        if isinstance(side, Var) and not any(side in term.variables for term in (other, *problem.terms)):
            return problem.step.relation == "="
    return False


def _is_the_mean_of_a_variable(term: Term) -> bool:
    return term.op in (ops.integral, vocabulary.matrix_mean) and term.args[1].args[-1].op is ops.call


def may_be_mistyped(problem: Problem) -> bool:
    return problem.step.relation == "=" and problem.step.size >= TELLING_SIZE and not _gives_a_value(problem)


def is_explained(problem: Problem, obstacle: Reason) -> bool:
    """Whether the obstacle is a tie between variables that their joint law leaves out. That makes many forms agree."""
    return problem.is_of_joint_laws and obstacle.code is Code.UNREAD_HYPOTHESIS


def _doubted(goal: Goal, problem: Problem, witness: numerics.Witness, obstacle: Reason, edit: Edit | None) -> Evidence:
    """An equation that one edit makes an identity is doubtful, though the obstacle may explain it as it stands."""
    is_near = edit and edit.typo and edit.relation == "=" and may_be_mistyped(problem)
    if not is_near and obstacle.code.verdict is Verdict.DOUBTFUL:
        return _wrong_or_doubtful(goal, problem, witness, obstacle, None)
    if not is_near or is_explained(problem, obstacle) or edits.differs_in_one_sign(problem.step):
        return because(goal, problem, obstacle)
    return near_identity(goal, problem, witness, edit)


def near_identity(goal: Goal, problem: Problem, witness: numerics.Witness, edit: Edit | None) -> Evidence:
    """The doubt on a step that holds after the edit."""
    found = _wrong_or_doubtful(goal, problem, witness, Reason(Code.NEAR_IDENTITY), edit)
    return replace(found, notes=(_UNLESS_EXPLAINED,))


def _backwards(goal: Goal, problem: Problem, witness: numerics.Witness) -> Evidence | None:
    """A standard result holds for any function, so it is no obstacle that the text does not say which is meant."""
    vague = {g.words for g in problem.opaque if is_of_a_function(g) or g.words.endswith("distribution of its own")}
    with suppress(OutOfTime), time_limit(("backwards", problem.step.digest)):
        is_plain = "explained" not in problem.step.modality
        if vague and is_plain and all(reason.detail in vague for reason in obstacles.of_meaning(problem)):
            if len(vague) == len(problem.opaque) and (edit := near_misses.of_unknown_functions(problem)):
                reason = Reason(Code.OTHER_READING, _TIGHT) if _has_extrema(problem) else None
                return _wrong_or_doubtful(goal, problem, witness, reason, edit)
    return None


def _has_extrema(problem: Problem) -> bool:
    return any(part.op in (ops.supremum, ops.infimum) for part in problem.claim.walk())


def _near_miss(
    goal: Goal,
    problem: Problem,
    witness: numerics.Witness,
    elsewhere: Callable[[], Sequence[Fact]],
    is_open: bool = False,
) -> Evidence | None:
    """A standard result holds for any values, so it is no obstacle that the text leaves some symbols free."""
    with suppress(OutOfTime), time_limit(("near miss", problem.step.digest)):
        if edit := near_misses.of_a_standard_result(problem, witness):
            if is_open:
                return near_identity(goal, problem, witness, edit)
            reason = excuse(goal, problem, elsewhere(), witness, is_near_miss=True)
            return _wrong_or_doubtful(goal, problem, witness, reason, edit)
    return None


def _wrong_or_doubtful(
    goal: Goal, problem: Problem, witness: numerics.Witness, reason: Reason | None, edit: Edit | None
) -> Evidence:
    found = because(goal, problem, reason or _falsity(witness))
    if found.code.verdict is Verdict.UNCHECKED:
        return found
    notes = (_HOW_TO_MEND,) if reason and reason.code is not Code.OTHER_READING else ()
    return replace(
        found, premises=premises(goal, problem, problem.facts), witness=shown(witness), edit=edit, notes=notes
    )


def _has_diverged(problem: Problem, witness: numerics.Witness) -> bool:
    """That an integral is finite is taken for granted, for a symbol of which the text gives no range."""
    has_integral = any(part.op is vocabulary.interval_integral for part in problem.claim.walk())
    return has_integral and bool(undeclared(problem)) and "∞" in witness.lhs + witness.rhs


def _other_reading(goal: Goal, problem: Problem) -> Reason | None:
    if obstacles.defines_anew(problem) and len(problem.step.sides) == 2:
        return Reason(Code.OTHER_READING, "it defines its left side anew")
    convention = next(numeric_conventions.conventions(goal, problem), "")
    return Reason(Code.OTHER_READING, convention) if convention else None


def _falsity(witness: numerics.Witness) -> Reason:
    if witness.values:
        return Reason(Code.COUNTEREXAMPLE)
    sides = f"the left side is {witness.lhs} and the right side is {witness.rhs}"
    return Reason(Code.FALSE_ARITHMETIC, sides if witness.lhs else "it is false")


def find_edit(problem: Problem, witness: numerics.Witness, least: Typo) -> Edit | None:
    if problem.term is problem.claim:
        with suppress(OutOfTime), time_limit(("edit", problem.step.digest)):
            return edits.suggestion(problem, witness, Typo.NO if problem.is_closed else least)
    return None


def shows_a_typo(problem: Problem, edit: Edit | None, least: Typo = Typo.PLAIN) -> bool:
    """Whether the step is one sign, digit or factor from an identity, or is an inequality whose converse holds."""
    step = problem.step
    if edit is None or edit.typo < max(least, Typo.LIKELY) or step.size < TELLING_SIZE:
        return False
    has_unknowns = problem.opaque or any(map(is_function, problem.claim.variables))
    if has_unknowns and not (problem.reading.left.variables and problem.reading.right.variables):
        return False  # it gives a value of something unknown
    if step.relation in syntax.ORDERS:
        return edit.relation != step.relation and _may_be_reversed(problem)
    return problem.is_closed or not edits.differs_in_one_sign(step)


def _may_be_reversed(problem: Problem) -> bool:
    """The converse must not rest on a range from far back, since the text may have turned to the other case."""
    step = problem.step
    is_of_shared_functions = all(map(is_of_a_function, problem.opaque)) and not any(f.earlier for f in problem.facts)
    is_of_shared_functions = is_of_shared_functions and "explained" not in step.modality and not _has_extrema(problem)
    if (problem.opaque and not is_of_shared_functions) or problem.is_closed or "embedded" in step.modality:
        return False
    ranges = (fact.entry for fact in problem.facts if fact.entry and fact.entry.relation in syntax.ORDERS)
    left, right = free_in_sides(problem)
    small, large = (left, right) if step.relation[0] == "<" else (right, left)
    if large and small > large:  # it may be meant for the best value of a parameter
        return False
    is_recent = all(entry not in step.context or step.context.index(entry) not in step.distant for entry in ranges)
    return is_recent and bool(left & right or not left | right)


def _is_bypassed(goal: Goal, problem: Problem) -> bool:
    """Whether a side has the letters of its two neighbours in the chain, and these equal each other."""
    step = problem.step
    if problem.is_closed or problem.opaque or step.size < TELLING_SIZE:
        return False
    return any(_skips_a_stray_side(problem, bypass) for bypass in goal.bypasses)


def _skips_a_stray_side(problem: Problem, bypass: Assertion) -> bool:
    step, before, after = problem.step, bypass.left, bypass.right
    side = step.right if before == step.left else step.left
    shared = syntax.unknowns(before) & syntax.unknowns(after)
    if before == after or not shared <= syntax.unknowns(side) <= syntax.unknowns(before, after):
        return False
    with suppress(ReadError, TermError, OutOfTime), time_limit(("screen", bypass.digest)):
        seen = screen(bypass)
        is_new = any(variable not in seen.problem.claim.variables for variable in problem.claim.variables)
        return bool(seen.found.tested) and not (seen.found.witness or is_new)
    return False
