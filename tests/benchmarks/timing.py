"""Runs whole processes, and measures their time and memory."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float  # The peak resident memory of the largest process.


@dataclass(frozen=True)
class Bench:
    program: Path
    scratch: Path
    repeats: int

    def measure(
        self, command: Sequence[str | Path], environment: Mapping[str, str] | None = None
    ) -> Cost:
        """Runs a command once, and ends the benchmark if it fails."""
        with (self.scratch / "printed").open("wb") as printed:
            start = time.perf_counter()
            process = subprocess.Popen(
                command, stdout=printed, env={**os.environ, **(environment or {})}
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            sys.exit(f"status {process.returncode} from: {' '.join(map(str, command))}")
        return Cost(seconds, usage.ru_maxrss * 1024 / 1e6)

    def sweep(self, words: str, *, ranks: int = 1, threads: int = 1, target: str = "") -> Cost:
        """Runs a sweep into a new file."""
        result = self.scratch / "result.h5"
        command: list[str | Path] = [self.program, *words.split()]
        command += ["--threads", str(threads), "--quiet", "-o", result]
        if ranks > 1:
            as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
            command = ["mpirun", *as_root, "-n", str(ranks), *command]
        cost = self.measure(command, {"NIMSWEEP_TARGET": target} if target else None)
        result.unlink()
        return cost

    def yardstick(self, name: str, *arguments: str) -> Cost:
        """Runs baseline or plain_loop, which is compiled when first needed."""
        program = self.scratch / name
        if not program.exists():
            compiler = os.environ.get("CXX", "g++")
            source = Path(__file__).with_name(f"{name}.cpp")
            self.measure([compiler, "-std=c++17", "-O3", "-march=native", source, "-o", program])
        return self.measure([program, *arguments])

    def compare(self, first: Callable[[], Cost], second: Callable[[], Cost]) -> tuple[Cost, Cost]:
        """Runs two things in turn several times, and returns the fastest run of each.

        A shared host can halve a core's speed for seconds at a time, and never raises it.
        """
        rounds = [(first(), second()) for _ in range(self.repeats)]
        firsts, seconds = zip(*rounds, strict=True)
        return min(firsts), min(seconds)
