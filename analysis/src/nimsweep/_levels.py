"""Gathers results of one cell each into series over the number of piles."""

from collections.abc import Sequence

import pandas as pd
import xarray as xr

from nimsweep import _description, _result
from nimsweep._errors import InputError


def levels(results: Sequence[xr.Dataset]) -> pd.DataFrame:
    """The columns ``series``, ``piles``, ``percent``, ``percent_low`` and ``percent_high``."""
    table = pd.DataFrame([_row(result) for result in results])
    return table.sort_values(["series", "piles"], ignore_index=True)


def _row(result: xr.Dataset) -> dict[str, object]:
    if result["w1"].size != 1:
        raise InputError(
            f"{_result.source(result)} has {result['w1'].size} cells, but wins by the number of "
            "piles are drawn from files of one cell each; other pictures take one file, with "
            "a range of n or a grid of both abilities"
        )
    piles = _result.piles(result)
    sizes = dict.fromkeys(str(result[pile].item()) for pile in piles)
    series = (
        _description.game(result, count_piles=False) if _description.describe(result) else "",
        f"n = {' or '.join(sizes)}",
        _description.abilities(result["p1"].item(), result["p2"].item()),
        _description.method(result),
    )
    w1 = result["w1"]
    return {
        "series": ", ".join(filter(None, series)),
        "piles": len(piles),
        "percent": 100 * w1.item(),
        "percent_low": 100 * result.get("w1_low", w1).item(),
        "percent_high": 100 * result.get("w1_high", w1).item(),
    }
