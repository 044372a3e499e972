"""Everything that is trusted: the rules, the decision procedures and the axioms."""

from collections.abc import Iterator

from pbsym.kernel import AXIOMS, DECISION_PROCEDURES, RULES, Axiom
from pbsym.kernel.axioms import TOPICS
from pbsym.latex.write import latex
from pbsym.proof.confirmed import is_confirmed
from pbsym.render.article import Article, Block, Bullets, Code, Display, Paragraph, SectionTitle, Strong
from pbsym.render.statement import sorts


def trusted_record() -> dict[str, object]:
    def rules(deciding: bool) -> list[dict[str, str]]:
        return [{"name": name, "words": words} for name, words in _rules(deciding)]

    axioms = [
        {
            "name": axiom.name,
            "words": axiom.words,
            "source": axiom.source,
            "confirmed": is_confirmed(axiom),
            "conditions": {name: latex(condition) for name, condition in axiom.conditions.items()},
            "conclusion": latex(axiom.conclusion),
            "statement": latex(axiom.statement),
            "variables": {var.name: str(var.type) for var in axiom.statement.variables},
        }
        for axiom in AXIOMS.values()
    ]
    return {"rules": rules(False), "decision_procedures": rules(True), "axioms": axioms}


def trusted_document() -> Article:
    summary = (
        f"Every theorem comes from these {len(_rules(False))} rules, {len(DECISION_PROCEDURES)} decision procedures "
        f"and {len(AXIOMS)} axioms, of which {sum(map(is_confirmed, AXIOMS.values()))} are confirmed by a proof in "
        "Coq. Γ stands for the hypotheses of a theorem. An extended real number may also be undefined; = is identity, "
        "and an order holds only between defined values."
    )
    blocks: list[Block] = [Paragraph((summary,))]
    for title, deciding in (("Rules", False), ("Decision procedures", True)):
        blocks += [SectionTitle(title), Bullets(tuple((Code(name), f": {words}") for name, words in _rules(deciding)))]
    for topic in TOPICS:
        blocks.append(SectionTitle(f"Axioms: {topic.__name__.rpartition('.')[2].replace('_', ' ')}"))
        blocks += [block for axiom in topic.FACTS for block in _axiom(axiom)]
    return Article("What pbsym trusts", tuple(blocks))


def _rules(deciding: bool) -> list[tuple[str, str]]:
    return [
        (name, " ".join(words.split())) for name, words in RULES.items() if (name in DECISION_PROCEDURES) == deciding
    ]


def _axiom(axiom: Axiom) -> Iterator[Block]:
    mark = "Confirmed in Coq" if is_confirmed(axiom) else "Not confirmed in Coq"
    words = f" {axiom.words} ({axiom.source}.) {mark}. "
    yield Paragraph((Strong(f"{axiom.name}."), words, *sorts(axiom.statement.variables)))
    if axiom.conditions:
        yield Paragraph(("Suppose that",), new=False)
        yield Bullets(tuple((claim, f" ({name})") for name, claim in axiom.conditions.items()))
    yield Paragraph(("Then",), new=False)
    yield Display(axiom.conclusion, inline_if_short=True)
