"""Runs an engine so that it can be watched and interrupted."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from nimsweep._engine import bindings
from nimsweep._engine.arguments import parsed

T = TypeVar("T")

_QUIET_SECONDS = 1.0
_SECONDS_BETWEEN_LOOKS = 0.1
_BAR = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"


def run(
    name: str, compute: "Callable[[bindings.Task], T]", threads: int | None, progress: bool | None
) -> T:
    """Computes on a new thread, while this one stays free to hear Ctrl-C.

    OpenMP's threads belong to the thread that started them, and end with it. So none is left for
    a forked child to wait for, as it would for ever.
    """
    if threads is not None:
        threads = parsed("threads", threads, bindings.parse_threads)
    task = bindings.Task(threads)
    with ThreadPoolExecutor(1, thread_name_prefix="nimsweep") as executor:
        try:
            future = executor.submit(compute, task)
            if not wait([future], 0 if progress else _QUIET_SECONDS).done or progress:
                from tqdm.auto import tqdm

                shown = _is_watched() if progress is None else progress
                with tqdm(desc=name, total=1, bar_format=_BAR, disable=not shown) as bar:
                    while not wait([future], _SECONDS_BETWEEN_LOOKS).done:
                        bar.update(task.share - bar.n)
                    bar.update(task.share - bar.n)
            return future.result()
        finally:
            task.stop()


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
