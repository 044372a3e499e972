"""What a proof used, in a reader's words: `Method` for a kind of calculation, and `rule_name` for a whole proof."""

from collections.abc import Sequence
from enum import Enum

from pbsym.tactics.index import Lemma


class Method(Enum):
    """The most telling comes first."""

    INDEPENDENCE = "independence"
    CLOSED_FORM = "the closed form of the divergence"
    MOMENTS = "the moments of the distribution"
    LIMITS = "the laws of limits"
    DIFFERENTIATION = "differentiation"
    INTEGRATION = "integration"
    MONOTONICITY = "monotonicity"
    MEAN_ORDER = "monotonicity of expectation"
    LINEARITY = "linearity of expectation"
    MATRICES = "matrix algebra"
    SUMS = "the laws of finite sums and products"
    TANGENTS = "the tangent bound of exp or log"
    EXP_LOG = "the laws of exp and log"
    CONGRUENCE = "equal terms"
    ALGEBRA = "algebra"
    ARITHMETIC = "arithmetic"


Label = Lemma | str | Method  # a lemma of the library, the name of a strategy, or a calculation


def rule_name(used: Sequence[Label]) -> str:
    """The lemmas and strategies in order of use; if there are none, the most telling calculation."""
    names = [
        *dict.fromkeys(
            label if isinstance(label, str) else label.title for label in used if not isinstance(label, Method)
        )
    ]
    if not names:
        return next((method for method in Method if method in used), Method.ALGEBRA).value
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]
