"""The atlas as maps over the move sets {1,x,y}."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from nimsweep._plot import style
from nimsweep._result import Floats

_VERDICTS = {
    "Equation 3 is exact": style.BLUE,
    "Conjectures 1.1 and 1.2 hold": "#BFE2F6",
    "Converges, but a conjecture fails": "black",
    "Cycles: all moves are odd": "#F3D08A",
    "Cycles, with an even move": style.VERMILION,
}
_EXACT = 1e-9


@style.styled
def atlas_map(atlas: pd.DataFrame) -> Figure:
    moves = np.array(atlas["moves"].tolist())
    has_rates = "slowest_rate" in atlas
    figure = style.new_figure(7.8 + 3.9 * has_rates, 4.5, "The move sets {1,x,y} as n grows")
    verdicts, errors, *rates = figure.subplots(1, 2 + has_rates)

    colours = ListedColormap(list(_VERDICTS.values()))
    _draw(verdicts, moves, _verdicts(atlas, moves), cmap=colours, vmin=0, vmax=len(_VERDICTS) - 1)
    verdicts.set_title("Verdict on the grid of abilities")
    handles = [Patch(color=colour, label=label) for label, colour in _VERDICTS.items()]
    figure.legend(handles=handles, loc="outside lower left", ncols=3)

    # Cycling sets have no single limit, and their distance would swamp the colour scale.
    distance = 100 * atlas["eq3_error"].where(atlas["cycle"] == 1).to_numpy()
    mesh = _draw(errors, moves, distance, cmap=style.SEQUENTIAL, vmin=0)
    errors.set_title("Limit against Equation 3")
    figure.colorbar(mesh, label="Largest distance (points)", shrink=0.8)

    for axes in rates:
        rate = atlas["slowest_rate"].to_numpy()
        sticks = np.log(0.1) / np.log(np.where((rate > 0) & (rate < 1), rate, np.nan))
        mesh = _draw(axes, moves, np.log10(sticks), cmap="magma_r")
        axes.set_title("Slowest convergence")
        figure.colorbar(mesh, label="Sticks for a tenfold approach (log₁₀)", shrink=0.8)
    return figure


def _verdicts(atlas: pd.DataFrame, moves: Any) -> Floats:
    """Each set's place in _VERDICTS, or NaN where the atlas has no evidence for any."""
    cycles = atlas["cycle"] > 1
    holds = atlas["better_player_wins"] & atlas["equal_players_even"]
    cases = [
        cycles & (moves % 2).all(axis=1),
        cycles,
        ~holds.fillna(True),
        atlas["eq3_error"] < _EXACT,
        holds.fillna(False),
    ]
    return np.select([case.to_numpy(bool) for case in cases], [3, 4, 2, 0, 1], default=np.nan)


def _draw(axes: Axes, moves: Any, values: Floats, **colouring: Any) -> QuadMesh:
    x, y = moves[:, 1], moves[:, 2]
    cells = np.full((np.ptp(y) + 1, np.ptp(x) + 1), np.nan)
    cells[y - y.min(), x - x.min()] = values
    edges = (np.arange(move.min(), move.max() + 2) - 0.5 for move in (x, y))
    axes.set(xlabel="Middle move, x", ylabel="Largest move, y", box_aspect=1)
    style.whole_ticks(axes, y=True)
    return axes.pcolormesh(*edges, cells, rasterized=True, **colouring)
