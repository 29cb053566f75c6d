"""A delimited table as spreadsheets save it, with its columns found by name."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

from nimsweep._errors import InputError

T = TypeVar("T")

_DELIMITERS = ",;\t| "
_LINES_ABOVE_HEADER = 100
_COMMENT = re.compile(r"```|#(?![A-Z/0]+[!?]|N/A)")  # But #DIV/0! and its kin are bad values.
_reader = partial(csv.reader, skipinitialspace=True)


@dataclass(frozen=True)
class Sheet:
    path: Path
    header: list[str]
    rows: list[list[str]]
    lines: list[int]
    """The line of the file on which each row stands."""

    def column(self, name: str, parse: Callable[[str], T]) -> list[T]:
        """A column's values. Whatever ``parse`` objects to is reported with its place."""
        if self.header.count(name) > 1:
            raise InputError(f"{self.path} has more than one column named {name}")
        index = self.header.index(name)
        tokens = [row[index] for row in self.rows]
        values = {}
        for token in dict.fromkeys(tokens):
            try:
                values[token] = parse(token.strip())
            except InputError as error:
                place = f"{self.path}, line {self.lines[tokens.index(token)]}"
                raise InputError(f"{place}: {name} is {token[:40]!r}: {error}") from None
        return [values[token] for token in tokens]


def find_sheet(path: Path, text: str, is_header: Callable[[list[str]], bool]) -> Sheet | None:
    """The table under the first line that ``is_header`` accepts, with any usual delimiter."""
    top = text.split("\n", _LINES_ABOVE_HEADER)[:_LINES_ABOVE_HEADER]
    for delimiter in _DELIMITERS:
        for above, line in enumerate(top):
            header = _names(next(_reader([line[:10_000]], delimiter=delimiter)))
            if is_header(header):
                return _read_rows(path, text, delimiter, header, above + 1)
    return None


def _names(fields: list[str]) -> list[str]:
    """Column names in lower case, with underscores for spaces, and without a unit in brackets."""
    return ["_".join(re.sub(r"\(.*\)|\ufeff", "", field).lower().split()) for field in fields]


def _read_rows(path: Path, text: str, delimiter: str, header: list[str], skip: int) -> Sheet:
    reader = _reader(islice(io.StringIO(text), skip, None), delimiter=delimiter)
    rows, lines = [], []
    try:
        for row in reader:
            line = skip + reader.line_num
            content = "".join(row).strip()
            repeats_header = content[:1].isalpha() and _names(row) == header
            if not content or repeats_header or _COMMENT.match(content):
                continue
            if "".join(row[len(header) :]).strip():
                raise InputError(
                    f"{path}, line {line}: {len(row)} fields under a header of {len(header)}; "
                    "decimal commas need quotes, or semicolons between the fields"
                )
            rows.append(row + [""] * (len(header) - len(row)))
            lines.append(line)
    except csv.Error as error:
        raise InputError(f"{path}, line {skip + reader.line_num}: {error}") from None
    if not rows:
        raise InputError(f"{path} has a header, but no rows")
    return Sheet(path, header, rows, lines)
