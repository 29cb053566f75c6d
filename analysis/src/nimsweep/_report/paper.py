"""The numbers printed in the paper, set beside ours.

The paper is Rohan Sinha, Rhun Henderson and William Gasarch, "Comparative analysis of ability and
ideal starting positions in 1 and 2 pile Nim games". Its experiments are recognized by their
parameters, and always analysed by its own rule, whatever options the report was given.
"""

import math
import warnings
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import xarray as xr

from nimsweep import _description, _result
from nimsweep._advantage import advantage, parabolas
from nimsweep._errors import AnalysisWarning
from nimsweep._rule import Rule, far_end
from nimsweep._stabilization import ability_surface, find_points

INTRODUCTION = (
    "From Sinha, Henderson and Gasarch, “Comparative analysis of ability and ideal starting "
    "positions in 1 and 2 pile Nim games”. A dash means that the paper prints no such number, or "
    "that the run is not among this report's files. The authors' raw data has 100,000 games a "
    "cell for one pile, a tenth of what their text says. “Noise” gives the range of 39 random "
    "draws of that many games from the exact values, which holds a further draw 19 times in 20."
)
_RAW_GAMES, _DRAWS = 100_000, 39


class _Experiment(NamedTuple):
    moves: str
    mistake: str
    p1: Sequence[int]
    """In percent, as is p2."""
    p2: Sequence[int]
    n: Sequence[int]


_TENS, _ALL = range(10, 100, 10), range(1, 100)
_FIGURES = {
    "1A": _Experiment("1,2,3", "smallest", [90], [80], range(1, 301)),
    "1B": _Experiment("1,5,6", "smallest", [70], [70], range(1, 301)),
    "1C": _Experiment("1,3,4", "smallest", [85], [85], range(1, 301)),
    "1D": _Experiment("1,4,5", "smallest", [90], [80], range(1, 301)),
    "2A": _Experiment("1,2,3", "smallest", _TENS, _TENS, range(1, 301)),
    "2B": _Experiment("1,3,4", "smallest", _TENS, _TENS, range(1, 301)),
    "3A": _Experiment("1,2,3", "smallest", _ALL, _ALL, range(4, 21, 4)),
    "3B": _Experiment("1,3,4", "smallest", _ALL, _ALL, range(7, 29, 7)),
    "4A–B": _Experiment("1,3,4;1,4,5", "any-amount", [80], [70], range(1, 101)),
    "4C–D": _Experiment("1,2,3;1,2,3", "any-amount", [90], [80], range(1, 101)),
}


def figure_of(result: xr.Dataset) -> str | None:
    """The paper's figure whose experiment this is, such as "1A"."""
    recorded = _description.describe(result)
    for name, figure in _FIGURES.items():
        played = {"game": "subtraction", "moves": figure.moves, "mistake": figure.mistake}
        if (
            recorded == _description.USUAL | played
            and np.array_equal((100 * result["p1"]).round(9), figure.p1)
            and np.array_equal((100 * result["p2"]).round(9), figure.p2)
            and all(np.array_equal(result[pile], figure.n) for pile in _result.piles(result))
        ):
            return name
    return None


# What to measure. Each returns NaN where there is nothing to give.


def _point(result: xr.Dataset) -> float:
    return float(find_points(result, Rule())["n1"].astype(float).iloc[0])


def _level(result: xr.Dataset) -> float:
    return float(find_points(result, Rule())["percent"].iloc[0])


def _far_level(result: xr.Dataset) -> float:
    return 100 * float(far_end(result["w1"].to_numpy()[0, 0], Rule.window).mean())


def _corner(result: xr.Dataset) -> str:
    point = find_points(result, Rule()).iloc[0]
    return f"({point['n1']}, {point['n2']})"


def _surface_fit(result: xr.Dataset) -> float:
    fit = ability_surface(result, find_points(result, Rule()))
    return fit.r_squared if fit else math.nan


def _parabola_fit(result: xr.Dataset, floor: float = -1) -> float:
    differences = advantage(result)
    fits = parabolas(differences.assign(difference=differences["difference"].clip(lower=floor)))
    return float(np.mean([fit.r_squared for fit in fits.values()])) if fits else math.nan


# Why a printed number differs from the exact one.


def _noise(number: "_Number", exact: xr.Dataset) -> str:
    random = np.random.default_rng(1)
    chances = exact["w1"].clip(0, 1)
    noisy = exact.assign_attrs(games=_RAW_GAMES)
    draws = [
        number.measure(noisy.assign(w1=chances.copy(data=wins / _RAW_GAMES)))
        for wins in (random.binomial(_RAW_GAMES, chances) for _ in range(_DRAWS))
    ]
    low, high = np.nanmin(np.array(draws, float)), np.nanmax(np.array(draws, float))
    span = f"{low:.{number.digits}f} to {high:.{number.digits}f}"
    if low <= float(number.printed) <= high:
        return f"Noise, which gives {span}."
    return f"Unexplained: noise gives only {span}."


def _rounded(number: "_Number", exact: xr.Dataset) -> str:
    return "The paper gives it roughly."


def _unstated_positions(number: "_Number", exact: xr.Dataset) -> str:
    return (
        "Not fully explained. The paper does not say which n it averaged over. The authors' raw "
        "curve for n = 4 is within a point of ours, and falls short of the printed R² too."
    )


def _floored(number: "_Number", exact: xr.Dataset) -> str:
    return (
        "The authors report 0 where the least difference is negative; doing so gives "
        f"{_parabola_fit(exact, floor=0):.3f}. The paper does not say which n it averaged over."
    )


def _mislabelled(number: "_Number", exact: xr.Dataset) -> str:
    return (
        "We follow the caption. The authors' raw data under that label fits two piles of {1,3,4} "
        "at 90% and 80%, so the printed surface may differ."
    )


class _Number(NamedTuple):
    figure: str
    quantity: str
    measure: Callable[[xr.Dataset], float | str]
    digits: int
    printed: str = "–"
    reason: Callable[["_Number", xr.Dataset], str] | None = None


_LEVEL, _FAR = "Level at nₛ (%)", "Level at the far end (%)"
_NUMBERS = (
    _Number("1A", "nₛ", _point, 0, "61", _noise),
    _Number("1A", _LEVEL, _level, 2, "69.29", _noise),
    _Number("1A", _FAR, _far_level, 2, "≈ 70", _rounded),
    _Number("1A", "Equation 3, against the far end (%)", _far_level, 2, "69.23", _noise),
    _Number("1B", "nₛ", _point, 0),
    _Number("1B", _FAR, _far_level, 2, "50", _noise),
    _Number("1C", "nₛ", _point, 0),
    _Number("1C", _FAR, _far_level, 2, "50", _noise),
    _Number("1D", "nₛ", _point, 0, "120", _noise),
    _Number("1D", _FAR, _far_level, 2, "≈ 70", _rounded),
    _Number("2A", "R² of the surface", _surface_fit, 3, "0.887", _noise),
    _Number("2B", "R² of the surface", _surface_fit, 3, "0.911", _noise),
    _Number("3A", "Mean R² of the parabolas", _parabola_fit, 3, "0.986", _unstated_positions),
    _Number("3B", "Mean R² of the parabolas", _parabola_fit, 3, "0.994", _floored),
    _Number("4A–B", "nₛ", _corner, 0),
    _Number("4A–B", _FAR, _far_level, 2, reason=_mislabelled),
    _Number("4C–D", "nₛ", _corner, 0),
    _Number("4C–D", _FAR, _far_level, 2),
)


def printed_beside_ours(results: Sequence[xr.Dataset]) -> pd.DataFrame:
    """A row for each number of each figure whose experiment is among these finished results."""
    runs = {
        (figure, result.attrs.get("engine")): result[["w1"]].compute()
        for result in results
        if (figure := figure_of(result))
    }
    rows = []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", AnalysisWarning)  # Each figure's own section has them.
        for number in _NUMBERS:
            simulated, exact = (runs.get((number.figure, each)) for each in ("simulate", "exact"))
            if simulated is not None or exact is not None:
                rows.append(_row(number, simulated, exact))
    columns = ["Figure", "Quantity", "Paper", "Simulated", "Exact", "Why the paper differs"]
    return pd.DataFrame(rows, columns=columns)


def _row(number: _Number, simulated: xr.Dataset | None, exact: xr.Dataset | None) -> list[str]:
    ours = [_shown(number, result) for result in (simulated, exact)]
    agrees = ours[1] in (number.printed, f"{number.printed}.{'0' * number.digits}")
    reason = ""
    if number.reason and exact is not None and not agrees:
        reason = number.reason(number, exact)
    return [number.figure, number.quantity, number.printed, *ours, reason]


def _shown(number: _Number, result: xr.Dataset | None) -> str:
    value = "–" if result is None else number.measure(result)
    if isinstance(value, str):
        return value
    return "none" if math.isnan(value) else f"{value:.{number.digits}f}"
