"""A diagonal Gaussian on NumPy arrays."""

import json
import pickle
from decimal import Decimal

import mpmath
import numpy
import pytest

from pbsym.distributions import arrays
from pbsym.distributions.arrays import DiagonalNormal
from pbsym.distributions.divergence import kl
from pbsym.errors import InputError


def by_hand(*columns):
    with mpmath.workdps(120):
        rows = (map(mpmath.mpf, row) for row in zip(*(column.ravel().tolist() for column in columns), strict=True))
        total = sum(mpmath.log(t / s) + (s**2 + (m - u) ** 2) / (2 * t**2) - 0.5 for m, s, u, t in rows)
        return Decimal(mpmath.nstr(total, 60))


@pytest.mark.parametrize("kind", ["float64", "float32", "float16", ">f8"])
def test_floats_are_taken_exactly_across_chunks(kind, monkeypatch):
    monkeypatch.setattr(arrays, "CHUNK", 7)
    columns = numpy.random.default_rng(0).uniform(0.1, 2, size=(4, 5, 6)).astype(kind)
    found = kl(DiagonalNormal(columns[0], numpy.asfortranarray(columns[1])), DiagonalNormal(*columns[2:])).certify(30)
    assert Decimal(found.lower) <= by_hand(*columns) <= Decimal(found.upper)


def test_one_unit_in_the_last_place_and_none():
    mean, sd = numpy.zeros(50), numpy.full(50, 0.1)
    near = sd.copy()
    near[3] = numpy.nextafter(0.1, 1)
    found = kl(DiagonalNormal(mean, near), DiagonalNormal(mean, sd)).certify(25)
    assert 0 < Decimal(found.lower) <= by_hand(mean, near, mean, sd) <= Decimal(found.upper)
    assert kl(DiagonalNormal(mean, sd), DiagonalNormal(0, 0.1)).certify().upper == "0"
    assert Decimal(kl(DiagonalNormal(mean, sd), "DiagonalNormal(0, 0.1)").certify().lower) > 0  # 1/10 is no float


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    numpy.save("mean.npy", [1, 2, 3])
    numpy.save("long.npy", numpy.ones(4))
    numpy.save("nan.npy", [1, numpy.nan, 1])
    numpy.save("zero.npy", [1, 1, 0])
    numpy.save("empty.npy", [])
    numpy.save("words.npy", ["a"])
    numpy.savez_compressed("w.npz", mean=[1, 2, 3], sd=numpy.ones(3))
    (tmp_path / "cut.npy").write_bytes((tmp_path / "long.npy").read_bytes()[:-9])
    (tmp_path / "cut.npz").write_bytes((tmp_path / "w.npz").read_bytes()[:-30])
    (tmp_path / "none.npy").write_bytes(b"")
    return tmp_path


@pytest.mark.parametrize("q", ["DiagonalNormal(mean.npy, 1)", "DiagonalNormal(w.npz:mean, w.npz:sd)", "w.npz"])
@pytest.mark.parametrize("p", ["DiagonalNormal(0, 1)", "Normal(0, 1)^3", "MultivariateNormal(0, I)"])
def test_files(cli, folder, q, p):
    result = json.loads(cli("kl", q, p, "--format", "json").out)
    assert (Decimal(result["lower"]), Decimal(result["upper"]), result["proved"]) == (7, 7, True)


@pytest.mark.parametrize("mean", ["~/mean.npy", "'mean.npy'", '"w.npz:mean"'])
def test_file_names_as_people_type_them(folder, monkeypatch, mean):
    monkeypatch.setenv("HOME", str(folder))
    assert Decimal(kl(f"DiagonalNormal({mean}, 1)", "DiagonalNormal(0, 1)").certify(6).upper) == 7


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("mean.npy, long.npy", "unequal dimensions"), ("nan.npy, 1", "entry 1 is nan"), ("0, zero.npy", "entry 2 is 0"),
        ("empty.npy, 1", "empty"), ("words.npy, 1", "floats"), ("lost.npy, 1", "cannot read"),
        ("cut.npy, 1", "no NumPy"), ("weights.pt, 1", "only from a .npy"),
        ("cut.npz, 1", "no NumPy"), ("none.npy, 1", "no NumPy"), ("w.npz, 1", "mean, sd"), ("w.npz:sigma, 1", "sigma"),
        ("mean.npy:a, 1", "no .npz"), ("mean.npy, -1", "positive"), ("mean.npy, s", "unequal|one number"),
    ],
)  # fmt: skip
def test_bad_arrays(folder, arguments, cause):
    with pytest.raises(InputError, match=cause):
        kl(f"DiagonalNormal({arguments})", "DiagonalNormal(0, 1)")


class Marker:
    def __reduce__(self):
        return open, ("unpickled", "w")


def test_pickles_are_never_loaded(cli, folder):
    numpy.save("objects.npy", numpy.array([Marker()]), allow_pickle=True)
    numpy.savez("objects.npz", mean=numpy.array([Marker()]), sd=[1])
    (folder / "pickle.npy").write_bytes(pickle.dumps(Marker()))
    for q in ("DiagonalNormal(objects.npy, 1)", "objects.npz", "DiagonalNormal(pickle.npy, 1)"):
        assert cli("kl", q, "DiagonalNormal(0, 1)").code == 2
    assert not (folder / "unpickled").exists()


@pytest.mark.parametrize(
    ("q", "file"),
    [("w.npz", "w.npz"), ("IsotropicNormal(mean.npy, 1)", "mean.npy"), ("DiagonalNormal(0, one.npy)", "one.npy")],
)
def test_an_input_is_not_overwritten(cli, folder, q, file):
    numpy.save("one.npy", 2.0)
    before = (folder / file).read_bytes()
    assert "is an input" in cli("kl", q, "DiagonalNormal(0, 1)", "-o", file).err
    assert (folder / file).read_bytes() == before


def test_an_array_whose_data_looks_like_the_end_of_an_archive(tmp_path):
    numbers = numpy.frombuffer(b"PK\x05\x06" + bytes(20), dtype="<f4")
    numpy.save(tmp_path / "mean.npy", numbers)
    assert arrays.load(tmp_path / "mean.npy").tolist() == numbers.tolist()
