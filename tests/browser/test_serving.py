"""A room on one machine, a restart, and replicas behind nginx. All on loopback."""

import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from support.driving import ROOT, Visitor, free_port, serving
from support.large_table import LARGE_TABLE
from support.showing import show

from forest_walk.cli import main

STEP = "?data=olympic&seed=4&trees=6&tree=2&step=24"
TRIES_BEFORE_STREAMLITS_BOX = 6
TABLE = {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"a,b\n3,x\n1,y\n7,x\n2,y\n"}


def upload(visitor, table=TABLE):
    visitor.open("data").page.locator(".player [type=file]").set_input_files(table)
    visitor.page.wait_for_url("**data=own-*")
    return visitor.click("Walk through")


def test_after_a_restart_a_reload_returns_to_the_step_or_asks_for_the_file(new_visitor):
    port = free_port()
    with serving(port=port) as address:
        bundled = new_visitor(address).open(STEP).press("ArrowRight")
        edited = new_visitor(address).open("data?view=cells&r1c1=Snow").click("Walk through")
        uploaded = upload(new_visitor(address)).press("ArrowRight")
        before = [visitor.narration for visitor in (bundled, edited, uploaded)]
        for visitor in (bundled, edited, uploaded):
            visitor.page.goto("about:blank")  # or the open tab would restore its table by itself
    with serving(port=port):
        for visitor in (bundled, edited, uploaded):
            visitor.page.go_back()
            visitor.settle()
        assert [bundled.narration, edited.narration] == before[:2]
        assert "Snow" in edited.texts(".rows td")
        assert "a table that is not here" in uploaded.narration
        uploaded.page.locator("[type=file]").set_input_files(TABLE)
        expect(uploaded.page.locator("[data-narration]")).to_have_text(before[2])


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_host_serves_at_that_address_and_no_other(new_visitor):
    command = [sys.executable, "-m", "forest_walk", "--no-browser", "--port", "{port}"]
    with serving([*command, "--host", "127.0.0.2"], host="127.0.0.2") as address:
        assert new_visitor(address).open(STEP).narration == show(STEP).narration
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", urlsplit(address).port))


def test_a_host_that_cannot_be_shared_is_refused(capsys):
    with pytest.raises(SystemExit):
        main(["--host", "0.0.0.0"])
    assert "is no address to share" in capsys.readouterr().err


def test_a_name_that_only_this_machine_can_reach_is_refused(capsys, monkeypatch):
    listen = socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda _: listen(("127.0.0.1", 0)))
    with pytest.raises(SystemExit):
        main(["--host", "lectern"])
    assert "'lectern' means 127.0.0.1, which nobody else can reach" in capsys.readouterr().err


def test_metrics_are_closed(visitor):
    for path in ("_stcore/metrics", "_stcore/metrics/", "_stcore/metrics?families=active_sessions"):
        assert visitor.page.request.get(visitor.address + path).status == 404


def test_only_our_own_notice_tells_of_a_lost_server(new_visitor):
    with serving() as address:
        page, tries = new_visitor(address).open(STEP).page, []
        page.on("request", lambda request: "host-config" in request.url and tries.append(request))
    page.get_by_role("link", name="6 Out of bag").dispatch_event("click")
    expect(page.locator(".player .notice")).to_contain_text("cannot be reached")
    while len(tries) <= TRIES_BEFORE_STREAMLITS_BOX:
        page.wait_for_event("request")
    assert page.get_by_text("Connection error").count() == 0


def test_a_server_with_no_place_free_sends_what_is_needed_and_is_not_pestered(new_visitor):
    start = (
        "import threading; from forest_walk import cli; from forest_walk.server import line;"
        "line._places = threading.Semaphore(0); cli.main()"
    )
    with serving([sys.executable, "-c", start, "--no-browser", "--port", "{port}"]) as address:
        visitor, sent = new_visitor(address), []
        visitor.page.on(
            "websocket", lambda socket: socket.on("framesent", lambda f: sent.append(f))
        )
        first = visitor.open().narration
        visitor.page.wait_for_timeout(2000)
        assert visitor.press("ArrowRight").narration != first
        asked_ahead = {re.search(rb'"id":(\d+)', each)[1] for each in sent if b'"ahead"' in each}
        assert 1 <= len(asked_ahead) <= 2  # once for each scene


def test_a_page_that_does_not_exist_opens_the_walk_and_says_so(visitor):
    visitor.open("nosuch?data=olympic&trees=0")
    (notice,) = visitor.texts(".notice span")
    assert "There is no page “nosuch”" in notice
    assert "“trees=0” is outside" in notice
    assert visitor.narration == show("?data=olympic&trees=1").narration
    assert visitor.click("Your data").click("The walk").texts(".notice span") == [""]
    assert visitor.open("?data=olympic").texts(".notice span") == [""]


def test_under_streamlit_run_a_large_file_goes_through_a_worker_and_back(new_visitor):
    command = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.headless=true"]
    with serving([*command, "--server.port={port}"]) as address:
        visitor = new_visitor(address).open("data")
        visitor.page.locator(".player [type=file]").set_input_files(LARGE_TABLE)
        visitor.page.wait_for_url("**data=own-*")
        with visitor.page.expect_download() as download:
            visitor.click("Download as cleaned")
        lines = download.value.path().read_text("utf-8-sig").splitlines()
        assert lines == LARGE_TABLE["buffer"].decode().splitlines()


def tool(name):
    if (path := shutil.which(name)) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def nginx_command(folder, front, plain, ports, more=""):
    """Runs the documented file, with loopback ports and a certificate made on the spot."""
    key, certificate = folder / "key", folder / "certificate"
    make = [tool("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test"]
    subprocess.run([*make, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    site = (ROOT / "docs" / "nginx.conf").read_text()
    swaps = {
        "127.0.0.1:8601": f"127.0.0.1:{ports[0]}",
        "127.0.0.1:8602": f"127.0.0.1:{ports[1]}",
        # The second port is only for seeing that nginx has started.
        "listen 443 ssl": f"listen 127.0.0.1:{front} ssl; listen 127.0.0.1:{plain}",
        "proxy_http_version": f"{more} proxy_http_version",
        "/etc/ssl/certs/forest.pem": certificate,
        "/etc/ssl/private/forest.key": key,
    }
    for documented, here in swaps.items():
        site = site.replace(documented, str(here))
    scratch = "".join(
        f"{kind}_temp_path {folder};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/errors warn;"
        f"events {{}} http {{ {scratch}"
        f"log_format who '$status $upstream_addr'; access_log {folder}/log who; {site} }}"
    )
    return [tool("nginx"), "-e", folder / "errors", "-c", folder / "nginx.conf"]


def test_two_replicas_behind_nginx_with_the_documented_configuration(new_visitor, tmp_path):
    front, plain, *ports = (free_port() for _ in range(4))
    proxy, address = (
        nginx_command(tmp_path, front, plain, ports),
        f"https://127.0.0.1:{front}/forest/",
    )
    with ExitStack() as servers:
        for port in ports:
            env = {"STREAMLIT_SERVER_BASE_URL_PATH": "forest"}
            servers.enter_context(serving(port=port, env=env, prefix="forest/"))
        servers.enter_context(serving(proxy, port=plain, prefix="forest/"))

        owner = new_visitor(address, ignore_https_errors=True)
        sockets = []
        owner.page.on("websocket", lambda socket: sockets.append(socket.url))
        link = upload(owner, LARGE_TABLE).link
        expect(owner.open(link).page.locator("[data-narration]")).to_contain_text(
            "Here are 80,000 rows"
        )
        assert set(sockets) == {f"wss://127.0.0.1:{front}/forest/_stcore/stream"}
        cookies = {cookie["name"]: cookie for cookie in owner.page.context.cookies()}
        assert cookies["forest_walk_visitor"]["secure"]
        assert "temporary file" not in (tmp_path / "errors").read_text()
        assert owner.page.request.get(f"{address}_stcore/metrics").status == 404
        bare = owner.page.request.get(address.removesuffix("/"))
        assert (bare.status, bare.url) == (200, address)

        stranger, replicas = new_visitor(address, ignore_https_errors=True), set()
        assert "not here" in stranger.open(link).narration
        for _ in range(20):  # each fresh visitor lands on either replica
            stranger.page.context.clear_cookies()
            assert stranger.open(STEP).narration == show(STEP).narration
            log = (tmp_path / "log").read_text().splitlines()
            replicas = {line.split()[1] for line in log if line.startswith("101 ")}
            if len(replicas) == 2:
                break
        assert len(replicas) == 2
        assert len(stranger.click("Go deeper").charts()) == 1
        assert stranger.page.url.startswith(f"{address}split?")


def test_tables_work_and_stay_private_behind_a_proxy_that_strips_our_cookie(new_visitor, tmp_path):
    front, plain, port = (free_port() for _ in range(3))
    strip = 'proxy_set_header Cookie ""; proxy_hide_header Set-Cookie;'
    proxy = nginx_command(tmp_path, front, plain, [port, port], strip)
    env, address = (
        {"STREAMLIT_SERVER_BASE_URL_PATH": "forest"},
        f"https://127.0.0.1:{front}/forest/",
    )
    with (
        serving(port=port, env=env, prefix="forest/"),
        serving(proxy, port=plain, prefix="forest/"),
    ):
        owner = upload(new_visitor(address, ignore_https_errors=True))
        link, narration = owner.link, owner.narration
        assert "Here are 4 rows" in narration
        assert owner.open(link).narration == narration
        new_tab = Visitor(owner.page.context.new_page(), address)
        assert new_tab.open(link).narration == narration
        with owner.page.expect_download() as download:
            owner.click("Your data").click("Download as cleaned")
        assert download.value.path().read_text("utf-8-sig").split()[1] == "3,x"

        stranger = new_visitor(address, ignore_https_errors=True).open(link)
        assert "not here" in stranger.narration and "Yours: mine" not in stranger.texts("option")
        assert stranger.page.request.get(f"{address}table.csv{link}").status == 404
