"""A delimited table as spreadsheets save it, with its columns found by name."""

import csv
import io
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress, islice
from pathlib import Path
from typing import Any, NamedTuple

from nimsweep._errors import InputError, refuse_places, warn
from nimsweep._read.text import read_text

_DELIMITERS = ",;\t| "
_LINES_ABOVE_HEADER = 100
_COMMENT = re.compile(r"```|#(?![A-Z/0]+[!?]|N/A|#+$)")  # But #DIV/0! and its kin are bad values.
_FULL_PRECISION = re.compile(r"0[.,]0*[1-9]\d{13,}")  # What may be missing from it cannot matter.
_reader = partial(csv.reader, skipinitialspace=True)


class Header(NamedTuple):
    line: int
    delimiter: str
    fields: list[str]


@dataclass(frozen=True)
class Sheet:
    path: Path
    header: list[str]
    in_percent: frozenset[str]
    """The columns whose heading has a percent sign."""
    rows: list[tuple[str, ...]]
    lines: list[int]
    """The line of the file on which each row starts."""
    open_end: tuple[int, int] | None
    """If no line break ends the last row: its line, and the column in which the text stops."""

    def columns(self, parsers: Mapping[str, Callable[[str], Any]]) -> dict[str, list[Any]]:
        """These columns' values. All that the parsers object to is reported, with its places."""
        columns = {}
        faults: list[tuple[int, str]] = []
        for name, parse in parsers.items():
            tokens = self.tokens(name)
            values, objections = {}, {}
            for token in dict.fromkeys(tokens):
                try:
                    values[token] = parse(token)
                except InputError as error:
                    objections[token] = f"{name} is {token[:40]!r}: {error}"
            if objections:
                places = zip(self.lines, tokens, strict=True)
                faults += [(line, objections[t]) for line, t in places if t in objections]
            else:
                columns[name] = list(map(values.__getitem__, tokens))
        refuse_places(self.path, faults)
        self._warn_if_cut_off(parsers)
        return columns

    def tokens(self, name: str) -> list[str]:
        if self.header.count(name) > 1:
            raise InputError(f"{self.path} has more than one column named {name}")
        index = self.header.index(name)
        return [row[index].strip() for row in self.rows]

    def where(self, keep: list[bool]) -> "Sheet":
        rows, lines = compress(self.rows, keep), compress(self.lines, keep)
        return replace(self, rows=list(rows), lines=list(lines))

    def _warn_if_cut_off(self, used: Collection[str]) -> None:
        if self.open_end is None or self.lines[-1:] != [self.open_end[0]]:
            return
        line, column = self.open_end
        *above, last = (row[column] for row in self.rows)
        shortened = (
            self.header[column] in used
            and len(last) < max(map(len, above), default=0)
            and not _FULL_PRECISION.fullmatch(last)
        )
        if shortened or any(name in used for name in self.header[column + 1 :]):
            warn(
                f"{self.path} may be cut off: line {line} stops at {self.rows[-1][column][:40]!r} "
                "with no line break; if that row is whole, add one"
            )


def read_sheet(path: Path, required: Collection[str]) -> Sheet:
    """The table in a file, whose header must have these columns."""
    sheet = find_sheet(path, read_text(path), lambda names: set(required) <= set(names))
    if sheet is None:
        raise InputError(f"{path} has no header with the columns {', '.join(required)}")
    return sheet


def find_sheet(path: Path, text: str, is_header: Callable[[list[str]], bool]) -> Sheet | None:
    header = find_header(text, is_header)
    return header and _read_rows(path, text, header)


def find_header(text: str, is_header: Callable[[list[str]], bool]) -> Header | None:
    """The first line that ``is_header`` accepts, with any usual delimiter."""
    top = text.split("\n", _LINES_ABOVE_HEADER)[:_LINES_ABOVE_HEADER]
    for delimiter in _DELIMITERS:
        for line, content in enumerate(top, start=1):
            fields = next(_reader([content[:10_000]], delimiter=delimiter))
            if is_header(_names(fields)):
                return Header(line, delimiter, fields)
    return None


def _names(fields: list[str]) -> list[str]:
    """Column names in lower case, with underscores for spaces, and without a unit."""
    bare = (re.sub(r"\(.*\)|\[%\]|%|\ufeff", "", field) for field in fields)
    return ["_".join(field.lower().split()) for field in bare]


def _read_rows(path: Path, text: str, header: Header) -> Sheet:
    names = _names(header.fields)
    reader = _reader(islice(io.StringIO(text), header.line, None), delimiter=header.delimiter)
    rows, lines, faults, open_end = [], [], [], None
    end, width = header.line, len(names)
    hallmark = max("_".join(names).split("_"), key=len)  # Spares most rows the full comparison.
    try:
        for row in reader:
            line, end, open_end = end + 1, header.line + reader.line_num, None
            if end > line and _swallows_rows(row, header):
                faults.append((line, "a quote opens here, and the rows after it fall inside it"))
                continue
            content = "".join(row).strip()
            repeats_header = hallmark in content.lower() and _names(row) == names
            if not content or repeats_header or _COMMENT.match(row[0].strip()):
                continue
            if len(row) > width and "".join(row[width:]).strip():
                cure = "decimal commas need quotes, or semicolons between the fields"
                faults.append((line, f"{len(row)} fields under a header of {width}; {cure}"))
            # As tuples, which the garbage collector soon stops looking at.
            rows.append(tuple(row) + ("",) * (width - len(row)))
            lines.append(line)
            open_end = (line, len(row) - 1 if len(row) < width else width - 1)
    except csv.Error:  # Raised for a field of more than 128 KiB.
        faults.append((end + 1, "a field starts here that does not end; is a quote left open?"))
    refuse_places(path, faults)
    if not rows:
        raise InputError(f"{path} has a header, but no rows")
    in_percent = frozenset(compress(names, ("%" in field for field in header.fields)))
    return Sheet(path, names, in_percent, rows, lines, None if text.endswith("\n") else open_end)


def _swallows_rows(row: list[str], header: Header) -> bool:
    """Whether a quoted field of several lines holds a row, which a note of several does not."""
    starts_with_number = re.compile(rf"\W*\d[\d.,%]*\s*{re.escape(header.delimiter)}\W*\d")
    return any(
        starts_with_number.match(line)
        or (line.count(header.delimiter) >= len(header.fields) - 1 and re.search(r"\d", line))
        for field in row
        for line in field.split("\n")[1:]
    )
