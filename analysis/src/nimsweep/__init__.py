"""Read and analyse the results of nimsweep, which studies imperfect play in Nim.

The names in ``__all__`` are the public interface; modules that start with ``_`` may change.
"""

from importlib.metadata import version as _version

from nimsweep._advantage import advantage
from nimsweep._compare import compare
from nimsweep._draw import plot
from nimsweep._engine.match import Match
from nimsweep._engine.sweeps import exact, simulate
from nimsweep._engine.tables import limit, solve
from nimsweep._errors import AnalysisWarning, InputError
from nimsweep._fit import quadratic_fit
from nimsweep._read import open_result as open
from nimsweep._stabilization import stabilization

__version__ = _version("nimsweep")
__all__ = [
    "AnalysisWarning",
    "InputError",
    "Match",
    "advantage",
    "compare",
    "exact",
    "limit",
    "open",
    "plot",
    "quadratic_fit",
    "simulate",
    "solve",
    "stabilization",
]
