"""What the commands that read a table and write a page have in common."""

import argparse
from collections.abc import Callable
from pathlib import Path


def add_options(parser: argparse.ArgumentParser, output: str) -> None:
    option, usual = parser.add_argument, "(default: %(default)s)"
    option("-o", "--output", type=Path, default=Path(output), metavar="FILE.html", help=usual[1:-1])
    about = f"a bundled table, or the path of your own {usual}"
    option("--data", default="tennis", metavar="NAME", help=about)
    add_reading_options(parser)


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    about = "the column of your file to predict: its name, or its place counted from 1"
    option("--sheet", metavar="NAME", help="of a workbook (default: the first that holds a table)")
    option("--target", metavar="COLUMN", help=about)


def check_output(path: Path, data: str) -> None:
    """Only a web page may be written over, and never the table."""
    if not (path.is_file() and path.stat().st_size):
        return
    if Path(data).is_file() and path.samefile(data):
        raise ValueError(f"{path} is your table, so it is not written over. Name another file.")
    with path.open("rb") as file:
        if path.suffix.lower() not in (".html", ".htm") and file.read(14) != b"<!doctype html":
            raise ValueError(f"{path} is not a web page, so it is not written over. Name another.")


def within(allowed: range) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not (text.isdecimal() and int(text) in allowed):
            span = f"from {allowed[0]} to {allowed[-1]:,}"
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number {span}")
        return int(text)

    return whole_number


def check_new(path: Path, force: bool) -> None:
    """For a file that its owner may since have worked in."""
    if path.is_file() and path.stat().st_size and not force:
        raise ValueError(f"{path} is there already. Name another file, or add --force.")
