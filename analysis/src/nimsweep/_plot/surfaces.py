"""The paper's Figure 4, and its extension to more than two piles."""

from typing import Any

import numpy as np
import pandas as pd
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.colors import FuncNorm
from matplotlib.figure import Figure

from nimsweep import _description, _result
from nimsweep._equation5 import diagonal
from nimsweep._plot import style
from nimsweep._result import Floats
from nimsweep._rule import far_end

_MARK: dict[str, Any] = {"linestyle": "", "markerfacecolor": "white", "markeredgecolor": "black"}
_TICKS = tuple(range(0, 101, 10))
_SLICE_DEPTHS = (0, 0.1, 0.3, 1)


@style.styled
def surfaces(result: xr.Dataset, points: pd.DataFrame) -> Figure:
    """For each player, the surface over two piles and a heat map of it."""
    ((point, percent),) = style.first_pairs(result, points, 1)
    piles = _result.varying_piles(result)
    figure = _new_figure(9.6, 8.4, result, point)
    n1, n2 = np.meshgrid(*(result[pile] for pile in piles), indexing="ij")
    for row, (name, wins) in enumerate((("W₁", percent), ("W₂", 100 - percent))):
        solid = figure.add_subplot(2, 2, 2 * row + 1, projection="3d")
        solid.plot_surface(
            n1,
            n2,
            wins,
            rcount=100,
            ccount=100,
            color=style.SKY,
            antialiased=False,
            rasterized=True,
        )
        solid.set(xlabel=style.symbol(piles[0]), ylabel=style.symbol(piles[1]), zlim=(0, 100))
        solid.set_title(f"Player {row + 1}")
        solid.zaxis.set_rotate_label(False)  # From this side it would be upside down.
        solid.set_zlabel(f"{name} (%)", rotation=90)
        solid.view_init(elev=26, azim=42)
        solid.set_box_aspect(None, zoom=0.92)

        flat = figure.add_subplot(2, 2, 2 * row + 2)
        mesh = _heat_map(flat, result, wins, _scale_about_level(wins))
        figure.colorbar(mesh, label=f"Games won, {name} (%)", ticks=_TICKS)
        if point.get("settled"):
            flat.plot(
                *point[piles], marker="*", markersize=13, label=_verdict(point, piles), **_MARK
            )
            if pd.notna(size := point["diagonal"]):
                flat.plot(size, size, marker="o", label=f"on the diagonal: {size}", **_MARK)
            flat.legend(loc="upper right", frameon=True, framealpha=0.9, edgecolor="none")
        else:
            flat.set_title(_verdict(point, piles))
    return figure


@style.styled
def slices(result: xr.Dataset, points: pd.DataFrame) -> Figure:
    """Heat maps over the first two piles at a few sizes of the others, and the diagonal."""
    ((point, percent),) = style.first_pairs(result, points, 1)
    piles = _result.varying_piles(result)
    sizes = [result[pile].to_numpy() for pile in piles]
    figure = _new_figure(10.5, 6.4, result, point)
    rows = figure.add_gridspec(2, 1)
    above, below = figure.add_subfigure(rows[0]), figure.add_subfigure(rows[1])

    scale = _scale_about_level(percent)
    panels = above.subplots(1, len(_SLICE_DEPTHS), sharey=True)
    for axes, depth in zip(panels, _SLICE_DEPTHS, strict=True):
        cut = [max(round(depth * len(axis)) - 1, 0) for axis in sizes[2:]]
        mesh = _heat_map(axes, result, np.moveaxis(percent, (0, 1), (-2, -1))[tuple(cut)], scale)
        places = zip(piles[2:], sizes[2:], cut, strict=True)
        axes.set_title(", ".join(f"{style.symbol(pile)} = {axis[i]}" for pile, axis, i in places))
        axes.label_outer()
    above.colorbar(
        mesh, ax=panels, label="Games won, W₁ (%)", ticks=_TICKS[::2], shrink=0.8, pad=0.02
    )

    axes = below.add_subplot(xlabel="Sticks in every pile", ylabel="Games won, W₁ (%)")
    shared, cells = diagonal(sizes)
    axes.plot(shared, percent[cells], markersize=3, linewidth=0.7, **style.series_style(0))
    axes.set_title(f"The diagonal  ·  {_verdict(point, piles)}")
    style.whole_ticks(axes)
    if point.get("settled") and pd.notna(size := point["diagonal"]):
        axes.axvline(size, color="black", ls="--", lw=0.9, label=f"nₛ on the diagonal: {size}")
        axes.legend(loc="lower right")
    return figure


def _new_figure(width: float, height: float, result: xr.Dataset, point: "pd.Series[Any]") -> Figure:
    return style.new_figure(
        width,
        height,
        _description.game(result),
        style.fixed_piles(result),
        _description.abilities(point["p1"], point["p2"]),
        _description.method(result),
    )


def _scale_about_level(percent: Floats) -> FuncNorm:
    """White at the far corner's level, and by the square root from there, so that ripples show."""
    corner = np.ma.masked_invalid(far_end(percent, 1))
    level = float(np.clip(corner.mean(), 1, 99)) if corner.count() else 50

    def reach(offset: Floats) -> Floats:
        return np.where(offset < 0, -level, 100 - level)

    def forward(value: Floats) -> Floats:
        return np.asarray(np.sign(value - level) * np.sqrt((value - level) / reach(value - level)))

    def inverse(shade: Floats) -> Floats:
        return level + reach(shade) * shade**2

    return FuncNorm((forward, inverse), vmin=0, vmax=100)


def _heat_map(axes: Axes, result: xr.Dataset, percent: Floats, scale: FuncNorm) -> QuadMesh:
    across, up = _result.varying_piles(result)[:2]
    axes.set(
        xlabel=_description.size_label(result, across),
        ylabel=_description.size_label(result, up),
        box_aspect=1,
    )
    style.whole_ticks(axes, y=True)
    return axes.pcolormesh(
        result[across], result[up], percent.T, cmap="RdBu", norm=scale, rasterized=True
    )


def _verdict(point: "pd.Series[Any]", piles: list[str]) -> str:
    if "settled" not in point:
        return "no point sought"
    if not point["settled"]:
        return "not settled"
    noise = ", decided by noise" if pd.notna(point["games_needed"]) else ""
    return f"nₛ = ({', '.join(str(point[pile]) for pile in piles)}){noise}"
