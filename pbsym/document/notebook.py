"""The text cells of a Jupyter notebook. Code is neither run nor read."""

import json

from pbsym.document.decoding import MAX_FILE_BYTES, normalise
from pbsym.document.model import Source
from pbsym.errors import InputError

_TEXT_CELLS = ("markdown", "html", "heading")  # format 4 has only the first


def markdown_cells(text: str, name: str) -> list[Source]:
    """The Markdown cells with their numbers, which count from 1 over the cells of every kind and worksheet."""
    try:
        notebook = json.loads(text)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise InputError(f"{name}:{error.lineno}:{error.colno}: not a valid notebook: {cause}") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{name} is not a valid notebook: its JSON passes the limits on nesting or numbers") from error
    sources = []
    for number, cell in enumerate(_cells(notebook, name), start=1):
        if not isinstance(cell, dict) or not isinstance(cell.get("cell_type"), str):
            raise InputError(f"{name} is not a valid notebook: cell {number} has no cell_type")
        if cell["cell_type"] in _TEXT_CELLS:
            lines = [source] if isinstance(source := cell.get("source"), str) else source
            if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
                raise InputError(f"{name} is not a valid notebook: the source of cell {number} is not text")
            lacks_line_ends = "cells" not in notebook and lines and not lines[0].endswith(("\n", "\r"))
            content = normalise(("\n" if lacks_line_ends else "").join(lines))
            if cell["cell_type"] == "heading":
                level = cell["level"] if cell.get("level") in range(1, 7) else 1
                content = f"{'#' * int(level)} {' '.join(content.splitlines())}"
            sources.append(Source(name, content, number))
    if sum(len(source.text) for source in sources) > MAX_FILE_BYTES:
        raise InputError(f"the text of {name} is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB")
    return sources


def _cells(notebook: object, name: str) -> list[object]:
    match notebook:
        case {"cells": list(cells)}:
            return cells
        case {"worksheets": list(worksheets)}:  # format 3
            return [cell for sheet in worksheets for cell in _cells(sheet, name)]
    raise InputError(f"{name} is not a valid notebook: it has no list of cells")
