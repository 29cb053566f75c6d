"""The command nimsweep-analyze. Each subcommand reads its files, analyses them and prints."""

import argparse
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NoReturn

import pandas as pd
import xarray as xr

from nimsweep import __version__, _result
from nimsweep._advantage import advantage, parabolas
from nimsweep._compare import compare
from nimsweep._errors import AnalysisWarning, InputError
from nimsweep._kinds import KINDS, suitable_kind
from nimsweep._read import open_result
from nimsweep._read.atlas import read_atlas
from nimsweep._read.text import parse_fraction, parse_whole, read_text
from nimsweep._rule import METHODS, Rule
from nimsweep._stabilization import ability_surface, find_points
from nimsweep._tables import as_csv, as_text, describe_fit

PROGRAM = "nimsweep-analyze"
_FAILED, _BAD_INPUT, _INTERRUPTED = 1, 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        with warnings.catch_warnings(), ExitStack() as files:
            warnings.simplefilter("always", AnalysisWarning)
            warnings.showwarning = _warning_printer()
            options = _parser().parse_args(arguments)
            options.run(options, lambda path: files.enter_context(_open(path, options)))
            sys.stdout.flush()
    except InputError as error:
        _say(str(error))
        return _BAD_INPUT
    except BrokenPipeError:  # As under `| head`. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except MemoryError:
        _say("out of memory")
        return _FAILED
    except OSError as error:
        _say(str(error))
        return _FAILED
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


Opener = Callable[[Path], xr.Dataset]


def _stabilization(options: argparse.Namespace, read: Opener) -> None:
    rule = _rule(options)
    result = read(options.file)
    points = find_points(result, rule)
    surface = ability_surface(result, points)
    if options.diagonal and "diagonal" not in points:
        raise InputError(f"--diagonal needs two or more varying piles, and {options.file} has one")
    if options.format == "csv":
        points = points.loc[:, : "diagonal" if options.diagonal else "settled"]
    _print(options, points, [describe_fit("n_s", surface)] if surface else [])


def _advantage(options: argparse.Namespace, read: Opener) -> None:
    differences = advantage(read(options.file))
    fits = parabolas(differences).items()
    _print(options, differences, [describe_fit(f"n = {n}: difference", fit) for n, fit in fits])


def _compare(options: argparse.Namespace, read: Opener) -> None:
    _print(options, pd.DataFrame([compare(*map(read, options.files))]), [])


def _plot(options: argparse.Namespace, read: Opener) -> None:
    from nimsweep import _plot  # Matplotlib is slow to import, and most commands do without it.

    rule = _rule(options)
    image_format = _check_output(options.output, ("png", "svg", "pdf"))
    first, *others = options.files
    if not others and (atlas := read_atlas(first)) is not None:
        figure = _plot.atlas(atlas)
    else:
        results = [read(path) for path in options.files]
        kind = options.kind or suitable_kind(results[0])
        if others or kind == "piles":
            figure = _plot.levels(results)
        else:
            figure, _ = _plot.analysed(results[0], kind, rule)
    options.output.write_bytes(_plot.render(figure, image_format))


def _report(options: argparse.Namespace, read: Opener) -> None:
    from nimsweep._report import report

    rule = _rule(options)
    _check_output(options.output, ("html", "htm"))
    appendices = [read_text(path) for path in options.append]
    results, atlases = [], {}
    for path in dict.fromkeys(options.files):
        if (atlas := read_atlas(path)) is None:
            results.append(read(path))
        else:
            atlases[str(path)] = atlas
    page = report(options.title, results, atlases, appendices, rule)
    options.output.write_text(page, encoding="utf-8", errors="replace")


def _open(path: Path, options: argparse.Namespace) -> xr.Dataset:
    result = selected = open_result(path, games=options.games)
    for axis in ("p1", "p2"):
        if (ability := getattr(options, axis)) is not None:
            selected = _result.select(selected, axis, ability)
            selected.set_close(result.close)
    return selected


def _rule(options: argparse.Namespace) -> Rule:
    return Rule(options.method, options.window, options.threshold, options.sigma, options.epsilon)


def _check_output(path: Path, endings: Sequence[str]) -> str:
    ending = path.suffix.lower().removeprefix(".")
    if ending not in endings:
        raise InputError(f"-o {path}: the name must end in .{' or .'.join(endings)}")
    if not path.parent.is_dir():
        raise InputError(f"-o {path}: there is no folder {path.parent}")
    if path.is_dir():
        raise InputError(f"-o {path}: this is a folder")
    return ending


def _print(options: argparse.Namespace, table: pd.DataFrame, notes: Sequence[str]) -> None:
    """Notes follow a table, but go to standard error beside CSV, which must stay plain."""
    csv = options.format == "csv"
    sys.stdout.write(as_csv(table) if csv else as_text(table) + "\n" * bool(notes))
    for note in notes:
        print(note, file=sys.stderr if csv else sys.stdout)


def _say(message: str) -> None:
    # Messages quote files and their names, which must not be able to steer the terminal.
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in message)
    print(f"{PROGRAM}: {shown}", file=sys.stderr)


def _warning_printer() -> Callable[..., None]:
    said = set()

    def show(message: Warning | str, *_: object) -> None:
        if str(message) not in said:
            said.add(str(message))
            _say(f"warning: {message}")

    return show


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see {self.prog} --help")


def _checked(parse: Callable[[str], float]) -> Callable[[str], float]:
    """Makes argparse show a parser's own objection."""

    def convert(token: str) -> float:
        try:
            return parse(token)
        except InputError as error:
            raise argparse.ArgumentTypeError(f"{token!r}: {error}") from None

    return convert


def _input_options() -> _Parser:
    parser = _Parser(add_help=False)
    add = parser.add_argument_group("input").add_argument
    add("--games", type=_checked(parse_whole), help="games a cell, where a file does not record it")
    for axis in ("p1", "p2"):
        add(
            f"--{axis}",
            type=_checked(parse_fraction),
            help=f"use only this value of {axis}, or supply it where a file does not record it",
        )
    return parser


def _rule_options() -> _Parser:
    parser = _Parser(add_help=False)
    add = parser.add_argument_group("stabilization rule").add_argument
    add("--method", choices=METHODS, help="how to read Equation 4 (default: %(default)s)")
    add("--window", type=int, help="length of the moving average (default: %(default)s)")
    add("--threshold", type=float, help="in percentage points (default: 0.06; several piles: 1)")
    add("--sigma", type=float, help="width of Equation 5's Gaussian (default: %(default)s)")
    add("--epsilon", type=float, help="points a settled result may stray (default: %(default)s)")
    parser.set_defaults(**vars(Rule()))
    return parser


def _parser() -> _Parser:
    parser = _Parser(
        prog=PROGRAM,
        description="Analyse nimsweep's result files, CSV tables, and the paper's bracket lists.",
    )
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    rule = _rule_options()
    table = _Parser(add_help=False)
    table.add_argument("--format", choices=("table", "csv"), default="table", help="of the output")

    def command(
        run: Callable[[argparse.Namespace, Opener], None], job: str, *more: _Parser
    ) -> Callable[..., argparse.Action]:
        name = run.__name__.removeprefix("_")
        sub = commands.add_parser(
            name, help=job, description=job, parents=[_input_options(), *more]
        )
        sub.set_defaults(run=run)
        return sub.add_argument

    add = command(_stabilization, "find where the position stops mattering", rule, table)
    add("file", metavar="FILE", type=Path)
    add("--diagonal", action="store_true", help="add the point on the diagonal to the CSV")

    add = command(_advantage, "find the least ability difference that wins", table)
    add("file", metavar="FILE", type=Path)

    add = command(_compare, "compare two results on their common cells, as z-scores", table)
    add("files", metavar="FILE", type=Path, nargs=2)

    add = command(_plot, "draw the picture that suits a result or an atlas", rule)
    add("files", metavar="FILE", type=Path, nargs="+", help="one, or several of one cell each")
    add("-o", "--output", metavar="PICTURE", type=Path, required=True, help=".png, .svg or .pdf")
    add("--kind", choices=KINDS, help="the picture to draw instead")

    add = command(_report, "write one self-contained HTML page", rule)
    add("files", metavar="FILE", type=Path, nargs="+", help="results and atlases")
    add("-o", "--output", metavar="PAGE", type=Path, required=True, help="an .html file")
    add("--title", default="Imperfect play in Nim", help="the page's heading")
    add("--append", metavar="MARKDOWN", type=Path, action="append", default=[], help="text to add")
    return parser
