"""A record of games: a table with one move in each row."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nimsweep._errors import InputError, refuse_places
from nimsweep._read.sheet import Sheet, find_sheet
from nimsweep._read.text import or_blank, parse_whole, read_text

RecordedMove = tuple[str, str | None, int | None, int | None]
"""A position, and whichever are given of the position after, the amount, and the pile from 1.

Positions stay text, as digits and single spaces: a million tuples would double the time of a fit.
"""

_PLAIN = re.compile(r"[0-9]{1,18}(?: [0-9]{1,18})*")
_USED = ("player", "position", "after", "take", "pile")
_COLUMNS = "the columns player, position, and after or take"
_NAME_OR_COMMENT = re.compile(r'^"?#(?![A-Z/0]+[!?]|N/A)[^\s#].*\d', re.MULTILINE)


@dataclass(frozen=True)
class Record:
    path: Path
    lines: list[int]
    names: list[str]
    """The players, in order of appearance."""
    player: NDArray[np.intp]
    """For each row, an index into ``names``."""
    moves: list[RecordedMove]
    """Each different move, once."""
    move: NDArray[np.intp]
    """For each row, an index into ``moves``."""


def read_record(
    source: str | os.PathLike[str] | pd.DataFrame, parse_position: Callable[[str], str]
) -> Record:
    sheet = _frame_sheet(source) if isinstance(source, pd.DataFrame) else _file_sheet(Path(source))
    parsers: dict[str, Callable[[str], Any]] = {
        "player": _parse_name,
        "position": parse_position,
        "after": lambda token: parse_position(token) if token else None,
        "take": or_blank(parse_whole),
        "pile": or_blank(parse_whole),
    }
    columns = sheet.columns({name: parsers[name] for name in parsers if name in sheet.header})
    absent = [None] * len(sheet.rows)
    parts = [columns.get(name, absent) for name in ("position", "after", "take", "pile")]
    moves, move = _distinct(zip(*parts, strict=True))
    spellings, spelling = _distinct(columns["player"])
    first_spellings: dict[str, str] = {}
    names, player = _distinct(
        first_spellings.setdefault(unicodedata.normalize("NFKC", name).casefold(), name)
        for name in spellings
    )
    return Record(sheet.path, sheet.lines, names, player[spelling], moves, move)


def plain_sizes(token: str) -> str:
    """Such as 3 4 5, or (3, 4, 5). A comma between digits is a decimal one, and parts nothing."""
    if _PLAIN.fullmatch(token):
        return token
    inside = token.strip("()[] ,")
    if not token:
        raise InputError("expected sizes, separated by spaces")
    try:
        return " ".join(str(parse_whole(size)) for size in re.split(r"[,;]?\s+|;", inside or "0"))
    except InputError as error:
        raise InputError(f"{error}; separate sizes by spaces") from None


def as_token(value: Any) -> str:
    """A DataFrame's cell as a file would hold it."""
    if isinstance(value, tuple | list | np.ndarray):
        return " ".join(map(str, value)) or "()"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None or value is pd.NA or value != value else str(value)


def _distinct(values: Iterable[Any]) -> tuple[list[Any], NDArray[np.intp]]:
    index: dict[Any, int] = {}
    places = [index.setdefault(value, len(index)) for value in values]
    return list(index), np.array(places, np.intp)


def _parse_name(token: str) -> str:
    if not token:
        raise InputError("every move needs its player's name")
    return unicodedata.normalize("NFC", " ".join(token.split()))


def _is_header(names: list[str]) -> bool:
    return {"player", "position"} <= set(names) and bool({"after", "take"} & set(names))


def _file_sheet(path: Path) -> Sheet:
    text = read_text(path)
    sheet = find_sheet(path, text, _is_header)
    if sheet is None:
        raise InputError(f"{path} is no record of games: it has no header with {_COLUMNS}")
    if found := _NAME_OR_COMMENT.search(text, text.lower().find("player")):
        fault = "this may be a move or a comment; drop its #, or put a space after that"
        refuse_places(path, [(text.count("\n", 0, found.start()) + 1, fault)])
    return sheet


def _frame_sheet(table: pd.DataFrame) -> Sheet:
    header = [str(name).strip().lower() for name in table.columns]
    if not _is_header(header):
        raise InputError(f"the DataFrame is no record of games: it needs {_COLUMNS}")
    used = [i for i, name in enumerate(header) if name in _USED]
    cells = (map(as_token, table.iloc[:, i].tolist()) for i in used)
    rows = {line: row for line, row in enumerate(zip(*cells, strict=True), 1) if any(row)}
    if not rows:
        raise InputError("the DataFrame has no moves")
    where = Path("the DataFrame (its first row is line 1)")
    return Sheet(where, [header[i] for i in used], frozenset(), [*rows.values()], [*rows], None)
