"""`markdown`: a theorem or a derivation as Jupyter shows it."""

from pbsym.kernel import Theorem
from pbsym.proof import Derivation
from pbsym.proof.derivation import Hypothesis
from pbsym.render.article import Article, Environment
from pbsym.render.formats import render
from pbsym.render.handout import handout
from pbsym.render.statement import statement_in_words
from pbsym.terms.plain import distinguished


def markdown(result: Theorem | Derivation) -> str:
    if isinstance(result, Derivation):
        return render(handout([result], lemmas=False), "markdown", fragment=True)
    *hypotheses, conclusion = distinguished([*result.hypotheses, result.conclusion])
    blocks = statement_in_words([Hypothesis(claim) for claim in hypotheses], conclusion)
    return render(Article("", (Environment("Theorem", "", tuple(blocks)),)), "markdown")
