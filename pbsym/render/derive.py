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
from pbsym.render.article import Article, PageBreak, SectionTitle
from pbsym.render.derivation import hypotheses_of, printed_lines
from pbsym.render.formats import render
from pbsym.render.handout import exercise_document, handout, solution_document
from pbsym.render.notation_files import read_notation, swaps
from pbsym.render.script import run_script, scripts_named
from pbsym.render.text import sentence
from pbsym.terms import Term
from pbsym.theory import catalogue

Source = str | Path | Derivation
Notation = Mapping[str, str] | Path | None

COURSE = "course"


@dataclass(frozen=True)
class Exercise:
    sheet: str
    solution: str
    both: str  # one document, with the solution on a page of its own


def derive(
    source: Source | Sequence[Source],
    format: str = "text",
    *,
    detail: str = "textbook",
    fragment: bool = False,
    notation: Notation = None,
    set: Mapping[str, str | Term] | None = None,
    with_lemmas: bool = False,
    title: str = "",
) -> str:
    """Print results of the library, those of proof scripts, or derivations, as one document; or "course".

    `with_lemmas` adds the proof of everything that they rest on.
    `notation` swaps symbols, as in {"Q": "rho"}; `set` reparametrises through the kernel, as in {"lam": "lam/n"}.
    """
    contents: list[Derivation | str] = [*derivations(source, set)]
    if source in (COURSE, [COURSE]) and not set:
        contents = []
        for section, names in catalogue.COURSE.items():
            contents += [section, *map(catalogue.derivation, names)]
        with_lemmas, title = True, title or catalogue.COURSE_TITLE
    table = swaps_of(notation)
    document = handout(contents, detail, lemmas=not fragment, proofs=with_lemmas, title=title, variant=repr(table))
    return render(document, format, fragment=fragment, swaps=table)


def exercise(
    source: Source | Sequence[Source],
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


def derivations(
    source: Source | Sequence[Source], settings: Mapping[str, str | Term] | None = None
) -> list[Derivation]:
    """The derivations that are asked for. `settings` apply to the last one."""
    found: list[Derivation] = []
    for one in [source] if isinstance(source, str | Path | Derivation) else source:
        if isinstance(one, Derivation):
            found.append(one)
        elif scripts := scripts_named(one):
            found += run_script(scripts[0])
        else:
            names = [name for names in catalogue.COURSE.values() for name in names] if one == COURSE else [str(one)]
            found += map(catalogue.derivation, names)
    if not found:
        raise InputError("name at least one result")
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
