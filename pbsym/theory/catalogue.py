"""The results by name. Listing them proves nothing and imports nothing."""

from __future__ import annotations

from difflib import get_close_matches
from importlib import import_module
from typing import TYPE_CHECKING

from pbsym.errors import InputError

if TYPE_CHECKING:
    from pbsym.proof import Derivation

# Name: module of this package, summary. The function is the name with underscores.
_SHELF = {
    "change-of-measure": ("information.change_of_measure", "E_Q[h] ≤ KL(Q‖P) + log E_P[e^h] for a bounded h"),
    "change-of-measure-integrable": ("information.change_of_measure", "the same for a Q-integrable h"),
    "change-of-measure-nonnegative": ("information.change_of_measure", "the same for h ≥ 0, which may be infinite"),
    "hoeffding-lemma": ("concentration.hoeffding", "the moment generating function of a bounded variable"),
    "pac-bayes": ("pac_bayes.linear", "the linear PAC-Bayes bound for a loss in [0, 1]"),
    "seeger": ("pac_bayes.seeger", "the PAC-Bayes-kl bound of Langford, Seeger and Maurer, with 2√n"),
    "mcallester": ("pac_bayes.relaxations", "McAllester's square-root bound"),
    "catoni": ("pac_bayes.catoni", "Catoni's bound, for a λ fixed in advance"),
    "thiemann": ("pac_bayes.relaxations", "the PAC-Bayes-λ bound, for every λ in (0, 2) at once"),
    "quadratic": ("pac_bayes.relaxations", "the quadratic bound, which is thiemann at its best λ"),
    "tolstikhin-seldin": ("pac_bayes.relaxations", "the kl bound relaxed to r + √(2rB) + 2B"),
    "grid": ("pac_bayes.linear", "the linear bound for M values of λ at once"),
    "bounded-range": ("pac_bayes.sub_gaussian", "the linear bound for a loss in [a, b]"),
    "sub-gaussian": ("pac_bayes.sub_gaussian", "the linear bound for a sub-Gaussian loss, which may be unbounded"),
    "occam": ("pac_bayes.occam", "Occam's bound for a class of M hypotheses"),
    "occam-weighted": ("pac_bayes.occam", "the same with a prior weight for each"),
    "occam-kl": ("pac_bayes.occam", "the same in kl form"),
    "monte-carlo": ("pac_bayes.monte_carlo", "the empirical risk of a posterior, from m draws of it"),
    "monte-carlo-seeger": ("pac_bayes.monte_carlo", "the kl bound on top of that estimate"),
    "kl-bound": ("pac_bayes.seeger", "the PAC-Bayes-kl bound with the exact constant ξ(n), which cites nothing"),
    "convex-comparator": (
        "pac_bayes.comparator",
        "the general theorem, for any convex measure of the gap between the risks",
    ),
    "uniform-comparator": ("pac_bayes.comparator", "the same, from a moment bound at each parameter"),
    "binomial-comparator": ("pac_bayes.comparator", "the same, with a constant that holds for every distribution"),
    "exponential-moment": ("pac_bayes.exponential_moment", "from an exponential moment to a bound for all posteriors"),
    "change-of-measure-extended": ("information.change_of_measure", "the change of measure for an unbounded h"),
    "gibbs-inequality": ("information.gibbs", "KL(Q‖P) ≥ 0"),
    "gibbs-posterior": ("information.gibbs", "the posterior at which the change of measure is an equality"),
    "chernoff": ("concentration.chernoff", "Chernoff's method for the upper tail"),
    "chernoff-lower": ("concentration.chernoff", "the same for the lower tail"),
    "hoeffding-inequality": (
        "concentration.hoeffding_inequality",
        "the tail of a sum of independent bounded variables",
    ),
    "hoeffding-mean": ("concentration.hoeffding_inequality", "the confidence bound that it gives for a mean in [0, 1]"),
    "kl-tail": ("concentration.kl_tail", "the kl confidence bound for a mean in [0, 1]"),
    "kl-two-tails": ("concentration.kl_tail", "the same on both sides"),
    "kl-nonnegative": ("information.binary_kl", "kl(q‖p) ≥ 0"),
    "kl-terms": ("information.binary_kl", "kl is a sum of two terms x log(x/y), at the edges too"),
    "kl-tangent": ("information.binary_kl", "x log(x/y) lies above its tangent planes"),
    "log-sum": ("information.kl_convexity", "the log-sum inequality for two terms"),
    "kl-convexity": ("information.kl_convexity", "kl is jointly convex on the closed unit square"),
    "kl-variational": ("information.binary_kl", "kl(q‖p) ≥ tq − log(1 − p + p e^t)"),
    "kl-attained": ("information.kl_attained", "kl is the supremum of that over t"),
    "kl-inverse-monotone": ("information.kl_inverse", "kl may be inverted at an upper estimate of the empirical risk"),
    "pinsker": ("information.pinsker", "kl(q‖p) ≥ 2(p − q)²"),
    "refined-pinsker": ("information.pinsker", "kl(q‖p) ≥ (p − q)²/(2p) for q ≤ p"),
    "kl-relaxation": ("information.pinsker", "kl(q‖p) ≤ B gives p ≤ q + √(2pB)"),
    "binomial-step": ("concentration.binomial", "a binomial mean, by the outcome of the last toss"),
    "bernoulli-reduction": (
        "concentration.bernoulli_reduction",
        "among variables in [0, 1], coin tosses are the worst case",
    ),
    "bernoulli-moment": ("concentration.moments", "the moment generating function of a mean in [0, 1]"),
    "comparator-moment": ("concentration.moments", "the exponential moment of a convex comparator, by a binomial sum"),
    "kl-moment": ("concentration.moments", "E exp(n kl(sample mean‖mean)) ≤ ξ(n)"),
}
_ALIASES = {"linear": "pac-bayes"}
RESULTS = {name: summary for name, (_, summary) in _SHELF.items()}


def derivation(name: str) -> Derivation:
    """Prove the result of that name from the axioms, once in a process."""
    name = _ALIASES.get(name, name)
    if name not in _SHELF:
        guesses = get_close_matches(name, [*_SHELF, *_ALIASES], 1)
        advice = f"did you mean {guesses[0]}?" if guesses else "`pbsym list` names them"
        raise InputError(f"there is no result named {name!r}; {advice}")
    module = import_module(f"pbsym.theory.{_SHELF[name][0]}")
    return getattr(module, name.replace("-", "_"))()  # type: ignore[no-any-return]
