from argparse import ArgumentParser, Namespace
from pathlib import Path

from nimsweep import checker
from nimsweep._errors import InputError

SUMMARY = "verify the certificates that prove writes, trusting nothing of its solver"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)


def run(options: Namespace) -> None:
    if not options.file.is_file():
        raise InputError(f"there is no file {options.file}")
    if checker.main(options.file):
        raise InputError(f"{options.file} is not a file of sound certificates")
