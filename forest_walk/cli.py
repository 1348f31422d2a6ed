"""The `forest-walk` command."""

import argparse
import io
import ipaddress
import socket
import sys
from collections.abc import Sequence

from forest_walk.export import command as export
from forest_walk.lab import command as lab
from forest_walk.paths import APP_FOLDER
from forest_walk.quizzes import command as quiz
from forest_walk.server import internals
from forest_walk.site import command as site
from forest_walk.worksheets import command as worksheet

_LOOPBACK = "127.0.0.1"
_SHARED = "Anyone who can reach this machine can open the app. Share the URL below."
_ALONE = "That address is this machine's own loopback, so nobody else can open the app."
_ADVICE = "give the address that students will type, which your network settings show"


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
        ("site", site, "write the whole app as static files, for any web host"),
        ("export", export, "write the walk as one HTML file that needs no server"),
        ("worksheet", worksheet, "write printable hand exercises with an answer key"),
        ("quiz", quiz, "write a question bank that Moodle or Canvas imports and marks"),
        ("lab", lab, "write a notebook in which students build the forest themselves"),
    ):
        command = commands.add_parser(name, help=about, description=about)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    if isinstance(sys.stdout, io.TextIOWrapper):  # whose encoding may lack a table's letters
        sys.stdout.reconfigure(errors="backslashreplace")
    options = parser.parse_args(arguments)
    options.run(options)


def _serve(options: argparse.Namespace) -> None:
    flags = [f"--server.headless={options.no_browser}"]
    flags.append(f"--server.address={options.host or _LOOPBACK}")
    if options.host:
        flags += [
            f"--server.allowedHosts={options.host}",
            f"--browser.serverAddress={options.host}",
        ]
        print(_ALONE if _address_of(options.host).is_loopback else _SHARED, flush=True)
    if options.port:
        flags.append(f"--server.port={options.port}")
    internals.run(APP_FOLDER / "app.py", flags)


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port number from 1 to 65535")
    return int(text)


def _host(text: str) -> str:
    try:
        address = _address_of(text)
    except OSError:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not an IPv4 address or name of this machine"
        ) from None
    if address.is_unspecified:
        raise argparse.ArgumentTypeError(f"{text!r} is no address to share: {_ADVICE}")
    # Debian and Ubuntu give the machine's own name a loopback address.
    if address.is_loopback and text not in ("localhost", str(address)):
        raise argparse.ArgumentTypeError(
            f"on this machine {text!r} means {address}, which nobody else can reach: {_ADVICE}"
        )
    return text


def _address_of(host: str) -> ipaddress.IPv4Address:
    with socket.create_server((host, 0)) as probe:
        return ipaddress.IPv4Address(probe.getsockname()[0])
