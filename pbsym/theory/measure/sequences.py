"""Functions of the first items of a sequence, and how the next of some independent items is integrated out."""

from pbsym import kernel
from pbsym.kernel import Theorem
from pbsym.kernel.axioms.symbols import P, T, defined, each, f, i, k, m, n, phi, w
from pbsym.proof import Apply, Proof, Rewrite, Substitute, Unfold, Using, aside, routine, spelled_out
from pbsym.tactics.conv import binder, rhs
from pbsym.terms import EXT, INT, Definition, Dist, Fn, Lambda, Seq, Term, Var, between, for_all, if_then, ops, unfolded
from pbsym.terms.operators import finite, independent_family, integral, measurable
from pbsym.terms.vocabulary import jointly_measurable, prefix

S, other, law, j = Var("S", Seq(T)), Var("S'", Seq(T)), Var("P", Dist(Seq(T))), Var("j", INT)
g, h = Var("g", Fn(Seq(T), EXT)), Var("h", Fn(Seq(T), T, EXT))


def agree(count: Term, one: Term = S, another: Term = other) -> Term:
    """That two sequences share their first items."""
    return each(1, count, one[k].eq(another[k]))


def independent_items(measure: Term, count: Term) -> Term:
    outcome = Var("S", measure.type.parts[0])
    return independent_family(measure, count, Lambda(k, Lambda(outcome, outcome[k])))


determined = Definition(
    "determined",
    [j, g],
    for_all(S, other, if_then(agree(j), g(S).eq(g(other)))),
    r"<g> \text{ depends only on the first } <j> \text{ items}",
)
replaced = Definition(
    "replaced",
    [S, j, w],
    ops.sequence(ops.arbitrary(S.type), Lambda(k, ops.ite(k.eq(j), w, S[k]))),
    r"<S>^{(<j>, <w>)}",
)


def _item(proof: Proof, term: Term, value: Term) -> None:
    meaning = kernel.unfold(term.args[0])
    item = proof.have(None, by=Apply("sequence_item", S=rhs(meaning).args[0], x=binder(rhs(meaning)), i=term.args[1]))
    proof.chain(term).eq(item.conclusion.args[0], by=Rewrite("definition", meaning)).eq(rhs(item), by=item).eq(
        value, by=Substitute("cases", "first_case", "second_case")
    )


@routine(prefix(S, j)[i].eq(S[i]), in_history=between(1, i, j))
def prefix_item(proof: Proof) -> None:
    """An item of a history."""
    _item(proof, prefix(S, j)[i], S[i])


@routine(replaced(S, j, w)[j].eq(w))
def replaced_item(proof: Proof) -> None:
    """The item that was replaced."""
    _item(proof, replaced(S, j, w)[j], w)


@routine(replaced(S, j, w)[i].eq(S[i]), elsewhere=i.ne(j))
def replaced_elsewhere(proof: Proof) -> None:
    """An item that was not replaced."""
    _item(proof, replaced(S, j, w)[i], S[i])


@routine(prefix(S, j).eq(prefix(other, j)), agree=agree(j))
def prefix_equal(proof: Proof) -> None:
    """Sequences that share their first items have one history."""
    one, another = (binder(unfolded(prefix(sequence, j)))(i) for sequence in (S, other))
    with proof.fix(i) as same:
        cases = []
        for case in (between(1, i, j), ~between(1, i, j)):
            with aside(proof), proof.fix(assuming=[case]) as block:
                proof.have(
                    one.eq(another), by=Substitute("cases", "first_case", "second_case", kernel.assume(agree(j)))
                )
            cases.append(block.theorem)
        proof.have(one.eq(another), by=Using("cases", *cases))
    sequences = kernel.replace_under(unfolded(prefix(S, j)), 1, same.theorem)
    proof.have(prefix(S, j).eq(prefix(other, j)), by=Substitute("definition", prefix, sequences))


def at_history(proof: Proof, stated: Theorem, sequence: Var = S) -> Theorem:
    """From `determined(n, g)`: a routine claim that g(history of S) = g(S), for every S."""
    count, function = stated.conclusion.args
    with aside(proof), proof.fix(sequence) as block:
        history = prefix(sequence, count)
        proof.have(agree(count, history, sequence), by=Substitute("history", prefix_item()), routine=True)
        rule = kernel.specialise(kernel.specialise(spelled_out(stated), history), sequence)
        proof.have(function(history).eq(function(sequence)), by=Using("history", rule), routine=True)
    return block.theorem


_NOW, _AFRESH = integral(law, Lambda(S, h(S, S[m + 1]))), integral(law, Lambda(other, h(S, other[m + 1])))
_PAST = for_all(w, determined(m, Lambda(S, h(S, w))))


@routine(_NOW.eq(integral(law, Lambda(S, _AFRESH))), independent=independent_items(law, n), earlier=m < n,
         jointly_measurable=jointly_measurable(h), history=_PAST, defined=defined(_NOW))  # fmt: skip
def next_item(proof: Proof) -> None:
    """Among independent items, the next may be drawn afresh while those before it are held fixed."""
    with aside(proof), proof.fix(w) as same:
        proof.last = at_history(proof, kernel.specialise(kernel.assume(_PAST), w))
    history, forget = Lambda(S, prefix(S, m)), Substitute("history", same.theorem)
    proof.have(None, by=Apply("independent_prefix", P=law, m=m, n=n))
    seen = integral(law, Lambda(S, h(history(S), S[m + 1])))
    proof.have(defined(seen), by=forget)
    split = proof.have(None, by=Apply("independent_integral", P=law, h=h, X=history, Y=Lambda(S, S[m + 1])))
    proof.chain(_NOW).eq(seen, by=forget).eq(rhs(split), by=split).eq(integral(law, Lambda(S, _AFRESH)), by=forget)


def _total(count: Term, sequence: Term = S) -> Term:
    return ops.summation(1, count, Lambda(k, f(sequence[k])))


_LONGER, _LAST = (
    integral(ops.iid(P, n + 1), Lambda(S, phi(_total(n + 1)))),
    integral(P, Lambda(w, phi(_total(n) + f(w)))),
)


@routine(_LONGER.eq(integral(ops.iid(P, n), Lambda(S, _LAST))), measurable=measurable(f),
         finite=for_all(w, finite(f(w))), outer_measurable=measurable(phi), defined=defined(_LONGER))  # fmt: skip
def one_more_draw(proof: Proof) -> None:
    """A sum over n + 1 draws is a sum over n draws plus an independent term."""
    longer, step = ops.iid(P, n + 1), Lambda(S, Lambda(w, phi(_total(n) + f(w))))
    with proof.fix(w):
        show_determined(proof, n, Lambda(S, step(S, w)))
    with aside(proof), proof.fix(S) as last:
        proof.have(
            _total(n + 1).eq(_total(n) + f(S[n + 1])),
            by=Rewrite("sum", Apply("sum_last", i=1, j=n + 1, f=binder(_total(n)))),
        )
    now = integral(longer, Lambda(S, step(S, S[n + 1])))
    split = proof.have(_LONGER.eq(now), by=Substitute("sum", last.theorem))
    proof.have(defined(now), by=Using("hypothesis", split))
    proof.have(None, by=Apply("sample_independent", P=P, n=n + 1))
    fresh = proof.have(None, by=Apply(next_item(), P=longer, m=n, n=n + 1, h=step))
    with aside(proof), proof.fix(S) as marginal:
        proof.have(None, by=Apply("sample_marginal", P=P, n=n + 1, i=n + 1, f=step(S)))
    fewer = proof.have(None, by=Apply("sample_prefix", P=P, m=n, n=n + 1, h=Lambda(S, _LAST)))
    chain = proof.chain(_LONGER).eq(now, by=split).eq(rhs(fresh), by=fresh)
    chain.eq(fewer.conclusion.args[0], by=Substitute("marginal", marginal.theorem, prefix_item()))
    chain.eq(rhs(fewer), by=fewer).eq(
        integral(ops.iid(P, n), Lambda(S, _LAST)), by=Substitute("history", prefix_item())
    )


def show_determined(proof: Proof, count: Term, function: Lambda, *equations: Theorem | Term) -> Theorem:
    """A routine claim that the function depends only on the first items: by its form, or as its parts do."""
    one, another = function.var, Var("S'", function.var.type)
    with aside(proof), proof.fix(one, another, assuming=[agree(count, one, another)]) as block:
        shared = kernel.assume(agree(count, one, another))
        parts = [rule if isinstance(rule, Term) else _at(rule, one, another) for rule in equations]
        proof.have(function(one).eq(function(another)), by=Substitute("history", shared, *parts), routine=True)
    return proof.have(determined(count, function), by=Unfold(block.theorem), routine=True)


def _at(stated: Theorem, one: Term, another: Term) -> Theorem:
    return kernel.specialise(kernel.specialise(spelled_out(stated), one), another)
