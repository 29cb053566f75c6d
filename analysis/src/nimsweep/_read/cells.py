"""Lays cells that were listed one by one out on a grid."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import xarray as xr

from nimsweep._errors import InputError

_LARGEST_GRID = 2 * 10**8


def on_grid(
    path: Path, places: Mapping[str, Sequence[float]], w1: Sequence[float], lines: Sequence[int]
) -> xr.Dataset:
    """``places`` gives each cell's p1, p2, n1, ...; ``lines`` says where the file lists it."""
    axes, indices = {}, []
    for name, values in places.items():
        axes[name], index = np.unique(values, return_inverse=True)
        indices.append(index)
    shape = [len(axis) for axis in axes.values()]
    if math.prod(shape) > _LARGEST_GRID:
        raise InputError(
            f"{path}: its {len(w1):,} rows are scattered over a grid of {math.prod(shape):,} "
            f"cells, and a table may span {_LARGEST_GRID:,}"
        )

    shares = np.asarray(w1, float)
    given = np.flatnonzero(~np.isnan(shares))
    if given.size == 0:
        raise InputError(f"{path} lists positions, but no values")
    cells = np.ravel_multi_index(tuple(indices), shape)[given]
    grid = np.full(math.prod(shape), np.nan)
    grid[cells] = shares[given]
    if (clashes := cells[grid[cells] != shares[given]]).size:
        first, *_, last = given[cells == clashes[0]]
        raise InputError(
            f"{path}, lines {lines[first]} and {lines[last]}: the same abilities and position "
            "are listed with different values"
        )
    return xr.Dataset({"w1": (list(axes), grid.reshape(shape))}, coords=axes)
