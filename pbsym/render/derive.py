"""`derive`: a checked derivation, found by name or in a script, and printed."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pbsym.errors import InputError
from pbsym.latex.infix_parser import parse_arithmetic
from pbsym.latex.write import tidy, writer
from pbsym.latex.write.names import Symbols, symbol
from pbsym.latex.write.writer import Style
from pbsym.proof import Derivation, reparametrise
from pbsym.render.article import Article, Block, PageBreak, SectionTitle
from pbsym.render.derivation import (
    derivation_document,
    exercise_document,
    hypotheses_of,
    printed_lines,
    solution_document,
)
from pbsym.render.formats import render
from pbsym.render.notation_files import read_notation, swaps
from pbsym.render.script import run_script, scripts_named
from pbsym.render.text import sentence
from pbsym.terms import Term
from pbsym.theory import catalogue

Notation = Mapping[str, str] | Path | None


@dataclass(frozen=True)
class Exercise:
    sheet: str
    solution: str
    both: str  # one document, with the solution on a page of its own


def derive(
    source: str | Path | Derivation,
    format: str = "text",
    *,
    detail: str = "textbook",
    fragment: bool = False,
    notation: Notation = None,
    set: Mapping[str, str | Term] | None = None,
) -> str:
    """Print a result of the library, the results of a proof script, or a derivation.

    `notation` swaps symbols, as in {"Q": "rho"}; `set` reparametrises through the kernel, as in {"lam": "lam/n"}.
    """
    results = derivations(source, set)
    documents = [
        derivation_document(result, detail, not fragment, results[:place]) for place, result in enumerate(results)
    ]
    return render(_gathered(documents), format, fragment=fragment, swaps=swaps_of(notation))


def exercise(
    source: str | Path | Derivation,
    format: str = "text",
    *,
    steps: Collection[int] = (),
    detail: str = "textbook",
    fragment: bool = False,
    notation: Notation = None,
    set: Mapping[str, str | Term] | None = None,
) -> Exercise:
    """A proof with its reasons blank, or the formulas of `steps`, and its solution. Of a script, the last proof."""
    result = derivations(source, set)[-1]
    sheet, solution = exercise_document(result, detail, steps, not fragment), solution_document(result, detail)
    both = Article(sheet.title, (*sheet.blocks, PageBreak(), SectionTitle(solution.title), *solution.blocks))
    table = swaps_of(notation)
    return Exercise(*(render(document, format, fragment=fragment, swaps=table) for document in (sheet, solution, both)))


def derivations(source: str | Path | Derivation, settings: Mapping[str, str | Term] | None = None) -> list[Derivation]:
    """The derivations that are asked for. `settings` apply to the last one."""
    if isinstance(source, Derivation):
        found = [source]
    elif scripts := scripts_named(source):
        found = run_script(scripts[0])
    else:
        found = [catalogue.derivation(str(source))]
    return [*found[:-1], _reparametrised(found[-1], settings)] if settings else found


def record(result: Derivation, detail: str = "textbook", notation: Notation = None) -> dict[str, object]:
    """The derivation as plain data, with its formulas in LaTeX."""
    symbols = Symbols(swaps_of(notation))

    def latex(term: Term) -> str:
        return tidy(writer(Style.DISPLAY, symbols)(term).source)

    fields: dict[str, object] = {
        "name": result.name,
        "title": result.title,
        "statement": latex(result.statement),
        "hypotheses": [latex(hypothesis.claim) for hypothesis in hypotheses_of(result)],
        "cited": [{"statement": latex(fact.claim), "source": fact.source} for fact in result.cited],
        "uses": [used.name for used in result.uses],
        "axioms": sorted(result.theorem.axioms),
        "steps": [
            {
                "rule": line.rule,
                "statement": latex(line.theorem.conclusion),
                "reason": sentence(line.reason, symbols),
                "conditions": [latex(condition) for condition in line.conditions],
            }
            for line in printed_lines(result, detail)
        ],
    }
    symbols.refuse_clash()
    return fields


def swaps_of(notation: Notation) -> dict[str, str]:
    return swaps(read_notation(notation) if isinstance(notation, Path) else notation or {})


def _gathered(documents: Sequence[Article]) -> Article:
    if len(documents) == 1:
        return documents[0]
    blocks: list[Block] = [
        block for document in documents for block in (SectionTitle(document.title), *document.blocks)
    ]
    return Article(documents[-1].title, tuple(blocks))


def _reparametrised(result: Derivation, settings: Mapping[str, str | Term]) -> Derivation:
    claims = (*result.theorem.hypotheses, result.statement)
    by_symbol = {symbol(var.name): var for claim in claims for var in claim.variables}
    values = {}
    for name, value in settings.items():
        if symbol(name) not in by_symbol:
            free = ", ".join(sorted(var.name for var in by_symbol.values()))
            raise InputError(f"{result.name} has no free variable {name!r} to set; its free variables are {free}")
        if isinstance(value, str):
            value = parse_arithmetic(value.replace("\\", ""))
            value = value.subs({var: by_symbol.get(symbol(var.name), var) for var in value.variables})
        values[by_symbol[symbol(name)].name] = value
    return reparametrise(result, values)
