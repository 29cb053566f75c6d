"""The workloads of the benchmark, with one module for each topic.

A module names its workloads in a dictionary `WORKLOADS`, and those that need gigabytes in `LARGE`.
A workload takes a `Bench`, and yields its figures as it measures them.
"""

import importlib
import pkgutil

from timing import Workload


def workloads(*, large: bool) -> dict[str, Workload]:
    """Every workload, under the name TOPIC/WORKLOAD."""
    found = {}
    for topic in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{topic.name}")
        named = module.WORKLOADS | (getattr(module, "LARGE", {}) if large else {})
        found.update({f"{topic.name}/{name}": workload for name, workload in named.items()})
    return found
