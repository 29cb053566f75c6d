"""What a run costs beside its games: starting, memory and writing."""

from collections.abc import Iterator
from functools import partial

from figure import Figure
from timing import ABILITIES, Bench, Workload, times


def one_cell(bench: Bench) -> Iterator[Figure]:
    words = f"simulate --moves 1,2,3 --n 20 {ABILITIES} --games"
    few, many = (bench.sweep(f"{words} {games}") for games in ("1e3", "1e9"))
    yield Figure("start-up", few.seconds, "s")
    ratio, detail = many.megabytes / few.megabytes, f"{many.megabytes:.0f} MB"
    yield Figure("memory, 10^9 games", ratio, "× 10^3 games", detail, at_most=1.1)


def many_cells(bench: Bench) -> Iterator[Figure]:
    grid = "simulate --moves 1,2,3 --n 1:100 --p1 0.01:1:0.01 --p2"
    large = bench.sweep(f"{grid} 0.001:1:0.001 --games 100", ranks=2)
    yield Figure("memory of a rank, 10^7 cells", large.megabytes, "MB", at_most=200)

    # Ten times the games in a tenth of the cells is the same play, with a tenth of the writing.
    cheap = partial(bench.sweep, f"{grid} 0.01:1:0.01 --games 512")
    dear = partial(bench.sweep, f"{grid} 0.05:1:0.1 --games 5120")
    ratio, detail = times(*bench.compare(cheap, dear))
    yield Figure("10^6 cheap cells", ratio, "× same games, 10^5 cells", detail, at_most=2)


WORKLOADS: dict[str, Workload] = {"one-cell": one_cell, "many-cells": many_cells}
