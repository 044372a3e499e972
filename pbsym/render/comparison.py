"""The table of bounds, with what may and may not be concluded from it."""

from pbsym.bounds import Comparison, Evaluation
from pbsym.latex.infix_parser import number
from pbsym.render.article import Article, Block, Paragraph, Table, Words, join_words
from pbsym.render.worked_example import input_record, inputs_in_words
from pbsym.terms import Var, ops

_LAM, _DELTA = Var("lam"), Var("delta")
_WARNING = "Picking the best bound afterwards needs a union bound, except among those that share one event."


def comparison_record(comparison: Comparison) -> dict[str, object]:
    bounds = [
        {
            "name": found.statement.name,
            **{key: getattr(found, key) for key in ("value", "lower", "upper", "vacuous")},
            "inputs": input_record(found),
            "cited": [fact.source for fact in found.statement.derivation.cited],
            "event": entry.event,
            "upper_after_union_bound": entry.corrected.upper,
        }
        for entry in comparison.entries
        for found in [entry.evaluation]
    ]
    best = {"name": comparison.best.statement.name, "upper": comparison.best.upper}
    return {"bounds": bounds, "left_out": list(comparison.left_out), "best": best, "note": _WARNING}


def comparison_document(comparison: Comparison) -> Article:
    events, best = comparison.events, comparison.best
    level = _DELTA / len(events)
    header: tuple[Words, ...] = (("Bound",), (_LAM,), ("Rounded up",), ("At ", level), ("Event",))
    rows = [
        ((found.statement.name,), _lam(found), _upper(found), _upper(entry.corrected), (entry.event,))
        for entry in comparison.entries
        for found in [entry.evaluation]
    ]
    kept = [0, 1, 2, 3, 4] if len(events) > 1 else [0, 1, 2]
    first = comparison.entries[0].evaluation
    blocks: list[Block] = [
        Paragraph(("Upper bounds on ", first.statement.true_risk, " for ", *inputs_in_words(first, without=_LAM), ".")),
        Table(tuple(header[i] for i in kept), tuple(tuple(row[i] for i in kept) for row in rows)),
        Paragraph(("Each holds with probability at least ", ops.sub(1, _DELTA), f" by itself. {_WARNING}")),
    ]
    for names in (names for names in events.values() if len(names) > 1):
        blocks.append(Paragraph(("Here ", *join_words([(name,) for name in names]), " share one."), new=False))
    price: Words = (
        (f"With {len(events)} events, each is taken at ", level, ", and the") if len(events) > 1 else ("So the",)
    )
    verdict = (*price, " best that may be quoted is ", number(best.upper), f" ({best.statement.name}).")
    blocks.append(Paragraph(verdict, new=False))
    if comparison.left_out:
        absent = join_words([(name,) for name in comparison.left_out])
        blocks.append(Paragraph(("Left out, for want of a ", _LAM, " fixed before seeing the data: ", *absent, ".")))
    for source, names in _resting_on(comparison).items():
        rests = f"A cited fact, which is not proved here ({source}), underlies "
        blocks.append(Paragraph((rests, *join_words([(name,) for name in names]), ".")))
    return Article("The bounds compared", tuple(blocks))


def _resting_on(comparison: Comparison) -> dict[str, list[str]]:
    """The names of the bounds, by the source of each fact that they cite."""
    names: dict[str, list[str]] = {}
    for proved in (entry.evaluation.statement for entry in comparison.entries):
        for fact in proved.derivation.cited:
            names.setdefault(fact.source, []).append(proved.name)
    return names


def _lam(found: Evaluation) -> Words:
    return (found.inputs[_LAM],) if _LAM in found.inputs else ()


def _upper(found: Evaluation) -> Words:
    return number(found.upper), " (vacuous)" if found.vacuous else ""
