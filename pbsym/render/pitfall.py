"""A pitfall for a class: the tempting step, the kernel's refusal, a counterexample, and what is valid instead."""

from collections.abc import Iterator

from pbsym.bounds.pitfalls import Pitfall
from pbsym.latex.write import latex
from pbsym.render.article import Article, Block, Code, Display, Paragraph, SectionTitle, Strong, Table
from pbsym.render.derivation import statement_blocks
from pbsym.render.text import sentence


def pitfall_record(found: Pitfall) -> dict[str, object]:
    example, refusal = found.counterexample, found.refusal
    return {
        "name": found.name,
        "title": found.title,
        "claim": latex(found.claim),
        "refusal": {"step": refusal.step, "condition": refusal.condition, "detail": refusal.detail},
        "counterexample": example
        and {"problem": sentence(example.problem), "inequality": latex(example.inequality), **example.figures},
        "alternative": {"result": found.alternative.name, "words": sentence(found.advice)},
    }


def pitfall_document(found: Pitfall) -> Article:
    return Article(f"Pitfall: {found.title}", tuple(_blocks(found)))


def _blocks(found: Pitfall) -> Iterator[Block]:
    refusal = found.refusal
    yield from (Paragraph(found.temptation), Display(found.claim))
    yield SectionTitle("Where the proof fails")
    yield from (Paragraph(found.attempt), Display(found.step))
    cause = f" The step “{refusal.step}” could not meet its side condition “{refusal.condition}”."
    yield Paragraph((Strong("Refused."), cause))
    yield Paragraph(found.explanation, new=False)
    yield SectionTitle("A counterexample" if found.counterexample else "Unproved, but not shown false")
    if example := found.counterexample:
        yield from (Paragraph(example.problem), Table(example.table[0], example.table[1:]))
        yield from (Paragraph(example.verdict), Display(example.inequality))
    else:
        yield Paragraph(
            (
                "A refusal shows that this proof does not work. "
                "No counterexample is offered, so the claim is not called false.",
            )
        )
    yield SectionTitle("What is valid instead")
    yield Paragraph(found.advice)
    yield from statement_blocks(found.alternative)
    yield Paragraph(("For its proof, run ", Code(f"pbsym derive {found.alternative.name}"), "."))
