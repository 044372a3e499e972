"""Each pitfall as it is told to a class."""

from collections.abc import Callable

from pbsym.bounds.pitfalls import Pitfall, attempts, counterexamples
from pbsym.bounds.pitfalls.attempts import trained_prior, tuned_lam
from pbsym.bounds.statements import event_of
from pbsym.errors import PbsymError, Refusal
from pbsym.kernel import Theorem
from pbsym.terms import Lambda, Term, ops
from pbsym.theory import catalogue
from pbsym.theory.setting import D, E, P, Q, S, Z, delta, gibbs_risk, i, lam, loss, n, risk, samples, w


def _refusal(attempt: Callable[[], Theorem]) -> Refusal:
    try:
        theorem = attempt()
    except Refusal as refusal:
        return refusal
    raise PbsymError(f"a faulty step was accepted, which is a bug in pbsym: {theorem}")


def _bound() -> Term:
    """The inequality of the theorem, without the event round it."""
    return event_of(catalogue.derivation("pac-bayes"))[3]


def lambda_after_data() -> Pitfall:
    moments = ops.product(1, n, Lambda(i, E(S, samples, ops.exp(tuned_lam * (risk(w) - loss(w, S[i]))))))
    return Pitfall(
        "lambda-after-data",
        ("The best ", lam, " depends on the divergence, which is known only after training. It is tempting to choose ",
         tuned_lam, " from the sample ", S, ", and still claim that with probability at least ", ops.sub(1, delta),
         ","),
        _bound().subs(lam, tuned_lam),
        ("The proof bounds an exponential moment one example at a time. It would now need",),
        attempts.product_of_moments(tuned_lam).eq(moments),
        _refusal(attempts.factorise_with_tuned_lam),
        ("Through ", tuned_lam, ", every factor depends on the whole sample. Nor can ", lam, " be chosen at the end: "
         "Markov's inequality gives a different event for each value, and the theorem does not say that they hold "
         "together."),
        None,
        ("Fix a finite grid of values beforehand, and pay for the choice by a union bound.",),
        catalogue.derivation("grid"),
    )  # fmt: skip


def prior_after_data() -> Pitfall:
    averaged = attempts.averaged_moment(trained_prior)
    moment = averaged.args[1](S).args[1](w)
    return Pitfall(
        "prior-after-data",
        ("The divergence is smallest when the prior is near the posterior. It is tempting to fit a prior ",
         trained_prior, " to the sample ", S, ", and still claim that with probability at least ", ops.sub(1, delta),
         ","),
        _bound().subs(P, trained_prior),
        ("The proof exchanges the expectations over the sample and over the prior. It would now need",),
        averaged.eq(E(w, trained_prior, E(S, samples, moment))),
        _refusal(attempts.exchange_with_trained_prior),
        ("On the right, ", trained_prior, " has left the expectation that draws ", S, ". Two integrals can be "
         "exchanged only if neither measure depends on the variable of the other."),
        counterexamples.memorised_prior(),
        ("Fit the prior to data that are set aside, and apply the theorem to the other ", n, " examples alone. The "
         "posterior may use all the data."),
        catalogue.derivation("pac-bayes"),
    )  # fmt: skip


def full_support() -> Pitfall:
    restricted, whole, h = attempts.on_support, attempts.everywhere, attempts.h
    return Pitfall(
        "full-support",
        ("In the proof of the change of measure, it is tempting to cancel the density and write",),
        ops.log(E(w, Q, ops.exp(h(w)) / ops.density(Q, P, w))).eq(ops.log(whole)),
        ("Changing the measure gives an integral over the set where the density is positive. The proof would need",),
        restricted.eq(whole),
        _refusal(attempts.extend_to_whole_space),
        ("The density is positive almost surely under ", Q, ", but it may vanish on a set to which ", P,
         " gives mass. There the two integrands differ."),
        counterexamples.missed_support(),
        ("The integrand is positive, so the step holds as an inequality, and that is all that the lemma needs.",),
        catalogue.derivation("change-of-measure"),
    )  # fmt: skip


def mean_weights() -> Pitfall:
    weight, weights, network_risk = attempts.weight, attempts.weights, attempts.network_risk
    at_mean = network_risk(E(weight, weights, weight))
    return Pitfall(
        "mean-weights",
        ("The theorem bounds ", gibbs_risk(Q), ", the risk of a network drawn from the posterior. It is tempting to "
         "deploy the one network with the mean weights, and claim"),
        ops.le(at_mean, _bound().args[1]),
        ("That would follow if the mean could be moved out of the risk:",),
        ops.le(at_mean, E(weight, weights, network_risk(weight))),
        _refusal(attempts.move_mean_inside),
        ("Jensen's inequality needs a risk that is convex in the weights. That of a network is not: its hidden units "
         "can be permuted, and the average of two good networks may be a bad one.",),
        counterexamples.averaged_weights(),
        ("Predict with weights drawn from ", Q, ", as the theorem says. The mean weights may be used if the loss is "
         "convex in them."),
        catalogue.derivation("pac-bayes"),
    )  # fmt: skip


def unbounded_loss() -> Pitfall:
    return Pitfall(
        "unbounded-loss",
        ("The formula of the bound makes sense for any loss. It is tempting to use it for a squared loss, and claim "
         "that with probability at least ", ops.sub(1, delta), ","),
        _bound(),
        ("The proof bounds the moment of each example by Hoeffding's lemma. For ", Z, " drawn from ", D, ", it needs"),
        ops.le(attempts.one_moment, ops.exp(lam**2 / 8)),
        _refusal(attempts.apply_hoeffding_without_range),
        ("A rare, large loss raises the true risk, yet is missing from most samples.",),
        counterexamples.heavy_tail(),
        ("Clip the loss to a known range, or assume a bound on its moments in place of the range.",),
        catalogue.derivation("sub-gaussian"),
    )  # fmt: skip
