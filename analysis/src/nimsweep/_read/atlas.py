"""The table that ``nimsweep atlas --format csv`` prints."""

import re
from pathlib import Path

import pandas as pd

from nimsweep._errors import InputError
from nimsweep._read.hdf5 import is_hdf5
from nimsweep._read.sheet import find_sheet
from nimsweep._read.text import parse_fraction, parse_whole, read_text


def _parse_moves(token: str) -> tuple[int, ...]:
    moves = tuple(sorted(int(move) for move in re.findall(r"\d{1,9}", token)))
    if len(set(moves)) != 3 or len(moves) != 3 or moves[0] != 1 or moves[-1] > 4096:
        raise InputError("the map is of sets {1,x,y}, as from nimsweep atlas --size 3")
    return moves


def _parse_truth(token: str) -> bool:
    if token.lower() not in ("true", "false"):
        raise InputError("expected true or false")
    return token.lower() == "true"


_COLUMNS = {
    "moves": _parse_moves,
    "cycle": parse_whole,
    "eq3_error": parse_fraction,
    "better_player_wins": _parse_truth,
    "equal_players_even": _parse_truth,
    "slowest_rate": parse_fraction,
}


def read_atlas(path: Path) -> pd.DataFrame | None:
    """The atlas in the file, or None if it holds something else."""
    if not path.is_file() or is_hdf5(path):
        return None
    sheet = find_sheet(path, read_text(path), lambda names: {"moves", "eq3_error"} <= set(names))
    if sheet is None:
        return None
    columns = {}
    for name, parse in _COLUMNS.items():
        if name in sheet.header:
            columns[name] = sheet.column(name, parse)
        elif name != "slowest_rate":
            raise InputError(f"{path} is an atlas without the column {name}")
    return pd.DataFrame(columns)
