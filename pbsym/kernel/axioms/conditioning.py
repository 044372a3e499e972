"""Markov kernels, joint and image laws, conditional expectation, and the histories of a sequence.

A Markov kernel is a measurable function whose values are distributions.
"""

from pbsym.kernel.axioms.axiom import found_in
from pbsym.kernel.axioms.symbols import P, T, U, V, defined, f, i, k, m, n, w, z
from pbsym.terms import EXT, INT, REAL, Dist, Fn, Lambda, Pair, Seq, Var, for_all, ops
from pbsym.terms.operators import conditional, finite, independent, integral, joint, measurable
from pbsym.terms.vocabulary import image, jointly_measurable, prefix

fact = found_in("Kallenberg, Foundations of Modern Probability")
K, other = Var("K", Fn(T, Dist(U))), Var("Q", Dist(U))
X, Y, v = Var("X", Fn(T, U)), Var("Y", Fn(T, V)), Var("v", T)
g, weight = Var("g", Fn(U, EXT)), Var("g", Fn(U, REAL))
of_pair, of_two, of_both = Var("h", Fn(Pair(T, U), EXT)), Var("f", Fn(T, U, EXT)), Var("h", Fn(U, V, EXT))
S, law, of_sequence = Var("S", Seq(T)), Var("P", Dist(Seq(T))), Var("h", Fn(Seq(T), EXT))
items, family, like = Var("x", Fn(INT, T)), Var("X", Fn(INT, T, U)), Var("S", Seq(U))
_together, _weighted = integral(P, Lambda(w, of_both(X(w), Y(w)))), integral(P, Lambda(w, weight(X(w)) * f(w)))
_of_history = Lambda(S, of_sequence(prefix(S, m)))

FACTS = (
    fact("measurable_kernel_integral", "An integral against a Markov kernel is measurable.",
         measurable(Lambda(w, integral(K(w), of_two(w)))),
         kernel=measurable(K), jointly_measurable=jointly_measurable(of_two)),
    fact("measurable_sample", "Independent draws from a Markov kernel make a Markov kernel.",
         measurable(Lambda(w, ops.iid(K(w), n))), kernel=measurable(K)),
    fact("joint_integral", "The theorem of Fubini and Tonelli, for a Markov kernel.",
         integral(joint(P, K), of_pair).eq(integral(P, Lambda(w, integral(K(w), Lambda(z, of_pair(ops.pair(w, z))))))),
         kernel=measurable(K), defined=defined(integral(joint(P, K), of_pair))),
    fact("product_joint", "A product is the joint law of a constant kernel.",
         ops.product_measure(P, other).eq(joint(P, Lambda(w, other)))),
    fact("image_integral", "The change of variables.", integral(image(P, X), g).eq(integral(P, Lambda(w, g(X(w))))),
         measurable_map=measurable(X), measurable=measurable(g)),
    fact("independent_integral", "Independent variables may be integrated out in turn.",
         _together.eq(integral(P, Lambda(w, integral(P, Lambda(v, of_both(X(w), Y(v))))))),
         independent=independent(P, X, Y), jointly_measurable=jointly_measurable(of_both), defined=defined(_together)),
    fact("measurable_conditional", "A conditional expectation is measurable in what is given.",
         measurable(Lambda(z, conditional(P, f, X, z)))),
    fact("conditional_integral", "The property that defines a conditional expectation.",
         integral(P, Lambda(w, weight(X(w)) * conditional(P, f, X, X(w)))).eq(_weighted),
         measurable_given=measurable(X), measurable=measurable(weight), integrable=finite(integral(P, f)),
         integrable_product=finite(_weighted)),
    fact("sequence_item", "An item of a sequence that is given by a formula.", ops.sequence(S, items)[i].eq(items(i))),
    fact("measurable_sequence", "A sequence of measurable items is measurable.",
         measurable(Lambda(w, ops.sequence(like, Lambda(k, family(k, w))))), items=for_all(k, measurable(family(k)))),
    fact("independent_prefix", "Among independent items, each is independent of those before it.",
         independent(law, Lambda(S, prefix(S, m)), Lambda(S, S[m + 1])),
         independent=ops.independent_family(law, n, Lambda(k, Lambda(S, S[k]))), earlier=m < n),
    fact("sample_prefix", "The first draws of a sample are a sample.",
         integral(ops.iid(P, n), _of_history).eq(integral(ops.iid(P, m), _of_history)),
         measurable=measurable(of_sequence), shorter=m <= n),
)  # fmt: skip
