"""The data-processing inequality, and the chain rule and the product rule of KL."""

from pbsym import kernel
from pbsym.kernel.axioms.symbols import P, T, U, w, x, z
from pbsym.proof import Apply, Density, Linearity, Proof, Rewrite, Substitute, Termwise, Using, aside, routine, theorem
from pbsym.tactics.conv import binder, lhs, rhs
from pbsym.tactics.index import as_implication
from pbsym.terms import PROP, REAL, Dist, Fn, Lambda, Var, for_all, ops
from pbsym.terms.operators import absolutely_continuous, finite, first, integral, ite, joint, log, measurable, second
from pbsym.terms.vocabulary import KL, image, jointly_measurable
from pbsym.theory.conditioning.expectation import conditional_nonnegative, conditional_test
from pbsym.theory.information.change_of_measure import gibbs_inequality
from pbsym.theory.measure.kernels import (
    K,
    Q,
    X,
    by_density,
    density_mean,
    event,
    has_density,
    image_null_sets,
    iterate,
    joint_first,
    joint_marginal,
    kl_by_density,
    p,
)
from pbsym.theory.setting import E

_IMAGES, _RATIO = (image(Q, X), image(P, X)), ops.density(Q, P, w)


@routine(absolutely_continuous(*_IMAGES), measurable=measurable(X), continuous=absolutely_continuous(Q, P))
def image_continuous(proof: Proof) -> None:
    """Images keep absolute continuity: the conditional expectation of the old density is the new one."""
    ratio = Lambda(w, _RATIO)
    given = Lambda(z, ops.conditional(P, ratio, X, z))
    weight = Lambda(z, abs(given(z)))
    proof.have(None, by=Apply(density_mean(), Q=Q, P=P))
    proof.have(None, by=Apply(conditional_nonnegative(), P=P, X=ratio, Y=X))
    with proof.fix(event, assuming=[measurable(event)]):
        flag = Lambda(z, ite(event(z), 1, 0))
        chain = proof.chain(integral(_IMAGES[0], flag)).eq(E(w, Q, flag(X(w))), by=Apply("image_integral"))
        chain.eq(E(w, P, flag(X(w)) * _RATIO), by=Apply(by_density(), P=P))
        chain.eq(
            E(w, P, flag(X(w)) * given(X(w))), by=Using("tower", Apply(conditional_test(), P=P, X=ratio, Y=X, h=flag))
        )
        chain.eq(E(w, P, flag(X(w)) * weight(X(w))), by=Termwise("sign"))
        back = Apply("image_integral", P=P, X=X, g=Lambda(z, flag(z) * weight(z)))
        chain.eq(E(z, _IMAGES[1], flag(z) * weight(z)), by=Using("image", back))
    values = {"Q": _IMAGES[0], "P": _IMAGES[1], "g": weight}
    proof.have(None, by=Apply(has_density(), **values))
    proof.have(absolutely_continuous(*_IMAGES), by=Using("density", Apply(kl_by_density(), **values)))


@theorem("Data-processing inequality", KL(*_IMAGES) <= KL(Q, P), measurable(X))
def data_processing(proof: Proof) -> None:
    """a measurable map does not increase KL"""
    signs = [Apply(gibbs_inequality(), Q=top, P=bottom) for top, bottom in ((Q, P), _IMAGES)]
    with aside(proof), proof.fix(assuming=[finite(KL(Q, P))]) as usual:
        proof.have(
            absolutely_continuous(Q, P),
            "If the right side is finite, then",
            by=Using("definition", kernel.unfold(KL(Q, P))),
        )
        proof.have(None, by=Apply(image_continuous(), Q=Q, P=P, X=X), routine=True)
        r = proof.let("r(<w>)", [w], _RATIO, "and the same is true of the two laws. Write the densities as")
        s = proof.let("s(<z>)", [z], ops.density(*_IMAGES, z), "and")
        proof.have(None, by=Apply(image_null_sets(), P=Q, X=X, A=Lambda(z, s(z) > 0)), routine=True)
        quotient = s(X(w)) / r(w)
        small = proof.chain(E(w, Q, quotient), "Both are positive ", Q, "-almost surely, and")
        small.le(E(w, P, s(X(w))), by=Density(P))
        small.eq(
            E(z, _IMAGES[1], s(z)),
            by=Using("change of variables", Apply("image_integral", P=P, X=X, g=Lambda(z, s(z)))),
        )
        small.eq(1, by=Rewrite("it is a density", Apply(density_mean(), Q=_IMAGES[0], P=_IMAGES[1])))
        proof.have(finite(E(w, Q, quotient)), by=Using("sign", small.theorem, E(w, Q, quotient) >= 0), routine=True)
        above = E(w, Q, log(r(w)) + quotient - 1)
        value = proof.have(above.eq(KL(Q, P) + E(w, Q, quotient) - 1), by=Linearity(), routine=True)
        proof.have(finite(above), by=Using("linearity", value), routine=True)
        changed = Apply("image_integral", P=Q, X=X, g=Lambda(z, log(s(z))))
        start = proof.have(KL(*_IMAGES).eq(E(z, _IMAGES[0], log(s(z)))), by="definition", routine=True)
        proof.have(E(w, Q, log(s(X(w)))) >= 0, by=Using("sign", start, changed, signs[1]), routine=True)
        chain = proof.chain(KL(*_IMAGES), "Therefore").eq(
            E(w, Q, log(s(X(w)))), by=Using("change of variables", start, changed)
        )
        tangent = (
            Apply("log_tangent", x=quotient),
            Apply("log_div", x=s(X(w)), y=r(w)),
            finite(log(r(w))),
            finite(log(s(X(w)))),
        )
        chain.le(above, by=Termwise((log(x) <= x - 1,), *tangent)).le(
            KL(Q, P), by=Using("as shown above", value, small.theorem)
        )
    proof.have(KL(*_IMAGES) <= KL(Q, P), by=Using("cases", usual.theorem, *signs), routine=True)


L, rho = Var("L", K.type), Var("rho", Fn(T, U, REAL))
_JOINTS, _DENSITY = (joint(Q, K), joint(P, L)), for_all(w, K(w).eq(ops.with_density(L(w), rho(w))))


@theorem("Chain rule for KL", KL(*_JOINTS).eq(KL(Q, P) + E(w, Q, KL(K(w), L(w)))), measurable(K), measurable(L),
         jointly_measurable(rho), for_all(w, z, rho(w, z) >= 0), _DENSITY, finite(KL(Q, P)))  # fmt: skip
def kl_chain_rule(proof: Proof) -> None:
    """the KL of joint laws is that of the marginals plus the mean KL of the kernels"""
    proof.have(absolutely_continuous(Q, P), by=Using("definition", kernel.unfold(KL(Q, P))), routine=True)
    r = proof.let("r(<w>)", [w], _RATIO, "Write the density of the marginals as")
    outer, inner = r(first(p)), rho(first(p), second(p))
    weight, both = Lambda(p, outer * inner), Var("A", Fn(p.type, PROP))
    with proof.fix(both, assuming=[measurable(both)]):
        flag = Lambda(p, ite(both(p), 1, 0))
        proof.have(E(p, _JOINTS[1], flag(p) * weight(p)) >= 0, by=Apply("integral_nonnegative"), routine=True)
        top, bottom = iterate(proof, integral(_JOINTS[0], flag)), iterate(proof, E(p, _JOINTS[1], flag(p) * weight(p)))
        section = flag(ops.pair(w, z))
        with aside(proof), proof.fix(w) as each:
            proof.have(None, by=Apply(kernel.assume(_DENSITY), w=w), routine=True)
            weighted = proof.have(
                None, by=Apply("weighted_integral", mu=L(w), g=rho(w), f=Lambda(z, section)), routine=True
            )
            chain = (
                proof.chain(E(z, K(w), section), routine=True)
                .eq(lhs(weighted), by=Rewrite("hypothesis"))
                .eq(rhs(weighted), by=weighted)
            )
            same = chain.eq(E(z, L(w), section * rho(w, z)), by=Termwise("sign")).theorem
            proof.have(finite(rhs(same)), by=Using("it is a probability", same, finite(lhs(same))), routine=True)
            scaled = proof.have(None, by=Apply("integral_scale", mu=L(w), x=r(w), f=binder(rhs(same))), routine=True)
            chain = proof.chain(lhs(same) * _RATIO, routine=True).eq(
                lhs(scaled), by=Using("linearity", same, scaled, kernel.unfold(r(w)))
            )
            chain.eq(binder(rhs(bottom))(w), by=Termwise("algebra"))
        chain = proof.chain(lhs(top), routine=True).eq(rhs(top), by=Using("Fubini's theorem", top))
        chain.eq(E(w, P, E(z, K(w), section) * _RATIO), by=Apply(by_density(), "change of density", P=P))
        chain.eq(rhs(bottom), by=Termwise("change of density", Apply(each.theorem, w=w))).eq(
            lhs(bottom), by=Using("Fubini's theorem", bottom)
        )
    proof.say(
        "By Fubini's theorem, and a change of density in each of the two integrals, the probability of an"
        " event under ", _JOINTS[0], " is the integral of ", weight(p), " over it under ", _JOINTS[1], ".",
    )  # fmt: skip
    values = {"Q": _JOINTS[0], "P": _JOINTS[1], "g": weight}
    proof.have(None, by=Apply(has_density(), **values), routine=True)
    whole = proof.have(None, by=Apply(kl_by_density(), **values), routine=True)
    marginal = proof.have(
        E(p, _JOINTS[0], log(outer)).eq(KL(Q, P)), routine=True,
        by=Using("marginal", Apply(joint_first(), P=Q, K=K, f=Lambda(w, log(r(w)))), KL(Q, P).eq(E(w, Q, log(r(w))))),
    )  # fmt: skip
    proof.have(finite(lhs(marginal)), by=Using("hypothesis", marginal), routine=True)
    rest, added = (
        E(p, _JOINTS[0], log(inner)),
        Apply("integral_add", mu=_JOINTS[0], f=Lambda(p, log(inner)), g=Lambda(p, log(outer))),
    )
    split = proof.chain(KL(*_JOINTS), "So that product is the density, and")
    split.eq(E(p, _JOINTS[0], log(weight(p))), by=Using("definition of the divergence", whole))
    logs = Apply("log_mul", x=outer, y=inner), finite(log(outer)), finite(log(inner))
    split.eq(E(p, _JOINTS[0], log(inner) + log(outer)), by=Termwise("logarithm of a product", *logs))
    split.eq(KL(Q, P) + rest, by=Using("linearity", added, marginal))
    proof.have(
        rest <= rest,
        by=Using("sign", split.theorem, Apply(gibbs_inequality(), Q=_JOINTS[0], P=_JOINTS[1])),
        routine=True,
    )
    iterated = iterate(proof, rest)
    last = proof.chain(rest, "The last term is").eq(
        E(w, Q, E(z, K(w), log(rho(w, z)))), by=Using("Fubini's theorem", iterated)
    )
    kernels = Apply(kl_by_density(), Q=K(w), P=L(w), g=rho(w))
    last.eq(E(w, Q, KL(K(w), L(w))), by=Termwise("definition of the divergence", kernels))
    proof.have(
        KL(*_JOINTS).eq(KL(Q, P) + E(w, Q, KL(K(w), L(w)))),
        by=Using("algebra", split.theorem, last.theorem),
        routine=True,
    )


Q2, P2 = Var("Q'", Dist(U)), Var("P'", Dist(U))
_PRODUCTS = ops.product_measure(Q, Q2), ops.product_measure(P, P2)


@theorem("KL of products", KL(*_PRODUCTS).eq(KL(Q, P) + KL(Q2, P2)), kind="Lemma", tag="bound")
def kl_product(proof: Proof) -> None:
    """KL adds over products"""
    factors, goal = ((Q, P), (Q2, P2)), KL(*_PRODUCTS).eq(KL(Q, P) + KL(Q2, P2))
    continuity = proof.have(None, by=Apply("product_continuous", Q=Q, P=P, Q2=Q2, P2=P2), routine=True)
    meanings = [kernel.unfold(KL(*pair)) for pair in (*factors, _PRODUCTS)]
    signs = [Apply(gibbs_inequality(), Q=top, P=bottom) for top, bottom in (*factors, _PRODUCTS)]
    with (
        aside(proof),
        proof.fix(assuming=[absolutely_continuous(*_PRODUCTS), finite(KL(Q, P)) | finite(KL(Q2, P2))]) as usual,
    ):
        logs = [Lambda(point, log(ops.density(*pair, point))) for pair, point in zip(factors, (w, z), strict=True)]
        one, other = logs[0](first(p)), logs[1](second(p))
        marginals = [
            Apply("product_marginals", Q=Q, Q2=Q2, f=logs[0]),
            Apply("product_marginals", Q=Q2, Q2=Q, f=logs[1]),
        ]
        added = [
            as_implication("integral_add", mu=_PRODUCTS[0], f=Lambda(p, a), g=Lambda(p, b))
            for a, b in ((one, other), (other, one))
        ]
        swapped = proof.have(
            E(p, _PRODUCTS[0], one + other).eq(E(p, _PRODUCTS[0], other + one)), by=Termwise("order"), routine=True
        )
        proof.have(None, by=Apply("product_density", Q=Q, P=P, Q2=Q2, P2=P2), routine=True)
        chain = proof.chain(
            KL(*_PRODUCTS),
            "The density of a product is the product of the densities. So if one of the two terms is finite,",
        )
        chain.eq(
            E(p, _PRODUCTS[0], log(ops.density(*_PRODUCTS, p))), by=Using("definition of the divergence", meanings[2])
        )
        chain.eq(E(p, _PRODUCTS[0], one + other), by=Termwise("logarithm of a product"))
        chain.eq(KL(Q, P) + KL(Q2, P2), by=Using("linearity", *added, swapped, *marginals, *meanings[:2], continuity))
    coordinate = Lambda(p, first(p))
    firsts = [
        proof.have(image(product, coordinate).eq(product.args[0]), routine=True,
                   by=Substitute("marginal", "product_joint", joint_marginal()))
        for product in _PRODUCTS
    ]  # fmt: skip
    fewer = Apply(data_processing(), Q=_PRODUCTS[0], P=_PRODUCTS[1], X=coordinate)
    larger = proof.have(
        KL(Q, P) <= KL(*_PRODUCTS),
        "Otherwise both sides are infinite, since",
        by=Rewrite("data processing", fewer, *firsts),
    )
    proof.have(goal, by=Using("cases", usual.theorem, larger, continuity, *meanings, *signs), routine=True)
