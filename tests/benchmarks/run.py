#!/usr/bin/env python3
"""Times whole runs of nimsweep, and prints them as ratios to yardsticks timed in the same run.

The status is 1 if a figure misses its goal. Use a machine with two cores that is otherwise idle.
"""

import argparse
import os
import platform
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import Bench
from workloads import SECTIONS, Figure


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"some of: {', '.join(SECTIONS)}")
    parser.add_argument("--large", action="store_true", help="add the runs that need 9 GB")
    parser.add_argument("--repeats", type=int, default=5, help="rounds for each ratio (default: 5)")
    parser.add_argument(
        "--program", type=Path, default=Path(__file__).resolve().parents[2] / "build/nimsweep"
    )
    arguments = parser.parse_args()
    for name in arguments.sections:
        if name not in SECTIONS:
            parser.error(f"{name}: the sections are {', '.join(SECTIONS)}")
    if arguments.repeats < 1:
        parser.error(f"--repeats {arguments.repeats}: must be at least 1")
    if not arguments.program.is_file():
        parser.error(f"{arguments.program} is missing: build it, or name another with --program")
    return arguments


def processor() -> str:
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return named[1] if named else platform.machine()


def vector_target(program: Path, target: str = "") -> str | None:
    """The target that the program would use; None if the processor lacks the target asked for."""
    run = subprocess.run(
        [program, "simulate", "--moves", "1", "--n", "1", "--p1", "1", "--p2", "1"],
        env={**os.environ, "NIMSWEEP_TARGET": target} if target else None,
        capture_output=True,
        text=True,
    )
    named = re.search(r"bit-sliced \((.*?)\)", run.stderr)
    return named[1] if named else None


def line(figure: Figure) -> str:
    goal = ""
    if figure.at_least is not None:
        goal = f"at least {figure.at_least:g}"
    if figure.at_most is not None:
        goal = f"at most {figure.at_most:g}"
    notes = [note for note in (figure.detail, goal, "" if figure.met else "MISSED") if note]
    return f"  {figure.name:<32}{figure.value:>7.3g} {figure.unit:<26}{'; '.join(notes)}".rstrip()


def main() -> int:
    arguments = parse_arguments()
    program = arguments.program.resolve()
    target = vector_target(program)
    left_out = {"large"}
    if target == "AVX2" or vector_target(program, "AVX2") is None:
        left_out.add("avx2")
    sections = arguments.sections or [name for name in SECTIONS if name not in left_out]
    if arguments.large and "large" not in sections:
        sections.append("large")

    print(f"{processor()}, {len(os.sched_getaffinity(0))} cores, vector target {target}")
    all_met = True
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(program, Path(scratch), arguments.repeats)
        for name in sections:
            print(name, flush=True)
            for figure in SECTIONS[name](bench):
                print(line(figure), flush=True)
                all_met = all_met and figure.met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
