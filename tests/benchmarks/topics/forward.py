"""`exact` forward from one start, where the whole box is out of reach."""

from collections.abc import Iterator

from figure import Figure
from timing import ABILITIES, Bench, Workload


def many_piles(bench: Bench) -> Iterator[Figure]:
    for piles, goal in ((6, None), (8, 3), (16, None)):
        words = f"exact --moves 1,3,4 --piles {piles} --n 100 {ABILITIES}"
        cost = min(bench.sweep(words) for _ in range(bench.repeats))
        yield Figure(
            f"{piles} piles of 100", cost.seconds, "s", f"{cost.megabytes:.0f} MB", at_most=goal
        )


WORKLOADS: dict[str, Workload] = {"many-piles": many_piles}
