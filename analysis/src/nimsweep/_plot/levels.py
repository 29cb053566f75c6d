"""Player 1's wins against the number of piles, from results of one cell each."""

from collections.abc import Sequence

import xarray as xr
from matplotlib.figure import Figure

from nimsweep._levels import levels
from nimsweep._plot import style


@style.styled
def levels_by_piles(results: Sequence[xr.Dataset]) -> Figure:
    table = levels(results)
    figure = style.new_figure(7, 4.2, "Wins by the number of piles, with 95% intervals")
    axes = figure.add_subplot(xlabel="Piles", ylabel="Games won by Player 1, W₁ (%)")
    for index, (series, rows) in enumerate(table.groupby("series")):
        axes.errorbar(
            rows["piles"],
            rows["percent"],
            (rows[["percent_low", "percent_high"]].sub(rows["percent"], axis=0)).abs().to_numpy().T,
            label=style.plain(str(series)),
            markersize=4,
            linewidth=1,
            capsize=2,
            **style.series_style(index),
        )
    style.whole_ticks(axes)
    figure.legend(loc="outside lower center", fontsize=8.5)
    return figure
