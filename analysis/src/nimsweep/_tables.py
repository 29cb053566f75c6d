"""Results as text: CSV for programs, and rounded columns for people."""

import math

import pandas as pd

from nimsweep._fit import Quadratic

_FORMATS = {
    **dict.fromkeys(("percent", "low", "high"), ".2f"),
    "games_needed": ",.0f",
    "mean_z2": ".3f",
    "max_z": ".2f",
}


def as_csv(table: pd.DataFrame) -> str:
    """In the conventions of nimsweep's own CSV: full digits, true and false, empty fields."""
    words = {
        str(name): table[name].map({True: "true", False: "false"})
        for name in table.select_dtypes(bool)
    }
    return table.assign(**words).to_csv(index=False, lineterminator="\n")


def for_people(table: pd.DataFrame) -> pd.DataFrame:
    """Every field as a short string."""
    if "games_needed" in table and table["games_needed"].isna().all():
        table = table.drop(columns="games_needed")
    return pd.DataFrame(
        {
            name: [_field(value, _FORMATS.get(str(name), "g")) for value in table[name].tolist()]
            for name in table
        }
    )


def as_text(table: pd.DataFrame) -> str:
    return for_people(table).to_string(index=False) + "\n"


def describe_fit(value: str, fit: Quadratic) -> str:
    r_squared = "undefined" if math.isnan(fit.r_squared) else f"{fit.r_squared:.3f}"
    return f"{value} = {fit}; R^2 = {r_squared} over {fit.points} points"


def _field(value: object, float_format: str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return "-" if math.isnan(value) else format(value, float_format)
    return "-" if value is pd.NA else str(value)
