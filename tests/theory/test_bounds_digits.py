"""The example on handwritten digits ends in a certificate that is far from vacuous."""

import runpy
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "digits.py"


@pytest.fixture(scope="module")
def example():
    return runpy.run_path(str(EXAMPLE))


def test_the_certificate(example, capsys):
    certificate = example["certify"](draws=300)
    assert not certificate.vacuous
    assert 0 < Decimal(certificate.sampling.upper) < Decimal(certificate.upper) < Decimal("0.3")
    assert f"true risk, at most:             {certificate.upper}" in capsys.readouterr().out


def test_the_prior_and_the_certificate_share_no_image(example):
    (early, _), (late, _) = example["split"](np.random.default_rng(0))
    assert (len(early), len(late)) == (899, 898)
    assert not {image.tobytes() for image in early} & {image.tobytes() for image in late}


def test_the_network_that_is_certified_is_the_one_that_was_trained(example):
    (early, early_labels), (images, labels) = example["split"](np.random.default_rng(0))
    network = example["train_prior"](early[:200], early_labels[:200], 0)
    wrong = example["mistakes"](example["weights_of"](network), images, labels)
    assert wrong == np.sum(network.predict(images) != labels) > 0
