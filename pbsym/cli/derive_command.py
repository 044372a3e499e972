"""`pbsym derive`: print a checked derivation."""

import argparse
from pathlib import Path

from pbsym.cli.options import add_fragment, assignment, assignments
from pbsym.cli.output import as_json, emit
from pbsym.errors import InputError

FORMATS = ("text", "latex", "beamer", "markdown", "json")


def configure(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("source", nargs="?", metavar="NAME|FILE.py", help="a result that `pbsym list` names, or a script")
    what.add_argument("--shelf", type=Path, metavar="FOLDER", help="write every result there, as LaTeX and Markdown")
    parser.add_argument(
        "--detail", choices=("outline", "textbook", "full"), default="textbook", help="default: textbook"
    )
    add_fragment(parser)
    parser.add_argument("--notation", type=Path, metavar="FILE", help="swap symbols, by lines such as Q = 'rho'")
    parser.add_argument(
        "--set", type=assignment, action="append", default=[], metavar="NAME=FORMULA", help="reparametrise: lam=lam/n"
    )
    parser.add_argument("--exercise", action="store_true", help="blank the reasons, and write the solution beside it")
    parser.add_argument("--blank", type=_steps, default=[], metavar="2,5", help="an exercise without these steps")


def run(arguments: argparse.Namespace) -> int:
    from pbsym.render.derive import derivations, derive, exercise, record
    from pbsym.render.script import scripts_named

    if arguments.shelf:
        others = ("set", "exercise", "blank", "fragment", "output")
        if arguments.format != "text" or any(getattr(arguments, name) for name in others):
            raise InputError("--shelf takes no options but --detail and --notation")
        return _write_shelf(arguments.shelf, arguments.detail, arguments.notation)
    source, output, settings = arguments.source, arguments.output, assignments(arguments.set, "--set")
    inputs = [*scripts_named(source), *filter(None, [arguments.notation])]
    options = {name: getattr(arguments, name) for name in ("format", "detail", "fragment", "notation")}
    is_exercise = arguments.exercise or arguments.blank
    if arguments.format == "json":
        if is_exercise:
            raise InputError("an exercise is for reading; choose the format text, latex, beamer or markdown")
        *earlier, last = (
            record(found, arguments.detail, arguments.notation) for found in derivations(source, settings)
        )
        emit(as_json({**last, "earlier": earlier}), output, inputs)
    elif not is_exercise:
        emit(derive(source, set=settings, **options), output, inputs)
    else:
        pages = exercise(source, steps=arguments.blank, set=settings, **options)
        if output is None or output.exists() and not output.is_file():
            emit(pages.both, output, inputs)
        else:
            emit(pages.sheet, output, inputs)
            emit(pages.solution, output.with_stem(f"{output.stem}-solution"), inputs)
    return 0


def _write_shelf(folder: Path, detail: str, notation: Path | None) -> int:
    from pbsym.render.shelf import shelf

    for name, content in shelf(detail, notation).items():
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot write to {folder}: {error.strerror}") from error
        emit(content, folder / name, [notation] if notation else [])
    return 0


def _steps(text: str) -> list[int]:
    try:
        return [int(number) for number in text.split(",")]
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a list of step numbers such as 2,5") from None
