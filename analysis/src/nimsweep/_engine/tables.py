"""The tables that the program prints, as DataFrames."""

import itertools

import pandas as pd

from nimsweep._engine import arguments, bindings, task
from nimsweep._engine.arguments import LARGEST_SOLVED, Abilities, Sizes
from nimsweep._engine.match import Match


def limit(
    match: Match, *, p1: Abilities, p2: Abilities, progress: bool | None = None
) -> pd.DataFrame:
    """What Player 1's chance tends to as the pile grows, with the columns of ``nimsweep limit``.

    Along the sizes with n mod ``cycle`` = ``residue`` it tends to ``w1``. The arguments are those
    of ``exact``.
    """
    grid = bindings.Grid(arguments.abilities("p1", p1), arguments.abilities("p2", p2), [[0]])
    found = task.run("limit", lambda t: bindings.limits(match._native, grid, t), 1, progress)
    pairs = itertools.product(grid.p1, grid.p2)
    rows = [
        (*pair, len(cycle), residue, w1, rate, equation3)
        for pair, (cycle, rate, equation3) in zip(pairs, found, strict=True)
        for residue, w1 in enumerate(cycle)
    ]
    table = pd.DataFrame(rows, columns=["p1", "p2", "cycle", "residue", "w1", "rate", "equation3"])
    return table.astype({"rate": float, "equation3": float})


def solve(match: Match, *, n: Sizes | None = None, **single: Sizes) -> pd.DataFrame:
    """Who wins each position under perfect play, with the columns of ``nimsweep solve``.

    The sizes are given as to ``exact``, but a pile may hold up to 10^18 sticks.
    """
    axes = match._axes(n, single, LARGEST_SOLVED)
    turns = match._turns
    rows = []
    for sizes in itertools.product(*axes):
        position = match._native.start(sizes)
        moves = turns.at(position, 0)
        codes = [f"{move[1][0] + 1}:{move[1][1]}" for move in moves if move[2] and move[3]]
        winner = 1 if turns.mover_wins(position) else 2
        rows.append((*sizes, turns.grundy(position), winner, " ".join(codes)))
    names = [f"n{axis + 1}" for axis in range(len(axes))]
    table = pd.DataFrame(rows, columns=[*names, "grundy", "winner", "winning_moves"])
    return table.astype({"grundy": "Int64"})
