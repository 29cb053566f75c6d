"""`simulate` on move sets, sizes and policies away from the standard grids."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from figure import Figure
from timing import ABILITIES, Bench, Workload


@dataclass(frozen=True)
class OffPath:
    """A grid for plain_loop.cpp: for each pile, its moves and its sizes."""

    piles: Sequence[tuple[str, Sequence[int]]]
    policy: tuple[str, str, str]
    loop_games: int
    games: int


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


WORKLOADS: dict[str, Workload] = {"plain-loop": off_path}
