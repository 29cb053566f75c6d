"""nimsweep's own result file."""

from pathlib import Path

import h5py
import numpy as np
import xarray as xr

from nimsweep._errors import InputError, warn
from nimsweep._read.lazy import derived
from nimsweep._result import POLICY, ROUNDING, Floats

FORMAT_VERSION = 1
_SIGNATURE = b"\x89HDF\r\n\x1a\n"
_SMALL_FILE_CELLS = 1 << 17
# What h5py and h5netcdf raise when a file's structure makes no sense.
_DAMAGE = (OSError, KeyError, ValueError, RuntimeError, TypeError, AttributeError, IndexError)


def is_hdf5(path: Path) -> bool:
    try:
        if not path.is_file():  # Reading from a pipe here would take the start of its text.
            return False
        with path.open("rb") as file:
            return file.read(len(_SIGNATURE)) == _SIGNATURE
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def read_hdf5(path: Path) -> xr.Dataset:
    try:
        # Without a lock, so that looking at a file never stands in the way of its run.
        with h5py.File(path, locking=False) as file:
            _check_format(path, file.attrs)
        result = xr.open_dataset(
            path, engine="h5netcdf", cache=False, driver_kwds={"locking": False}
        )
        try:
            _check_layout(path, result)
            result["w1"] = _checked(path, result["w1"].variable)
        except BaseException:
            result.close()
            raise
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"{path} is damaged: {error}") from error
    return result


def _check_format(path: Path, attributes: h5py.AttributeManager) -> None:
    if np.ravel(attributes.get("format")).tolist() not in (["nimsweep"], [b"nimsweep"]):
        raise InputError(f"{path} is an HDF5 file, but not a nimsweep result")
    version = np.ravel(attributes["format_version"])[0]
    if version != FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {version}, and this package reads version "
            f"{FORMAT_VERSION}; install the one that came with the program that wrote the file"
        )


def _check_layout(path: Path, result: xr.Dataset) -> None:
    simulated = result.attrs.get("engine") == "simulate"
    for key in ("engine", "moves", *POLICY, *(["games"] if simulated else [])):
        if key not in result.attrs:
            raise InputError(f"{path} is damaged: the attribute {key} is missing")
    if simulated and not result.attrs["games"] >= 1:
        raise InputError(f"{path} is damaged: it records {result.attrs['games']} games")
    piles = result.attrs["moves"].count(";") + 1
    axes = ("p1", "p2", *(f"n{pile + 1}" for pile in range(piles)))
    if "w1" not in result or result["w1"].dims != axes or not set(axes) <= set(result.coords):
        raise InputError(f"{path} is damaged: it has no w1 over ({', '.join(axes)})")
    for axis in axes:
        values = result[axis].to_numpy()
        if not (values.size and values[0] >= 0 and np.all(values[1:] > values[:-1])):
            raise InputError(f"{path} is damaged: the values of {axis} do not ascend")


def _checked(path: Path, stored: xr.Variable) -> xr.Variable:
    """``stored``, with a look at every cell that is read from it."""
    w1 = derived(stored, _CellCheck(path))
    # The file has no mark for "finished", and scanning a large one would defeat lazy reading.
    # A sweep works from one end of the grid to the other, so the ends nearly always tell.
    if w1.size <= _SMALL_FILE_CELLS:
        w1[...].load()
    else:
        for end in (0, -1):
            w1[(end,) * w1.ndim].load()
    return w1


class _CellCheck:
    """Refuses impossible values, and reports missing ones the first time that it sees any."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._reported = False

    def __call__(self, values: Floats) -> Floats:
        if np.any(values < -ROUNDING) or np.any(values > 1 + 1e3 * ROUNDING):
            raise InputError(f"{self._path} is damaged: w1 has values outside 0 to 1")
        if not self._reported and np.isnan(values).any():
            self._reported = True
            warn(f"{self._path} is unfinished; run the command that made it again to finish it")
        return values
