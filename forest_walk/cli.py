"""The `forest-walk` command."""

import argparse
from collections.abc import Sequence

from forest_walk.paths import APP_FOLDER


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="forest-walk", description="Watch a random forest being built, in your browser."
    )
    parser.add_argument("--port", type=_port, metavar="N", help="default: 8501, or the next free")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args(arguments)

    # Imported late, so that --help and a mistyped option answer at once.
    from streamlit.web.cli import main as streamlit

    flags = [f"--server.headless={options.no_browser}", "--server.address=127.0.0.1"]
    if options.port:
        flags.append(f"--server.port={options.port}")
    streamlit(["run", str(APP_FOLDER / "app.py"), *flags], prog_name="forest-walk")


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port number from 1 to 65535")
    return int(text)
