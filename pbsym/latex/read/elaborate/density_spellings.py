r"""`respelled`: a step about a joint law, with its many spellings brought to the few that `JointLaws` reads.

| Written | Becomes |
|---|---|
| `\mathcal{L}(q)`, defined by densities | its definition |
| `\mathrm{p}(x)`, `p(x \| z)`, `f_X(x)`, `f(x | \theta)` | a density |
| `W(y | x)`, the one conditional in the chain | that of the joint law |
| `P_{XY}`, `q(\cdot | x)`, the `p` of `H(p)` | a density with its variables |
| `h(X)`, `H(y | x)`, `I(x; z)` | an entropy or an information of capitals |
| `\langle a \rangle_q` | `E_q[a]` |
| `\iint`, `\int dz\, a`, `\int_z a` | one sign, with the differentials last |
| `\sum_i p(x_i) a_i`, `\sum_i p_i a_i`, `p(z = k)` | sums and densities of values |
| `\sum_i` before every term, `\lim` before both sides | what stands under it |
| `E[Y | X = x]` beside `\sum_y y\, p(y | x)` | a mean under a density; see `as_totals` |
| a bare `P` beside `p(x)` | `p` |
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pbsym.latex.read.elaborate import density_notation as notation
from pbsym.latex.read.elaborate import naming_conventions as conventions
from pbsym.latex.read.elaborate import variable_ranges
from pbsym.latex.read.elaborate.density_notation import (
    ENTROPIES,
    INFORMATIONS,
    before_bar,
    bracket,
    call_of,
    calls_in,
    in_runs,
    is_law,
    is_undefined,
    listed,
    pairs_in,
    replaced,
    rewritten,
    variable_name,
)
from pbsym.latex.read.elaborate.elaborator import display
from pbsym.latex.read.elaborate.marginals import OF_VALUES, Extent
from pbsym.latex.read.elaborate.means_of_values import as_totals
from pbsym.latex.read.elaborate.sum_indices import is_listed_mass, over_values, summands
from pbsym.latex.read.elaborate.usage import (
    arguments_of,
    is_a_label,
    name_of,
    range_subjects,
    scripts_of,
    symbols_in,
)
from pbsym.latex.read.grammar import is_differential
from pbsym.latex.read.scope import Guess, Scope
from pbsym.latex.read.spelling import spell
from pbsym.latex.read.tree import Node, ReadError, branch, factors_of, run_of, unscripted
from pbsym.terms import Num, Number, Var

_OTHER_LAWS = {"f": r"\mathsf{f}", "g": r"\mathsf{g}", r"\pi": r"\mathsf{\pi}"}
_UPRIGHT = {r"\mathrm{p}": "p", r"\mathrm{q}": "q"}
_HEADS = frozenset({*notation.LAWS, *ENTROPIES, *INFORMATIONS, *_UPRIGHT, "h", "Pr"})
_D, _TIMES = Node("symbol", "d"), Node("op", "*")

Trees = list[Node]
Factors = tuple[Node, ...]


class Respelled(NamedTuple):
    """`notes` say what was assumed. A step whose summands differ may hold `otherwise`, as a whole."""

    sides: Trees
    beside: Trees
    notes: tuple[Guess, ...]
    extent: Extent = "whole"
    otherwise: "Respelled | None" = None


def respelled(sides: Sequence[Node], beside: Sequence[Node], scope: Scope) -> Respelled | None:
    """None if the step is not in the notation of densities."""
    trees, count, notes = [*sides, *beside], len(sides), list[Guess]()
    for left, right in reversed(scope.of_densities):
        trees, before = _unfolded(trees, left, right), trees
        notes += [Guess("use", "", f"{display(left)} is as defined")] if trees[:count] != before[:count] else []
    if totals := as_totals(trees, scope):
        trees, notes = totals, [*notes, OF_VALUES]
    if not _may_have_laws(trees[:count], trees):
        return None
    if under_limit := _under_limit(trees[:count]):
        trees, notes = under_limit, [*notes, Guess("opaque", "", "the sides are compared before the limit is taken")]
    had_channel = any(head.is_a("symbol", "W") for head, _ in pairs_in(trees[:count]))
    trees = _with_arguments(_by_letters(_alike([rewritten(tree, _by_form) for tree in trees]), scope), scope)
    if had_channel and not any(head.is_a("symbol", "W") for head, _ in pairs_in(trees[:count])):
        notes.append(Guess("use", "W", "W is a conditional law of the joint one"))
    if any(node.is_a("operator", "int") for tree in trees for node in tree.walk()):
        trees = [*map(partial(rewritten, rule=_with_differentials(trees)), trees)]
    try:
        found = _of_few_variables(trees[:count], trees[count:], scope)
    except ReadError:
        return None
    if not notation.is_in_use(found.sides, found.beside, scope):
        return None
    extent = "summand" if under_limit and found.extent == "whole" else found.extent
    other = found.otherwise if found.otherwise and notation.is_in_use(found.otherwise.sides, [], scope) else None
    if found.otherwise and not other:
        notes.append(Guess("opaque", "", "its terms need not agree one by one"))
    return found._replace(notes=(*notes, *found.notes), extent=extent, otherwise=other)


def _may_have_laws(sides: Trees, trees: Trees) -> bool:
    """A quick test, which most steps fail."""
    if not any(node.text in _HEADS or node.text in _OTHER_LAWS for side in sides for node in side.walk()):
        return False
    if any(_takes_variables(head, group) or group.args[0].is_a("list", "parallel") for head, group in pairs_in(trees)):
        return True
    return all(map(_is_of_bare_laws, sides))


def _takes_variables(head: Node, group: Node) -> bool:
    letter = unscripted(head).text
    if letter in _OTHER_LAWS:
        return _names_variables(head) or "|" in arguments_of(group)[1]
    if letter == "h":
        first = arguments_of(group)[0][0]
        return conventions.is_capital(spell(first)) or factors_of(first)[0].text in _HEADS | _OTHER_LAWS.keys()
    events = (n for n in group.walk() if n.kind in ("logic", "setop") or (n.kind == "sign" and n.text != "="))
    return letter in _HEADS and not any(events)


def _under_limit(sides: Trees) -> Trees | None:
    """The sides without the one limit that they both take."""
    factors = [factors_of(side) for side in sides]
    is_shared = len({some[0] for some in factors}) == 1 and unscripted(factors[0][0]).is_a("operator", "lim")
    return [run_of(some[1:]) for some in factors] if is_shared and all(some[1:] for some in factors) else None


def _alike(trees: Trees) -> Trees:
    """One spelling for a variable that is bold only at times, and for a distribution `P` and its density `p`."""
    calls, shown = calls_in(trees), {*symbols_in(*trees)}
    called = {call.letter for call in calls}
    meant = {letter: letter.lower() for letter in "PQ" if letter.lower() in called and letter not in called}
    meant = {} if any(unscripted(head).text in meant for head, _ in pairs_in(trees)) else meant
    written = {name for call in calls for name in map(conventions.unscripted, call.written)}
    for name in (name for name in written if conventions.is_bold(name)):
        if (plain := conventions.letter(name)) in shown - written:
            meant[plain] = name
    symbols = {Node("symbol", old): Node("symbol", new) for old, new in meant.items() if old in shown}
    return [replaced(tree, symbols) for tree in trees] if symbols else trees


def _of_few_variables(sides: Trees, beside: Trees, scope: Scope) -> Respelled:
    if valued := over_values(sides, scope):
        note = Guess("use", "", "its sums run over all values")
        return Respelled(valued, over_values(beside, scope) or beside, (note,))
    if not variable_ranges.has_ranges(sides):
        return Respelled(sides, beside, ())
    bodies, note = summands(sides), Guess("use", "", "it is read term by term")
    if bodies and _are_of_one_item(bodies):
        return Respelled(bodies, beside, (note,), "summand")
    whole = _of_members(sides, beside, scope)
    with suppress(ReadError):
        if bodies and not variable_ranges.needs_an_instance(bodies):
            blocks = variable_ranges.in_blocks(bodies)
            return Respelled(blocks, [], (note,), "summand", whole) if notation.is_in_use(blocks, [], scope) else whole
    return whole


def _are_of_one_item(bodies: Trees) -> bool:
    stems = [*map(conventions.unscripted, {name for call in calls_in(bodies) for name in call.variables})]
    return len({*stems}) == len(stems) and not variable_ranges.has_ranges(bodies)


def _of_members(sides: Trees, beside: Trees, scope: Scope) -> Respelled:
    if variable_ranges.needs_an_instance(sides):
        written, values = variable_ranges.at_small_count(sides)
    else:
        written, values = variable_ranges.in_blocks(sides), {}
    if any(isinstance(meaning.term, Num) for name in values for meaning in scope.meanings.get(name, ())):
        raise ReadError("the count has a value", sides[0].start)
    before, after = ({name for call in calls_in(trees) for name in call.variables} for trees in (sides, written))
    notes = [Guess("use", "", f"{name or 'the count'} is {size}") for name, size in values.items()]
    wholes = sorted(name for name in before - after if name == conventions.unscripted(name))
    notes += [Guess("opaque", "", f"{display(name)} stands for all its members") for name in wholes]
    return Respelled(
        written, beside if calls_in(written) == calls_in(sides) else [], tuple(notes), "instance" if values else "whole"
    )


def _unfolded(trees: Sequence[Node], left: Node, right: Node) -> Trees:
    """A name is replaced with the arguments of its definition, or without any."""
    head, *arguments = factors_of(left)
    is_measure = unscripted(head).text in (*_HEADS, "D") or any(node.is_a("list", "parallel") for node in left.walk())
    if not name_of(head) or is_measure or len(arguments) > 1 or head in right.walk():
        return [*trees]
    used = {group for other, group in pairs_in(trees) if other == head}
    scripted = (node for tree in trees for node in tree.walk() if node.kind in ("sub", "sup", "prime"))
    is_elsewhere = not arguments and not {item for group in used for item in arguments_of(group)[0]} <= {*right.walk()}
    if len(used | {*arguments}) > 1 or is_elsewhere or any(node.args[0] == head for node in scripted):
        return [*trees]
    whole = branch("group", "()", right, span=(head.start, head.end))
    trees = in_runs(trees, lambda other, _: (whole,) if other == head else None)
    return [rewritten(tree, lambda node: whole if node == head else node) for tree in trees]


def _by_form(node: Node) -> Node:
    if node.kind == "symbol" and node.text in _UPRIGHT:
        return replace(node, text=_UPRIGHT[node.text])
    if node.is_a("operator", "iint"):
        return replace(node, text="int")
    if node.is_a("list", ";", "mid") or node.is_a("group", "()"):  # a pair of variables may stand in brackets
        return replace(node, args=tuple(part.args[0] if _is_a_tuple(part) else part for part in node.args))
    if node.kind == "sub" and node.args[0].is_a("group", "<>") and node.args[0].args:
        mean = branch("sub", "", Node("operator", "E"), node.args[1])
        return (
            branch("run", "", mean, replace(node.args[0], text="[]")) if is_law(factors_of(node.args[1])[0]) else node
        )
    return node


def _is_a_tuple(node: Node) -> bool:
    inside = node.args[0] if node.is_a("group", "()") and node.args else node
    items = (unscripted(item) for item in inside.items())
    is_of_variables = all(item.kind == "dots" or conventions.is_capital(item.text) for item in items)
    return inside is not node and inside.is_a("list", ",") and is_of_variables


def _by_letters(trees: Trees, scope: Scope) -> Trees:
    """What one use of a letter shows of all its uses in the chain."""
    pairs = [(head, group, *arguments_of(group)) for head, group in pairs_in(trees)]
    laws = {
        unscripted(head).text
        for head, _, _, marks in pairs
        if unscripted(head).text in _OTHER_LAWS and ("|" in marks or _names_variables(head))
    }
    compared = (node.args for tree in trees for node in tree.walk() if node.is_a("list", "parallel"))
    are_free = is_undefined("f", scope) and is_undefined("g", scope)
    if are_free and any({factors_of(side)[0].text for side in sides} == {"f", "g"} for sides in compared):
        trees = [
            replaced(tree, {Node("symbol", name): Node("symbol", _OTHER_LAWS[name]) for name in "fg"}) for tree in trees
        ]
        pairs = [(head, group, *arguments_of(group)) for head, group in pairs_in(trees)]
    of_h = [(items, marks) for head, _, items, marks in pairs if head.is_a("symbol", "h")]
    has_mean = any(node.text == "E" for tree in trees for node in tree.walk())
    is_h_entropy = (
        all(conventions.is_capital(spell(items[0])) or is_law(factors_of(items[0])[0]) for items, _ in of_h)
        and (not has_mean or any("|" in marks for _, marks in of_h))
        and notation.may_be_an_entropy("h", scope)
    )
    are_small = any(
        head.is_a("symbol", *ENTROPIES) and "|" in marks or head.is_a("symbol", *INFORMATIONS) and ";" in marks
        for head, _, _, marks in pairs
    )

    conditionals = {unscripted(head).text for head, _, _, marks in pairs if "|" in marks} - {*ENTROPIES, *INFORMATIONS}
    letters = {call.letter for call in calls_in(trees) if call.kind == "density"}
    is_channel = conditionals == {"W"} and len(letters) == 1 and is_undefined("W", scope)

    def rule(head: Node, group: Node) -> Factors | None:
        if is_channel and head.is_a("symbol", "W") and group.args[0].is_a("list", "mid"):
            head = replace(head, text=min(letters))
        if (letter := unscripted(head).text) in laws:
            head = rewritten(
                head, lambda node: replace(node, text=_OTHER_LAWS[letter]) if node.text == letter else node
            )
        if head.is_a("symbol", "h") and is_h_entropy:
            head = replace(head, text=notation.DIFFERENTIAL_ENTROPY)
        inner = group.args[0]
        if is_law(head):
            group = rewritten(group, _with_label)
        if is_law(head) and inner.is_a("list", "parallel"):
            return head, replace(group, args=(replace(inner, text="mid"),))
        if are_small and head.is_a("symbol", *ENTROPIES, *INFORMATIONS) and not call_of(head, group):
            is_plain = all(variable_name(item) and not is_law(item) for item in arguments_of(group)[0])
            subjects = inner.args[0] if inner.is_a("list", "mid") else inner
            return head, replaced(group, {subjects: rewritten(subjects, _in_capitals)}) if is_plain else group
        return head, group

    return _with_prior(in_runs(trees, rule))


def _with_prior(trees: Trees) -> Trees:
    r"""In `\pi(\theta | x) \propto f(x | \theta) \pi(\theta)`, the two letters name one law."""
    prior, calls = _OTHER_LAWS[r"\pi"], [call for call in calls_in(trees) if call.kind == "density"]
    letters = {call.letter for call in calls} - {prior}
    of_prior = {name for call in calls if call.letter == prior for name in call.of}
    is_parameter = bool(of_prior) and all(name.startswith("\\") for name in of_prior)
    if (
        len(letters) != 1
        or not is_parameter
        or not all(call.letter == prior or of_prior.isdisjoint(call.of) for call in calls)
    ):
        return trees
    return [replaced(tree, {Node("symbol", prior): Node("symbol", min(letters))}) for tree in trees]


def _with_label(node: Node) -> Node:
    r"""In an argument of a density, `\theta^{old}` is a name."""
    if node.kind == "sup" and node.args[1].kind == "run" and is_a_label(node.args[1]):
        return replace(node, args=(node.args[0], Node("text", "".join(symbols_in(node.args[1])))))
    return node


def _names_variables(head: Node) -> bool:
    """Whether the subscript is like that of `P_X`, `f_{X,Y}` or `P_{Y|X}`."""
    names = listed(head.args[1]) if head.kind == "sub" else ()
    return bool(names) and all(name_of(name) and conventions.letter(spell(name)) in set("STUVWXYZ") for name in names)


def _in_capitals(node: Node) -> Node:
    is_variable = node.kind == "symbol" and (letter := conventions.letter(node.text)) in set("uvwxyz")
    return replace(node, text=letter.upper().join(node.text.rsplit(letter, 1))) if is_variable else node


def _with_arguments(trees: Trees, scope: Scope) -> Trees:
    """Each law that stands without its variables, with them."""
    nodes = [node for tree in trees for node in tree.walk()]
    shown = [
        (head, group) for head, group in pairs_in(trees) if (call := call_of(head, group)) and call.kind == "density"
    ]
    drawn = {subject for node in nodes if _draws(node) for subject in range_subjects(node)}

    def variables(head: Node) -> Sequence[Node]:
        own = {before_bar(group) for other, group in shown if unscripted(other) == unscripted(head)}
        found = {tuple(drawn)} if len(drawn) == 1 else own or {before_bar(group) for _, group in shown}
        return next(iter(found)) if len(found) == 1 else () if found else (Node("symbol", "z"),)

    def filled(head: Node, group: Node) -> Factors | None:
        items, marks = arguments_of(group)
        if is_law(head) and items[0].is_a("symbol", r"\cdot") and marks[:1] in ("", "|") and ";" not in marks:
            return (head, bracket(variables(head), items[1:])) if variables(head) else None
        return None

    def named(node: Node) -> Node:
        parts = [*node.args, Node("end")]
        for at, part in enumerate(node.args):
            if is_law(part) and _names_variables(part) and not (node.kind == "run" and parts[at + 1].kind == "group"):
                script = part.args[1]
                of, *given = map(listed, script.args if script.is_a("list", "mid") else [script])
                parts[at] = branch("run", "", part, bracket(of, *given))
            elif part.is_a("op", "otimes", "times"):
                parts[at] = _TIMES
        return notation.rebuilt(node, parts[:-1])

    def in_means(node: Node) -> Node:
        return rewritten(node, named) if node.kind == "sub" and node.args[0].text == "E" else node

    if all(_is_of_bare_laws(tree) for tree in trees):
        return [rewritten(branch("group", "()", tree), named) for tree in trees]
    trees = in_runs(trees, lambda head, group: (head, rewritten(group, named)) if _takes_laws(head, group) else None)
    return _with_one_variable(in_runs([rewritten(tree, in_means) for tree in trees], filled), scope)


def _is_of_bare_laws(tree: Node) -> bool:
    """Whether it is a product or quotient of such as `P_{X|Y}`, and of nothing else."""
    is_arithmetic = tree.kind in ("run", "fraction") and all(map(_is_of_bare_laws, tree.args))
    return is_arithmetic or tree.kind == "op" or (is_law(tree) and _names_variables(tree))


def _takes_laws(head: Node, group: Node) -> bool:
    return group.args[0].is_a("list", "parallel") or head.is_a("symbol", *ENTROPIES)


def _draws(node: Node) -> bool:
    return node.kind == "chain" and node.args[1].text == "sim" and is_law(factors_of(node.args[2])[0])


def _with_one_variable(trees: Trees, scope: Scope) -> Trees:
    r"""The bare laws in `H(p, q)`, `D(p ‖ (p + q)/2)` and `\int p \log q`, if the chain has at most one variable."""
    calls, nodes = calls_in(trees), [node for tree in trees for node in tree.walk()]
    groups = [group for head, group in pairs_in(trees) if _takes_laws(head, group)]
    has_bare = any(is_law(item) for group in groups for item in arguments_of(group)[0])
    runs = [node.args for node in nodes if node.kind == "run"]
    totals = [factors for factors in runs if any(factor.is_a("operator", "int", "sum") for factor in factors)]
    shown = [factors[-1] for factors in totals if is_differential(factors, len(factors) - 2)]
    is_short = has_bare and bool(totals) and not calls and all(spell(name) in "xyzw" for name in shown)
    has_entropy = any(
        head.is_a("symbol", *ENTROPIES) and is_law(arguments_of(group)[0][0]) for head, group in pairs_in(trees)
    )
    if len({name for call in calls for name in call.variables}) > 1:
        return trees
    if not (calls or has_entropy or is_short or any(map(is_listed_mass, nodes))):
        return trees
    firsts = (arguments_of(group)[0][0] for head, group in pairs_in(trees) if call_of(head, group))
    variable = next(firsts, shown[0] if shown else Node("symbol", "x"))

    def called(node: Node) -> Node:
        known = [meaning.term for meaning in scope.meanings.get(spell(node), ())]
        if is_law(node) and all(isinstance(term, Var) and not isinstance(term.type, Number) for term in known):
            return branch("run", "", node, bracket([variable]))
        if node.is_a("operator", "int", "sum"):
            return branch("sub", "", node, variable)
        if node.kind not in ("list", "sum", "minus", "fraction", "group", "run") or (
            node.kind == "run" and calls_in([node])
        ):
            return node
        return notation.rebuilt(node, [*map(called, node.args)])

    if is_short and not any(map(is_listed_mass, nodes)):
        return [*map(called, trees)]
    return in_runs(trees, lambda head, group: (head, called(group)) if _takes_laws(head, group) else None)


def _with_differentials(trees: Trees) -> Callable[[Node], Node]:
    """The rule that gives an integral one sign and puts its differentials last, even where they are left out."""
    runs = (node.args for tree in trees for node in tree.walk() if node.kind == "run")
    shown = {factors[at + 1] for factors in runs for at in range(len(factors) - 1) if is_differential(factors, at)}

    def rule(node: Node) -> Node:
        signs = [at for at, factor in enumerate(node.args) if unscripted(factor).is_a("operator", "int")]
        if node.kind != "run" or not signs or signs != [*range(signs[0], signs[-1] + 1)]:
            return node
        rest = [factor for factor in node.args[signs[-1] + 1 :] if not factor.is_a("op", " ")]
        marks = [at for at in range(len(rest) - 1) if is_differential(rest, at)]
        scripts = [scripts_of(node.args[at]) for at in signs]
        if any(ends != scripts[0] for ends in scripts) and any(upper for _, upper in scripts):
            return node
        if marks and (marks != [*range(marks[0], marks[-1] + 1, 2)] or len(marks) < len(signs)):
            return node
        first, last = (marks[0], marks[-1] + 2) if marks else (len(rest), len(rest))
        body, after = (rest[:first], rest[last:]) if first else (rest[last:], [])
        names = [rest[at + 1] for at in marks] or [
            n for lower, upper in scripts if lower and not upper for n in lower.items()
        ]
        if not names and len(signs) == 1:
            is_weighted = len(body) > 2 and is_law(body[0]) and unscripted(body[2]).is_a("operator", "log", "ln")
            names = [*shown] if len(shown) == 1 else [*before_bar(body[1])] if is_weighted else []
        if not names or not body or not all(map(variable_name, names)):
            return node
        is_listing = len(signs) == 1 and (scripts[0][0] or node).items() == (*names,)
        if len(signs) > 1 and not all(
            lower is None or _is_whole(lower, names) for lower, upper in scripts if not upper
        ):
            return node
        sign = unscripted(node.args[signs[0]]) if is_listing else node.args[signs[0]]
        return run_of([*node.args[: signs[0]], sign, *body, *(part for name in names for part in (_D, name)), *after])

    return rule


def _is_whole(domain: Node, names: Sequence[Node]) -> bool:
    return any(notation.is_whole_range(variable_name(name) or "", domain) for name in names)
