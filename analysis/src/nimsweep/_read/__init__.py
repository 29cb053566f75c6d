"""Turns any supported file into the one kind of Dataset that the analyses take."""

from functools import partial
from os import PathLike
from pathlib import Path

import numpy as np
import xarray as xr

from nimsweep._errors import InputError
from nimsweep._noise import wilson_bound
from nimsweep._read.brackets import has_brackets, read_brackets
from nimsweep._read.hdf5 import is_hdf5, read_hdf5
from nimsweep._read.lazy import derived
from nimsweep._read.positions import read_positions
from nimsweep._read.text import read_text


def open_result(path: str | PathLike[str], *, games: float | None = None) -> xr.Dataset:
    """Opens a result file, a CSV table, or a bracket list as the paper's programs print it.

    The Dataset has ``w1`` and ``w2`` over (p1, p2, n1, ...), and for a simulation the 95% Wilson
    interval ``w1_low`` to ``w1_high``. Missing cells, and abilities that a table does not
    record, are NaN. A result file is read only as far as it is used; close the Dataset, or use
    it in a ``with`` block, to release the file.

    Args:
        path: The file. Its content decides how it is read, not its name.
        games: The games behind each cell, for a file that does not record it.

    Raises:
        InputError: The file is missing, damaged, foreign or of another format version.

    Warns:
        AnalysisWarning: The file is unfinished.
    """
    if games is not None and not (1 <= games <= 1e15 and games == int(games)):
        raise InputError(f"games {games:g}: give a whole number from 1 to 1e15")
    path = Path(path)
    if is_hdf5(path):
        result = read_hdf5(path)
    else:
        text = read_text(path)
        result = (
            read_brackets(path, text) if has_brackets(text) else read_positions(path, text, games)
        )
        if games is not None and "engine" not in result.attrs:
            result.attrs.update(engine="simulate", games=int(games))
    result.attrs["source"] = str(path)

    w1 = result["w1"].variable
    w1.attrs["long_name"] = "Player 1's chance of winning"
    result["w2"] = derived(w1, partial(np.subtract, 1))
    result["w2"].attrs["long_name"] = "Player 2's chance of winning"
    if "games" in result.attrs:
        for name, side in (("w1_low", -1), ("w1_high", 1)):
            bound = partial(wilson_bound, games=float(result.attrs["games"]), side=side)
            result[name] = derived(w1, bound)
    return result
