"""`pbsym derive`: print a checked derivation."""

import argparse
from pathlib import Path

from pbsym.cli.options import add_fragment, assignment, assignments
from pbsym.cli.output import as_json, emit
from pbsym.errors import InputError

FORMATS = ("text", "latex", "beamer", "markdown", "json")


def configure(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument(
        "source",
        nargs="*",
        default=[],
        metavar="NAME|FILE.py",
        help="results that `pbsym list` names, scripts, or `course`",
    )
    what.add_argument("--shelf", type=Path, metavar="FOLDER", help="write every result there, as LaTeX and Markdown")
    parser.add_argument(
        "--detail", choices=("outline", "textbook", "full"), default="textbook", help="default: textbook"
    )
    parser.add_argument("--with-lemmas", action="store_true", help="also prove everything that the results rest on")
    parser.add_argument("--title", default="", help="default: that of the last result")
    add_fragment(parser)
    parser.add_argument("--notation", type=Path, metavar="FILE", help="swap symbols, by lines such as Q = 'rho'")
    parser.add_argument(
        "--set", type=assignment, action="append", default=[], metavar="NAME=FORMULA", help="reparametrise: lam=lam/n"
    )
    parser.add_argument("--exercise", action="store_true", help="blank the reasons, and write the solution beside it")
    parser.add_argument("--blank", type=_steps, default=[], metavar="2,5", help="an exercise without these steps")


def run(arguments: argparse.Namespace) -> int:
    from pbsym.render.derive import derivations, derive, exercise, record
    from pbsym.render.handout import in_order
    from pbsym.render.script import scripts_named

    if arguments.shelf:
        others = ("set", "exercise", "blank", "fragment", "output", "with_lemmas", "title")
        if arguments.format != "text" or any(getattr(arguments, name) for name in others):
            raise InputError("--shelf takes no options but --detail and --notation")
        return _write_shelf(arguments.shelf, arguments.detail, arguments.notation)
    source, output, settings = arguments.source, arguments.output, assignments(arguments.set, "--set")
    inputs = [*(path for name in source for path in scripts_named(name)), *filter(None, [arguments.notation])]
    options = {name: getattr(arguments, name) for name in ("format", "detail", "fragment", "notation")}
    is_exercise = arguments.exercise or arguments.blank
    if is_exercise and (len(source) > 1 or arguments.with_lemmas or arguments.title):
        raise InputError("an exercise is on one result, and takes neither --with-lemmas nor --title")
    if arguments.format == "json":
        if is_exercise:
            raise InputError("an exercise is for reading; choose the format text, latex, beamer or markdown")
        results = derivations(source, settings)
        results = (
            [one for one in in_order(results, True, True) if not isinstance(one, str)]
            if arguments.with_lemmas
            else results
        )
        *earlier, last = (record(found, arguments.detail, arguments.notation) for found in results)
        emit(as_json({**last, "earlier": earlier}), output, inputs)
    elif not is_exercise:
        emit(
            derive(source, set=settings, with_lemmas=arguments.with_lemmas, title=arguments.title, **options),
            output,
            inputs,
        )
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
