"""`printed`, by which SymPy's and Jupyter's display methods reach a printer without importing it.

The package's `__init__` fills `PRINTERS`, so no layer names one above it.
"""

from collections.abc import Callable
from typing import Any

PRINTERS: dict[str, Callable[[Any], str]] = {}


def printed(form: str, value: object) -> str:
    """A term as "latex", or a result as "markdown"."""
    return PRINTERS[form](value)
