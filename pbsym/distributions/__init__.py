"""Families of distributions, their moments, and the divergences between them."""

from pbsym.distributions.families import DEFINITIONS, FAMILIES, register
from pbsym.distributions.family import Family, case, integers, interval, x

__all__ = ["DEFINITIONS", "FAMILIES", "Family", "case", "integers", "interval", "register", "x"]
