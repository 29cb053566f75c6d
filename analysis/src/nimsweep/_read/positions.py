"""A table with a row for each position: nimsweep's export, or one made in a spreadsheet."""

import math
import re
from functools import partial
from pathlib import Path

import numpy as np
import xarray as xr

from nimsweep._errors import InputError
from nimsweep._noise import games_behind
from nimsweep._read.cells import on_grid
from nimsweep._read.sheet import Sheet, find_sheet
from nimsweep._read.text import parse_fraction, parse_whole
from nimsweep._result import Floats


def read_positions(path: Path, text: str, games: float | None) -> xr.Dataset:
    sheet = find_sheet(path, text, _is_header)
    if sheet is None:
        raise InputError(
            f"{path} is not a result: expected a nimsweep file, a table with the columns n1 and "
            "w1 or percent, or a list such as [1, 100.0], [2, 89.9]"
        )
    if "settled" in sheet.header:
        raise InputError(f"{path} lists stabilization points; give the result that they came from")
    places: dict[str, list[float]] = {}
    for ability in ("p1", "p2"):
        recorded = ability in sheet.header
        places[ability] = (
            sheet.column(ability, parse_fraction) if recorded else [math.nan] * len(sheet.rows)
        )
    for pile, column in enumerate(_pile_columns(sheet), start=1):
        places[f"n{pile}"] = sheet.column(column, parse_whole)

    w1 = _shares(sheet, "w1" if "w1" in sheet.header else "percent")
    result = on_grid(path, places, w1.tolist(), sheet.lines)
    if {"w1_low", "w1_high"} <= set(sheet.header):
        if count := games_behind(w1, _shares(sheet, "w1_low"), _shares(sheet, "w1_high")):
            result.attrs.update(engine="simulate", games=count)
    elif "w1" in sheet.header and not _could_be_counted(w1[~np.isnan(w1)], games):
        result.attrs.update(engine="exact")
    return result


def _is_header(names: list[str]) -> bool:
    return bool({"n", "n1"} & set(names) and {"w1", "percent"} & set(names))


def _pile_columns(sheet: Sheet) -> list[str]:
    numbered = {name for name in sheet.header if re.fullmatch(r"n\d+", name)}
    expected = [f"n{pile + 1}" for pile in range(len(numbered))]
    if absent := [name for name in expected if name not in numbered]:
        raise InputError(f"{sheet.path} has the column {max(numbered)}, but not {absent[0]}")
    if len(expected) > 16:
        raise InputError(f"{sheet.path} has {len(expected)} piles, and the limit is 16")
    return expected or ["n"]


def _shares(sheet: Sheet, name: str) -> Floats:
    return np.array(sheet.column(name, partial(_parse_share, in_percent=name == "percent")))


def _parse_share(token: str, in_percent: bool) -> float:
    if token.lower() in ("", "nan", "na", "n/a", "#n/a"):
        return math.nan
    return parse_fraction(token, in_percent=in_percent)


def _could_be_counted(w1: Floats, games: float | None) -> bool:
    """Tells shares of wins from an export of exact chances, which fill all their digits."""
    if np.array_equal(w1, w1.round(8)):
        return True
    return games is not None and np.allclose(w1, np.rint(w1 * games) / games, rtol=0, atol=1e-14)
