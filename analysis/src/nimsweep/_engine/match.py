"""A game, who wins at its end, and how its two players choose."""

import operator
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from nimsweep._engine import bindings
from nimsweep._engine.arguments import (
    LARGEST_SOLVED,
    ArgumentError,
    blaming,
    is_several,
    parsed,
)
from nimsweep._errors import InputError

MoveSet = Iterable[int] | str
Choice = str | Sequence[str]
"""One name for both players, or Player 1's and Player 2's."""


class Move(NamedTuple):
    """One move of a turn."""

    after: Any
    """The position that it leaves."""
    amount: int
    wins: bool
    """Whether it wins against perfect play."""
    on_form: Fraction
    """Its chance if the mover is on form."""
    mistake: Fraction
    """Its chance if the mover is not."""
    legal: bool
    """False only for an amount outside the move set, which the mistake any-amount may take."""


class Match:
    """A game and its two players' policies, in the words of the program's options.

    Args:
        moves: The amounts that may be taken from a pile, such as ``[1, 3, 4]``, or one such set
            for each pile.
        piles: The number of piles.
        misere: Whether a player with no legal move wins.
        best: The move on form, among those that win: "largest", "smallest" or "random". Like the
            next two, it is one name for both players, or a pair.
        lost: The move on form when none wins: "smallest", "largest" or "random".
        mistake: The move when not on form: "smallest", "losing", "random" or "any-amount".

    Raises:
        InputError: An argument makes no sense. The message names it.
    """

    def __init__(
        self,
        moves: MoveSet | Iterable[MoveSet],
        *,
        piles: int | None = None,
        misere: bool = False,
        best: Choice = "largest",
        lost: Choice = "smallest",
        mistake: Choice = "smallest",
    ) -> None:
        sets = _move_sets(moves, piles)
        native = bindings.Match.of_moves(sets)
        if misere not in (True, False):
            raise ArgumentError("misere", misere, "give True or False")
        if misere:
            native = native.with_misere_play()
        for part, choice in (("best", best), ("lost", lost), ("mistake", mistake)):
            with blaming(part, choice):
                names = choice if is_several(choice) else [choice]
                native = native.with_policy(part, ";".join(map(str, names)))
        self._native = native
        self._turns = bindings.Turns(native)
        self._keywords: dict[str, Any] = {**self.describe(), "moves": sets, "misere": bool(misere)}

    def describe(self) -> dict[str, str]:
        """The attributes by which a result file records this match."""
        return dict(self._native.describe())

    def turn(self, position: Any, player: int = 1) -> list[Move]:
        """Every move that the player to move may make, in the order that breaks ties.

        The list is empty where the game is over. A position is a tuple of sizes, or for one pile
        just the size.
        """
        if player not in (1, 2):
            raise ArgumentError("player", player, "give 1 or 2")
        with blaming("position", position):
            rows = self._turns.at(_sizes(position), player - 1)
        return [
            Move(tuple(after), amount, wins, Fraction(*on_form), Fraction(*mistake), legal)
            for after, _, amount, legal, wins, on_form, mistake in rows
        ]

    def __repr__(self) -> str:
        return f"Match({', '.join(f'{key}={value!r}' for key, value in self._keywords.items())})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Match) and self._keywords == other._keywords

    def __hash__(self) -> int:
        return hash(tuple(self.describe().items()))

    def __getstate__(self) -> dict[str, Any]:
        return self._keywords

    def __setstate__(self, keywords: dict[str, Any]) -> None:
        Match.__init__(self, **keywords)


def _move_sets(moves: Any, piles: int | None) -> list[list[int]]:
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
    if piles is None:
        return sets
    count = parsed("piles", piles, bindings.parse_piles)
    if len(sets) not in (1, count):
        raise ArgumentError("piles", piles, f"the moves are given for {len(sets)} piles")
    return sets * (count // len(sets))


def _sizes(position: Any) -> list[int]:
    try:
        sizes = [
            operator.index(size) for size in (position if is_several(position) else [position])
        ]
    except TypeError:
        raise InputError("a position is a tuple of whole numbers") from None
    if not all(0 <= size <= LARGEST_SOLVED for size in sizes):
        raise InputError("a size lies between 0 and 10^18")
    return sizes
