"""The lists that the paper's programs print: ``[n, percent], ...`` or ``[n1, n2, percent], ...``.

A title such as ``1-2-3 (0.9, 0.8)`` gives the moves and abilities of the entries after it.
"""

import math
import re
from pathlib import Path

import xarray as xr

from nimsweep._errors import InputError
from nimsweep._read.cells import on_grid
from nimsweep._read.text import parse_fraction, parse_whole

_ENTRY_START = re.compile(r"\[\s*\d+\s*[,;]\s*\d")
_LOST_ENTRY = re.compile(r"\d\s*\]")
_ABILITY = r"\s*(\d*\.?\d+\s*%?)\s*"
# An entry may be wrapped anywhere, as when it is copied from a PDF. One that is cut off still
# matches, so that it is reported and not passed over.
_TOKEN = re.compile(
    r"\[(?P<entry>\s*\d[^\[\]]*)(?P<closed>\]?)"
    rf"|(?P<moves>(?<![\d-])\d+(?:-\d+)+)?[^\S\n]*\({_ABILITY},{_ABILITY}\)"
)


def has_brackets(text: str) -> bool:
    """Whether this is a list. A lone bracket in the title of a table does not make it one."""
    first = _ENTRY_START.search(text)
    return first is not None and _ENTRY_START.search(text, first.end()) is not None


def read_brackets(path: Path, text: str) -> xr.Dataset:
    abilities = [math.nan, math.nan]
    move_sets = set()
    cells: list[list[float]] = []
    lines = []
    line, offset, entry_end = 1, 0, None
    for token in _TOKEN.finditer(text):
        line += text.count("\n", offset, token.start())
        offset = token.start()
        try:
            if token["entry"] is None:
                abilities = [parse_fraction(ability) for ability in token.groups()[-2:]]
                move_sets.add(token["moves"])
                entry_end = None
                continue
            if entry_end and _LOST_ENTRY.search(text, entry_end, offset):
                raise InputError("numbers stand between two entries, just before this one")
            entry_end = token.end()
            cells.append([*abilities, *_parse_entry(token)])
            lines.append(line)
            if len(cells[-1]) != len(cells[0]):
                raise InputError("the first entry has another number of piles")
        except InputError as error:
            raise InputError(f"{path}, line {line}: {token[0][:40]!r}: {error}") from None

    move_sets.discard(None)
    if len(move_sets) > 1:
        raise InputError(f"{path} mixes the games {' and '.join(sorted(move_sets))}; split it")
    if math.isnan(cells[0][0]) and not math.isnan(cells[-1][0]):
        raise InputError(f"{path}, line {lines[0]}: this list has no title, but later ones do")
    *places, w1 = zip(*cells, strict=True)
    names = ["p1", "p2", *(f"n{pile + 1}" for pile in range(len(places) - 2))]
    result = on_grid(path, dict(zip(names, places, strict=True)), w1, lines)
    if move_sets and len(names) == 3:
        result.attrs["moves"] = move_sets.pop().replace("-", ",")
    return result


def _parse_entry(token: re.Match[str]) -> list[float]:
    if not token["closed"]:
        raise InputError("the entry is cut off")
    *sizes, percent = token["entry"].split(";" if ";" in token["entry"] else ",")
    if not 1 <= len(sizes) <= 16:
        raise InputError("expected the sizes of 1 to 16 piles, then a percentage")
    return [
        *(parse_whole(size.strip()) for size in sizes),
        parse_fraction(percent, in_percent=True),
    ]
