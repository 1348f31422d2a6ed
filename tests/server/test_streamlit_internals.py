"""What we lean on beyond Streamlit's documentation. If one fails, Streamlit has changed."""

import re
from importlib.metadata import version
from pathlib import Path

import pytest

from forest_walk import host
from forest_walk.paths import APP_FOLDER
from forest_walk.server import internals

STATIC = Path(internals.__file__).with_name("static")


@pytest.fixture(scope="module")
def scripts():
    return "".join(path.read_text(encoding="utf-8") for path in internals.FILES.rglob("*.js"))


def test_the_requirement_covers_just_the_version_that_is_tested():
    major, minor, _ = version("streamlit").split(".")
    allowed = f"streamlit>={major}.{minor},<{major}.{int(minor) + 1}\n"
    assert allowed in (APP_FOLDER / "requirements.txt").read_text(encoding="utf-8")


def test_its_page_loads_its_files_from_where_we_serve_them():
    page = (internals.FILES / "index.html").read_text(encoding="utf-8")
    (script,) = re.findall(r'<script[^>]* src="\.([^"]+)"', page)
    assert "static/js/" in script
    assert (internals.FILES / re.search(internals.FILE_ADDRESS, script)[1]).is_file()


def test_it_has_the_routes_that_we_close_replace_and_ask():
    server = "".join(
        p.read_text(encoding="utf-8") for p in (internals.FILES.parent / "web").rglob("*.py")
    )
    for route in (internals.METRICS, internals.HOST_CONFIG, "/_stcore/health"):
        assert route.replace("/_stcore", "{BASE_ROUTE_CORE}") in server


def test_its_frame_has_the_parts_that_we_hide(scripts):
    parts = re.findall(
        r'data-testid="(\w+)"', (STATIC / "streamlit.css").read_text(encoding="utf-8")
    )
    assert parts
    assert [name for name in [*parts, *internals.NO_DIALOGS] if name not in scripts] == []


def test_it_follows_the_history_as_we_expect(scripts):
    assert all(name in scripts for name in ("popstate", "history.pushState"))


def test_it_brings_our_font():
    assert host.current.font().startswith(b"wOF2")
