"""A risk certificate for a small randomised network on scikit-learn's handwritten digits.

    pip install scikit-learn
    python docs/examples/digits.py

The images are split in two. The first half trains the prior, which never sees the second. The posterior may learn
from both, and the certificate is computed on the second. It bounds the error of a network whose weights are drawn
afresh from the posterior for each image, and it takes the images to be independent draws from one distribution.
"""

import copy
import warnings
from fractions import Fraction

import numpy as np
from sklearn.datasets import load_digits
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from pbsym import DiagonalNormal, bound, kl

# The prior is fixed by these two and by the first half. Choosing them by the certificate would need a union bound.
HIDDEN, SPREAD = 32, 0.05
DELTA, DRAWS_DELTA = "0.04", "0.01"


def split(rng):
    images, labels = load_digits(return_X_y=True)
    order = rng.permutation(len(labels))
    return [(images[half] / 16, labels[half]) for half in np.array_split(order, 2)]


def train_prior(images, labels, seed):
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return MLPClassifier([HIDDEN], learning_rate_init=0.01, max_iter=60, random_state=seed).fit(images, labels)


def train_posterior(prior, images, labels):
    """One more pass over the images, which keeps the weights near the prior's and so the divergence small."""
    return copy.deepcopy(prior).partial_fit(images, labels)


def weights_of(network):
    return np.concatenate([layer.ravel() for layer in (*network.coefs_, *network.intercepts_)])


def mistakes(weights, images, labels):
    first, second, first_bias, second_bias = np.split(weights, np.cumsum([64 * HIDDEN, HIDDEN * 10, HIDDEN]))
    hidden = np.maximum(images @ first.reshape(64, HIDDEN) + first_bias, 0)
    return int(np.sum((hidden @ second.reshape(HIDDEN, 10) + second_bias).argmax(axis=1) != labels))


def certify(draws=5000, seed=0):
    rng = np.random.default_rng(seed)
    (early_images, early_labels), (images, labels) = split(rng)
    prior = train_prior(early_images, early_labels, seed)
    posterior = train_posterior(prior, images, labels)

    mean = weights_of(posterior)
    divergence = kl(DiagonalNormal(mean, SPREAD), DiagonalNormal(weights_of(prior), SPREAD))
    wrong = sum(mistakes(rng.normal(mean, SPREAD), images, labels) for _ in range(draws))
    estimate = Fraction(wrong, draws * len(labels))
    certificate = bound(
        "seeger",
        risk=estimate,
        kl=divergence.as_bound(),
        n=len(labels),
        delta=DELTA,
        draws=draws,
        draws_delta=DRAWS_DELTA,
        digits=3,
    )

    print(f"weights:                        {mean.size}")
    print(f"certifying images:              {len(labels)}")
    print(f"KL, at most:                    {divergence.certify(3).upper}")
    print(f"mean error of the draws:        {float(estimate):.4f}")
    print(f"empirical risk, at most:        {certificate.sampling.upper}")
    print(f"true risk, at most:             {certificate.upper}")
    print(f"with probability at least:      {float(1 - Fraction(DELTA) - Fraction(DRAWS_DELTA))}")
    return certificate


if __name__ == "__main__":
    certify()
