"""The Markdown cells of a Jupyter notebook. Code is neither run nor read."""

import json

from pbsym.document.decoding import MAX_FILE_BYTES, normalise
from pbsym.document.model import Source
from pbsym.errors import InputError


def markdown_cells(text: str, name: str) -> list[Source]:
    """Cells are numbered from 1, counting those of every kind."""
    try:
        notebook = json.loads(text)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise InputError(f"{name}:{error.lineno}:{error.colno}: not a valid notebook: {cause}") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{name} is not a valid notebook: its JSON passes the limits on nesting or numbers") from error
    sources = []
    for number, cell in enumerate(_cells(notebook, name), start=1):
        if not isinstance(cell, dict):
            raise InputError(f"{name} is not a valid notebook: cell {number} is not an object")
        if cell.get("cell_type") == "markdown":
            lines = cell.get("source", "")
            if not isinstance(lines, str | list) or not all(isinstance(line, str) for line in lines):
                raise InputError(f"{name} is not a valid notebook: the source of cell {number} is not text")
            sources.append(Source(name, normalise("".join(lines)), number))
    if sum(len(source.text) for source in sources) > MAX_FILE_BYTES:
        raise InputError(f"the text of {name} is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB")
    return sources


def _cells(notebook: object, name: str) -> list[object]:
    match notebook:
        case {"cells": list(cells)} | {"worksheets": [{"cells": list(cells)}, *_]}:
            return cells
    raise InputError(f"{name} is not a valid notebook: it has no list of cells")
