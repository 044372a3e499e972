"""`Glossary`, which puts the setting and each definition before the first result that needs it."""

from collections.abc import Iterable, Iterator, Sequence

from pbsym.kernel.axioms.convexity import jointly_convex
from pbsym.proof import Derivation
from pbsym.proof.derivation import Abbreviation, Line, Remark
from pbsym.render.article import Block, Display, Math, Paragraph, Words
from pbsym.render.derivation import aside_blocks
from pbsym.terms import Definition, Dist, Fn, Number, Op, Term, Var, ops, unfolded, vocabulary
from pbsym.theory.concentration.hoeffding import X, omega
from pbsym.theory.conditioning import martingales, mcdiarmid
from pbsym.theory.conditioning.expectation import C, Y, h, mean
from pbsym.theory.information.binary_kl import p, q
from pbsym.theory.measure.convergence import converges
from pbsym.theory.measure.sequences import determined, replaced
from pbsym.theory.setting import E, P, Q, S, i, n, w, z

_K, _M, _law = Var("K", Fn(w.type, Dist(z.type))), martingales.M, martingales.P
_NEXT = martingales.given_history(_M(martingales.n + 1, S))
# What a reader is told of each standard notion: words, and perhaps a formula that ends the sentence.
_STANDARD: dict[Op, tuple[Words, Term | None]] = {
    vocabulary.KL: (
        ("The Kullback–Leibler divergence is infinite unless ", Q, " has a density under ", P, ", which is written ",
         ops.absolutely_continuous(Q, P), ". In that case it is"),
        vocabulary.KL(Q, P).eq(E(w, Q, ops.log(ops.density(Q, P, w)))),
    ),
    vocabulary.binary_kl: (
        ("The divergence between two coins with chances ", q, " and ", p, " is infinite if ", p, " is 0 or 1 and ",
         q.ne(p), "; otherwise, with ", Math(r"0 \log 0 = 0"), ", it is"),
        vocabulary.binary_kl(q, p).eq(q * ops.log(q / p) + (1 - q) * ops.log((1 - q) / (1 - p))),
    ),
    vocabulary.variance: (
        ("The variance of a random variable is",),
        vocabulary.variance(C.args[0], X).eq(mean((X(omega) - mean(X(omega))) ** 2)),
    ),
    jointly_convex: (
        ("A function of two variables is jointly convex on a square if it lies below each of its chords there. It may "
         "take the value ", ops.INFINITY, "."),
        None,
    ),
    ops.with_density: (
        ("The measure that has the density ", Math("g"), " under ", P, " is written ", Math(r"g \cdot P"), "."), None
    ),
    ops.product_measure: (
        ("The law of two independent draws, one from ", Q, " and one from ", P, ", is written ",
         ops.product_measure(Q, P), "."),
        None,
    ),
    ops.joint: (
        ("A Markov kernel ", _K, " gives a distribution ", _K(w), " at each point ", w, ", in a measurable way. If ", w,
         " is drawn from ", P, " and then ", z, " from ", _K(w), ", the pair has the law ", ops.joint(P, _K), "."),
        None,
    ),
    ops.pushforward: (
        ("The distribution of ", X, " under ", P, " is written ", vocabulary.image(C.args[0], X), "."), None
    ),
    ops.conditional: (
        ("For an integrable ", X, ", the conditional expectation given ", Y, " is a measurable function of ", Y,
         " such that, for every bounded measurable ", h, ","),
        mean(h(Y(omega)) * C).eq(mean(h(Y(omega)) * X(omega))),
    ),
    vocabulary.prefix: (
        ("The history ", vocabulary.prefix(S, n), " of a sequence ", S, " consists of its first ", n, " items."), None
    ),
    replaced: (("Write ", replaced(S, i, z), " for the sequence ", S, " with ", z, " in place of ", S[i], "."), None),
    mcdiarmid.bounded_differences: (
        ("A function of a sequence has bounded differences ", mcdiarmid.c, " in the first ", n, " items if a change "
         "in ", S[i], " alone, for any ", i <= n, ", changes its value by at most ", mcdiarmid.c(i), "."),
        None,
    ),
    **{
        kind: (
            ("Let ", _law, " be the law of a sequence ", S, ", and let each ", _M(n, S), " be an integrable function "
             "of its first ", n, " items ", vocabulary.prefix(S, n), ". Then ", _M,
             f" is a {kind} if, almost surely and for every ", n >= 0, ","),
            relation(_NEXT, _M(martingales.n, S)),
        )
        for kind, relation in ((martingales.martingale, ops.eq), (martingales.supermartingale, ops.le))
    },
}  # fmt: skip
_PLAIN = (determined, converges)  # their notation says it all


class Glossary:
    """What a document has introduced so far. With `standard`, it also defines notions such as KL."""

    def __init__(self, standard: bool) -> None:
        self.standard = standard
        self._remarks: set[Remark] = set()
        self._defined: set[Op | None] = {*_PLAIN}

    def introduce(self, result: Derivation, lines: Sequence[Line] | None) -> list[Block]:
        """What a reader lacks for the statement, and for the proof if its printed lines are given."""
        blocks: list[Block] = []
        own = {item.short.op for item in result.setting if isinstance(item, Abbreviation)}
        for item in result.setting:
            if isinstance(item, Remark) and item not in self._remarks:
                self._remarks.add(item)
                self._defined |= {word.op for word in item.words if isinstance(word, Term) and word.op not in _STANDARD}
                blocks += aside_blocks(item, new=not blocks)
            elif isinstance(item, Abbreviation) and item.short.op not in self._defined:
                self._defined.add(item.short.op)
                needed = [*self._missing([item.long], own)]
                blocks += [*needed, *aside_blocks(item, new=bool(needed) or not blocks)]
        local = [item for item in result.body if isinstance(item, Abbreviation)]
        terms = [*result.theorem.hypotheses, result.statement]
        terms += (
            [*(line.theorem.conclusion for line in lines), *(item.long for item in local)] if lines is not None else []
        )
        return [*blocks, *self._missing(terms, {item.short.op for item in local})]

    def _missing(self, terms: Iterable[Term], later: set[Op | None]) -> Iterator[Block]:
        for part in (part for term in terms for part in term.walk()):
            op = part.op
            if op in self._defined or op in later:
                continue
            if op in _STANDARD:
                self._defined.add(op)
                words, formula = _STANDARD[op]
                if self.standard:
                    self._defined |= {inner.op for word in words if isinstance(word, Term) for inner in word.walk()}
                    yield from self._missing([formula] if formula is not None else [], later)
                    yield Paragraph(words)
                    yield from [Display(formula)] if formula is not None else []
            elif self.standard and isinstance(op, Definition) and op.notation and isinstance(part.type, Number):
                self._defined.add(op)
                general = op(*op.parameters)
                yield from self._missing([op.body], later)
                yield from aside_blocks(Abbreviation(("Write",), general, unfolded(general)), new=True)
