from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

import xarray as xr

from nimsweep._cli.options import add_output, add_reading, add_rule, reading, rule
from nimsweep._errors import InputError
from nimsweep._kinds import KINDS, suitable_kind
from nimsweep._read import open_result_or_atlas
from nimsweep._write import write_whole

SUMMARY = "draw the picture that suits a result or an atlas"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", metavar="FILE", type=Path, nargs="+", help="one, or several of one cell each")
    add_output(parser, "PICTURE", ".png", ".svg", ".pdf")
    add("--kind", choices=KINDS, help="the picture to draw instead")
    add_reading(parser)
    add_rule(parser)


def run(options: Namespace) -> None:
    from nimsweep import _plot

    with ExitStack() as files:
        contents = [open_result_or_atlas(path, **reading(options)) for path in options.files]
        results = [files.enter_context(each) for each in contents if isinstance(each, xr.Dataset)]
        if len(contents) == 1 and not isinstance(contents[0], xr.Dataset):
            figure = _plot.atlas(contents[0])
        elif len(results) < len(contents):
            raise InputError("an atlas is drawn by itself; give it alone")
        elif (kind := options.kind or suitable_kind(results[0])) == "piles" or len(results) > 1:
            figure = _plot.levels(results)
        else:
            figure, _ = _plot.analysed(results[0], kind, rule(options))
    write_whole(options.output, _plot.render(figure, options.output.suffix[1:].lower()))
