"""The paper's Figure 1: both players' wins against the size of one pile."""

import math
from typing import Any

import pandas as pd
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from nimsweep import _description, _result
from nimsweep._equation4 import moving_average
from nimsweep._plot import style
from nimsweep._result import Floats
from nimsweep._rule import Rule

_MOST_PANELS = 9
_MOST_VECTOR_POINTS = 5000


@style.styled
def curves(result: xr.Dataset, points: pd.DataFrame, rule: Rule) -> Figure:
    (pile,) = _result.varying_piles(result)
    shown = style.first_pairs(result, points, _MOST_PANELS)
    columns = math.ceil(math.sqrt(len(shown)))
    rows = math.ceil(len(shown) / columns)
    figure = style.new_figure(
        4.2 + 2.6 * columns,
        2 + 2.2 * rows,
        _description.game(result),
        style.fixed_piles(result),
        _description.method(result),
    )
    sizes = result[pile].to_numpy().astype(float)
    for index, (point, percent) in enumerate(shown):
        axes = figure.add_subplot(rows, columns, index + 1)
        _draw_players(axes, sizes, percent, rule.window)
        axes.set_title(_description.abilities(point["p1"], point["p2"]))
        axes.set_xlabel(_description.size_label(result, pile))
        _mark_point(axes, point, pile, sizes)
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=4, columnspacing=1.2)
    return figure


def _draw_players(axes: Axes, sizes: Floats, percent: Floats, window: int) -> None:
    players = (("W₁", percent), ("W₂", 100 - percent))
    for index, (name, wins) in enumerate(players):
        look = style.series_style(index)
        dots = {"markersize": 3, "markeredgewidth": 0, "alpha": 0.55, "linestyle": "", **look}
        label = f"Player {index + 1}, {name}"
        axes.plot(sizes, wins, label=label, rasterized=len(sizes) > _MOST_VECTOR_POINTS, **dots)
        if len(sizes) < window:
            continue
        axes.plot(
            moving_average(sizes, window),
            moving_average(wins, window),
            color=look["color"],
            linewidth=1.3,
            label=f"{name}, mean of {window}",
        )
    axes.set(ylim=(-2, 102), ylabel="Games won (%)")
    style.whole_ticks(axes)


def _mark_point(axes: Axes, point: "pd.Series[Any]", pile: str, sizes: Floats) -> None:
    if "settled" not in point:
        return
    text = "not settled"
    if point["settled"]:
        axes.axvline(point[pile], color="black", linestyle="--", linewidth=0.9)
        text = f"nₛ = {point[pile]}, W₁ = {point['percent']:.2f}%"
    if pd.notna(point["games_needed"]):
        text += "\n(noise decides)"
    # The curves mirror each other about 50%, so either the middle or the top is free.
    height = 0.5 if point["settled"] and abs(point["percent"] - 50) > 12 else 0.85
    at = point[pile] if point["settled"] else sizes[-1]
    side = 1 if at < sizes.mean() else -1
    axes.annotate(
        text,
        (at, height),
        xycoords=("data", "axes fraction"),
        xytext=(5 * side, 0),
        textcoords="offset points",
        horizontalalignment="left" if side > 0 else "right",
        verticalalignment="center",
        bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 1.5},
    )
