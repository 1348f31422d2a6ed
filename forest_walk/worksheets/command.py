"""`forest-walk worksheet`."""

import argparse
from pathlib import Path

from forest_walk.command_files import add_options, check_output, within
from forest_walk.worksheets import limits


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, "worksheet.html")
    for name, allowed, default, meaning in (
        ("--variants", limits.VARIANTS, 1, "how many different sheets"),
        ("--rows", limits.ROWS, limits.USUAL_ROWS, "rows in each sheet's table"),
        ("--seed", limits.SEEDS, 0, "the same seed gives the same sheets"),
    ):
        parser.add_argument(
            name,
            type=within(allowed),
            default=default,
            metavar="N",
            help=f"{meaning} (default: %(default)s)",
        )
    key = parser.add_mutually_exclusive_group()
    key.add_argument("--no-key", action="store_true", help="leave out the answer key")
    key.add_argument("--key", type=Path, metavar="FILE.html", help="write the key to its own file")
    about = "write a file for each student there, with key.html and one table of all the answers"
    key.add_argument("--each", type=Path, metavar="FOLDER", help=about)


def run(options: argparse.Namespace) -> None:
    """Writes the files, or exits with the reason why not."""
    # Imported late, so that --help and a mistyped option answer at once.
    from forest_walk.visits.own.files import data_called, how_it_was_read
    from forest_walk.worksheets.document import Part, one_file_each, worksheet_html

    files: list[tuple[Path, Part]] = [
        (options.output, "exercises" if options.no_key or options.key else "both")
    ]
    if options.key:
        files.append((options.key, "key"))
    try:
        if options.key and options.key.resolve() == options.output.resolve():
            raise ValueError("--key must be a different file from --output.")
        if options.each and options.each.exists() and any(options.each.iterdir()):
            raise ValueError(f"{options.each} is not empty. Name a new folder.")
        for path, _ in [] if options.each else files:
            check_output(path, options.data)
        data = data_called(options.data, options.target, options.sheet)
        print(how_it_was_read(data), end="")
        if options.each:
            made = one_file_each(data.table, options.variants, options.seed, options.rows)
            options.each.mkdir(parents=True, exist_ok=True)
            for name, contents in made.items():
                (options.each / name).write_bytes(contents)
            print(f"Wrote {options.each}. Hand out the sheets, and keep key.html and answers.csv.")
            return
        for path, part in files:
            html = worksheet_html(data.table, options.variants, options.seed, options.rows, part)
            path.write_text(html, encoding="utf-8")
            print(f"Wrote {path}. Open it in a browser and print it.")
    except (ValueError, OSError) as fault:
        raise SystemExit(f"forest-walk worksheet: {fault}") from None
