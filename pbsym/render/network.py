"""The certificate of a network, as a document and as JSON."""

from decimal import Decimal
from typing import Any

from pbsym.bounds.networks import WEIGHT, NetworkCertificate
from pbsym.latex.write import latex
from pbsym.numerics import certify, show
from pbsym.render.article import Article, Block, Code, Display, Paragraph, Table

_MEANINGS = {"sigma": "σ", "log-sigma": "log σ", "log-variance": "log σ²", "rho": "ρ, with σ = softplus ρ"}
_ROWS = 38  # a LaTeX table does not break


def network_document(found: NetworkCertificate) -> Article:
    rows = [
        ((Code(layer.names[0]),), (Code(layer.names[1]),), (_MEANINGS[layer.spread],), (f"{layer.mean.size:,}",))
        for layer in found.layers
    ]
    header = (("Mean",), ("Spread",), ("Read as",), ("Weights",))
    given = {var.name: show(value, digits=9) for var, value in found.inputs.items()}
    centre = "0" if found.layers[0].prior_mean is None else "the given means"
    blocks: list[Block] = [
        Paragraph((f"With probability at least {found.confidence}, the true risk is at most {found.bound.upper}.",)),
        *[Paragraph(("That is no less than the largest loss, so it says nothing.",))] * _is_vacuous(found),
        *(Table(header, tuple(rows[at : at + _ROWS])) for at in range(0, len(rows), _ROWS)),
        Paragraph((
            f"The prior is centred at {centre}, with sd {show(found.prior_sd)}. It is number {found.index} of the "
            f"grid, of weight {show(found.inputs[WEIGHT])}, and KL is at most {found.kl}. On n = {given['n']} "
            f"examples, m = {given['m']} draws have mean risk {given['risk']}, so the empirical risk is at most "
            f"{found.empirical_risk.upper}. The theorem ", Code("certificate"), " then gives",
        )),
        Display(found.formula),
        Paragraph((
            "It assumes a loss in [0, 1], independent examples, a grid and prior means that have not seen them, and "
            "independent draws from this posterior, each scored on all n.",
        )),
    ]  # fmt: skip
    if found.ignored:
        blocks.append(Paragraph(("Taken as fixed before the sample: ", Code(", ".join(found.ignored)), ".")))
    return Article("A risk certificate", tuple(blocks))


def _is_vacuous(found: NetworkCertificate) -> bool:
    return Decimal(found.bound.upper) >= 1


def network_record(found: NetworkCertificate) -> dict[str, Any]:
    return {
        **{name: getattr(found.bound, name) for name in ("value", "lower", "upper")},
        "confidence": found.confidence,
        "vacuous": _is_vacuous(found),
        "empirical_risk": found.empirical_risk.upper,
        "kl": found.kl,
        "prior": {
            "sd": certify(found.prior_sd, digits=17).value,
            "index": found.index,
            "weight": certify(found.inputs[WEIGHT], digits=17).value,
        },
        "formula": latex(found.formula),
        "layers": [
            {"mean": layer.names[0], "spread": layer.names[1], "read_as": layer.spread, "weights": layer.mean.size}
            for layer in found.layers
        ],
        "ignored": list(found.ignored),
    }
