"""`forest-walk export`."""

import argparse

from forest_walk.command_files import add_options, check_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, "walk.html")
    option = parser.add_argument
    option("--seed", metavar="N", help="default: the table's own")
    option("--trees", metavar="N", help="the size of the forest (default: the table's own)")
    option("--settings", default="", metavar="TEXT", help='as in a link: "depth=3&score=entropy"')
    option(
        "--only",
        metavar="TREES",
        help="trees to show growing, such as 1-3,7 (default: all that fit)",
    )
    option("--start", action="store_true", help="open on Start here, the six-minute story")
    option("--charts", action="store_true", help="add the four close-ups and their charts")
    option("--ask", action="store_true", help="hide each result until the next key")


def run(options: argparse.Namespace) -> None:
    # Imported late, so that --help and a mistyped option answer at once.
    from forest_walk.export.contents import trees_left_out, trees_that_fit
    from forest_walk.export.walk_file import read_trees, walk_html
    from forest_walk.link_reader import with_values
    from forest_walk.visits.own.files import data_called, how_it_was_read
    from forest_walk.visits.visit import open_link

    given = {name: vars(options)[name] for name in ("seed", "trees") if vars(options)[name]}
    try:
        check_output(options.output, options.data)
        data = data_called(options.data, options.target, options.sheet)
        print(how_it_was_read(data), end="")
        visit = open_link(with_values(f"?{options.settings}", data=data.name, **given))
        if visit.link.finish():
            raise ValueError(" ".join(visit.link.faults))
        trees = read_trees(options.only, visit.settings.trees) if options.only else None
        if trees is None and (fewer := trees_left_out(visit, trees_that_fit(visit))):
            print(fewer, "--only chooses them, and --settings depth=4 makes them smaller.")
        html = walk_html(visit, trees, options.charts, options.ask, options.start)
        options.output.write_text(html, encoding="utf-8")
    except (ValueError, OSError) as fault:
        raise SystemExit(f"forest-walk export: {fault}") from None
    print(f"Wrote {options.output} ({len(html) / 1e6:.1f} MB). Open it in any browser.")
