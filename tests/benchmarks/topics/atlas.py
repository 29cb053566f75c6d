"""The atlas of move sets."""

from collections.abc import Iterator

from figure import Figure
from timing import Bench, Workload


def thirty(bench: Bench) -> Iterator[Figure]:
    cost = bench.measure([bench.program, "atlas", "--largest", "30", "--threads", "2", "--quiet"])
    yield Figure("atlas --largest 30, two threads", cost.seconds, "s", at_most=300)


WORKLOADS: dict[str, Workload] = {"thirty": thirty}
