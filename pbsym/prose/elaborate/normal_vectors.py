"""What the parameters of a normal law say of a random vector."""

from collections.abc import Iterator
from dataclasses import replace

from pbsym.prose.elaborate.facts import Fact
from pbsym.prose.elaborate.problem import Problem
from pbsym.terms import Lambda, ops
from pbsym.terms.vocabulary import matrix_mean, matrix_sub


def moments_of_normal_vectors(problem: Problem) -> Iterator[Fact]:
    """The mean μ and the covariance Σ of each `x ∼ N(μ, Σ)`. Only a proof needs them: a model has them by its law."""
    for fact in problem.facts:
        law, named = fact.term.args if fact.term.op is ops.eq else (fact.term, fact.term)
        if law.op is ops.vector_law and named.op and named.op.name == "MultivariateNormal":
            (chance, vector), (mean, covariance) = law.args, named.args
            if isinstance(vector, Lambda):
                centred = matrix_sub(vector.body, matrix_mean(chance, vector))
                spread = matrix_mean(chance, Lambda(vector.var, centred @ ops.transpose(centred)))
                yield from (
                    replace(fact, term=term) for term in (matrix_mean(*law.args).eq(mean), spread.eq(covariance))
                )
