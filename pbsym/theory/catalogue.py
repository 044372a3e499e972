"""`RESULTS`, the summaries of the library's printed results by name, and `derivation`, which proves one."""

from difflib import get_close_matches

from pbsym.errors import InputError
from pbsym.proof import Derivation
from pbsym.proof.results import Result
from pbsym.tactics.index import all_lemmas

# The order of reading. Results that are not named here follow, by name.
_ORDER = """
    change-of-measure change-of-measure-integrable change-of-measure-nonnegative hoeffding-lemma pac-bayes seeger
    mcallester catoni thiemann quadratic tolstikhin-seldin grid bounded-range sub-gaussian occam occam-weighted occam-kl
    monte-carlo monte-carlo-seeger kl-bound convex-comparator uniform-comparator binomial-comparator exponential-moment
    change-of-measure-extended gibbs-inequality gibbs-posterior chernoff chernoff-lower hoeffding-inequality
    hoeffding-mean kl-tail kl-two-tails kl-nonnegative kl-terms kl-tangent log-sum kl-convexity kl-variational
    kl-attained kl-inverse-monotone pinsker refined-pinsker kl-relaxation binomial-step bernoulli-reduction
    bernoulli-moment comparator-moment kl-moment stirling xi-estimate markov-inequality chebyshev cantelli
    cauchy-schwarz holder sub-gaussian-tail maximal-inequality bennett-lemma bernstein-inequality pac-bayes-bernstein
    data-processing kl-product kl-chain-rule transportation pinsker-events mutual-information-bound tandem tandem-kl
    countable-union-bound certificate fubini dominated-convergence total-expectation tower conditional-jensen
    total-variance azuma mcdiarmid ville time-uniform
""".split()
COURSE_TITLE = "From Markov's inequality to time-uniform PAC-Bayes bounds"
COURSE = {
    title: names.split()
    for title, names in {
        "Tails from moments": "markov-inequality chebyshev cantelli cauchy-schwarz holder",
        "Exponential moments": "chernoff sub-gaussian-tail hoeffding-lemma hoeffding-inequality maximal-inequality "
        "bennett-lemma bernstein-inequality",
        "The change of measure": "gibbs-inequality change-of-measure transportation pinsker-events",
        "Linear PAC-Bayes bounds": "pac-bayes exponential-moment pac-bayes-bernstein",
        "The kl bound": "kl-convexity pinsker kl-moment kl-tail kl-two-tails kl-bound xi-estimate seeger mcallester",
        "Conditioning": "total-expectation tower conditional-jensen total-variance",
        "Information": "data-processing kl-product kl-chain-rule mutual-information-bound",
        "Majority votes and certificates": "tandem tandem-kl countable-union-bound monte-carlo certificate",
        "Martingales": "azuma mcdiarmid ville time-uniform",
    }.items()
}
_ALIASES = {"linear": "pac-bayes"}
_FOUND = {lemma.name: lemma for lemma in all_lemmas() if isinstance(lemma, Result) and lemma.name[0] != "_"}
RESULTS = {name: _FOUND[name].summary for name in (*_ORDER, *sorted(_FOUND))}


def derivation(name: str) -> Derivation:
    """The result of that name, proved from the axioms once in a process."""
    name = _ALIASES.get(name, name)
    if name not in RESULTS:
        guesses = get_close_matches(name, [*RESULTS, *_ALIASES], 1)
        advice = f"did you mean {guesses[0]}?" if guesses else "`pbsym list` names them"
        raise InputError(f"there is no result named {name!r}; {advice}")
    return _FOUND[name].derivation()
