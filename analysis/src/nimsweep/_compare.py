"""Whether two results agree, measured in units of their sampling error."""

import math
from typing import NamedTuple

import numpy as np
import xarray as xr

from nimsweep import _result
from nimsweep._errors import InputError, warn
from nimsweep._result import Floats


class Comparison(NamedTuple):
    cells: int
    """How many cells both results hold."""
    mean_z2: float
    """The mean squared z-score of the cells that chance can move: about 1 if the results agree."""
    max_z: float
    """The largest absolute z-score: infinite if an impossible outcome was observed."""


def compare(first: xr.Dataset, second: xr.Dataset) -> Comparison:
    """Compares two results on their common cells. At least one must be a simulation."""
    names = f"{_result.source(first)} and {_result.source(second)}"
    first, second = _common_cells(first, second, names)
    games = _result.games(first), _result.games(second)
    if min(games) == math.inf:
        raise InputError(
            f"{names}: z-scores need a simulation, and neither file records a number of games; "
            "if one is a simulated table, give its count with --games"
        )
    for result in (first, second):
        _result.warn_if_games_unknown(result)
    for key in ("moves", *_result.POLICY):
        ours, theirs = first.attrs.get(key), second.attrs.get(key)
        if ours and theirs and ours != theirs:
            warn(f"{names} differ in {key}: {ours!r} and {theirs!r}")

    cells, scored, sum_z2, max_z = 0, 0, 0.0, 0.0
    for a, b in zip(_result.blocks(first), _result.blocks(second), strict=True):
        both = ~(np.isnan(a) | np.isnan(b))
        z = _z_scores(a[both], b[both], *games)
        cells += int(both.sum())
        scored += z.size
        sum_z2 += float(np.sum(z**2))
        max_z = max(max_z, float(z.max(initial=0)))
    if cells == 0:
        raise InputError(f"{names} have no finished cell in common")
    return Comparison(cells, sum_z2 / max(scored, 1), max_z)


def _common_cells(first: xr.Dataset, second: xr.Dataset, names: str) -> list[xr.Dataset]:
    grids = [_result.grid(first), _result.grid(second)]
    if grids[0].dims != grids[1].dims:
        raise InputError(f"{names} have {grids[0].ndim - 2} and {grids[1].ndim - 2} piles")
    for axis in grids[0].dims:
        ours, theirs = (grid[axis].to_numpy().round(12) for grid in grids)
        if np.isnan(ours).any() or np.isnan(theirs).any():
            if len(ours) + len(theirs) > 2:
                raise InputError(f"{names}: one does not record {axis}; give it with --{axis}")
            continue
        common, *indices = np.intersect1d(ours, theirs, return_indices=True)
        if common.size == 0:
            raise InputError(f"{names} have no value of {axis} in common")
        grids = [grid.isel({axis: index}) for grid, index in zip(grids, indices, strict=True)]
    return [
        grid.to_dataset().assign_attrs(result.attrs)
        for grid, result in zip(grids, (first, second), strict=True)
    ]


def _z_scores(a: Floats, b: Floats, games_a: float, games_b: float) -> Floats:
    """Absolute z-scores, leaving out the cells where both sides agree on a certain outcome."""
    # The best estimate of the chance pools all games, so an exact side supplies it alone.
    scale = 1 / games_a + 1 / games_b
    chance = (a / games_b + b / games_a) / scale
    variance = np.maximum(chance * (1 - chance), 0)
    gap = np.abs(a - b)
    scored = (variance > _result.ROUNDING) | (gap > _result.ROUNDING)
    with np.errstate(divide="ignore"):
        return np.asarray(gap[scored] / np.sqrt(variance[scored] * scale))
