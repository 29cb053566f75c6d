"""The paper's Figures 2 and 3: pictures over a grid of abilities."""

import numpy as np
import pandas as pd
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from nimsweep import _description, _result
from nimsweep._advantage import by_position, parabolas
from nimsweep._errors import InputError
from nimsweep._fit import Quadratic
from nimsweep._plot import style
from nimsweep._stabilization import ability_surface

_P1, _P2 = "Player 1's ability, P₁ (%)", "Player 2's ability, P₂ (%)"
_POINT = "Stabilization point, nₛ"
_MOST_LABELLED_SIDE = 12
_MOST_PARABOLAS = 30


@style.styled
def stabilization_points(result: xr.Dataset, points: pd.DataFrame) -> Figure:
    """The points and their quadratic surface, beside a heat map of the same points."""
    if min(result["p1"].size, result["p2"].size) < 2:
        raise InputError(f"{_result.source(result)} has no grid of both abilities to draw")
    (pile,) = _result.varying_piles(result)
    points = points.assign(n_s=points[pile].astype(float).where(points["settled"]))
    figure = style.new_figure(10, 4.6, _description.game(result), _description.method(result))
    _draw_surface(figure, points.dropna(subset="n_s"), ability_surface(result, points))
    _draw_heat_map(figure.add_subplot(1, 2, 2), points)
    return figure


def _draw_surface(figure: Figure, points: pd.DataFrame, fit: Quadratic | None) -> None:
    axes = figure.add_subplot(1, 2, 1, projection="3d", computed_zorder=False)
    if fit:
        p1, p2 = np.meshgrid(
            *(np.linspace(points[axis].min(), points[axis].max(), 25) for axis in ("p1", "p2"))
        )
        axes.plot_surface(
            100 * p1, 100 * p2, fit(p1=p1, p2=p2), color=style.SKY, alpha=0.6, linewidth=0
        )
    few = len(points) < 500
    axes.scatter(
        100 * points["p1"],
        100 * points["p2"],
        points["n_s"],
        color="black",
        s=7 if few else 0.5,
        linewidths=0,
        depthshade=False,
    )
    title = f"Quadratic fit, R² = {fit.r_squared:.3f}" if fit else "Too few settled points to fit"
    axes.set(xlabel="P₁ (%)", ylabel="P₂ (%)", zlabel=_POINT, title=title)
    axes.locator_params(nbins=5)
    axes.view_init(elev=22, azim=-58)
    axes.set_box_aspect(None, zoom=0.92)


def _draw_heat_map(axes: Axes, points: pd.DataFrame) -> None:
    table = points.pivot(index="p2", columns="p1", values="n_s")
    p1, p2, values = 100 * table.columns.to_numpy(), 100 * table.index.to_numpy(), table.to_numpy()
    mesh = axes.pcolormesh(p1, p2, values, cmap=style.SEQUENTIAL, rasterized=True)
    axes.figure.colorbar(mesh, label=_POINT)
    if max(values.shape) <= _MOST_LABELLED_SIDE:
        axes.set(xticks=p1, yticks=p2)
        for row, column in np.argwhere(~np.isnan(values)):
            value = values[row, column]
            colour = "black" if np.asarray(mesh.norm(value)) > 0.55 else "white"
            axes.text(
                p1[column], p2[row], f"{value:.0f}", color=colour, size=8, ha="center", va="center"
            )
    blank = "; blank: no settled point" if np.isnan(values).any() else ""
    axes.set(xlabel=_P1, ylabel=_P2, title=f"nₛ for each pair{blank}", box_aspect=1)


@style.styled
def least_differences(result: xr.Dataset, differences: pd.DataFrame) -> Figure:
    positions = by_position(differences)
    if len(positions) > _MOST_PARABOLAS:
        raise InputError(
            f"{_result.source(result)} has {len(positions)} positions, and a picture has room "
            f"for {_MOST_PARABOLAS}; sweep only the ones of interest"
        )
    fits = parabolas(differences)
    figure = style.new_figure(7.6, 4.4, _description.game(result), _description.method(result))
    axes = figure.add_subplot(xlabel=_P1, ylabel="Least P₁ − P₂ for W₁ > W₂ (points)")
    axes.axhline(0, color="0.75", linewidth=0.8)
    for index, (position, rows) in enumerate(positions.items()):
        look = style.series_style(index)
        won = rows.dropna()
        label = f"n = {position}" + (": never won" if won.empty else "")
        if fit := fits.get(position):
            label += f", R² = {fit.r_squared:.3f}"
            p1 = np.linspace(won["p1"].min(), won["p1"].max(), 100)
            axes.plot(100 * p1, 100 * fit(p1=p1), color=look["color"], linewidth=1.1)
        axes.scatter(
            100 * won["p1"], 100 * won["difference"], 11, linewidths=0, label=label, **look
        )
    axes.legend(
        loc="center left", bbox_to_anchor=(1, 0.5), ncols=1 + len(positions) // 16, markerscale=1.6
    )
    return figure
