"""`forest-walk quiz`."""

import argparse
from pathlib import Path
from secrets import randbelow

from forest_walk.command_files import add_reading_options, check_new, within

_HOW = {
    "moodle": "In Moodle's question bank, choose Import, and Moodle XML format.",
    "qti": "In Canvas, choose Import Course Content, and QTI .zip file.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option, usual = parser.add_argument, "(default: %(default)s)"
    option("--format", choices=_HOW, required=True, help="qti is for Canvas")
    option("-o", "--output", type=Path, metavar="FILE", help="default: quiz.xml or quiz.zip")
    option(
        "--variants",
        type=within(range(1, 201)),
        default=10,
        metavar="N",
        help=f"of each kind {usual}",
    )
    about = "default: a new one, so that nobody can make the same questions and read their keys"
    option("--seed", type=within(range(10**9)), default=randbelow(10**9), metavar="N", help=about)
    option("--data", default="tennis", metavar="NAME", help=f"a small table, or its path {usual}")
    option("--force", action="store_true", help="write over a file that is there")
    add_reading_options(parser)


def run(options: argparse.Namespace) -> None:
    # Imported late, so that --help and a mistyped option answer at once.
    from forest_walk.quizzes.bank import pools
    from forest_walk.quizzes.formats import FORMATS
    from forest_walk.visits.own.files import data_called, how_it_was_read

    write, ending = FORMATS[options.format]
    output = options.output or Path(f"quiz{ending}")
    try:
        check_new(output, options.force)
        data = data_called(options.data, options.target, options.sheet)
        print(how_it_was_read(data), end="")
        made = pools(data.table, options.variants, options.seed)
        output.write_bytes(write(made))
    except (ValueError, OSError) as fault:
        raise SystemExit(f"forest-walk quiz: {fault}") from None
    total = sum(map(len, made.values()))
    print(f"Wrote {output}: {total:,} questions in {len(made)} pools, from seed {options.seed}.")
    print(_HOW[options.format])
