"""The `forest-walk` command."""

import argparse
import ipaddress
import socket
from collections.abc import Sequence

from forest_walk.export import command as export
from forest_walk.paths import APP_FOLDER
from forest_walk.worksheets import command as worksheet

_LOOPBACK = "127.0.0.1"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="forest-walk", description="Watch a random forest being built, in your browser."
    )
    parser.add_argument("--port", type=_port, metavar="N", help="default: 8501, or the next free")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--host",
        type=_host,
        metavar="ADDRESS",
        help="serve a room at this machine's address or name (default: this machine only)",
    )
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, module, about in (
        ("export", export, "write the walk as one HTML file that needs no server"),
        ("worksheet", worksheet, "write printable hand exercises with an answer key"),
    ):
        command = commands.add_parser(name, help=about, description=about)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    options = parser.parse_args(arguments)
    options.run(options)


def _serve(options: argparse.Namespace) -> None:
    # Imported late, so that --help and a mistyped option answer at once.
    from streamlit.web.cli import main as streamlit

    flags = [f"--server.headless={options.no_browser}"]
    flags.append(f"--server.address={options.host or _LOOPBACK}")
    if options.host:
        flags += [
            f"--server.allowedHosts={options.host}",
            f"--browser.serverAddress={options.host}",
        ]
        print(
            "Anyone who can reach this machine can open the app. Share the URL below.", flush=True
        )
    if options.port:
        flags.append(f"--server.port={options.port}")
    streamlit(["run", str(APP_FOLDER / "app.py"), *flags], prog_name="forest-walk")


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port number from 1 to 65535")
    return int(text)


def _host(text: str) -> str:
    try:
        with socket.create_server((text, 0)) as probe:
            address = probe.getsockname()[0]
    except OSError:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not an IPv4 address or name of this machine"
        ) from None
    if ipaddress.ip_address(address).is_unspecified:
        raise argparse.ArgumentTypeError(
            f"{text!r} is no address to share: give the one that students will type, "
            "which your network settings show"
        )
    return text
