"""Keyword arguments, checked and put as the engines take them."""

import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, SupportsFloat, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

from nimsweep._engine import bindings
from nimsweep._errors import InputError

T = TypeVar("T")
Abilities = SupportsFloat | Iterable[SupportsFloat] | str
"""One ability or several, or the program's notation, such as "0.1:0.9:0.1"."""
Sizes = SupportsIndex | Iterable[SupportsIndex] | str

LARGEST_SWEPT, LARGEST_SOLVED = 10**7, 10**18
_LONGEST_AXIS = LARGEST_SWEPT + 1


class ArgumentError(InputError):
    """Keeps its parts, so that a command can name its option in place of the keyword."""

    def __init__(self, name: str, value: object, reason: str) -> None:
        super().__init__(name, value, reason)
        self.name, self.value, self.reason = name, value, reason

    def __str__(self) -> str:
        return f"{self.name}={reprlib.repr(self.value)}: {self.reason}"


@contextmanager
def blaming(name: str, value: object) -> Iterator[None]:
    """Whatever is refused inside is put down to this argument."""
    try:
        yield
    except ArgumentError:
        raise
    except InputError as error:
        raise ArgumentError(name, value, str(error)) from None


def parsed(name: str, value: object, parse: Callable[[str], T]) -> T:
    """A single value, as the program would read it."""
    with blaming(name, value):
        return parse(str(value))


def is_several(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str) and _has_length(value)


def _has_length(value: object) -> bool:
    return getattr(value, "ndim", 1) > 0


def _numbers(value: Any) -> NDArray[Any]:
    """A number, or any collection of them, as a flat array."""
    if isinstance(value, range) and value[_LONGEST_AXIS:]:
        raise InputError(f"an axis holds at most {_LONGEST_AXIS:,} values")
    if not is_several(value):
        value = [value]
    try:
        array = np.asarray(value if hasattr(value, "ndim") else list(value))
        if array.dtype.kind == "O":  # Fractions, say.
            array = array.astype(float)
    except (TypeError, ValueError, OverflowError):
        raise InputError("give a number, or a flat list of numbers") from None
    if array.ndim != 1 or array.dtype.kind not in "iuf":
        raise InputError("give a number, or a flat list of numbers")
    if not array.size:
        raise InputError("give at least one value")
    return array


def abilities(name: str, value: Abilities) -> list[float]:
    with blaming(name, value):
        if isinstance(value, str):
            return bindings.parse_abilities(value)
        array = _numbers(value).astype(float)
        outside = array[~((array >= 0) & (array <= 1))]
        if outside.size:
            hint = f"; did you mean {outside[0] / 100:g}?" if 2 <= outside[0] <= 100 else ""
            raise InputError(f"an ability lies between 0 and 1{hint}")
        return list(array.tolist())


def ability(name: str, value: SupportsFloat | str) -> float:
    first, *others = abilities(name, value)
    if others:
        raise ArgumentError(name, value, "give one ability")
    return first


def player(value: object, name: str = "player") -> int:
    if value not in (1, 2):
        raise ArgumentError(name, value, "give 1 or 2")
    return 1 if value == 1 else 2


def sizes(name: str, value: Sizes, largest: int) -> list[int]:
    """In ascending order, and free of repeats."""
    with blaming(name, value):
        if isinstance(value, str):
            swept = largest == LARGEST_SWEPT
            return (bindings.parse_sizes if swept else bindings.parse_large_sizes)(value)
        array = np.unique(_numbers(value))
        if not (array[0] >= 0 and array[-1] <= largest and (array % 1 == 0).all()):
            raise InputError(f"a size is a whole number from 0 to {largest:,}")
        return list(array.astype(np.int64).tolist())


def size_axes(
    count: int, shared: Sizes | None, single: Mapping[str, Sizes], largest: int
) -> list[list[int]]:
    """The axes n1, n2, ...: each from its own keyword, or else from ``n``."""
    names = [f"n{axis + 1}" for axis in range(count)]
    for name in single:
        if name not in names:
            if not name[1:].isdigit() or name[0] != "n":
                raise TypeError(f"unexpected keyword argument {name!r}")
            raise ArgumentError(name, single[name], f"this game has only {', '.join(names)}")
    missing = [name for name in names if name not in single]
    if shared is None:
        if missing:
            raise InputError(f"give the sizes, as n= or as {'=, '.join(missing)}=")
        others = []
    elif not missing:
        raise ArgumentError("n", shared, f"nothing is left for it beside {', '.join(names)}")
    else:
        others = sizes("n", shared, largest)
    return [sizes(name, single[name], largest) if name in single else others for name in names]
