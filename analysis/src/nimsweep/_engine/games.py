"""The ways of naming a game, each giving a native match with the default terms."""

import os
import re
import reprlib
from array import array
from collections.abc import Callable, Hashable, Iterable
from pathlib import Path
from typing import Any

import numpy as np

from nimsweep._engine import bindings
from nimsweep._engine.arguments import LARGEST_SWEPT, ArgumentError, blaming, is_several, parsed
from nimsweep._errors import InputError
from nimsweep._read.text import read_text


def of_moves(moves: Any, piles: int | None) -> "bindings.Match":
    with blaming("moves", moves):
        if isinstance(moves, str):
            items: list[Any] = moves.split(";")
        else:
            items = list(moves) if is_several(moves) else [moves]
            if not any(is_several(item) or isinstance(item, str) for item in items):
                items = [items]
        texts = (",".join(map(str, item)) if is_several(item) else str(item) for item in items)
        sets = [bindings.parse_moves(text) for text in texts]
        bindings.parse_piles(str(len(sets)))
    if piles is not None:
        count = parsed("piles", piles, bindings.parse_piles)
        if len(sets) not in (1, count):
            raise ArgumentError("piles", piles, f"the moves are given for {len(sets)} piles")
        sets *= count // len(sets)
    return bindings.Match.of_moves(sets)


def of_name(game: str, piles: int | None) -> "bindings.Match":
    count = 1 if piles is None else parsed("piles", piles, bindings.parse_piles)
    native = parsed("game", game, lambda name: bindings.Match.of_name(name, count))
    if piles is not None and native.axes != count:
        raise ArgumentError("piles", piles, f"{game} always starts from {native.axes} numbers")
    return native


def of_file(graph: str | os.PathLike[str], piles: int | None) -> "bindings.Match":
    if piles is not None:
        raise ArgumentError("piles", piles, "a graph has no piles")
    if not isinstance(graph, str | os.PathLike):
        raise ArgumentError("graph", graph, "give a file's name, or use Match.from_function")
    text = read_text(Path(graph))
    with blaming("graph", os.fspath(graph)):
        return bindings.Match.of_graph_csv(text)


class Numbering:
    """The positions of a user's own game, numbered from 0 with the starts first."""

    def __init__(self, starts: Iterable[Hashable]) -> None:
        self.positions: list[Any] = []
        self.numbers: dict[Any, int] = {}
        if not is_several(starts):
            raise ArgumentError("starts", starts, "give a list of positions, even for one")
        for count, start in enumerate(starts):
            if self.add(start) < count:
                raise InputError(f"starts has {reprlib.repr(start)} twice")
        self.starts = len(self.positions)
        if not self.starts:
            raise ArgumentError("starts", starts, "give at least one position")

    def add(self, position: Any) -> int:
        try:
            number = self.numbers.setdefault(position, len(self.positions))
        except TypeError:
            raise InputError(
                f"a position must be hashable, as a tuple is, and {reprlib.repr(position)} is not"
            ) from None
        if number == len(self.positions):
            if number > LARGEST_SWEPT:
                raise InputError(f"the game has over {LARGEST_SWEPT:,} positions; does it end?")
            self.positions.append(position)
        return number

    def number(self, position: Any) -> int:
        try:
            return self.numbers[position]
        except (KeyError, TypeError):
            raise InputError("no start leads to this position") from None


def of_function(options: Callable[[Any], Iterable[Any]], found: Numbering) -> "bindings.Match":
    """Adds to ``found`` every position that its starts lead to."""
    edges = array("i")
    for number, position in enumerate(found.positions):  # The list grows as it is walked.
        afters = options(position)
        if not is_several(afters):
            raise InputError(
                f"options({reprlib.repr(position)}) gave {reprlib.repr(afters)}: it must list "
                "the positions after, and give an empty list where the game is over"
            )
        for after in afters:
            edges.extend((number, found.add(after), 1))
    try:
        return bindings.Match.of_edges(np.array(edges, np.int32).reshape(-1, 3))
    except InputError as error:  # A cycle, shown by numbers that the user has never seen.
        shown = re.sub(
            r"\d+(?= ->)|(?<=-> )\d+",
            lambda number: reprlib.repr(found.positions[int(number[0])]),
            str(error),
        )
        raise InputError(shown) from None
