"""What needs the compiled engines, which are the distribution nimsweep-engine."""

import functools
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from nimsweep._errors import MissingPackageError

_CURE = (
    "run `pip install .` in nimsweep's source folder, or install a nimsweep-engine wheel "
    "(see docs/python.md)"
)


@functools.cache
def _load() -> Any:
    try:
        from nimsweep_engine import bindings as module
    except ModuleNotFoundError as error:
        raise MissingPackageError(f"this needs the compiled engines: {_CURE}") from error
    if module.version != version("nimsweep"):
        raise MissingPackageError(
            f"nimsweep {version('nimsweep')} needs engines of the same version, "
            f"not {module.version}: {_CURE}"
        )
    return module


class _ImportedOnFirstUse:
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # Tools such as doctest probe every global.
            raise AttributeError(name)
        return getattr(_load(), name)


if TYPE_CHECKING:
    from nimsweep_engine import bindings
else:
    bindings = _ImportedOnFirstUse()

__all__ = ["bindings"]
