"""Display hooks for SymPy and Jupyter. They find their printers only when called, so no layer imports one above it."""

from importlib import import_module


def latex_of(term: object) -> str:
    return str(import_module("pbsym.latex.write").latex(term))


def markdown_of(result: object) -> str:
    """A theorem or a derivation, for a notebook."""
    return str(import_module("pbsym.render.notebook").markdown(result))
