"""Reading a distribution: a member of one of the scope's families, or whatever else stands for a measure."""

from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate.arithmetic import as_matrix, is_matrix, is_vector, number, value
from pbsym.latex.read.elaborate.elaborator import UNNAMED_SIZE, Elaborator, SortMismatch, Use, a_sort, display
from pbsym.latex.read.elaborate.lookup import index, lookup, size_of
from pbsym.latex.read.elaborate.sets import whole_range
from pbsym.latex.read.elaborate.usage import (
    arguments_of,
    is_argument,
    mentions,
    name_of,
    scripts_of,
    symbols_in,
    unbracketed,
)
from pbsym.latex.read.named_family import NamedFamily, squashed
from pbsym.latex.read.scope import Meaning
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, branch, factors_of, unscripted
from pbsym.terms import (
    INT,
    NAT,
    REAL,
    Definition,
    Dist,
    Function,
    Lambda,
    Matrix,
    MatrixType,
    MeasureType,
    Num,
    Number,
    Size,
    Term,
    Type,
    Var,
    between,
    compatible,
    ops,
    unfolded,
    vocabulary,
)  # fmt: skip


def family_of(elab: Elaborator, head: Node, group: Node) -> NamedFamily | None:
    """The family that a head and its bracket name, as a distribution or, with a point in front, as a density."""
    if head.kind == "sub" and conventions.letter(head.args[0].text) == "N" and _is_dimension(head.args[1]):
        head = head.args[0]
    if head.kind not in ("symbol", "text") or not group.is_a("group", "()", "[]"):
        return None
    word = head.text if head.kind == "text" else conventions.letter(head.text)
    if not (family := _spelled(elab, word)):
        return None
    if any(isinstance(meaning.term.type, MeasureType) or meaning.term.args for meaning in elab.meanings(head.text)):
        return None
    (items, marks), count = arguments_of(group), len(family.parameters)
    is_density = len(items) == count + 1 and marks[:1] in ("|", ";")
    is_on_set = family.name == "Uniform" and len(items) == 1 and len(word) > 1
    return family if is_density or is_on_set or (items and marks == "," * (count - 1)) else None


def _is_dimension(script: Node) -> bool:
    return script.kind == "number" or (script.kind == "symbol" and script.text in conventions.COUNTS | {"p", "q"})


def _spelled(elab: Elaborator, word: str) -> NamedFamily | None:
    alias = squashed(word)
    return next((family for family in elab.scope.families.values() if alias in family.aliases), None)


def family_by_symbol(elab: Elaborator, node: Node) -> tuple[NamedFamily, list[Node]] | None:
    r"""The family and parameters of `\chi^2_k` or `\chi^2(k)`. Ask only where a distribution is due."""
    head, *rest = factors_of(node)
    (lower, upper), core = scripts_of(head), unscripted(head)
    if core.kind != "symbol" or elab.meanings(core.text) or not upper:
        return None
    if lower and not rest:
        items = list(lower.items())
    elif not lower and len(rest) == 1 and rest[0].is_a("group", "()"):
        items = arguments_of(rest[0])[0]
    else:
        return None
    family = _spelled(elab, f"{core.text}^{spell(upper)}")
    return (family, items) if family and len(items) == len(family.parameters) else None


def named_distribution(elab: Elaborator, family: NamedFamily, head: Node, group: Node) -> Term:
    """A member of the family, or its density if a point stands before the parameters."""
    items, marks = arguments_of(group)
    whole = branch("run", "", head, group)
    if marks[:1] not in ("|", ";"):
        return _distribution(elab, family, items, whole)
    distribution = _distribution(elab, family, items[1:], whole)
    place = value(elab, items[0])
    space = distribution.type.parts[0]
    if isinstance(space, MatrixType):
        elab.suggest(place, space)
    if not compatible(place.type, space):
        return elab.opaque(whole, "this density")
    return density_at(elab, distribution, place, whole)


def density_formula(distribution: Term) -> Term | None:
    while isinstance(distribution.op, Definition):
        distribution = unfolded(distribution)
    return distribution.args[1] if distribution.op is ops.with_density else None


def density_at(elab: Elaborator, distribution: Term, place: Term, node: Node) -> Term:
    """A density or a mass: the formula of a named family, or else a density of which nothing is known."""
    if (formula := density_formula(distribution)) is not None:
        return formula(place)
    elab.mark_opaque(spell(node), "a distribution stands for its density, under some fixed measure")
    return ops.density(distribution, Var(r"\mathrm{ref}", MeasureType(distribution.type.parts[0], False)), place)


def _distribution(elab: Elaborator, family: NamedFamily, items: list[Node], whole: Node) -> Term:
    name = family.name
    if family.caveat:
        elab.mark_opaque(name, family.caveat)
    if labelled := _labelled(elab, family, items, whole):
        return labelled
    if name in ("Normal", "MultivariateNormal"):
        return _normal(elab, items, whole)
    if name == "Uniform" and len(items) == 1:
        if not items[0].is_a("group", "[]", "()") or whole_range(elab, items[0]):
            return elab.opaque(whole, "this distribution", Dist(REAL))
        items = arguments_of(items[0])[0]
        if len(items) != 2:
            return elab.opaque(whole, "this distribution", Dist(REAL))
    parameters = [_parameter(elab, var, item) for var, item in zip(family.parameters, items, strict=True)]
    if name == "LogNormal":
        parameters[1] = ops.sqrt(parameters[1])
        if items[1].kind != "sup":
            elab.mark_opaque(name, "the parameters of LogNormal are the mean and the variance of the logarithm")
    elif family.conventions and not items[-1].is_a("symbol", r"\lambda") and parameters[-1] is not Num(1):
        ways = [f"the last parameter of {name} is its {role}" for role in family.conventions]
        parameters[-1] = family.keywords[family.conventions[elab.choose(("rate", name), *ways)]][1](parameters[-1])
    return family(*parameters)


def _parameter(elab: Elaborator, var: Var, item: Node) -> Term:
    if isinstance(var.type, MatrixType):
        return as_matrix(elab, value(elab, item))
    return index(elab, item) if var.type is NAT else number(elab, item)


def _labelled(elab: Elaborator, family: NamedFamily, items: list[Node], whole: Node) -> Term | None:
    r"""The distribution, if each parameter is labelled, as in `\mathrm{Gamma}(\text{shape} = 2, \text{rate} = 3)`."""
    keywords = {squashed(word): meant for word, meant in family.keywords.items()}
    given: dict[int, tuple[str, Node]] = {}
    for item in items:
        if item.kind != "chain" or len(item.args) != 3 or item.args[1].text != "=":
            return None
        label = item.args[0]
        word = squashed(label.text if label.kind == "text" else conventions.letter(label.text).lstrip("\\"))
        if word not in keywords:
            return None
        given[keywords[word][0]] = word, item.args[2]
    if len(given) != len(family.parameters):
        raise SortMismatch(f"{display(whole)} does not give each parameter once", whole.start)
    words, nodes = zip(*(given[place] for place in sorted(given)), strict=True)
    if family.name == "MultivariateNormal" or (family.name == "Normal" and words[1] == "variance"):
        return _normal(elab, list(nodes), whole, by_variance=True)
    values = (_parameter(elab, var, node) for var, node in zip(family.parameters, nodes, strict=True))
    functions = (keywords[word][1] for word in words)
    return family(*(value if f.body is f.var else f(value) for f, value in zip(functions, values, strict=True)))


def _normal(elab: Elaborator, items: list[Node], whole: Node, by_variance: bool = False) -> Term:
    mean, spread = _by_coordinates(elab, items) or (value(elab, item) for item in items)
    use = elab.culprit(spread)
    if is_vector(mean) or (use and conventions.letter(use.name) in (r"\Sigma", "A", "B", "C", "K", r"\Lambda")):
        size = mean.type.parts[0] if is_vector(mean) else elab.usual_size()
        elab.suggest(spread, Matrix(size, size))
    if isinstance(spread.type, MatrixType):
        elab.suggest(mean, Matrix(spread.type.rows))
        mean = ops.zeros(spread.type.rows) if mean is Num(0) else mean
        if not is_vector(mean):
            raise SortMismatch(f"the mean of {display(whole)} is no vector", whole.start)
        _name_dimension(elab, spread.type.rows)
        if isinstance(spread, Var) or (spread.op is ops.call and not elab.local):
            elab.facts[vocabulary.positive_definite(spread)] = None
        return elab.scope.families["MultivariateNormal"](mean, spread)
    if is_matrix(mean):
        raise SortMismatch(f"the covariance of {display(whole)} is no matrix", whole.start)
    if not by_variance and name_of(items[1]) and conventions.letter(spell(items[1])) in (r"\sigma", "s"):
        ways = [f"the second parameter of N is the {role}" for role in ("variance", "standard deviation")]
        if elab.choose("spread", *ways):
            return elab.scope.families["Normal"](mean, spread)
    return elab.scope.families["NormalByVariance"](mean, spread)


def _by_coordinates(elab: Elaborator, items: list[Node]) -> tuple[Term, Term] | None:
    r"""The parameters of `N(m, s^2 I)` or `N(m, \mathrm{diag}(s^2))`, where the step sums over `m_j` and `s_j`."""
    head, *rest = factors_of(items[1])
    if head.is_a("operator", "diag") and len(rest) == 1 and rest[0].args:
        head = rest[0].args[0].items()[0]
    elif len(rest) != 1 or conventions.letter(spell(rest[0])) != "I":
        return None
    if len(elab.usage.ranges) != 1:
        return None
    ((counter, operator),) = elab.usage.ranges.items()
    nodes = (node for tree in elab.usage.trees for node in tree.walk() if node.kind == "sub")
    members = {conventions.letter(node.args[0].text): node for node in nodes if spell(node.args[1]) == counter}
    lower, upper = scripts_of(operator)
    if upper is None or lower is None or spell(lower) != f"{counter}=1":
        return None

    def coordinate(node: Node) -> Node:
        if name_of(node) and conventions.letter(spell(node)) in members:
            return members[conventions.letter(spell(node))]
        return branch(node.kind, node.text, *map(coordinate, node.args)) if node.args else node

    trees = [coordinate(node) for node in (items[0], head)]
    if not all(mentions([tree], {counter}) or conventions.letter(spell(tree)) == "0" for tree in trees):
        return None
    size, place = size_of(elab, upper), Var(counter, INT)
    with elab.binding({counter: place}):
        entries = [number(elab, tree) if mentions([tree], {counter}) else Num(0) for tree in trees]
    mean, variances = (ops.tabulate(ops.zeros(size), Lambda(place, Lambda(Var("?", INT), one))) for one in entries)
    return mean, vocabulary.diagonal(variances)


def _name_dimension(elab: Elaborator, size: Size) -> None:
    """The one undeclared count in a formula for a normal law of vectors is their length, as in `d/2 · log 2π`."""
    nodes = [node for tree in elab.usage.trees[:2] for node in tree.walk()]
    operators = {node.text for node in nodes if node.kind == "operator"}
    if size is not UNNAMED_SIZE or operators & {"sum", "prod", "int"} or not operators & {"log", "ln", "exp", "tr"}:
        return
    listed = symbols_in(*(node for node in nodes if node.kind == "list"))
    counts = [
        name for name in {*symbols_in(*nodes)} & set("dkDnp") - {*listed} - elab.usage.called if not elab.meanings(name)
    ]
    if len(counts) == 1 and isinstance((length := elab.term(Node("symbol", counts[0]))).type, Number):
        elab.facts[length.eq(vocabulary.dimension(size))] = None


def density_of_variable(elab: Elaborator, head: Node, group: Node) -> Term | None:
    """The term for `f_X(x)` or `p_X(x)`, if the text names the law of `X`."""
    if head.kind != "sub" or not head.args[0].is_a("symbol", "f", "p") or not name_of(head.args[1]):
        return None
    if len(arguments_of(group)[0]) != 1 or not conventions.is_capital(spell(head.args[1])) or lookup(elab, head):
        return None
    law = next((meaning.law for meaning in lookup(elab, head.args[1])), None)
    if law is None or (formula := density_formula(law)) is None:
        return None
    place = value(elab, group.args[0])
    if isinstance(law.type.parts[0], MatrixType):
        elab.suggest(place, law.type.parts[0])
    elab.note(spell(head), f"{display(head)} is the density of {display(head.args[1])}")
    return formula(place)


def mass_or_density(elab: Elaborator, node: Node) -> Meaning | None:
    """The mass function or the density that `p`, or `p(x)`, names."""
    factors = factors_of(node)
    if len(factors) == 2 and factors[1].is_a("group", "()") and is_argument(factors[1]):
        node = factors[0]
    known = lookup(elab, node) if name_of(node) else []
    return next((meaning for meaning in known if meaning.role in ("mass", "density")), None)


def measure(elab: Elaborator, node: Node, space: Type | None = None) -> Term:
    """A distribution or a measure. `space` is where it should live, if that is known."""
    node = unbracketed(node)
    if member := family_by_symbol(elab, node):
        return _distribution(elab, *member, node)
    if weights := mass_or_density(elab, node):
        if weights.role == "density":
            return ops.with_density(ops.lebesgue(weights.term.type.parts[0]), weights.term)
        place = Var("k")
        return ops.with_density(
            ops.COUNTING, Lambda(place, ops.ite(between(1, place, weights.extent), weights.term(place), 0))
        )
    if node.kind == "sup" and not name_of(node):
        return ops.iid(measure(elab, node.args[0]), index(elab, node.args[1]))
    factors = factors_of(node)
    if len(factors) == 3 and factors[1].is_a("op", "times", "otimes"):
        one, other = elab.term(factors[0]), elab.term(factors[2])
        if isinstance(other.type, MeasureType) or elab.culprit(other) or elab.culprit(one):
            return ops.product_measure(measure(elab, factors[0]), measure(elab, factors[2]))
    if len(factors) == 3 and factors[1].is_a("op", "*") and is_measure(elab, factors[2], frozenset()):
        if isinstance((weight := elab.term(factors[0])).type, Function):
            return ops.with_density(measure(elab, factors[2]), weight)
    if node.is_a("symbol", r"\mathrm{Leb}", r"\mathrm{count}") and not elab.meanings(node.text):
        return ops.lebesgue(space or REAL) if node.text == r"\mathrm{Leb}" else ops.COUNTING
    if node.is_a("symbol", r"\pi") and not elab.meanings(node.text) and Use(node.text) not in elab.meta.sorts:
        elab.revise(Use(node.text), Dist(space or elab.usual_space()))
    wanted = Dist(space or elab.usual_space())
    if not name_of(node) and not (len(factors) == 2 and family_of(elab, factors[0], factors[1])):
        return _compound(elab, node, wanted)
    term = elab.term(node)
    if isinstance(space, MatrixType) and term.op is not None and spell(factors[-1]) == "(0,1)":
        if term is elab.scope.families["NormalByVariance"](Num(0), Num(1)):
            elab.note(spell(node), f"{display(node)} is the standard normal on vectors")
            return elab.scope.families["MultivariateNormal"](ops.zeros(space.rows), ops.identity(space.rows))
    if isinstance(term.type, Function):
        return elab.opaque(node, "the distribution of this function", wanted, *term.variables)
    if not isinstance(term.type, MeasureType):
        elab.suggest(term, wanted)
        raise SortMismatch(f"{display(node)} is {a_sort(term.type)}, where a distribution is needed", node.start)
    return term


def _compound(elab: Elaborator, node: Node, wanted: MeasureType) -> Term:
    r"""The measure for `Q(S)`, `p(x \mid y)`, a mixture or a composition: an unknown, unless it is declared."""
    head = factors_of(node)[0]
    if name_of(head) and any(_gives_measure(meaning.term.type) for meaning in lookup(elab, head)):
        try:
            if isinstance((term := elab.term(node)).type, MeasureType):
                return term
        except SortMismatch:
            pass
    return elab.opaque(node, "this distribution", wanted)


def _gives_measure(kind: Type) -> bool:
    while len(kind.parts) == 2 and not isinstance(kind, MeasureType) and isinstance(kind.parts[1], Type):
        kind = kind.parts[1]
        if isinstance(kind, MeasureType):
            return True
    return False


def is_measure(elab: Elaborator, node: Node, letters: frozenset[str] = conventions.MEASURES) -> bool:
    """Whether a tree is declared as a distribution, or looks like one."""
    factors = factors_of(unbracketed(node))
    head = factors[0].args[0] if factors[0].kind == "sup" and not name_of(factors[0]) else factors[0]
    if len(factors) == 2 and family_of(elab, head, factors[1]):
        return True
    if not name_of(head) or (len(factors) > 1 and not factors[1].is_a("op", "otimes", "circ", "times")
                             and not (len(factors) == 2 and is_argument(factors[1]))):  # fmt: skip
        return False
    if head.is_a("symbol", r"\mathrm{Leb}", r"\mathrm{count}"):
        return True
    if (known := lookup(elab, head)) and not elab.is_open(known[0].term):
        kind = known[0].term.type
        return known[0].role in ("mass", "density") or isinstance(kind, MeasureType) or _gives_measure(kind)
    found = elab.meta.sorts.get(Use(spell(head)))
    return isinstance(found, MeasureType) if found else conventions.letter(spell(head)) in letters


def measure_pair(elab: Elaborator, one: Node, other: Node) -> tuple[Term, Term]:
    """Two measures on one space."""
    first = measure(elab, one)
    second = measure(elab, other, first.type.parts[0])
    if first.type.parts[0] is not second.type.parts[0]:
        for term, model in ((first, second), (second, first)):
            move_to_space(elab, term, model.type.parts[0])
        first = measure(elab, one, second.type.parts[0])
    return first, second


def move_to_space(elab: Elaborator, distribution: Term, space: Type) -> None:
    """Put a guessed distribution on another space, once."""
    head = distribution
    while head.op is ops.call:
        head = head.args[0]
    use = elab.origins.get(head)
    if use and distribution.type.parts[0] is not space and use not in elab.meta.moved:
        elab.meta.moved.add(use)
        elab.revise(use, Dist(space))
