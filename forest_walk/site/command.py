"""`forest-walk site`."""

import argparse
import re
import shutil
import zipfile
from pathlib import Path

from forest_walk.command_files import add_reading_options

_OURS = b'<meta name="generator" content="Forest Walk">'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    about = "a folder, or a name that ends in .zip (default: %(default)s)"
    option("-o", "--output", type=Path, default=Path("site"), metavar="FOLDER", help=about)
    option("--data", metavar="FILE", help="a table of your own to add. It becomes public")
    add_reading_options(parser)


def run(options: argparse.Namespace) -> None:
    # Imported late, so that --help and a mistyped option answer at once.
    from forest_walk.site.borrowed import check_tools
    from forest_walk.site.browser.hosting import publish
    from forest_walk.site.building import FOLDER, build

    output, link = options.output, None
    try:
        _check_output(output)
        check_tools()
        if lesson := _lesson(options):
            link = f"index.html#?data={publish(lesson)}"
        elif _had_a_table(output):
            print(
                "The earlier build had a table of yours. Without --data, its links will not work."
            )
        files = build(lesson, lambda step: print(f"{step}…", flush=True))
        if _is_zip(output):
            with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
                for name, data in files.items():
                    archive.writestr(name, data)
        else:
            _write(output, files, FOLDER)
    except (ValueError, OSError) as fault:
        raise SystemExit(f"forest-walk site: {fault}") from None
    print(f"Wrote {output} ({sum(map(len, files.values())) / 1e6:.0f} MB). Put it on any web host.")
    if link:
        print(f"Your table is in the Data menu, and at {link}")
        print("It becomes public: anyone who can open the site can read all of its rows.")


def _lesson(options: argparse.Namespace) -> bytes | None:
    from forest_walk.tables.bundled import STORIES
    from forest_walk.visits.own import shelf
    from forest_walk.visits.own.carrying import lesson_file
    from forest_walk.visits.own.files import data_called, how_it_was_read

    if options.data is None:
        if options.target or options.sheet:
            raise ValueError("--target and --sheet are for the file that --data names.")
        return None
    if options.data in STORIES or not Path(options.data).is_file():
        raise ValueError(f"--data takes a file of your own, and there is no file {options.data!r}.")
    data = data_called(options.data, options.target, options.sheet)
    print(how_it_was_read(data), end="")
    shelf.drafts.make_room(shelf.drafts.budget)  # or ready-made scenes would list it as "Yours"
    return lesson_file("?", data.table).encode()


def _had_a_table(folder: Path) -> bool:
    return (page := folder / "index.html").is_file() and b'"tables":"own-' in page.read_bytes()


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _check_output(path: Path) -> None:
    """Only an earlier site may be written over."""
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder {path.parent}.")
    if not path.exists():
        return
    if _is_zip(path):
        page = zipfile.Path(path) / "index.html" if zipfile.is_zipfile(path) else None
        free = page is not None and page.exists() and _OURS in page.read_bytes()
    elif (index := path / "index.html").is_file():
        free = _OURS in index.read_bytes()
    else:
        free = path.is_dir() and all(item.name.startswith(".") for item in path.iterdir())
    if not free:
        raise ValueError(f"{path} holds something else, so it is not written over. Name another.")


def _write(folder: Path, files: dict[str, bytes], prefix: str) -> None:
    """An earlier build's files go. Any that the owner has added stay."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    for older in folder.iterdir():
        if (
            re.fullmatch(f"{prefix}[0-9a-f]{{12}}", older.name)
            and f"{older.name}/player.js" not in files
        ):
            shutil.rmtree(older)
