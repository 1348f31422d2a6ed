"""The static site: built once, put under a path on the plainest of hosts, and used there."""

import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect
from support.driving import ROOT, hosting
from support.showing import play_through, show
from support.sites import asker, live
from support.wandering import random_links

from forest_walk.link_reader import values_in
from forest_walk.player.answers import answer
from forest_walk.player.message import encode
from forest_walk.sharing.tasks import run_task
from forest_walk.site.browser.hosting import publish
from forest_walk.visits.own import shelf
from forest_walk.visits.own.carrying import lesson_file, pack
from forest_walk.visits.own.files import data_called

LESSON = ROOT / "tests/released/edited.lesson.json"
TITLE = "<!--<script>plants"  # as a file's name, it must stay text in the page's own script
PLANTS = "Height,Soil,Wet</script>,Thrives\n" + "".join(
    f"{n * 37 % 101 / 4 if n % 17 else ''},{['clay', 'sand', 'loam'][n * n % 7 % 3]},{n * 7 % 23},"
    f"{'Yes' if n * 37 % 101 + 9 * (n * 7 % 23) > 150 else 'No'}\n"
    for n in range(1500)
)


@pytest.fixture(scope="session")
def built(launching, tmp_path_factory, worker_id):
    """The host's folder, with the site in its `class/forests`. One test process builds it."""
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no npm on the PATH")
    shared = tmp_path_factory.getbasetemp()
    folder = (shared if worker_id == "master" else shared.parent) / "host"
    try:
        (folder / "class").mkdir(parents=True)
    except FileExistsError:
        while not (folder / "printed").exists():
            time.sleep(0.5)
    else:
        (table := folder / f"{TITLE if os.name != 'nt' else 'plants'}.csv").write_text(PLANTS)
        command = ["-m", "forest_walk", "site", "-o", folder / "class/forests", "--data", table]
        done = subprocess.run([sys.executable, *command], cwd=ROOT, capture_output=True, text=True)
        (folder / "printing").write_text(done.stdout + done.stderr)
        (folder / "printing").rename(folder / "printed")
    assert "Wrote" in (printed := (folder / "printed").read_text()), printed
    return folder


@pytest.fixture
def plants(built, monkeypatch):
    """The lecturer's table, public here too, so that this process draws the same scenes."""
    monkeypatch.setattr(shelf, "public", {})
    shelf.visitor.set("lecturer")
    table = data_called(str(next(built.glob("*.csv")))).table
    shelf.visitor.set(f"student {time.time()}")
    return publish(lesson_file("?", table).encode())


@pytest.fixture
def site(built):
    with hosting(built) as address:
        yield f"{address}class/forests/"


def comparable(message):
    """Charts carry unrounded numbers, whose last bits depend on the maths library."""
    text = encode({name: message[name] for name in ("pieces", "scenes")}).decode()
    return re.sub(r"\d+\.\d{10,}(e-?\d+)?", lambda number: f"{float(number[0]):.9g}", text)


def test_its_scenes_equal_the_servers(new_visitor, site, plants):
    links = random_links(600) + random_links(70, tables=[plants])
    links = [link for link in links if "view=cost" not in link]  # which shows measured times
    assert len(links) > 650
    ask = asker(new_visitor(site))
    for link in links:
        assert comparable(ask(link)) == comparable(answer([link])), link


def test_its_files_equal_the_servers(new_visitor, site, plants):
    ask, link, values = asker(new_visitor(site)), f"?data={plants}&trees=3", {"variants": "1"}
    for task in ("script", "sklearn-notebook", "worksheet", "lesson"):
        made = ask(link, task={"name": task, "values": values})
        assert made["result"]["file"] == run_task(task, link, values)["file"], task


def test_the_story_and_the_walk_play_while_python_is_still_on_its_way(new_visitor, site):
    visitor = new_visitor(site, reduced_motion="reduce")
    held = []
    visitor.page.context.route("**/python.bin", lambda route: held.append(route))
    narration = visitor.open("").page.locator(".narration")
    for shown in play_through("start?"):
        expect(narration).to_have_text(shown.narration)
        visitor.page.keyboard.press("ArrowRight")
    visitor.click("Skip to the walk")
    for shown in play_through("?data=tennis", strides=True):
        expect(narration).to_have_text(shown.narration)
        visitor.page.keyboard.press("ArrowRight")
    visitor.page.select_option("[name=data]", "heart")
    expect(visitor.page.locator(".notice")).to_contain_text("Fetching Python")
    assert 0 < float(visitor.page.get_attribute(".notice progress", "value")) < 1
    held[0].continue_()
    assert "303 patients" in visitor.settle().narration
    expect(visitor.page.locator(".notice")).to_be_hidden()


def test_the_first_screen_and_the_whole_are_within_their_budgets(built):
    folder = built / "class/forests"
    sent = {p.name: len(gzip.compress(p.read_bytes(), 1)) for p in folder.glob("app-*/*")}
    page = len(gzip.compress((folder / "index.html").read_bytes()))
    assert page + sum(sent[name] for name in ("player.js", "player.css", "font.woff2")) < 300_000
    assert page + sum(sent.values()) - sent["plotly.min.js"] < 12_000_000
    licences = (folder / "licences.txt").read_text(encoding="utf-8")
    for words in ("Mozilla Public License", "Eclipse Public", "NumPy Developers", "SIL OPEN FONT"):
        assert words in licences


def test_links_settings_back_and_share(new_visitor, site):
    visitor, fetched = new_visitor(site), []
    visitor.page.on("request", lambda request: fetched.append(request.url))
    visitor.open("index.html#?data=heart").set("seed", 5)
    assert not any("plotly" in address for address in fetched)
    before = visitor.link
    link = visitor.page.get_by_role("link", name="Practice")
    link.hover()
    assert link.get_attribute("href").startswith("#practice?data=heart")  # for a new tab
    assert visitor.click("Practice").narration == show(visitor.link).narration
    visitor.page.go_back()
    assert visitor.settle().link == before
    visitor.click("Share")
    expect(visitor.page.locator("[data-link-to-copy]")).to_have_value(f"{site}index.html#{before}")
    visitor.page.check("[name=charts]")
    visitor.page.fill("[name=only]", "1")
    with visitor.page.expect_download() as saving:
        visitor.page.get_by_role("button", name="Save HTML").click()
    assert 'id="plotly"' in saving.value.path().read_text(encoding="utf-8")


def test_a_link_to_no_page_says_so(new_visitor, site):
    visitor = new_visitor(site).open("#<b>nowhere")
    expect(visitor.page.locator(".notice")).to_contain_text("There is no page")
    assert visitor.link.startswith("start?")


def test_tables_from_the_lecturer_a_link_and_a_lesson_file(new_visitor, built, site, plants):
    printed = (built / "printed").read_text()
    assert f"index.html#?data={plants}\n" in printed and "It becomes public" in printed
    visitor = new_visitor(site).open(f"#?data={plants}")
    assert "1,500 rows" in visitor.narration
    assert visitor.texts("[name=data] option")[0] == shelf.public[plants].table.story.title

    packed = pack(show("?data=olympic-four").visit.table)
    visitor.page.goto(f"{site}#vote?data=own&table={packed}")
    visitor.page.wait_for_selector(".player[data-link^=vote]")
    assert visitor.settle().page.url.endswith(f"&table={packed}")

    assert "need the installed app" in visitor.click("Your data").narration
    visitor.page.set_input_files("[type=file]", ROOT / "datasets/heart.csv")
    expect(visitor.page.locator(".data-refusal")).to_contain_text("lesson files only")
    visitor.page.set_input_files("[type=file]", LESSON)
    visitor.page.wait_for_selector(".player[data-link]:not([data-link^=data])")
    opened = visitor.settle().narration
    saved = values_in(json.loads(LESSON.read_bytes())["link"])
    assert values_in(visitor.link)["seed"] == saved["seed"]
    visitor.page.reload()
    expect(visitor.page.locator(".narration")).to_have_text(opened)


def test_it_runs_in_another_sites_frame_and_on_a_phone(new_visitor, site, tmp_path):
    (tmp_path / "index.html").write_text(
        f'<body style="margin:0"><iframe src="{site}#split?data=heart" width=390 height=760'
        ' style="border:0"></iframe>'
    )
    with hosting(tmp_path) as other:
        visitor = new_visitor("http://", viewport={"width": 390, "height": 760}, has_touch=True)
        visitor.page.goto(other.replace("127.0.0.1", "localhost"))
        frame = visitor.page.frame_locator("iframe")
        frame.locator(".footer .next").tap()
        onward = show(show("split?data=heart").scene.next)
        expect(frame.locator(".narration")).to_have_text(onward.narration)
        assert frame.locator("html").evaluate("page => page.scrollWidth") <= 390


def wait_until_kept(visitor, folder):
    kept = """async folder => navigator.serviceWorker.controller?.state === "activated"
        && (await caches.keys()).map((name) => name.split(" ").pop()).join() === folder"""
    visitor.wait_until(lambda: visitor.page.evaluate(kept, folder))


def test_it_works_offline_after_one_visit_and_a_rebuilt_site_takes_over(
    new_visitor, built, tmp_path
):
    shutil.copytree(built / "class/forests", tmp_path, dirs_exist_ok=True)
    old, new = next(tmp_path.glob("app-*")), "app-000000000000"
    with hosting(tmp_path) as address:
        visitor = live(new_visitor(address).open(""))
        wait_until_kept(visitor, old.name)
        old.rename(tmp_path / new)
        for path in (tmp_path / "index.html", tmp_path / "offline.js"):
            path.write_bytes(path.read_bytes().replace(old.name.encode(), new.encode()))
        visitor.page.reload()
        assert visitor.page.get_attribute("script[type=module]", "src").startswith(new)
        wait_until_kept(live(visitor), new)
    visitor.page.goto("about:blank")
    visitor.open("index.html#why?data=penguins&view=contest")  # the host has gone
    assert visitor.narration == show("why?data=penguins&view=contest").narration
    assert visitor.charts()


def test_where_it_cannot_run_it_says_what_to_do(new_visitor, built, site):
    page = new_visitor("file:").page
    page.goto((built / "class/forests/index.html").as_uri())
    expect(page.locator(".loading")).to_contain_text("python3 -m http.server")

    page = new_visitor(site, java_script_enabled=False).page
    page.goto(site)
    assert "needs JavaScript" in page.inner_text("body")

    visitor = new_visitor(site)
    visitor.page.add_init_script("delete window.Worker")
    visitor.page.goto(f"{site}#split?data=heart")
    expect(visitor.page.locator(".loading")).to_contain_text("use a recent Chrome")
