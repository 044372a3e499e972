"""A result in words: what its variables are, what is supposed, and what follows."""

from collections.abc import Iterable, Sequence

from pbsym.latex.write import logic
from pbsym.latex.write.names import symbol
from pbsym.proof.derivation import Citation, Hypothesis
from pbsym.render.article import Block, Bullets, Display, Math, Paragraph, Words, join_words
from pbsym.terms import (
    EXT,
    INT,
    NAT,
    PROP,
    REAL,
    Function,
    Lambda,
    MatrixType,
    MeasureType,
    Number,
    Pair,
    Seq,
    Term,
    Type,
    Var,
    ops,
)

_NUMBERS: dict[Type, tuple[str, str]] = {
    NAT: ("a natural number", "natural numbers"),
    INT: ("an integer", "integers"),
    REAL: ("a real number", "real numbers"),
    EXT: ("an extended real number", "extended real numbers"),
    PROP: ("a proposition", "propositions"),
}
_ORDERS = (ops.le, ops.lt, ops.ge, ops.gt)
_SETS: dict[Type, str] = {**logic.SETS, EXT: r"[-\infty, \infty]"}


def statement_in_words(hypotheses: Sequence[Hypothesis], conclusion: Term, known: Iterable[Term] = ()) -> list[Block]:
    """The blocks that state a result. `known` are the variables that the reader has already met."""
    claims = [hypothesis.claim for hypothesis in hypotheses]
    variables = dict.fromkeys(var for claim in (*claims, conclusion) for var in claim.variables)
    # "δ > 0" already says that δ is a number.
    compared = {side for claim in claims for part in _atoms(claim) if part.op in _ORDERS for side in part.args}
    introduced = {*known, *(var for var in compared if var.type is REAL)}
    blocks: list[Block] = []
    if letting := sorts([var for var in variables if var not in introduced]):
        blocks.append(Paragraph(letting, new=False))
    said = suppositions(hypotheses)
    if len(said) > 2 or len(said) == 2 and any(isinstance(word, Term) and opens_with_words(word) for word in said[0]):
        ends = [";"] * (len(said) - 1) + ["."]
        items = tuple((*words, end) for words, end in zip(said, ends, strict=True))
        blocks += [Paragraph(("Suppose that",), new=False), Bullets(items)]
    elif said:
        blocks.append(Paragraph(("Suppose that ", *join_words(said, " and that "), "."), new=False))
    lead = ("Then" if blocks else "We have") + ("," if opens_with_words(conclusion) else "")
    return [*blocks, Paragraph((lead,), new=False), Display(conclusion)]


def _atoms(claim: Term) -> list[Term]:
    return [part for side in claim.args for part in _atoms(side)] if claim.op is ops.and_ else [claim]


def opens_with_words(claim: Term) -> bool:
    return claim.op is not None and claim.op.name in ("with_probability", "forall", "implies", "almost_everywhere")


def is_displayed(claim: Term) -> bool:
    """Whether, after its quantifiers and conditions, the claim is a formula that can stand on a line of its own."""
    while opens_with_words(claim) or isinstance(claim, Lambda):
        claim = claim.args[-1]
    parts = _atoms(claim)
    return all(
        part.op in logic.SIGNS and part.args[0].type is not PROP and part.args[0] is not part.args[1] for part in parts
    )


def suppositions(hypotheses: Sequence[Hypothesis]) -> list[Words]:
    """Each hypothesis in its author's words; the ranges of plain numbers come first, and together."""
    numeric = [one for one in hypotheses if not one.words and _is_numeric(one.claim)]
    ranges = logic.pair_ranges([part for one in numeric for part in logic.displayed_conjuncts(one.claim)])
    said: list[Words] = [join_words([(claim,) for claim in ranges])] if ranges else []
    bare: list[Term] = []
    for hypothesis in (*(one for one in hypotheses if one not in numeric), None):
        if hypothesis and not hypothesis.words:
            bare += logic.displayed_conjuncts(hypothesis.claim)
            continue
        said += _with_shared_subjects(logic.pair_ranges(bare))
        bare = []
        if hypothesis and hypothesis.words not in said:
            said.append(hypothesis.words)
    return said


def _is_numeric(claim: Term) -> bool:
    return all(isinstance(part.type, Number) or part.type is PROP for part in claim.walk())


def _with_shared_subjects(claims: list[Term]) -> list[Words]:
    """The claims, with those on one subject joined, as in "h is measurable and bounded"."""
    said: list[Words] = []
    for before, claim in zip([ops.TRUE, *claims], claims, strict=False):
        if {before.op, claim.op} <= logic.PROPERTIES.keys() and before.args[0].key == claim.args[0].key:
            said[-1] += (f" and {logic.PROPERTIES[claim.op]}",)  # type: ignore[index]
        elif before.op is claim.op is ops.measurable and len(said[-1]) == 1 and all(map(_is_named, (before, claim))):
            said[-1] = (before.args[0], " and ", claim.args[0], " are measurable")
        else:
            said.append((claim,))
    return said


def _is_named(claim: Term) -> bool:
    body = claim.args[0].args[1]
    return body.op is ops.call and all(isinstance(part, Var) for part in body.args)


def citation_blocks(citations: Sequence[Citation]) -> list[Block]:
    blocks: list[Block] = []
    for citation in citations:
        lead = f"This rests on a cited fact, which is not proved here ({citation.source.rstrip('.')}):"
        blocks += [Paragraph((lead,)), Display(citation.claim, inline_if_short=True)]
    return blocks


def sorts(variables: Iterable[Var]) -> Words:
    groups: dict[Type, list[Var]] = {}
    for var in sorted(variables, key=lambda var: (var.type in _NUMBERS, not isinstance(var.type, MeasureType))):
        groups.setdefault(var.type, []).append(var)
    phrases = [
        (*join_words([(var,) for var in group]), " " if place else " be ", *_sort(kind, len(group) > 1))
        for place, (kind, group) in enumerate(groups.items())
    ]
    return ("Let ", *join_words(phrases, ", and "), ".") if phrases else ()


def _sort(kind: Type, plural: bool) -> Words:
    def noun(words: str, where: str) -> str:
        return f"{words}s {where} " if plural else f"{'an' if words[0] in 'aeiou' else 'a'} {words} {where} "

    if kind in _NUMBERS:
        return (_NUMBERS[kind][plural],)
    if isinstance(kind, MeasureType):
        return noun("probability distribution" if kind.probability else "σ-finite measure", "on"), _set(kind.space)
    if isinstance(kind, Function):
        domains = []
        while isinstance(kind, Function):
            domains.append(kind.domain)
            kind = kind.range
        domain = Math(r" \times ".join(_set(part).source for part in domains))
        name = {REAL: "real function", EXT: "extended real function", PROP: "predicate"}.get(kind)  # type: ignore[call-overload, unused-ignore]
        if isinstance(kind, MeasureType):
            return noun("kernel", "from"), domain, " to ", _set(kind.space)
        return (noun(name, "on"), domain) if name else (noun("function", "from"), domain, " to ", _set(kind))
    if isinstance(kind, MatrixType) and kind.columns.value != 1:
        return "matrices in " if plural else "a matrix in ", _set(kind)
    if isinstance(kind, Seq):
        if isinstance(kind.item, MeasureType):
            return noun("sequence", "of"), "distributions on ", _set(kind.item.space)
        return noun("sequence", "in"), _set(kind.item)
    return noun("vector" if isinstance(kind, MatrixType) else "point", "in"), _set(kind)


def _set(kind: Type) -> Math:
    if isinstance(kind, Pair):
        return Math(rf"{_set(kind.first).source} \times {_set(kind.second).source}")
    if isinstance(kind, MatrixType):
        sizes = [size.value for size in (kind.rows, kind.columns)]
        shape = [symbol(size) if isinstance(size, str) else str(size) for size in sizes[: 1 + (sizes[1] != 1)]]
        return Math(r"\mathbb{R}^{" + r" \times ".join(shape) + "}")
    if isinstance(kind, Seq):
        return Math(rf"{{{_set(kind.item).source}}}^{{\mathbb{{Z}}}}")
    name = str(kind).lstrip("_") or "_"
    is_capital = len(name) == 1 and "A" <= name <= "Z"
    return Math(_SETS.get(kind) or (rf"\mathcal{{{name}}}" if is_capital else symbol(name)))
