"""Whether the text puts in question that a step's notation has its usual meaning, which a proof takes for granted."""

import re
from collections.abc import Iterator
from itertools import pairwise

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
from pbsym.check.misreadings import misread
from pbsym.check.notation import redefined
from pbsym.check.variables import own_variables, typical
from pbsym.latex.read import Node, spell
from pbsym.latex.read.elaborate.density_notation import calls_in
from pbsym.latex.read.elaborate.juxtaposition import MULTIPLIES
from pbsym.latex.read.elaborate.operator_scope import derivative_mark
from pbsym.latex.read.elaborate.randomness import NOTHING_IN
from pbsym.latex.read.elaborate.ranges import UNKNOWN_RANGE
from pbsym.latex.read.elaborate.usage import TRANSPOSES, Usage
from pbsym.latex.read.tree import factors_of, unscripted
from pbsym.prose import syntax
from pbsym.prose.clauses import QUANTIFYING
from pbsym.prose.elaborate.problem import UNWRITTEN_LENGTH, Problem
from pbsym.prose.entries import NOT_RANDOM, OTHER_ARITHMETIC, SAYING, WORDS, Entry, Kind
from pbsym.prose.qualifiers import qualifiers_in
from pbsym.prose.sentences import tokens_of
from pbsym.terms import REAL, Lambda, MatrixType, Num, Number, Term, Var, ops, vocabulary
from pbsym.terms.plain import plain_name

_OF_A_GUARANTEE = frozenset(r"\epsilon \varepsilon \delta m n".split())  # an accuracy, a confidence, a sample size
_BY_AN_INNER_PRODUCT = ("projection", "orthogonal", "orthogonal to", "positive definite", "positive semidefinite")
_OPTIMAL = re.compile(r"\b(minimi[sz]er|maximi[sz]er|optim(al|um)|solution)\b")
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
    roots = {v.name for v in problem.claim.variables if v.name.endswith("^{1/2}") and isinstance(v.type, MatrixType)}
    for entry in (entry for entry in problem.entries if roots and entry.kind in WORDS):
        if "cholesky" in entry.words.split() or (roots & {*map(spell, entry.trees)} and "symmetric" not in entry.words):
            yield Question("the root of a matrix is the symmetric one", entry)
    if letter := syntax.raised_to_one(step.left, step.right):
        yield Question(f"the superscripts of {letter} are powers", None)
    is_a_series = ops.lt in operations and any(guess.words.endswith(UNKNOWN_RANGE) for guess in problem.guesses)
    is_infinite = ops.INFINITY in problem.claim.args
    if is_a_series or (is_infinite and any(v.name == UNWRITTEN_LENGTH for v in problem.claim.variables)):
        yield Question("a sum without limits has finitely many terms", None)
    has_a_norm = any(node.is_a("group", "norm") for side in (step.left, step.right) for node in side.walk())
    if has_a_norm or operations & {vocabulary.norm, vocabulary.dot}:
        spaces = (entry for entry in problem.entries if entry.letters & step.symbols and _is_in_another_space(entry))
        if entry := mention_of(problem, "other norms") or next(spaces, None):
            yield Question("the norm is Euclidean", entry)
    if any(guess.words == MULTIPLIES for guess in problem.guesses) and _has_a_mixed_number(step.left, step.right):
        yield Question(MULTIPLIES, None)
    if problem.is_of_joint_laws or operations & {vocabulary.probability, ops.with_density}:
        if entry := mention_of(problem, "other laws"):
            yield Question("probabilities and entropies are the usual ones", entry)
    if problem.is_of_joint_laws and (entry := mention_of(problem, "kernels")):
        directions = {(call.letter, call.of, call.given) for call in calls_in([step.left, step.right])}
        if any((letter, given, of) in directions for letter, of, given in directions):
            yield Question("both conditional densities come from one joint law, and are not one kernel", entry)


def _is_in_another_space(entry: Entry) -> bool:
    r"""Whether it is `f \in L^p` or `x \in \ell_p` for a p other than 2, or `f \in C[0, 1]`."""
    if entry.relation != "in" or entry.kind is not Kind.CONDITION:
        return False
    space, *over = factors_of(entry.trees[1])
    if space.kind in ("sub", "sup") and unscripted(space).is_a("symbol", "L", r"\ell", r"\mathcal{L}"):
        return spell(space.args[1]) != "2"
    return bool(over) and unscripted(space).is_a("symbol", "C", "W")


def _has_a_mixed_number(*sides: Node) -> bool:
    r"""Whether they have `2\frac{1}{2}` beside a sign of multiplication, which such a product would have too."""
    runs = [node.args for side in sides for node in side.walk() if node.kind == "run"]
    runs = [run for run in runs if any(factor.is_a("op", "*", "times") for factor in run)]
    pairs = (pair for run in runs for pair in pairwise(run) if [one.kind for one in pair] == ["number", "fraction"])
    return any(0 < (syntax.number(part) or 0) < 1 for _, part in pairs)


def _of_constants(problem: Problem) -> Iterator[Question]:
    """A number that is held constant under a derivative, a sum or an integral may vary with its variable."""
    differentiated = set(held_constant(problem, DIFFERENTIATING))
    lengths = {part.args[1] for part in problem.claim.walk() if part.op is ops.summation and part.args[0] is Num(1)}
    yield from _of_summed_definitions(problem)
    for slope in (part.args[0] for part in problem.claim.walk() if part.op in DIFFERENTIATING):
        for variable in slope.variables if isinstance(slope, Lambda) else ():
            if variable.name.partition("_")[2].strip("{}") == slope.var.name:
                yield Question(is_constant_in(variable, slope.var), None)
    for variable, bound in held_constant(problem, DIFFERENTIATING):
        for entry in problem.says_of(variable, Kind.LABEL):  # an optimum moves with the other parameters
            if _OPTIMAL.search(entry.words) and bound.name not in variable.name:
                yield Question(is_constant_in(variable, bound), entry)
    for variable, bound in held_constant(problem, None):
        is_said = any("depends" in e.words and bound.name in e.symbols for e in problem.says_of(variable, *WORDS))
        if not is_said and any(entry.words == NOT_RANDOM for entry in problem.says_of(variable, Kind.MENTION)):
            continue
        if _stands_outside(variable, bound, problem.claim) and (variable, bound) not in differentiated:
            continue
        for entry in problem.entries if bound.type is REAL else ():
            if _is_a_differential_equation(entry, variable.name):
                yield Question(is_constant_in(variable, bound), entry)
        for entry in problem.says_of(variable, Kind.SORT, *WORDS):
            is_tied = entry.kind is not Kind.SORT and bound.name in syntax.symbols(*entry.trees)
            is_described = entry.kind is Kind.RESTRICTION and entry.force not in QUANTIFYING and variable not in lengths
            is_described = is_described and variable.name not in _OF_A_GUARANTEE and not entry.leaves_it_fixed
            if is_tied or is_described or (entry.kind is Kind.SORT and entry.words == "function"):
                yield Question(is_constant_in(variable, bound), entry)


def _of_summed_definitions(problem: Problem) -> Iterator[Question]:
    r"""After `\eta = 1/\sqrt{t}`, the `\eta` in a sum over `t` may follow its index."""
    for entry, body in problem.definitions:
        for term in (part.args[2] for part in problem.claim.walk() if part.op in (ops.summation, ops.product)):
            index = term.var.name if isinstance(term, Lambda) else ""
            index = index if index in problem.step.symbols else index.rstrip("'")
            has_it = index in syntax.symbols(entry.trees[1]) and index not in Usage(entry.trees[1:]).bound
            if any(
                (variable.name == index or has_it and index in variable.name) and variable in term.variables
                for variable in body.variables
            ):
                if syntax.is_name(entry.trees[0]) and entry.trees[0].kind != "sub":
                    yield Question(f"{plain_name(spell(entry.trees[0]))} does not vary with {index}", entry)


def _is_a_differential_equation(entry: Entry, name: str) -> bool:
    r"""Whether it is an equation with `y'`, `\dot y` or `dy/dx` in it, for the `y` of that name."""
    nodes = (node for tree in entry.trees for node in tree.walk()) if entry.relation == "=" else ()
    for node in nodes:
        above = syntax.factors(node.args[0]) if node.kind == "fraction" else []
        is_a_quotient = len(above) == 2 and derivative_mark(above[0]) and spell(above[1]) == name
        if is_a_quotient or spell(node) in (f"{name}'", f"{name}''", rf"\dot{{{name}}}"):
            return True
    return False


def _of_averages(problem: Problem) -> Iterator[Question]:
    """Any rule for means and variances holds of constants, so a definition must not have hidden what is random."""
    is_of_a_spread = any(part.op in (vocabulary.variance, vocabulary.covariance) for part in problem.claim.walk())
    hiding = next((entry for entry, body in problem.definitions if body.variables), None)
    has_an_estimate = any(variable.name.startswith(r"\hat") for variable in problem.claim.variables)
    has_a_draw = any(entry.relation == "sim" and entry.letters & problem.step.symbols for entry in problem.entries)
    for guess in problem.opaque if hiding or is_of_a_spread or has_an_estimate or has_a_draw else ():
        if guess.words.startswith(NOTHING_IN):
            yield Question(guess.words, hiding)


def _stands_outside(variable: Var, bound: Var, claim: Term) -> bool:
    """Whether it is the size of what is summed or averaged over, so that it cannot vary along that."""
    binding = [part for part in claim.walk() if any(isinstance(a, Lambda) and a.var is bound for a in part.args)]
    sizes = (arg for part in binding for arg in part.args if not isinstance(arg, Lambda))
    return any(variable in size.variables for size in sizes)


def _of_sorts(problem: Problem) -> Iterator[Question]:
    """A symbol that is read as a real number is a transposed array, an applied function, or may be infinite."""
    raised = (n.args for side in (problem.step.left, problem.step.right) for n in side.walk() if n.kind == "sup")
    transposed = syntax.symbols(*(base for base, script in raised if spell(script) in (*TRANSPOSES, "T")))
    for variable in own_variables(problem, problem.claim):
        if variable.name in transposed and isinstance(variable.type, Number):
            for entry in filter(_gives_a_shape, problem.says_of(variable, Kind.SORT, Kind.CONDITION)):
                yield Question(f"{plain_name(variable.name)} is a number", entry)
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
    """A norm, an inner product, an order or a property such as "orthogonal" needs an array of real entries."""
    is_algebraic = problem.claim.op is ops.eq and not any(part.op in _OF_REAL_ENTRIES for part in problem.claim.walk())
    for variable in own_variables(problem, problem.claim):
        said = [*problem.says_of(variable, *Kind), *filter(None, [mention_of(problem, "complex numbers")])]
        is_real = any(entry.relation == "in" and r"\mathbb{R}" in entry.symbols for entry in said)
        is_array = isinstance(typical(variable)[1].type, MatrixType) or any(map(_gives_a_shape, said))
        needs_reals = not is_algebraic or any(entry.words in _BY_AN_INNER_PRODUCT for entry in said)
        for entry in said if is_array and needs_reals and not is_real else ():
            if "complex" in entry.words or is_in_the_complex_plane(entry):
                yield Question(f"the entries of {plain_name(variable.name)} are real", entry)


def _gives_a_shape(entry: Entry) -> bool:
    is_a_power = entry.kind is Kind.CONDITION and entry.relation == "in" and entry.trees[1].kind == "sup"
    return is_a_power or (entry.kind is Kind.SORT and entry.words in ("matrix", "vector"))
