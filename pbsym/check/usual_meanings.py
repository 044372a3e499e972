"""Whether the text puts in question that a step's notation has its usual meaning, which a proof takes for granted."""

from collections.abc import Iterator

from pbsym.check import modelling
from pbsym.check.conventions import of_conventions
from pbsym.check.defaults import (
    DIFFERENTIATING,
    Question,
    held_constant,
    is_constant_in,
    is_in_the_complex_plane,
    mention_of,
    not_real,
)
from pbsym.check.notation import redefined
from pbsym.check.variables import own_variables, typical, updates
from pbsym.latex.read import CHANCE, OUTCOME, spell
from pbsym.latex.read.elaborate.density_notation import calls_in
from pbsym.latex.read.elaborate.randomness import NOTHING_IN
from pbsym.latex.read.elaborate.ranges import UNKNOWN_RANGE
from pbsym.prose import syntax
from pbsym.prose.clauses import QUANTIFYING, Force
from pbsym.prose.elaborate.problem import UNWRITTEN_LENGTH, Problem
from pbsym.prose.entries import NOT_RANDOM, OTHER_ARITHMETIC, PROJECTIONS, SAYING, WORDS, Kind
from pbsym.prose.qualifiers import qualifiers_in
from pbsym.prose.sentences import tokens_of
from pbsym.terms import REAL, Lambda, MatrixType, Num, Number, Term, Var, ops, vocabulary
from pbsym.terms.plain import plain_name

_OF_A_GUARANTEE = frozenset(r"\epsilon \varepsilon \delta m n".split())  # an accuracy, a confidence, a sample size
_FIXED = ("fixed", "constant", NOT_RANDOM)
_OF_REAL_ENTRIES = (vocabulary.norm, vocabulary.dot, ops.absolute, ops.sqrt, ops.log, ops.maximum, ops.minimum)


def in_question(problem: Problem) -> Question | None:
    asks = (_of_operations, _of_constants, _of_averages, misread, _of_sorts, _of_entries, of_conventions)
    found = (question for ask in asks for question in ask(problem))
    return not_real(problem) or next(found, None) or modelling.in_question(problem)


def declared_by_itself(problem: Problem) -> str:
    """The name in a claim such as `v ∈ ℝⁿ`, if it has that sort only because the claim was read as declaring it."""
    step = problem.step
    if step.relation not in ("in", "subset") or not syntax.is_name(step.left) or step.is_closed:
        return ""
    if ops.TRUE not in problem.claim.walk():
        return ""
    said = (entry for entry in problem.entries if entry.kind in SAYING and entry not in problem.unread)
    return "" if any(syntax.key(step.left) in entry.keys for entry in said) else plain_name(spell(step.left))


def _of_operations(problem: Problem) -> Iterator[Question]:
    step, operations = problem.step, {part.op for part in problem.claim.walk()}
    if not problem.is_closed:
        if entry := mention_of(problem, OTHER_ARITHMETIC):
            yield Question("its arithmetic is that of the real numbers", entry)
        elif OTHER_ARITHMETIC in step.modality:
            yield Question("its arithmetic is that of the real numbers", None)
    if entry := redefined(problem):
        yield Question("its notation has the usual meaning", entry)
    if letter := syntax.raised_to_one(step.left, step.right):
        yield Question(f"the superscripts of {letter} are powers", None)
    is_a_series = ops.lt in operations and any(guess.words.endswith(UNKNOWN_RANGE) for guess in problem.guesses)
    is_infinite = ops.INFINITY in problem.claim.args
    if is_a_series or (is_infinite and any(v.name == UNWRITTEN_LENGTH for v in problem.claim.variables)):
        yield Question("a sum without limits has finitely many terms", None)
    if operations & {vocabulary.norm, vocabulary.dot} and (entry := mention_of(problem, "other norms")):
        yield Question("the norm is Euclidean", entry)
    if problem.is_of_joint_laws or vocabulary.probability in operations:
        if entry := mention_of(problem, "other laws"):
            yield Question("probabilities and entropies are the usual ones", entry)
    if problem.is_of_joint_laws and (entry := mention_of(problem, "kernels")):
        directions = {(call.letter, call.of, call.given) for call in calls_in([step.left, step.right])}
        if any((letter, given, of) in directions for letter, of, given in directions):
            yield Question("both conditional densities come from one joint law, and are not one kernel", entry)


def _of_constants(problem: Problem) -> Iterator[Question]:
    """A number that is held constant under a derivative, a sum or an integral may vary with its variable."""
    differentiated = set(held_constant(problem, DIFFERENTIATING))
    lengths = {part.args[1] for part in problem.claim.walk() if part.op is ops.summation and part.args[0] is Num(1)}
    for variable, bound in held_constant(problem, None):
        if any(entry.words == NOT_RANDOM for entry in problem.says_of(variable, Kind.MENTION)):
            continue
        if _stands_outside(variable, bound, problem.claim) and (variable, bound) not in differentiated:
            continue
        for entry in problem.says_of(variable, Kind.SORT, *WORDS):
            is_tied = entry.kind is not Kind.SORT and bound.name in syntax.symbols(*entry.trees)
            is_described = entry.kind is Kind.RESTRICTION and entry.force not in QUANTIFYING and variable not in lengths
            is_described = is_described and variable.name not in _OF_A_GUARANTEE
            if is_tied or is_described or (entry.kind is Kind.SORT and entry.words == "function"):
                yield Question(is_constant_in(variable, bound), entry)


def _of_averages(problem: Problem) -> Iterator[Question]:
    """Any rule for means and variances holds of constants, so a definition must not have hidden what is random."""
    is_of_a_spread = any(part.op in (vocabulary.variance, vocabulary.covariance) for part in problem.claim.walk())
    hiding = next((entry for entry, body in problem.definitions if body.variables), None)
    has_an_estimate = any(variable.name.startswith(r"\hat") for variable in problem.claim.variables)
    for guess in problem.opaque if hiding or is_of_a_spread or has_an_estimate else ():
        if guess.words.startswith(NOTHING_IN):
            yield Question(guess.words, hiding)


def misread(problem: Problem) -> Iterator[Question]:
    """The defaults that the text all but denies, so that neither a proof nor a counterexample may rest on them."""
    yield from _of_laws(problem)
    yield from _of_ties(problem)
    is_told = any(
        fact.entry and fact.entry.origin and fact.entry.origin.force is Force.STATE for fact in updates(problem)
    )
    if is_told and (entry := mention_of(problem, PROJECTIONS)):
        yield Question("nothing follows the update", entry)
    yield from _of_the_imaginary_unit(problem)


def _of_laws(problem: Problem) -> Iterator[Question]:
    """An extremum over a parameter of a stated law, or a derivative of a mean in it, changes that law too."""
    varying = (part for part in problem.claim.walk() if part.op in (ops.supremum, ops.infimum, ops.derivative))
    for objective in (one for part in varying for one in part.args if isinstance(one, Lambda)):
        for entry in (entry for entry in problem.entries if entry.relation == "sim"):
            drawn = [v for v in objective.variables if v.name in entry.letters and OUTCOME in typical(v)[0]]
            if drawn and CHANCE in objective.variables and objective.var.name in syntax.symbols(entry.trees[1]):
                yield Question(is_constant_in(drawn[0], objective.var), entry)


def _of_ties(problem: Problem) -> Iterator[Question]:
    """With `p + q = 1`, `q` varies under d/dp. With "`λ = np` fixed", `p` varies under a limit in `n`."""
    is_total = not any(node.is_a("operator", "partial", "nabla") for node in problem.step.left.walk())
    for variable, bound in held_constant(problem, DIFFERENTIATING) if is_total else ():
        for entry in problem.entries:
            if entry.kind is Kind.CONDITION and entry.relation == "=" and {variable.name, bound.name} <= entry.symbols:
                yield Question(is_constant_in(variable, bound), entry)
    for variable, bound in held_constant(problem, (ops.limit, ops.sequence_limit)):
        for entry, body in problem.definitions:
            is_fixed = any(other.keys & entry.keys and other.words in _FIXED for other in problem.entries)
            if is_fixed and {variable.name, bound.name} <= {v.name for v in body.variables}:
                yield Question(is_constant_in(variable, bound), entry)


def _of_the_imaginary_unit(problem: Problem) -> Iterator[Question]:
    """An `i` that nothing introduces, and that is a factor and no index."""
    unit = next((v for v in problem.claim.variables if v.name == "i" and v.type is REAL), None)
    if unit is None or any("i" in entry.keys for entry in problem.entries) or _is_an_index("i", problem):
        return
    if any(part.op is ops.absolute and unit in part.variables for part in problem.claim.walk()):
        yield Question("i is a real number", None)


def _is_an_index(letter: str, problem: Problem) -> bool:
    trees = (problem.step.left, problem.step.right, *(tree for entry in problem.entries for tree in entry.trees))
    return any(node.kind == "sub" and letter in syntax.symbols(node.args[1]) for tree in trees for node in tree.walk())


def _stands_outside(variable: Var, bound: Var, claim: Term) -> bool:
    """Whether it is the size of what is summed or averaged over, so that it cannot vary along that."""
    binding = [part for part in claim.walk() if any(isinstance(a, Lambda) and a.var is bound for a in part.args)]
    sizes = (arg for part in binding for arg in part.args if not isinstance(arg, Lambda))
    return any(variable in size.variables for size in sizes)


def _of_sorts(problem: Problem) -> Iterator[Question]:
    """A symbol that is read as a real number was called a function and is applied, or may be infinite."""
    called = {syntax.letter(head) for head, _ in syntax.calls(problem.step.left, problem.step.right)}
    for variable in own_variables(problem, problem.claim):
        name = plain_name(variable.name)
        for entry in problem.says_of(variable, Kind.SORT, *WORDS):
            if entry.kind is Kind.SORT:
                if entry.words == "function" and variable.name in called and isinstance(variable.type, Number):
                    yield Question(f"{name} is a factor", entry)
            elif isinstance(typical(variable)[1].type, Number):
                if "not finite" in qualifiers_in(tokens_of(entry.words.replace("$", ""))):
                    yield Question(f"{name} and its moments are finite", entry)


def _of_entries(problem: Problem) -> Iterator[Question]:
    """A norm, an inner product or an order needs the entries of a vector or a matrix to be real."""
    if problem.claim.op is ops.eq and not any(part.op in _OF_REAL_ENTRIES for part in problem.claim.walk()):
        return
    for variable in own_variables(problem, problem.claim):
        said = [*problem.says_of(variable, *Kind), *filter(None, [mention_of(problem, "complex numbers")])]
        is_real = any(entry.relation == "in" and r"\mathbb{R}" in entry.symbols for entry in said)
        for entry in said if isinstance(typical(variable)[1].type, MatrixType) and not is_real else ():
            if "complex" in entry.words or is_in_the_complex_plane(entry):
                yield Question(f"the entries of {plain_name(variable.name)} are real", entry)
