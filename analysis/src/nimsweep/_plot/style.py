"""The look that all pictures share."""

import io
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import matplotlib.style
import numpy as np
import pandas as pd
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from nimsweep import _result
from nimsweep._errors import warn
from nimsweep._result import Floats
from nimsweep._typeset import printable

P = ParamSpec("P")
T = TypeVar("T")

# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY = COLOURS = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#E69F00",
    "#CC79A7",
    "#56B4E9",
)
MARKERS = "os^Dv"
SEQUENTIAL = "viridis"

_SETTINGS: dict[str, Any] = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "figure.titlesize": 11,
    "font.size": 9.5,
    "legend.frameon": False,
    "pdf.fonttype": 42,  # Journals refuse the default, Type 3.
    "svg.hashsalt": "nimsweep",
}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_NO_DATE = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def styled(function: Callable[P, T]) -> Callable[P, T]:
    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
        with matplotlib.style.context(["default", _SETTINGS]):
            return function(*args, **kwargs)

    return wrapper


@styled
def render(figure: Figure, image_format: str, dpi: int = 200) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format=image_format, dpi=dpi, metadata=_NO_DATE.get(image_format))
    return image.getvalue()


def new_figure(width: float, height: float, *title: str) -> Figure:
    """The size is in inches. Empty parts of the title are dropped."""
    figure = Figure(figsize=(width, height), layout="constrained")
    figure.suptitle(plain("  ·  ".join(filter(None, title))), wrap=True)
    return figure


def plain(text: str) -> str:
    """Titles hold file names, in which a $ is only a $."""
    return printable(text).replace("$", r"\$")


def series_style(index: int) -> dict[str, Any]:
    """A colour and a marker, so that a series can be told apart in grey too."""
    return {"color": COLOURS[index % len(COLOURS)], "marker": MARKERS[index % len(MARKERS)]}


def whole_ticks(axes: Axes, *, y: bool = False) -> None:
    for axis in (axes.xaxis, axes.yaxis)[: 1 + y]:
        axis.set_major_locator(
            MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
        )


def symbol(name: str) -> str:
    return name.translate(_SUBSCRIPTS)


def fixed_piles(result: xr.Dataset) -> str:
    """Such as "n₂ = 5", for the piles that do not vary."""
    fixed = [pile for pile in _result.piles(result) if result[pile].size == 1]
    return ", ".join(f"{symbol(pile)} = {result[pile].item()}" for pile in fixed)


def first_pairs(
    result: xr.Dataset, points: pd.DataFrame, most: int
) -> list[tuple["pd.Series[Any]", Floats]]:
    """The first few rows of ``points``, each with its pair's W1 in percent."""
    if len(points) > most:
        warn(
            f"{_result.source(result)} has {len(points)} ability pairs, and the picture shows the "
            f"first{f' {most}' if most > 1 else ''}; choose with --p1 and --p2"
        )
    shown = []
    for _, point in points.head(most).iterrows():
        pair = {axis: point[axis] for axis in ("p1", "p2") if result[axis].size > 1}
        shown.append((point, 100 * np.squeeze(result["w1"].sel(pair).to_numpy())))
    return shown
