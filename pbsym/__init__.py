"""Verified PAC-Bayes derivations: write them, check course notes, test numerics.

docs/reference.md lists what is public. Each name here is imported when first used, so that the command line starts
without SymPy.
"""

import time
from importlib import import_module
from typing import TYPE_CHECKING, Any

from pbsym.display import PRINTERS

if TYPE_CHECKING:
    from pbsym.bounds import best_lam, bound, compare, kl_inverse, samples_needed, statement, worked_example
    from pbsym.bounds.networks import certify_network
    from pbsym.bounds.pitfalls import pitfall
    from pbsym.distributions.arrays import DiagonalNormal
    from pbsym.distributions.divergence import kl
    from pbsym.distributions.entropies import cross_entropy, entropy
    from pbsym.errors import InputError, PbsymError, Refusal, TermError
    from pbsym.kernel import Theorem
    from pbsym.proof import (
        Algebra,
        Apply,
        Density,
        Derivation,
        Differentiate,
        FailedStep,
        Independence,
        Induction,
        IntegrateTwice,
        Jensen,
        Linearity,
        Markov,
        Monotonicity,
        Proof,
        Rewrite,
        Step,
        Substitute,
        Termwise,
        Tonelli,
        Unfold,
        UnionBound,
        Using,
        aside,
        happened,
        reparametrise,
        spelled_out,
    )
    from pbsym.render.derive import derive, exercise
    from pbsym.render.listing import listing
    from pbsym.render.plots import plot_comparison, plot_parts
    from pbsym.render.trusted import trusted_record
    from pbsym.terms import (
        EXT,
        INT,
        NAT,
        PROP,
        REAL,
        Dist,
        Fn,
        Lambda,
        Matrix,
        Measure,
        Pair,
        Seq,
        Space,
        Term,
        Var,
        between,
        for_all,
        if_then,
        ops,
    )
    from pbsym.terms.operators import exp, log, sqrt
    from pbsym.terms.vocabulary import KL, binary_kl, image, indicator, prefix, probability, variance, with_probability
    from pbsym.theory.catalogue import derivation
    from pbsym.theory.concentration.hoeffding import Hoeffding
    from pbsym.theory.concentration.holder import CauchySchwarz
    from pbsym.theory.concentration.maxima import maximum
    from pbsym.theory.conditioning.expectation import Tower, conditional_mean, conditional_probability
    from pbsym.theory.conditioning.martingales import martingale, supermartingale
    from pbsym.theory.measure.fubini import Fubini
    from pbsym.theory.setting import E

IMPORTED_AT = time.time()  # a file that is newer may differ from the code that runs
_HOMES = {
    "terms": "EXT INT NAT REAL Dist Fn Lambda Matrix Measure Pair PROP Seq Space Term Var between for_all if_then ops",
    "terms.operators": "exp log sqrt",
    "terms.vocabulary": "KL binary_kl image indicator prefix probability variance with_probability",
    "kernel": "Theorem",
    "proof": "Algebra Apply Density Derivation Differentiate FailedStep Independence Induction "
    "IntegrateTwice Jensen Linearity Markov Monotonicity Proof Rewrite Step Substitute Termwise Tonelli "
    "Unfold UnionBound Using aside happened reparametrise spelled_out",
    "theory.concentration.hoeffding": "Hoeffding",
    "theory.concentration.holder": "CauchySchwarz",
    "theory.concentration.maxima": "maximum",
    "theory.conditioning.expectation": "Tower conditional_mean conditional_probability",
    "theory.conditioning.martingales": "martingale supermartingale",
    "theory.measure.fubini": "Fubini",
    "theory.setting": "E",
    "theory.catalogue": "derivation",
    "render.derive": "derive exercise",
    "render.listing": "listing",
    "render.trusted": "trusted_record",
    "render.plots": "plot_comparison plot_parts",
    "bounds": "best_lam bound compare kl_inverse samples_needed statement worked_example",
    "bounds.networks": "certify_network",
    "bounds.pitfalls": "pitfall",
    "errors": "InputError PbsymError Refusal TermError",
    "distributions.divergence": "kl",
    "distributions.entropies": "cross_entropy entropy",
    "distributions.arrays": "DiagonalNormal",
}
__all__ = [
    "EXT", "INT", "KL", "NAT", "PROP", "REAL", "Algebra", "Apply", "CauchySchwarz", "Density", "Derivation",
    "DiagonalNormal", "Differentiate", "Dist", "E", "FailedStep", "Fn", "Fubini", "Hoeffding", "Independence",
    "Induction", "InputError", "IntegrateTwice", "Jensen", "Lambda", "Linearity", "Markov", "Matrix", "Measure",
    "Monotonicity", "Pair", "PbsymError", "Proof", "Refusal", "Rewrite", "Seq", "Space", "Step", "Substitute",
    "Term", "TermError", "Termwise", "Theorem", "Tonelli", "Tower", "Unfold", "UnionBound", "Using", "Var", "aside",
    "best_lam", "between", "binary_kl", "bound", "certify_network", "compare", "conditional_mean",
    "conditional_probability", "cross_entropy", "derivation", "derive", "entropy", "exercise", "exp", "for_all",
    "happened", "if_then", "image", "indicator", "kl", "kl_inverse", "listing", "log", "martingale", "maximum",
    "ops", "pitfall", "plot_comparison", "plot_parts", "prefix", "probability", "reparametrise", "samples_needed",
    "spelled_out", "sqrt", "statement", "supermartingale", "trusted_record", "variance", "with_probability",
    "worked_example",
]  # fmt: skip

PRINTERS["latex"] = lambda term: import_module("pbsym.latex.write").latex(term)
PRINTERS["markdown"] = lambda result: import_module("pbsym.render.jupyter").markdown(result)


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"pbsym.{module}"), name)
    raise AttributeError(f"module 'pbsym' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
