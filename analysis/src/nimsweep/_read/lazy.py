"""Variables that are computed from another one only where they are read."""

from collections.abc import Callable
from typing import Any

import numpy as np
import xarray as xr
from xarray.backends import BackendArray
from xarray.core import indexing

from nimsweep._result import Floats


def derived(variable: xr.Variable, function: Callable[[Floats], Floats]) -> xr.Variable:
    """``function`` applied cell by cell. Plain arithmetic would load the whole variable."""
    return xr.Variable(variable.dims, indexing.LazilyIndexedArray(_Derived(variable, function)))


class _Derived(BackendArray):
    def __init__(self, variable: xr.Variable, function: Callable[[Floats], Floats]) -> None:
        self.shape = variable.shape
        self.dtype = np.dtype(float)
        self._variable = variable
        self._function = function

    def __getitem__(self, key: indexing.ExplicitIndexer) -> Any:
        return indexing.explicit_indexing_adapter(
            key, self.shape, indexing.IndexingSupport.OUTER, self._read
        )

    def _read(self, key: tuple[Any, ...]) -> Floats:
        return np.asarray(self._function(self._variable[key].to_numpy()))
