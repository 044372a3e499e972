"""The defaults of a reading that the text all but denies, so that neither a proof nor a counterexample may use them."""

from collections.abc import Iterator
from itertools import combinations, product

from pbsym.check.defaults import DIFFERENTIATING, Question, held_constant, is_constant_in, mention_of
from pbsym.check.quickcheck import QUICK, search
from pbsym.check.variables import typical, updates
from pbsym.latex.read import CHANCE, OUTCOME, spell
from pbsym.latex.read.elaborate.lookup import split_scripts
from pbsym.latex.read.elaborate.naming_conventions import is_capital
from pbsym.latex.read.elaborate.randomness import NOTHING_IN
from pbsym.prose import syntax
from pbsym.prose.clauses import Force
from pbsym.prose.elaborate.domains import memberships
from pbsym.prose.elaborate.problem import Problem
from pbsym.prose.entries import LINKED, NOT_RANDOM, OTHER_SETTING, PROJECTIONS, RECURRENCE, SAYING, Kind
from pbsym.terms import INT, NAT, REAL, Function, Lambda, MatrixType, Var, ops
from pbsym.terms.plain import plain_name

_FIXED = ("fixed", "constant", NOT_RANDOM)


def misread(problem: Problem) -> Iterator[Question]:
    yield from _of_laws(problem)
    yield from _of_random_parameters(problem)
    yield from _of_superscripts(problem)
    yield from _of_matrices(problem)
    yield from _of_overloading(problem)
    yield from _of_domains_in_words(problem)
    yield from _of_ties(problem)
    yield from _of_rules(problem)
    yield from _of_random_updates(problem)
    yield from _of_the_imaginary_unit(problem)
    ranges = tuple(fact.term for fact in problem.facts if not (fact.entry and fact.entry.kind is Kind.PROPERTY))
    for fact in memberships(problem):
        if fact.term not in ranges and search(fact.term, ranges, QUICK).witness:
            yield Question("each argument and index lies in the domain", fact.entry)


def _of_rules(problem: Problem) -> Iterator[Question]:
    """Words may add to an update, or change from round to round what it writes without an index."""
    is_told = any(
        fact.entry and fact.entry.origin and fact.entry.origin.force is Force.STATE for fact in updates(problem)
    )
    if is_told and (entry := mention_of(problem, PROJECTIONS)):
        yield Question("nothing follows the update", entry)
    used = {(fact.entry.origin or fact.entry).trees for fact in problem.facts if fact.entry}
    rules = [at for at, entry in enumerate(problem.entries) if entry.is_a_rule and entry.trees in used]
    for entry in problem.entries[rules[-1] :] if rules else ():
        if entry.words == OTHER_SETTING:
            yield Question("the same rule is still meant", entry)
    instances = [fact for fact in problem.facts if fact.entry and fact.entry.source == RECURRENCE]
    for constant in {v: None for fact in instances for v in fact.term.variables if not isinstance(v.type, Function)}:
        if constant.type in (NAT, INT) or sum(constant in fact.term.variables for fact in instances) < 2:
            continue
        is_a_direction = isinstance(constant.type, MatrixType) and not problem.says_of(constant, *SAYING)
        for entry in problem.entries:
            if (entry.words == LINKED and constant.name in entry.symbols) or (
                is_a_direction and entry.kind is Kind.REMARK
            ):
                yield Question(f"{plain_name(constant.name)} is the same in each round", entry)


def _of_random_updates(problem: Problem) -> Iterator[Question]:
    """The member that an update makes from something random is random too."""
    if CHANCE not in problem.claim.variables and not any(
        guess.words.startswith(NOTHING_IN) for guess in problem.opaque
    ):
        return
    drawn = {
        x for entry in problem.entries if entry.relation == "sim" or "random" in entry.words for x in entry.letters
    }
    drawn -= {x for entry in problem.entries if entry.words == NOT_RANDOM for x in entry.letters}
    fixed = {variable.name for variable in problem.claim.variables if OUTCOME not in typical(variable)[0]}
    for rule in (entry for entry in problem.entries if entry.is_a_rule and problem.history is None):
        name, is_used = (
            syntax.letter(rule.trees[0]),
            any(rule.trees[0] in side.walk() for side in problem.step.sides if side),
        )
        if is_used and name in fixed and drawn & syntax.symbols(rule.trees[1]):
            yield Question(f"{plain_name(name)} is not random", rule)


def _of_laws(problem: Problem) -> Iterator[Question]:
    """An extremum over a parameter of a stated law, or a derivative of a mean in it, changes that law too."""
    varying = (part for part in problem.claim.walk() if part.op in (ops.supremum, ops.infimum, ops.derivative))
    for objective in (one for part in varying for one in part.args if isinstance(one, Lambda)):
        for entry in (entry for entry in problem.entries if entry.relation == "sim"):
            drawn = [v for v in objective.variables if v.name in entry.letters and OUTCOME in typical(v)[0]]
            if drawn and CHANCE in objective.variables and objective.var.name in syntax.symbols(entry.trees[1]):
                yield Question(is_constant_in(drawn[0], objective.var), entry)


def _of_random_parameters(problem: Problem) -> Iterator[Question]:
    """A law whose parameter is drawn too is a conditional one, and says little of a plain mean."""
    laws = [entry for entry in problem.entries if entry.relation == "sim" and entry.kind is Kind.CONDITION]
    drawn = {letter for entry in laws for letter in entry.letters}
    sides = problem.step.left, problem.step.right
    is_conditional = any(node.is_a("list", "mid") for side in sides for node in side.walk())
    for entry in laws if CHANCE in problem.claim.variables and not is_conditional else ():
        for name in sorted(syntax.symbols(entry.trees[1]) & drawn - entry.letters):
            if entry.letters & {variable.name for variable in problem.claim.variables}:
                yield Question(f"{plain_name(name)} is not random", entry)


def _of_superscripts(problem: Problem) -> Iterator[Question]:
    r"""Nobody writes a power as `w^0` or `V^\pi(s)`."""
    step = problem.step
    nodes = [node for side in (step.left, step.right) for node in side.walk()]
    raised = [
        node for node in nodes if node.kind == "sup" and syntax.is_name(node.args[0]) and syntax.unknowns(node.args[0])
    ]
    bases = {
        part.args[0].name for part in problem.claim.walk() if part.op is ops.power and isinstance(part.args[0], Var)
    }
    for node in (node for node in raised if node.args[0].text in bases):
        base, script = node.args
        has_others = any(other.args[0] == base and other != node for other in raised)
        is_a_start = script.is_a("number", "0") and (has_others or any(node in e.trees for e in problem.entries))
        is_a_policy = script.is_a("symbol", r"\pi") and is_capital(base.text)
        if is_a_start or is_a_policy:
            yield Question(f"the superscripts of {plain_name(base.text)} are powers", None)


def _of_matrices(problem: Problem) -> Iterator[Question]:
    """A matrix is read as constant and, if it has no stated shape, as square."""
    inverted = {v for part in problem.claim.walk() if part.op is ops.inverse for v in part.variables}
    drawn = {variable.name for variable in problem.claim.variables if OUTCOME in typical(variable)[0]}
    for variable in (v for v in problem.claim.variables if isinstance(typical(v)[1].type, MatrixType)):
        points, value = typical(variable)
        name, has_a_shape = plain_name(variable.name), any(e.trees for e in problem.says_of(variable, *SAYING))
        for entry in problem.says_of(variable, Kind.MENTION, Kind.LABEL):
            is_random = "random" in entry.words.split() and entry.words != NOT_RANDOM
            is_random = is_random or not drawn.isdisjoint(syntax.symbols(*entry.trees))  # "fitted to $X$"
            if is_random and OUTCOME not in points and CHANCE in problem.claim.variables:
                yield Question(f"{name} is not random", entry)
            elif {"design", "data"} & {*entry.words.split()} and variable in inverted and not has_a_shape:
                yield Question(f"{name} is square", entry)
            elif "row" in entry.words.split() and value.type.parts[1].value == 1:
                yield Question(f"{name} is a column", entry)
    powers = (
        node.args for side in (problem.step.left, problem.step.right) for node in side.walk() if node.kind == "sup"
    )
    for base in (base for base, script in powers if spell(script) == "-1" and base.kind == "sub"):
        said = (entry for entry in problem.entries if entry.words == "matrix" and base.args[0] in entry.subjects)
        if len(split_scripts(base.args[1].items())) == 2 and (sort := next(said, None)):
            yield Question(f"the entry of {plain_name(spell(base.args[0]))} is inverted, and not the matrix", sort)


def _of_overloading(problem: Problem) -> Iterator[Question]:
    """With `p(x)` and `p(y)` defined apart, the argument tells which function is meant."""
    calls = {*syntax.calls(problem.step.left, problem.step.right)}
    defined = [entry for entry in problem.entries if entry.kind is Kind.DEFINITION and syntax.arguments(entry.trees[0])]
    used = [entry for entry in defined if (syntax.head(entry.trees[0]), syntax.arguments(entry.trees[0])) in calls]
    for one, other in combinations(used, 2):
        is_alike = len(syntax.arguments(one.trees[0]) or ()) == len(syntax.arguments(other.trees[0]) or ())
        if (
            is_alike
            and one.keys == other.keys
            and syntax.letter(one.trees[0]) in "pqf"
            and one.trees[0] != other.trees[0]
        ):
            yield Question(f"{syntax.letter(one.trees[0])} is one function", other)
    in_use = [entry for entry, _ in problem.definitions if entry in defined and not problem.is_of_joint_laws]
    for entry, (head, given) in product(in_use, calls):
        if head == syntax.head(entry.trees[0]) and given != syntax.arguments(entry.trees[0]):
            for other in (other for other in problem.entries if other.kind in (Kind.SORT, Kind.LABEL)):
                is_named = any((syntax.head(one), syntax.arguments(one)) == (head, given) for one in other.subjects)
                is_an_entropy = other.words == "random" and other.subjects[:1] == given and head.text == "H"
                if (is_named and head.text in ("p", "q")) or (is_an_entropy and not syntax.has_average(entry.trees[1])):
                    yield Question(f"{head.text} is one function", other)


def _of_domains_in_words(problem: Problem) -> Iterator[Question]:
    """A number may lie outside a domain such as "on the positive half-line"."""
    calls = syntax.calls(problem.step.left, problem.step.right)
    valued = {head for head, given in calls if syntax.is_closed(*given)}
    for definition, _ in problem.definitions:
        if definition.trees and syntax.head(definition.trees[0]) in valued:
            for entry in (entry for entry in problem.entries if entry.subjects == definition.subjects):
                if entry.kind is Kind.RESTRICTION and entry.words.startswith(("on ", "over ", "inside ", "outside ")):
                    yield Question("each argument and index lies in the domain", entry)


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
