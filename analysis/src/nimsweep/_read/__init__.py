"""Turns any supported file into the one kind of Dataset that the analyses take."""

from functools import partial
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd
import xarray as xr

from nimsweep import _result
from nimsweep._errors import InputError
from nimsweep._noise import wilson_bound
from nimsweep._read.atlas import read_atlas
from nimsweep._read.brackets import is_list, read_brackets
from nimsweep._read.hdf5 import is_hdf5, read_hdf5
from nimsweep._read.lazy import derived
from nimsweep._read.positions import read_positions
from nimsweep._read.text import read_text
from nimsweep._typeset import number


def open_result(
    path: str | PathLike[str],
    *,
    games: float | None = None,
    p1: float | None = None,
    p2: float | None = None,
) -> xr.Dataset:
    """Opens a result file, a CSV table, or a bracket list as the paper's programs print it.

    The Dataset has ``w1`` and ``w2`` over (p1, p2, n1, ...), and for a simulation the 95% Wilson
    interval ``w1_low`` to ``w1_high``. Missing cells, and abilities that a table does not
    record, are NaN. A result file stays on disk, and is never locked; close the Dataset, or use
    it in a ``with`` block, to release it.

    Args:
        path: The file. Its content decides how it is read, not its name.
        games: The games behind each cell, for a file that does not record it.
        p1: Read only this ability of Player 1, or supply it where the file does not record it.
        p2: The same for Player 2.

    Raises:
        InputError: The file is missing, damaged, foreign or of a later format version.

    Warns:
        AnalysisWarning: The file is unfinished, or may be cut off.
    """
    content = open_result_or_atlas(Path(path), games=games, p1=p1, p2=p2)
    if isinstance(content, pd.DataFrame):
        raise InputError(f"{path} is not a result but an atlas, which plot and report take")
    return content


def open_result_or_atlas(
    path: Path, *, games: float | None, p1: float | None, p2: float | None
) -> xr.Dataset | pd.DataFrame:
    if games is not None and not (1 <= games <= 1e15 and games == int(games)):
        raise InputError(f"games {number(games)}: give a whole number from 1 to 1e15")
    wanted = {axis: value for axis, value in (("p1", p1), ("p2", p2)) if value is not None}
    for axis, value in wanted.items():
        if not 0 <= value <= 1:
            raise InputError(f"{axis} {number(value)}: an ability lies between 0 and 1")
    if is_hdf5(path):
        return with_derived(read_hdf5(path, wanted))

    text = read_text(path)
    if (atlas := read_atlas(path, text)) is not None:
        return atlas
    if is_list(text):
        result = read_brackets(path, text, wanted)
    else:
        result = read_positions(path, text, games, wanted)
    if games is not None and "engine" not in result.attrs:
        result.attrs.update(engine="simulate", games=int(games))
    result.attrs["source"] = str(path)
    return with_derived(_result.select(result, wanted))


def with_derived(result: xr.Dataset) -> xr.Dataset:
    """Adds ``w2``, and a simulation's interval, to a Dataset that has ``w1``."""
    w1 = result["w1"].variable
    w1.attrs["long_name"] = "Player 1's chance of winning"
    result["w2"] = derived(w1, partial(np.subtract, 1))
    result["w2"].attrs["long_name"] = "Player 2's chance of winning"
    for name, side in (("w1_low", -1), ("w1_high", 1)):
        if "games" in result.data_vars:
            result[name] = w1.dims, wilson_bound(w1.to_numpy(), result["games"].to_numpy(), side)
        elif "games" in result.attrs:
            result[name] = derived(
                w1, partial(wilson_bound, games=_result.games(result), side=side)
            )
    return result
