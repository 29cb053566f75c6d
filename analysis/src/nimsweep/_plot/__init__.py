"""Pictures of results. Nothing here needs a display or changes Matplotlib's global settings."""

import numpy as np
import pandas as pd
import xarray as xr
from matplotlib.figure import Figure

from nimsweep import _result
from nimsweep._advantage import advantage
from nimsweep._errors import InputError, warn
from nimsweep._plot.abilities import least_differences, stabilization_points
from nimsweep._plot.atlas import atlas_map as atlas
from nimsweep._plot.curves import curves
from nimsweep._plot.levels import levels_by_piles as levels
from nimsweep._plot.style import render
from nimsweep._plot.surfaces import slices, surfaces
from nimsweep._rule import Rule
from nimsweep._stabilization import find_points

__all__ = ["analysed", "atlas", "levels", "render"]


def analysed(result: xr.Dataset, kind: str, rule: Rule) -> tuple[Figure, pd.DataFrame]:
    """A picture of one result, and the table that it shows."""
    if kind == "advantage":
        differences = advantage(result)
        return least_differences(result, differences), differences

    varying = len(_result.varying_piles(result))
    if (kind == "surfaces") != (varying > 1):
        wanted = "two or more piles" if kind == "surfaces" else "one pile"
        raise InputError(
            f"the picture {kind!r} is of {wanted} that vary in size, "
            f"and {_result.source(result)} has {varying}"
        )
    try:
        points = find_points(result, rule)
    except InputError as error:
        if kind == "stabilization" or not varying:
            raise
        warn(f"no stabilization point is marked, since {error}")
        pairs = [(p1, p2) for p1, p2, w1 in _result.pairs(result) if not np.isnan(w1).all()]
        if not pairs:
            raise
        points = pd.DataFrame(pairs, columns=["p1", "p2"])
    if kind == "curves":
        return curves(result, points, rule), points
    if kind == "stabilization":
        return stabilization_points(result, points), points
    return (surfaces if varying == 2 else slices)(result, points), points
