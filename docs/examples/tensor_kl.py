"""Divergences as research code computes them, for `pbsym edges --against`. They take NumPy arrays."""

import numpy as np


def gaussian(mu, logvar):
    """KL(N(mu, exp(logvar)) ‖ N(0, I)), as in most variational autoencoders."""
    return -0.5 * np.sum(1 + logvar - mu**2 - np.exp(logvar))


def categorical(q, p):
    """Right, until a mass of q is 0."""
    return np.sum(q * np.log(q / p))
