"""Joint laws and images: their marginals, null sets and densities, and statements of high probability under them."""

from pbsym import kernel
from pbsym.kernel.axioms.symbols import A, P, T, U, a, f, w, x, z
from pbsym.proof import Apply, Proof, Substitute, Termwise, Using, aside, routine, spelled_out
from pbsym.tactics.conv import binder, lhs, rewrite_theorem, rhs
from pbsym.tactics.index import named_rule
from pbsym.tactics.laws.events import by_event
from pbsym.tactics.rewriting import rewrite_all
from pbsym.terms import EXT, PROP, REAL, Dist, Fn, Lambda, Pair, Term, Var, for_all, if_then, ops, unfolded
from pbsym.terms.operators import almost_everywhere, finite, first, integral, ite, joint, log, measurable, second
from pbsym.terms.vocabulary import KL, image, indicator, probability, with_probability
from pbsym.theory.measure.unions import from_witness

K, X, Q, p = Var("K", Fn(T, Dist(U))), Var("X", Fn(T, U)), Var("Q", Dist(T)), Var("w,z", Pair(T, U))
h, event, B = Var("h", Fn(p.type, EXT)), Var("A", Fn(U, PROP)), Var("B", Fn(T, U, PROP))
PAIRS = "first_of_pair", "second_of_pair"
_JOINT = joint(P, K)


def iterate(proof: Proof, total: Term) -> kernel.Theorem:
    """A routine claim that an integral under a joint law, which must be defined, is the iterated one."""
    (outer, inner), function = total.args[0].args, binder(total)
    law = proof.have(None, by=Apply("joint_integral", P=outer, K=inner, h=function), routine=True)
    plain = rewrite_all(proof.context, rhs(law), [named_rule(name) for name in PAIRS])
    return proof.have(total.eq(rhs(plain)), by=Using("Fubini's theorem", law, plain), routine=True)


@routine(image(_JOINT, Lambda(p, first(p))).eq(P), kernel=measurable(K))
def joint_marginal(proof: Proof) -> None:
    """The first coordinate of a joint law has the law that it was drawn from."""
    marginal = image(_JOINT, Lambda(p, first(p)))
    with proof.fix(A, assuming=[measurable(A)]):
        flag = Lambda(w, ite(A(w), 1, 0))
        changed = proof.have(None, by=Apply("image_integral", P=_JOINT, X=Lambda(p, first(p)), g=flag))
        split = iterate(proof, rhs(changed))
        chain = proof.chain(lhs(changed)).eq(rhs(changed), by=changed).eq(rhs(split), by=split)
        chain.eq(integral(P, flag), by=Substitute("constant", "expectation_constant"))
    proof.have(marginal.eq(P), by=Apply("measure_equality"))


@routine(integral(_JOINT, Lambda(p, f(first(p)))).eq(integral(P, f)), kernel=measurable(K), measurable=measurable(f))
def joint_first(proof: Proof) -> None:
    """An integral under a joint law that looks only at the first coordinate."""
    changed = proof.have(None, by=Apply("image_integral", P=_JOINT, X=Lambda(p, first(p)), g=f))
    marginal = proof.have(None, by=Apply(joint_marginal()))
    proof.chain(rhs(changed)).eq(lhs(changed), by=changed).eq(integral(P, f), by=Substitute("marginal", marginal))


@routine(almost_everywhere(P, Lambda(w, event(X(w)))), measurable=measurable(X) & measurable(event),
         almost_everywhere=almost_everywhere(image(P, X), event))  # fmt: skip
def image_null_sets(proof: Proof) -> None:
    """What holds almost surely under the law of a variable holds almost surely of that variable."""
    missed = Lambda(z, ite(event(z), 0, 1))
    changed = proof.have(None, by=Apply("image_integral", P=P, X=X, g=missed))
    proof.chain(rhs(changed)).eq(lhs(changed), by=changed).eq(
        integral(image(P, X), Lambda(z, 0)), by=Termwise("null")
    ).eq(0)
    proof.have(None, by=Apply("integral_vanishes", mu=P, f=binder(rhs(changed))))
    proof.have(almost_everywhere(P, Lambda(w, event(X(w)))))


_RATIO = ops.density(Q, P, w)


@routine(integral(Q, f).eq(integral(P, Lambda(w, f(w) * _RATIO))), continuous=ops.absolutely_continuous(Q, P),
         finite=for_all(w, finite(f(w))))  # fmt: skip
def by_density(proof: Proof) -> None:
    """For a real function, integration by a density needs no care where the density vanishes."""
    chain = proof.chain(integral(Q, f)).eq(by=Apply("radon_nikodym", mu=P))
    chain.eq(integral(P, Lambda(w, f(w) * _RATIO)), by=Termwise("sign"))


@routine(integral(P, Lambda(w, _RATIO)).eq(1), "simplify", continuous=ops.absolutely_continuous(Q, P))
def density_mean(proof: Proof) -> None:
    """The density of a distribution has mean 1."""
    law = proof.have(None, by=Apply(by_density(), Q=Q, P=P, f=Lambda(w, 1)))
    proof.chain(integral(P, Lambda(w, _RATIO))).eq(rhs(law), by=Termwise("algebra")).eq(lhs(law), by=law).eq(1)


weight = Var("g", Fn(T, REAL))
_WEIGHTED = ops.with_density(P, weight)
_IS_WEIGHT = measurable(weight) & for_all(w, weight(w) >= 0)
_AGREE = for_all(A, if_then(measurable(A), integral(Q, Lambda(w, ite(A(w), 1, 0))).eq(
    integral(P, Lambda(w, ite(A(w), 1, 0) * weight(w))))))  # fmt: skip


@routine(Q.eq(_WEIGHTED), weight=_IS_WEIGHT, agree=_AGREE)
def has_density(proof: Proof) -> None:
    """A weight that gives each event its probability is a density."""
    with proof.fix(A, assuming=[measurable(A)]):
        flag = Lambda(w, ite(A(w), 1, 0))
        same = proof.have(None, by=Apply(kernel.assume(_AGREE), A=A))
        weighted = proof.have(None, by=Apply("weighted_integral", mu=P, g=weight, f=flag))
        chain = proof.chain(lhs(same)).eq(rhs(same), by=same).eq(rhs(weighted), by=Termwise("sign"))
        chain.eq(lhs(weighted), by=weighted)
    proof.have(Q.eq(_WEIGHTED), by=Apply("measure_equality"))


@routine(ops.absolutely_continuous(Q, P) & almost_everywhere(Q, Lambda(w, weight(w) > 0))
         & KL(Q, P).eq(integral(Q, Lambda(w, log(weight(w))))), weight=_IS_WEIGHT, density=Q.eq(_WEIGHTED))  # fmt: skip
def kl_by_density(proof: Proof) -> None:
    """The divergence may be computed with any version of the density."""
    back = kernel.symmetry(kernel.assume(Q.eq(_WEIGHTED)))
    facts = [proof.context.apply(name, mu=P, g=weight) for name in ("weighted_continuous", "weighted_density")]
    continuous, same = (rewrite_theorem(fact, back) for fact in facts)
    proof.know(continuous, same)
    positive = proof.have(almost_everywhere(Q, Lambda(w, weight(w) > 0)))
    chain = proof.chain(KL(Q, P)).eq(
        integral(Q, Lambda(w, log(_RATIO))), by=Using("definition", kernel.unfold(KL(Q, P)))
    )
    chain.eq(integral(Q, Lambda(w, log(weight(w)))), by=Termwise("density", log(_RATIO).eq(log(weight(w)))))
    proof.last = kernel.conjoin(kernel.conjoin(continuous, positive), chain.theorem)


@routine(with_probability(_JOINT, a, Lambda(p, A(first(p)))), kernel=measurable(K), likely=with_probability(P, a, A))
def likely_first(proof: Proof) -> None:
    """What is likely of the first coordinate is as likely under the joint law."""
    existence, goal = (
        spelled_out(kernel.assume(with_probability(P, a, A))),
        with_probability(_JOINT, a, Lambda(p, A(first(p)))),
    )
    inner = Var("C", A.type)
    with aside(proof), proof.fix(inner, assuming=[binder(existence.conclusion)(inner)]) as named:
        lifted = Lambda(p, inner(first(p)))
        same = Apply(joint_first(), P=P, K=K, f=Lambda(w, indicator(inner(w))))
        meanings = kernel.unfold(probability(P, inner)), kernel.unfold(probability(_JOINT, lifted))
        proof.have(probability(_JOINT, lifted) >= a, by=Using("marginal", same, *meanings))
        proof.last = by_event(proof.context, goal, lifted)
    proof.have(goal, by=Using("it exists", existence, from_witness(named.theorem)))


_BOTH = Lambda(p, B(first(p), second(p)))


@routine(with_probability(_JOINT, x, _BOTH), kernel=measurable(K), measurable=measurable(_BOTH),
         likely=for_all(w, with_probability(K(w), x, B(w))))  # fmt: skip
def likely_second(proof: Proof) -> None:
    """A measurable event that is likely at each first coordinate is as likely under the joint law."""
    split = iterate(proof, unfolded(probability(_JOINT, _BOTH)))
    with proof.fix(w):
        section = Apply("measurable_composition", g=_BOTH, X=Lambda(z, ops.pair(w, z)))
        sliced = proof.have(None, by=section)
        proof.know(
            kernel.transport(
                rewrite_all(proof.context, sliced.conclusion, [named_rule(name) for name in PAIRS]), sliced
            )
        )
        proof.know(kernel.specialise(kernel.assume(for_all(w, with_probability(K(w), x, B(w)))), w))
        least = Apply("probability_at_least", P=K(w), a=x, A=B(w)), kernel.unfold(probability(K(w), B(w)))
        proof.have(x <= binder(rhs(split))(w), by=Using("hypothesis", *least))
    proof.have(finite(rhs(split)), by=Using("it is a probability", split, finite(lhs(split))))
    below = Apply("mean_at_least", P=P, x=x, f=binder(rhs(split)))
    proof.have(
        probability(_JOINT, _BOTH) >= x, by=Using("order", below, split, kernel.unfold(probability(_JOINT, _BOTH)))
    )
    proof.last = by_event(proof.context, with_probability(_JOINT, x, _BOTH), _BOTH)
