"""What `forest-walk site` refuses, which it does before it builds anything."""

import os
import subprocess
import sys
import zipfile

import pytest

from forest_walk.cli import main
from forest_walk.site import building
from forest_walk.tables.bundled import bundled_table
from forest_walk.visits.own.saved import Saved

PAGE = b'<meta name="generator" content="Forest Walk">'


def build_as(monkeypatch, digest):
    files = {f"app-{digest}/player.js": b"", "index.html": PAGE}
    monkeypatch.setattr(building, "build", lambda lesson, tell: files)
    monkeypatch.setattr("shutil.which", lambda name: name)


def test_a_rebuild_replaces_its_own_files_and_no_others(monkeypatch, tmp_path):
    build_as(monkeypatch, "0" * 12)
    main(["site", "-o", str(tmp_path)])
    for name in ("CNAME", "app-notes"):
        (tmp_path / name).write_text("mine")
    build_as(monkeypatch, "1" * 12)
    main(["site", "-o", str(tmp_path)])
    names = sorted(path.name for path in tmp_path.iterdir())
    assert names == ["CNAME", "app-111111111111", "app-notes", "index.html"]


def test_a_zip_has_the_page_at_its_top(monkeypatch, tmp_path):
    build_as(monkeypatch, "0" * 12)
    for _ in range(2):
        main(["site", "-o", str(tmp_path / "a.zip")])
    assert zipfile.ZipFile(tmp_path / "a.zip").read("index.html") == PAGE


@pytest.mark.parametrize(
    ("there", "output"), [("index.html", "."), ("notes.txt", "."), ("a.zip", "a.zip"), ("a", "a")]
)
def test_other_things_are_not_written_over(tmp_path, there, output):
    (tmp_path / there).write_text("mine")
    with pytest.raises(SystemExit, match="holds something else"):
        main(["site", "-o", str(tmp_path / output)])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_it_names_what_is_missing(monkeypatch, tmp_path):
    monkeypatch.setattr("shutil.which", lambda name: None)
    monkeypatch.setattr("forest_walk.site.borrowed.find_spec", lambda name: None)
    with pytest.raises(SystemExit, match=r'(?s)Node\.js.*pip install "\.\[site\]"'):
        main(["site", "-o", str(tmp_path)])


def test_a_published_table_keeps_its_name_so_that_links_outlive_a_rebuild():
    assert Saved.of(bundled_table("tennis"), travels=False).name == "own-9723a6e8800a"


def test_no_scene_needs_pandas():
    code = (
        "import sys; sys.modules['pandas'] = None\n"
        "from support.wandering import random_links; print(len(random_links(70)))"
    )
    env = {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, "-c", code], env=os.environ | env, capture_output=True)
    assert done.stdout.strip() == b"70", done.stderr
