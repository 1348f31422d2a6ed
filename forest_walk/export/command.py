"""`forest-walk export`."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("--data", required=True, metavar="NAME", help="a bundled table, or the path of your own")
    option("--target", metavar="NAME", help="the column of your file to predict (default: last)")
    option("--seed", metavar="N", help="default: the table's own")
    option("--trees", metavar="N", help="the size of the forest (default: the table's own)")
    option("--settings", default="", metavar="TEXT", help='as in a link: "depth=3&score=entropy"')
    option("--only", metavar="TREES", help="show only these trees growing, such as 1-3,7")
    option("--charts", action="store_true", help="add the four stage pages and their charts")
    option("--ask", action="store_true", help="hide each result until the next key")
    option("-o", "--output", type=Path, required=True, metavar="FILE.html")


def run(options: argparse.Namespace) -> None:
    # Imported late, so that --help and a mistyped option answer at once.
    from forest_walk.export.walk_file import read_trees, walk_html
    from forest_walk.links.data import data_called, how_it_was_read
    from forest_walk.links.reader import with_values
    from forest_walk.visit import open_link

    given = {name: vars(options)[name] for name in ("seed", "trees") if vars(options)[name]}
    try:
        data = data_called(options.data, options.target)
        print(how_it_was_read(data), end="")
        visit = open_link(with_values(f"?{options.settings}", data=data.name, **given))
        if notes := visit.link.finish():
            raise ValueError(
                " ".join(note.partition(", so ")[0].rstrip(".") + "." for note in notes)
            )
        trees = read_trees(options.only, visit.settings.trees) if options.only else None
        html = walk_html(visit, trees, options.charts, options.ask)
        options.output.write_text(html, encoding="utf-8")
    except (ValueError, OSError) as fault:
        hint = " Use --only for that." * ("Pick fewer" in str(fault))
        raise SystemExit(f"forest-walk export: {fault}{hint}") from None
    print(f"Wrote {options.output} ({len(html) / 1e6:.1f} MB). Open it in any browser.")
