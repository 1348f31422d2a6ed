"""`forest-walk lab`."""

import argparse
from pathlib import Path

from forest_walk.command_files import check_new


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("-o", "--output", type=Path, default=Path("lab.ipynb"), metavar="FILE.ipynb")
    option("--solutions", action="store_true", help="write the lecturer's copy, with every body")
    option("--force", action="store_true", help="write over a file that is there")


def run(options: argparse.Namespace) -> None:
    from forest_walk.lab.writing import lab_notebook  # late, so that --help answers at once

    try:
        check_new(options.output, options.force)
        options.output.write_text(lab_notebook(options.solutions), encoding="utf-8")
    except (ValueError, OSError) as fault:
        raise SystemExit(f"forest-walk lab: {fault}") from None
    print(
        f"Wrote {options.output}. It runs in Jupyter, with Forest Walk and scikit-learn installed."
    )
