"""The name of the rule behind a proof, in a reader's words."""

from collections.abc import Sequence

from pbsym.kernel import Theorem
from pbsym.terms import Definition, MatrixType, MeasureType, ops
from pbsym.terms.vocabulary import KL, gradient

_MINOR = ("monotonicity", "cases", "taking logarithms", "entries")
_LINEAR = {"integral_add", "integral_scale", "expectation_constant"}
_ORDERS = (ops.le, ops.lt, ops.ge, ops.gt)


def rule_name(theorem: Theorem, strategies: Sequence[str]) -> str:
    """The strategies that carried the proof; if there were none, the kind of calculation."""
    named = [name for name in dict.fromkeys(strategies) if name and name not in _MINOR]
    if "independent_product" in theorem.axioms or "independent_products" in theorem.axioms:
        named += ["independence"] * (not any("bound" in name for name in named))
    if named:
        return " and ".join([", ".join(named[:-1]), named[-1]]) if len(named) > 1 else named[0]
    return (
        "monotonicity" if "monotonicity" in strategies and theorem.conclusion.op in _ORDERS else _calculation(theorem)
    )


def _calculation(theorem: Theorem) -> str:
    claim = theorem.conclusion
    parts = [*claim.walk()]
    found = {part.op for part in parts}
    if any(hypothesis.key == claim.key for hypothesis in theorem.hypotheses):
        return "assumption"
    if any(part.op is KL and isinstance(part.args[0].op, Definition) for part in parts):
        return "the closed form of the divergence"
    if "law_integral" in theorem.axioms:
        return "the moments of the distribution"
    if ops.limit in found:
        return "the laws of limits"
    if ops.derivative in found or gradient in found and any("derivative" in name for name in theorem.axioms):
        return "differentiation"
    if "fundamental_theorem" in theorem.axioms:
        return "integration"
    if "integral_congruence" in theorem.axioms and not theorem.axioms & _LINEAR and claim.op is ops.eq:
        return "equal integrands"
    if any(isinstance(part.type, MeasureType) for part in parts) and any("integral" in name for name in theorem.axioms):
        return (
            "monotonicity of expectation"
            if claim.op in _ORDERS and "integral_monotone" in theorem.axioms
            else "linearity of expectation"
        )
    if any(isinstance(part.type, MatrixType) for part in parts):
        return "matrix algebra"
    if not claim.variables:
        return "arithmetic"
    if found & {ops.summation, ops.product}:
        return "the laws of finite sums and products"
    if found & {ops.exp, ops.log} and theorem.axioms:
        return "the tangent bound of exp or log" if "mean_value" in theorem.axioms else "the laws of exp and log"
    return "algebra"
