"""What every analysis asks of a result: its grid, its ability pairs and its description."""

import math
import re
from collections.abc import Iterator
from itertools import chain, product
from typing import NamedTuple

import numpy as np
import xarray as xr
from numpy.typing import NDArray

from nimsweep._errors import InputError, warn

Floats = NDArray[np.float64]
Sizes = NDArray[np.int64]

POLICY = ("best", "lost", "mistake")
ROUNDING = 1e-12  # Two chances this close differ only by floating-point error.
_CELLS_PER_READ = 1 << 22


class Pair(NamedTuple):
    """Player 1's chances in every position, for one pair of abilities."""

    p1: float
    p2: float
    w1: Floats


def source(result: xr.Dataset) -> str:
    return str(result.attrs.get("source", "the result"))


def is_result_file(result: xr.Dataset) -> bool:
    """Whether a missing cell is unfinished work. A table may simply leave cells out."""
    return "format_version" in result.attrs


def games(result: xr.Dataset) -> float:
    """The games behind each cell: infinitely many where the values are taken as exact."""
    return float(result.attrs.get("games", math.inf))


def warn_if_games_unknown(result: xr.Dataset) -> None:
    if "engine" not in result.attrs:
        warn(
            f"{source(result)} does not record how many games were played, so its values are "
            "taken as free of noise; give the count with --games"
        )


def piles(result: xr.Dataset) -> list[str]:
    """The names of the pile axes: n1, n2 and so on."""
    names = [str(name) for name in result.coords if re.fullmatch(r"n\d+", str(name))]
    return sorted(names, key=lambda name: int(name[1:]))


def varying_piles(result: xr.Dataset) -> list[str]:
    return [name for name in piles(result) if result[name].size > 1]


def grid(result: xr.Dataset) -> xr.DataArray:
    """``w1`` over (p1, p2, n1, ...), with any axis that a selection dropped put back."""
    if "w1" not in result or not {"p1", "p2", "n1"} <= set(result.coords):
        raise InputError(f"{source(result)} lacks w1, p1, p2 or n1; read it with nimsweep.open")
    axes = ("p1", "p2", *piles(result))
    w1 = result["w1"]
    if w1.dims == axes:
        return w1
    return w1.expand_dims([axis for axis in axes if axis not in w1.dims]).transpose(*axes)


def blocks(result: xr.Dataset) -> Iterator[Floats]:
    """``w1`` in order, a few ability pairs at a time, so that the file may exceed memory."""
    w1 = grid(result).variable
    step = max(1, _CELLS_PER_READ // math.prod(w1.shape[2:]))
    rows = max(1, step // w1.shape[1])
    for row, column in product(range(0, w1.shape[0], rows), range(0, w1.shape[1], step)):
        yield w1[row : row + rows, column : column + step].to_numpy().reshape(-1, *w1.shape[2:])


def pairs(result: xr.Dataset) -> Iterator[Pair]:
    abilities = product(*(np.ravel(result[axis]).tolist() for axis in ("p1", "p2")))
    for (p1, p2), w1 in zip(abilities, chain.from_iterable(blocks(result)), strict=True):
        yield Pair(p1, p2, w1)


def select(result: xr.Dataset, axis: str, ability: float) -> xr.Dataset:
    """Keeps one value of p1 or p2, or supplies it where the file does not record it."""
    values = result[axis].to_numpy()
    if np.isnan(values).all():
        return result.assign_coords({axis: [ability]})
    found = np.flatnonzero(np.abs(values - ability) < ROUNDING)
    if found.size == 0:
        raise InputError(
            f"{source(result)} has no {axis} = {ability:g}; "
            f"the nearest is {values[np.abs(values - ability).argmin()]:g}"
        )
    return result.isel({axis: slice(found[0], found[0] + 1)})


def describe_game(result: xr.Dataset) -> str:
    """Such as "3 piles of {1,2,3}", or the file's name where the moves are not recorded."""
    if "moves" not in result.attrs:
        return source(result)
    sets = ["{" + moves + "}" for moves in str(result.attrs["moves"]).split(";")]
    if len(sets) > 1 and len(set(sets)) == 1:
        return f"{len(sets)} piles of {sets[0]}"
    return " and ".join(sets)


def describe_abilities(p1: float, p2: float) -> str:
    if math.isnan(p1) or math.isnan(p2):
        return "abilities not recorded"
    return f"P₁ = {100 * p1:g}%, P₂ = {100 * p2:g}%"


def describe_method(result: xr.Dataset) -> str:
    """The mistake rule and the engine, as far as they are recorded."""
    parts = [f"mistake: {result.attrs['mistake']}"] if "mistake" in result.attrs else []
    if "games" in result.attrs:
        parts.append(f"{games(result):,.0f} games a cell")
    elif "engine" in result.attrs:
        parts.append("exact")
    return ", ".join(parts)
