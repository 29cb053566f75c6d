"""The ability that best explains a player's moves, and how sure that is.

A move that has the chance a on form and b as a mistake has the chance P a + (1 − P) b. The sum of
the logarithms of those is concave in P, so it has one peak, and falls away on each side.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from nimsweep._result import Floats

DROP = 1.920729410347062
"""Half the 95% point of chi-squared with one degree of freedom."""
_HALVINGS = 44


class Estimate(NamedTuple):
    ability: float
    low: float
    high: float
    informative: int
    """The moves whose chance depends on the ability. With none, the three above are NaN."""
    impossible: int
    """The moves that have no chance at any ability. All the other fields leave them out."""
    log_likelihood: float


def estimate(on_form: Floats, mistake: Floats, counts: Floats) -> Estimate:
    """From each kind of move's two chances, and how often it was made."""
    possible = (on_form > 0) | (mistake > 0)
    telling = abs(on_form - mistake) > 1e-12 * mistake  # Sums of shares differ by their rounding.
    silent = possible & ~telling
    constant = float(counts[silent] @ np.log(mistake[silent]))
    impossible = int(counts[~possible].sum())
    if not telling.any():
        return Estimate(math.nan, math.nan, math.nan, 0, impossible, constant)
    a, b, weights = on_form[telling], mistake[telling], counts[telling]

    def height(p: float) -> float:
        return float(weights @ np.log(p * a + (1 - p) * b))

    def slope(p: float) -> float:
        return float(weights @ ((a - b) / (p * a + (1 - p) * b)))

    with np.errstate(divide="ignore"):  # At an end, the height may be minus infinity.
        best = _last(lambda p: slope(p) > 0, 0, 1) if slope(0) > 0 else 0.0
        peak = height(best)
        low, high = (_last(lambda p: height(p) >= peak - DROP, best, end) for end in (0, 1))
    return Estimate(best, low, high, int(weights.sum()), impossible, constant + peak)


def _last(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    """How far towards ``outside`` something holds that does so at ``inside``."""
    if holds(outside):
        return float(outside)
    for _ in range(_HALVINGS):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return round((inside + outside) / 2, 12)
