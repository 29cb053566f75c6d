"""Proofs for whole families of move sets."""

import sys
from collections.abc import Iterator
from importlib.util import find_spec

from figure import Figure
from timing import Bench, UnavailableError, Workload


def _analyze() -> list[str]:
    if not all(map(find_spec, ("nimsweep", "nimsweep_engine", "flint"))):
        raise UnavailableError("needs the Python engines and nimsweep[exact]")
    return [sys.executable, "-c", "import sys, nimsweep._cli as cli; sys.exit(cli.main())"]


def thirty(bench: Bench) -> Iterator[Figure]:
    cost = bench.measure([*_analyze(), "prove", "--largest", "30"])
    yield Figure("prove --largest 30", cost.seconds, "s", at_most=60)


def rules(bench: Bench) -> Iterator[Figure]:
    for rule in ("losing", "random", "any-amount"):
        cost = bench.measure([*_analyze(), "prove", "--largest", "10", "--mistake", rule])
        yield Figure(f"prove --largest 10, {rule}", cost.seconds, "s", at_most=30)


WORKLOADS: dict[str, Workload] = {"thirty": thirty, "rules": rules}
