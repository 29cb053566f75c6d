"""The sections of the benchmark. Each yields its figures as it measures them."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from timing import Bench


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    detail: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        high_enough = self.at_least is None or self.value >= self.at_least
        return high_enough and (self.at_most is None or self.value <= self.at_most)


@dataclass(frozen=True)
class Workload:
    """One of the grids that baseline.cpp knows."""

    options: str
    cells: int
    baseline_games: int
    games: int  # Enough that starting the program does not count.

    def words(self, scale: int = 1) -> str:
        return f"simulate {self.options} {ABILITIES} --games {scale * self.games}"


@dataclass(frozen=True)
class OffPath:
    """A grid for plain_loop.cpp: for each pile, its moves and its sizes."""

    piles: Sequence[tuple[str, Sequence[int]]]
    policy: tuple[str, str, str]
    loop_games: int
    games: int


ABILITIES = "--p1 0.9 --p2 0.8"
FOUR_PILES = f"exact --moves 1,3,4 --piles 4 --mistake random {ABILITIES}"
WORKLOADS = {
    "one": Workload("--moves 1,2,3 --n 1:300", 300, 20_000, 2_000_000),
    "two": Workload(
        "--moves 1,2,3 --piles 2 --n 1:100:11 --mistake any-amount", 100, 10_000, 1_000_000
    ),
    "eight": Workload("--moves 1,3,4 --piles 8 --n 100 --mistake random", 1, 100_000, 8_000_000),
}
DEFAULT = ("largest", "smallest", "smallest")
RANDOM = ("random", "random", "random")
OFF_PATH = {
    "{2,5,7}, random picks": OffPath(
        [("2,5,7", range(1, 301))], ("random", "random", "smallest"), 2_000, 200_000
    ),
    "{1,20,45} and {3,7} to 100": OffPath(
        [("1,20,45", range(1, 101, 11)), ("3,7", range(1, 101, 11))], DEFAULT, 10_000, 400_000
    ),
    "{1,20,45} and {3,7} of 1,000": OffPath(
        [("1,20,45", [1000]), ("3,7", [1000])], DEFAULT, 50_000, 400_000
    ),
    "{1,2,3} of 100,000": OffPath([("1,2,3", [100_000])], DEFAULT, 500, 500_000),
    "{1,2,300} and {2,3} of 1,000": OffPath(
        [("1,2,300", [1000]), ("2,3", [1000])], RANDOM, 30_000, 150_000
    ),
}


@functools.cache
def baseline_rate(bench: Bench, name: str) -> float:
    """Games a second."""
    workload = WORKLOADS[name]
    seconds = bench.yardstick("baseline", name, str(workload.baseline_games))
    return workload.cells * workload.baseline_games / seconds


def against_baseline(bench: Bench, target: str = "") -> Iterator[Figure]:
    for name, workload in WORKLOADS.items():
        baseline = baseline_rate(bench, name)
        rate = (
            workload.cells * workload.games / bench.sweep(workload.words(), target=target).seconds
        )
        detail = f"{rate:.3g} games/s against {baseline:.3g}"
        goal = None if target else 20
        yield Figure(f"{name} {target}", rate / baseline, "× baseline", detail, at_least=goal)


def scaling(bench: Bench) -> Iterator[Figure]:
    words = WORKLOADS["one"].words(scale=3)
    alone = bench.sweep(words).seconds
    for name, ranks, threads in (("two ranks", 2, 1), ("two threads", 1, 2)):
        seconds = bench.sweep(words, ranks=ranks, threads=threads).seconds
        detail = f"{seconds:.2f} s against {alone:.2f}"
        yield Figure(name, alone / seconds, "× one core", detail, at_least=1.8)


def off_path(bench: Bench) -> Iterator[Figure]:
    for name, case in OFF_PATH.items():
        piles = [(moves, ",".join(map(str, sizes))) for moves, sizes in case.piles]
        lists = [text for pile in piles for text in pile]
        loop = bench.yardstick("plain_loop", *case.policy, str(case.loop_games), *lists)
        words = "simulate --best {} --lost {} --mistake {}".format(*case.policy)
        words += "".join(f" --moves {moves} --n {sizes}" for moves, sizes in piles)
        seconds = bench.sweep(f"{words} {ABILITIES} --games {case.games}").seconds
        ratio = (case.games / seconds) / (case.loop_games / loop)
        yield Figure(name, ratio, "× plain loop", f"{seconds:.2f} s", at_least=1)


def overhead(bench: Bench) -> Iterator[Figure]:
    one_cell = f"simulate --moves 1,2,3 --n 20 {ABILITIES} --games"
    few, many = (bench.sweep(f"{one_cell} {games}", once=True) for games in ("1e3", "1e9"))
    yield Figure("start-up", few.seconds, "s")
    detail = f"{many.megabytes:.0f} MB"
    yield Figure(
        "memory, 10^9 games", many.megabytes / few.megabytes, "× 10^3 games", detail, at_most=1.1
    )

    grid = "simulate --moves 1,2,3 --p1 0.01:1:0.01 --n 1:100 --games 100 --p2"
    large = bench.sweep(f"{grid} 0.001:1:0.001", ranks=2, once=True)
    yield Figure("memory of a rank, 10^7 cells", large.megabytes, "MB", at_most=200)

    # Ten times the blocks in a tenth of the cells is the same play, with a tenth of the dispatch.
    cheap = bench.sweep(
        "simulate --moves 1,2,3 --p1 0.01:1:0.01 --p2 0.01:1:0.01 --n 1:100 --games 512"
    )
    dear = bench.sweep(
        "simulate --moves 1,2,3 --p1 0.01:1:0.01 --p2 0.05:1:0.1 --n 1:100 --games 5120"
    )
    detail = f"{cheap.seconds:.2f} s against {dear.seconds:.2f}"
    yield Figure(
        "10^6 cheap cells",
        cheap.seconds / dear.seconds,
        "× same games, 10^5 cells",
        detail,
        at_most=2,
    )


def exact(bench: Bench) -> Iterator[Figure]:
    one = WORKLOADS["one"].cells * 100_000 / baseline_rate(bench, "one")
    unit = "× baseline's `one`"
    pairs = bench.sweep("exact --moves 1,2,3 --n 1:300 --p1 0.01:0.99:0.01 --p2 0.01:0.99:0.01")
    yield Figure("99 × 99 pairs", pairs.seconds / one, unit, f"{pairs.seconds:.2f} s", at_most=0.1)

    alone, shared = (bench.sweep(f"{FOUR_PILES} --n 10:100:10", threads=n) for n in (1, 2))
    yield Figure("four piles", alone.seconds / one, unit, f"{alone.seconds:.2f} s", at_most=0.5)
    yield Figure("four piles, memory", alone.megabytes, "MB", at_most=250)
    ratio = alone.seconds / shared.seconds
    yield Figure(
        "four piles, two threads", ratio, "× one core", f"{shared.seconds:.2f} s", at_least=1.6
    )

    # The shorter pile has more pairs, so that both have as many positions.
    short = bench.sweep("exact --moves 1,2,3 --p1 0.01:1:0.01 --p2 0.01:0.64:0.01 --n 100000")
    long = bench.sweep("exact --moves 1,2,3 --p1 0.9 --p2 0.01:0.64:0.01 --n 10000000")
    detail = f"{long.seconds / 0.64:.1f} ns against {short.seconds / 0.64:.1f}"
    ratio = long.seconds / short.seconds
    yield Figure("time a position, n = 10^7", ratio, "× n = 10^5", detail, at_most=1.25)


def atlas(bench: Bench) -> Iterator[Figure]:
    cost = bench.measure([bench.program, "atlas", "--largest", "30", "--threads", "2", "--quiet"])
    yield Figure("atlas --largest 30, two threads", cost.seconds, "s", at_most=300)


def large(bench: Bench) -> Iterator[Figure]:
    whole = bench.sweep(f"{FOUR_PILES} --n 1:100", threads=2, once=True)
    yield Figure(
        "four piles of 1:100, memory", whole.megabytes, "MB", f"{whole.seconds:.1f} s", at_most=400
    )
    five = bench.sweep(
        f"exact --moves 1,3,4 --piles 5 --n 10:100:10 {ABILITIES}", threads=2, once=True
    )
    yield Figure(
        "five piles, memory", five.megabytes / 1000, "GB", f"{five.seconds:.0f} s", at_most=24
    )


SECTIONS: dict[str, Callable[[Bench], Iterator[Figure]]] = {
    "simulate": against_baseline,
    "avx2": functools.partial(against_baseline, target="AVX2"),
    "scaling": scaling,
    "off-path": off_path,
    "overhead": overhead,
    "exact": exact,
    "atlas": atlas,
    "large": large,
}
