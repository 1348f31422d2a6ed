"""The app as users get it: from a wheel, in a folder of their own."""

import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from support.driving import ROOT, serving
from support.large_table import LARGE_TABLE
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from forest_walk.cli import main


def test_a_built_wheel_compiles_behind_a_message_and_runs_the_walk(new_visitor, tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    elsewhere.mkdir()
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    names = {path.name for path in site.iterdir() if path.suffix != ".dist-info"}
    assert names == {"forest_core", "forest_walk"}

    # An editable install's import hook would win over PYTHONPATH, so it is taken out first.
    start = (
        "import sys; sys.meta_path[:] = [f for f in sys.meta_path if 'editable' not in repr(f)];"
        f"import forest_walk.cli as cli; assert cli.__file__.startswith({str(site)!r}); cli.main()"
    )
    command = [sys.executable, "-c", start, "--no-browser", "--port", "{port}"]
    env = {"PYTHONPATH": str(site), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    with serving(command, cwd=elsewhere, env=env) as address:
        visitor = new_visitor(address)
        visitor.page.goto(f"{address}?data=olympic-four")
        expect(visitor.page.get_by_text("The very first start")).to_be_visible()
        visitor.settle()
        while visitor.page.locator("[data-step=next]:not([aria-disabled])").count():
            visitor.press("ArrowRight")
        assert visitor.narration.startswith("Out of bag, the forest gets 1 of 4 athletes wrong")
        assert len(visitor.click("Go deeper").charts()) == 2
        visitor.open("data").page.locator(".player [type=file]").set_input_files(LARGE_TABLE)
        expect(visitor.page.locator("[data-narration]")).to_contain_text("80,000 rows")


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's table of sockets")
def test_it_listens_on_loopback_only(address):
    port = f":{urlsplit(address).port:04X}"
    sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    listening = [fields[1] for fields in sockets if fields[3] == "0A"]
    assert [local for local in listening if local.endswith(port)] == [f"0100007F{port}"]


def test_another_sites_page_cannot_connect(address):
    stream = f"{address.replace('http', 'ws')}_stcore/stream"
    # Streamlit alone would let in a page from another port of this machine.
    with pytest.raises(InvalidStatus, match="403"):
        connect(stream, origin="http://localhost:1", proxy=None)


def test_a_bad_port_is_refused_by_name(capsys):
    with pytest.raises(SystemExit):
        main(["--port", "99999"])
    assert "'99999' is not a port number" in capsys.readouterr().err
