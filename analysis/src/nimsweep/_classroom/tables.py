"""A whole game as the engine's tables, so that the page needs to know no rule."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from nimsweep._engine.match import Match, Move
from nimsweep._engine.tables import solve
from nimsweep._errors import InputError

MOST_POSITIONS, MOST_MOVES = 20_000, 100_000
LARGEST_SIZE = 300  # A board draws every stick.

Position = tuple[int, ...]


class _TooLargeError(Exception):
    pass


class _Positions:
    """Every position that can be reached from the starts so far, each after all its successors."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._moves = 0
        self.index: dict[Position, int] = {}
        self.turns: list[tuple[list[Move], list[Move]]] = []

    def add(self, start: Position) -> None:
        path = [] if start in self.index else [self._enter(start)]
        while path:
            position, turns, successors = path[-1]
            if (after := next((p for p in successors if p not in self.index), None)) is not None:
                path.append(self._enter(after))
            else:
                self.index[position] = len(self.turns)
                self.turns.append(turns)
                path.pop()
            if len(self.turns) + len(path) > MOST_POSITIONS or self._moves > MOST_MOVES:
                raise _TooLargeError

    def _enter(
        self, position: Position
    ) -> tuple[Position, tuple[list[Move], list[Move]], Iterator[Position]]:
        turns = self._match.turn(position, 1), self._match.turn(position, 2)
        self._moves += max(map(len, turns))
        return position, turns, (move.after for move in itertools.chain(*turns))


def tabulate(match: Match, family: str, axes: int, largest: Sequence[int]) -> dict[str, Any]:
    """What ``templates/game.js`` describes."""
    if len(largest) not in (0, 1, axes):
        raise InputError(f"--n is given {len(largest)} times; give it once, or {axes} times")
    first = 1 if family == "chomp" else 0
    if largest and min(largest) < 1:
        raise InputError("--n 0: the largest starting size is at least 1")
    bounds = [*(largest or [_usual_size(family, axes)])] * axes
    del bounds[axes:]

    # The starts grow a size at a time, so that a refusal can name the last size that fitted.
    positions = _Positions(match)
    for size in range(first, max(bounds) + 1):
        try:
            if size > LARGEST_SIZE and family != "graph":
                raise _TooLargeError
            for start in _starts_up_to(size, first, bounds):
                positions.add(match.start(start))
        except _TooLargeError:
            if size > 1 and not largest:
                return tabulate(match, family, axes, [size - 1])
            cure = f"--n {size - 1} would do" if size > 1 else "give it fewer piles or positions"
            raise InputError(
                f"this game is too large for a page, which holds {MOST_POSITIONS:,} positions, "
                f"{MOST_MOVES:,} moves and {LARGEST_SIZE} sticks in a pile; {cure}"
            ) from None

    sizes = {f"n{axis + 1}": range(first, bound + 1) for axis, bound in enumerate(bounds)}
    solved = solve(match, **sizes)
    starts = solved[list(sizes)].to_numpy().tolist()
    return {
        "first": first,
        "largest": bounds,
        "positions": [
            [position, match._turns.mover_wins(position), *_rows(turns, positions.index)]
            for position, turns in zip(positions.index, positions.turns, strict=True)
        ],
        "starts": [
            [start, positions.index[match.start(start)], None if pd.isna(grundy) else grundy]
            for start, grundy in zip(starts, solved["grundy"].tolist(), strict=True)
        ],
    }


def _usual_size(family: str, axes: int) -> int:
    if axes == 1:
        return 60 if family == "subtraction" else 20
    return 5 if family == "chomp" else {2: 12, 3: 7}.get(axes, 4)


def _starts_up_to(size: int, first: int, bounds: Sequence[int]) -> Iterator[Position]:
    """Those whose largest number is ``size``. Some come more than once."""
    ranges = [range(first, min(size, bound) + 1) for bound in bounds]
    for axis, bound in enumerate(bounds):
        if size <= bound:
            yield from itertools.product(*ranges[:axis], [size], *ranges[axis + 1 :])


def _rows(turns: tuple[list[Move], list[Move]], index: dict[Position, int]) -> list[Any]:
    """Player 1's moves, and Player 2's if they differ."""
    return [
        [
            [
                index[move.after],
                int(move.legal),
                *(_short(float(p)) for p in (move.on_form, move.mistake)),
            ]
            for move in turn
        ]
        for turn in turns[: 1 + (turns[0] != turns[1])]
    ]


def _short(chance: float) -> float:
    return int(chance) if chance.is_integer() else chance
