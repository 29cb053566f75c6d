"""The sections of the benchmark. Each yields its figures as it measures them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from timing import Bench, Cost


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
        "--moves 1,2,3 --piles 2 --n 1:100:11 --mistake any-amount", 100, 20_000, 1_000_000
    ),
    "eight": Workload("--moves 1,3,4 --piles 8 --n 100 --mistake random", 1, 100_000, 6_000_000),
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
        [("1,20,45", [1000]), ("3,7", [1000])], DEFAULT, 50_000, 4_000_000
    ),
    "{1,2,3} of 100,000": OffPath([("1,2,3", [100_000])], DEFAULT, 500, 500_000),
    "{1,2,300} and {2,3} of 1,000": OffPath(
        [("1,2,300", [1000]), ("2,3", [1000])], DEFAULT, 100_000, 200_000
    ),
    "the same, every choice random": OffPath(
        [("1,2,300", [1000]), ("2,3", [1000])], RANDOM, 100_000, 200_000
    ),
}


def against_baseline(bench: Bench, target: str = "") -> Iterator[Figure]:
    for name, workload in WORKLOADS.items():
        baseline, ours = bench.compare(
            partial(bench.yardstick, "baseline", name, str(workload.baseline_games)),
            partial(bench.sweep, workload.words(), target=target),
        )
        slow = workload.cells * workload.baseline_games / baseline.seconds
        fast = workload.cells * workload.games / ours.seconds
        detail = f"{fast:.3g} games/s against {slow:.3g}"
        yield Figure(name, fast / slow, "× baseline", detail, at_least=None if target else 20)


def times(first: Cost, second: Cost) -> tuple[float, str]:
    return first.seconds / second.seconds, f"{first.seconds:.2f} s over {second.seconds:.2f} s"


def scaling(bench: Bench) -> Iterator[Figure]:
    # Longer, since mpirun alone takes some tenths of a second to start.
    sweep = partial(bench.sweep, WORKLOADS["one"].words(scale=4))
    for name, ranks, threads in (("two ranks", 2, 1), ("two threads", 1, 2)):
        ratio, detail = times(*bench.compare(sweep, partial(sweep, ranks=ranks, threads=threads)))
        yield Figure(name, ratio, "× one core", detail, at_least=1.8)


def off_path(bench: Bench) -> Iterator[Figure]:
    for name, case in OFF_PATH.items():
        piles = [(moves, ",".join(map(str, sizes))) for moves, sizes in case.piles]
        lists = [text for pile in piles for text in pile]
        words = "simulate --best {} --lost {} --mistake {}".format(*case.policy)
        words += "".join(f" --moves {moves} --n {sizes}" for moves, sizes in piles)
        loop, ours = bench.compare(
            partial(bench.yardstick, "plain_loop", *case.policy, str(case.loop_games), *lists),
            partial(bench.sweep, f"{words} {ABILITIES} --games {case.games}"),
        )
        ratio = (case.games / ours.seconds) / (case.loop_games / loop.seconds)
        yield Figure(name, ratio, "× plain loop", f"{ours.seconds:.2f} s", at_least=1)


def overhead(bench: Bench) -> Iterator[Figure]:
    one_cell = f"simulate --moves 1,2,3 --n 20 {ABILITIES} --games"
    few, many = (bench.sweep(f"{one_cell} {games}") for games in ("1e3", "1e9"))
    yield Figure("start-up", few.seconds, "s")
    ratio, detail = many.megabytes / few.megabytes, f"{many.megabytes:.0f} MB"
    yield Figure("memory, 10^9 games", ratio, "× 10^3 games", detail, at_most=1.1)

    grid = "simulate --moves 1,2,3 --n 1:100 --p1 0.01:1:0.01 --p2"
    large = bench.sweep(f"{grid} 0.001:1:0.001 --games 100", ranks=2)
    yield Figure("memory of a rank, 10^7 cells", large.megabytes, "MB", at_most=200)

    # Ten times the games in a tenth of the cells is the same play, with a tenth of the writing.
    cheap = partial(bench.sweep, f"{grid} 0.01:1:0.01 --games 512")
    dear = partial(bench.sweep, f"{grid} 0.05:1:0.1 --games 5120")
    ratio, detail = times(*bench.compare(cheap, dear))
    yield Figure("10^6 cheap cells", ratio, "× same games, 10^5 cells", detail, at_most=2)


def exact(bench: Bench) -> Iterator[Figure]:
    tenth = partial(bench.yardstick, "baseline", "one", "10000")
    unit = "× a tenth of `one`"
    one_pile = "exact --moves 1,2,3"
    pairs = partial(bench.sweep, f"{one_pile} --n 1:300 --p1 0.01:0.99:0.01 --p2 0.01:0.99:0.01")
    ratio, detail = times(*bench.compare(pairs, tenth))
    yield Figure("99 × 99 pairs", ratio, unit, detail, at_most=1)

    four = partial(bench.sweep, f"{FOUR_PILES} --n 10:100:10")
    alone, baseline = bench.compare(four, tenth)
    ratio, detail = times(alone, baseline)
    yield Figure("four piles", ratio, unit, detail, at_most=5)
    yield Figure("four piles, memory", alone.megabytes, "MB", at_most=250)
    ratio, detail = times(*bench.compare(four, partial(four, threads=2)))
    yield Figure("four piles, two threads", ratio, "× one core", detail, at_least=1.6)

    # The shorter pile has 100 times the pairs, so that both have as many positions.
    long = partial(bench.sweep, f"{one_pile} --p1 0.9 --p2 0.01:0.64:0.01 --n 10000000")
    short = partial(bench.sweep, f"{one_pile} --p1 0.01:1:0.01 --p2 0.01:0.64:0.01 --n 100000")
    ratio, detail = times(*bench.compare(long, short))
    yield Figure("time a position, n = 10^7", ratio, "× n = 10^5", detail, at_most=1.25)


def atlas(bench: Bench) -> Iterator[Figure]:
    cost = bench.measure([bench.program, "atlas", "--largest", "30", "--threads", "2", "--quiet"])
    yield Figure("atlas --largest 30, two threads", cost.seconds, "s", at_most=300)


def large(bench: Bench) -> Iterator[Figure]:
    whole = bench.sweep(f"{FOUR_PILES} --n 1:100", threads=2)
    yield Figure(
        "four piles of 1:100, memory", whole.megabytes, "MB", f"{whole.seconds:.1f} s", at_most=400
    )
    five = bench.sweep(f"exact --moves 1,3,4 --piles 5 --n 10:100:10 {ABILITIES}", threads=2)
    yield Figure(
        "five piles, memory", five.megabytes / 1000, "GB", f"{five.seconds:.0f} s", at_most=24
    )


SECTIONS: dict[str, Callable[[Bench], Iterator[Figure]]] = {
    "simulate": against_baseline,
    "avx2": partial(against_baseline, target="AVX2"),
    "scaling": scaling,
    "off-path": off_path,
    "overhead": overhead,
    "exact": exact,
    "atlas": atlas,
    "large": large,
}
