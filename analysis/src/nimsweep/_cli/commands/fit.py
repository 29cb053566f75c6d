from argparse import ArgumentParser, Namespace
from pathlib import Path

from nimsweep._cli.console import print_table
from nimsweep._cli.game import add_game, add_policies, read_match
from nimsweep._cli.options import add_format
from nimsweep._engine.ability import VIEWS, fit

SUMMARY = "estimate each player's ability from a record of games"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        type=Path,
        help="CSV with the columns player, position, and after or take (with pile)",
    )
    parser.add_argument(
        "--view",
        choices=VIEWS,
        default="wins",
        help="use only whether each won position was kept (the default), or the very moves",
    )
    add_format(parser)
    add_game(parser)
    add_policies(parser, "best", "lost")


def run(options: Namespace) -> None:
    table = fit(read_match(options), options.file, view=options.view)
    notes = table.attrs.pop("notes")
    if options.format == "csv":  # A spreadsheet would run a name that starts like a formula.
        table["player"] = table["player"].str.replace(r"^(?=[=+\-@])", "'", regex=True)
    print_table(table, options.format, notes)
