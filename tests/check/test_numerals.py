"""Verdicts on numerals, where the rest of the document and the written digits count."""

import pytest

from pbsym.check import check_text


@pytest.mark.parametrize(
    ("formulas", "verdicts"),
    [
        ([r"0 = 0.\overline{3}", r"1/3 = 0.\overline{3}", r"0.334 = 0.\overline{3}"], "wrong proved wrong"),
        ([r"1/6 = 0.1(6)", r"0.1(6) = 0.6", r"1/7 = 0.1(6)"], "proved proved wrong"),
        ([r"9/8 = 1{,}125", r"\sqrt{2} \approx 1{,}414", r"\sqrt{2} \approx 1{,}424"], "proved rounded wrong"),
        ([r"9/8 = 1{,}125", "1/2 = 0.5"], "wrong proved"),
        ([r"45 \cdot 25 = 1{,}125", "1/2 = 0{,}5"], "wrong proved"),
        ([r"45 \cdot 25 = 1.125", "1/2 = 0,5", "1/4 = 0,35", r"\pi \approx 3,14"], "proved proved wrong rounded"),
        ([r"1/300 = 3.33\mathrm{e}-3", "111^2 = 1.23e4", "111^2 = 1.25e4"], "rounded rounded wrong"),
        (["1/20 = 5e-2", "1/5 = 2E-1", r"2(e - 1) + 1 = 2e-1", "1/30 = 5e-2"], "proved proved proved wrong"),
        ([r"\sqrt{2} = \num{1.414}", r"\SI{50}{\percent} = 0.6"], "rounded wrong"),
        ([r"\qty{1}{m} + \qty{2}{m} = \qty{3}{m}"], "proved"),
    ],
)
def test_verdicts(formulas, verdicts):
    text = "\n\n".join(f"We compute ${formula}$." for formula in formulas)
    assert [step.verdict for step in check_text(text, "tex", workers=0).steps] == verdicts.split()


def test_the_sides_of_a_step_are_balanced():
    (step,) = check_text(r"So ${\rm P}[A] \le {1}$.", "tex", workers=0).steps
    assert (step.lhs, step.rhs) == (r"{\rm P}[A]", "1")
