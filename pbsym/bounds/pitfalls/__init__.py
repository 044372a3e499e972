"""Five ways to misuse the PAC-Bayes bound. Each faulty step is really tried, and each counterexample computed."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from pbsym.bounds.pitfalls.counterexamples import Counterexample
from pbsym.errors import InputError, Refusal
from pbsym.proof import Derivation
from pbsym.proof.derivation import Text
from pbsym.terms import Term

PITFALLS = {
    "lambda-after-data": "choosing λ after seeing the data",
    "prior-after-data": "choosing the prior after seeing the data",
    "full-support": "treating the posterior as if it had the prior's full support",
    "mean-weights": "taking the risk of a posterior for the risk at its mean weights",
    "unbounded-loss": "applying the bound to an unbounded loss",
}


@dataclass(frozen=True)
class Pitfall:
    name: str
    temptation: Text  # leads up to `claim`
    claim: Term
    attempt: Text  # leads up to `step`, the line of the proof that is refused
    step: Term
    refusal: Refusal
    explanation: Text
    counterexample: Counterexample | None  # without one the claim is unproved, and not called false
    advice: Text
    alternative: Derivation

    @property
    def title(self) -> str:
        return PITFALLS[self.name]


def pitfall(name: str) -> Pitfall:
    """The pitfall of that name, with its refusal and its counterexample.

    >>> pitfall("prior-after-data").refusal.step
    'Tonelli'
    """
    if name not in PITFALLS:
        raise InputError(f"there is no pitfall named {name!r}; choose from {', '.join(PITFALLS)}")
    build: Callable[[], Pitfall] = getattr(import_module(f"{__name__}.explanations"), name.replace("-", "_"))
    return build()
