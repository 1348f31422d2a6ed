"""A room on one machine, a restart, and replicas behind nginx. All on loopback."""

import os
import shutil
import socket
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from driving import ROOT, free_port, serving
from playwright.sync_api import expect
from reading import show

from forest_walk.cli import main

STEP = "?data=olympic&seed=4&trees=6&tree=2&step=24"
TABLE = {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"a,b\n3,x\n1,y\n7,x\n2,y\n"}


def upload(visitor):
    visitor.open("data").page.locator("[type=file]").set_input_files(TABLE)
    visitor.page.wait_for_url("**data=own-*")
    return visitor.click("Walk through")


def test_after_a_restart_a_reload_returns_to_the_step_or_asks_for_the_file(new_visitor):
    port = free_port()
    with serving(port=port) as address:
        bundled = new_visitor(address).open(STEP).press("ArrowRight")
        edited = new_visitor(address).open("data?view=cells&r1c1=Snow").click("Walk through")
        uploaded = upload(new_visitor(address)).press("ArrowRight")
        before = [visitor.narration for visitor in (bundled, edited, uploaded)]
    with serving(port=port):
        for visitor in (bundled, edited, uploaded):
            visitor.page.reload()
            visitor.settle()
        assert [bundled.narration, edited.narration] == before[:2]
        assert "Snow" in edited.texts(".rows td")
        assert "a table that is not here" in uploaded.narration
        uploaded.page.locator("[type=file]").set_input_files(TABLE)
        expect(uploaded.page.locator("[data-narration]")).to_have_text(before[2], timeout=30_000)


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


def test_two_replicas_behind_nginx_with_the_documented_configuration(new_visitor, tmp_path):
    nginx = shutil.which("nginx")
    if nginx is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    front, *ports = (free_port() for _ in range(3))
    site = (
        (ROOT / "docs" / "nginx.conf").read_text().replace("listen 80", f"listen 127.0.0.1:{front}")
    )
    site = site.replace("8601", str(ports[0])).replace("8602", str(ports[1]))
    scratch = "".join(
        f"{kind}_temp_path {tmp_path};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{ {scratch}"
        f"log_format who '$status $upstream_addr'; access_log {tmp_path}/log who; {site} }}"
    )
    with ExitStack() as servers:
        for port in ports:
            env = {"STREAMLIT_SERVER_BASE_URL_PATH": "forest"}
            servers.enter_context(serving(port=port, env=env, prefix="forest/"))
        proxy = [nginx, "-e", tmp_path / "errors", "-c", tmp_path / "nginx.conf"]
        address = servers.enter_context(serving(proxy, port=front, prefix="forest/"))

        owner = upload(new_visitor(address))
        link, narration = owner.link, owner.narration
        assert owner.open(link).narration == narration
        stranger, replicas = new_visitor(address), set()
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
