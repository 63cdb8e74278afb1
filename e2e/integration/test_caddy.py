"""The Caddyfile of docs/hosting/install.md, in the real Caddy, with the test's own certificate."""

import os
import re
from pathlib import Path

import pytest
import requests
import trustme

from e2e.hosted import wait_until
from e2e.integration.programs import PROGRAMS, listening
from e2e.server import free_port, running_server
from e2e.stalling import PROXIED, connect, ports_held

MANUAL = Path(__file__).parents[2] / "docs" / "hosting" / "install.md"


def caddyfile(site, upstream, certificate):
    [text] = re.findall(r"```\n(\{\n.*?)```", MANUAL.read_text(), re.DOTALL)
    return (
        text.replace("{\n", "{\nadmin off\nauto_https off\n", 1)
        .replace(
            "arena.example.org {", f"{site} {{\nbind 127.0.0.1\ntls {certificate} {certificate}"
        )
        .replace("127.0.0.1:8000", f"127.0.0.1:{upstream}")
    )


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """Its `visit` goes through Caddy."""
    folder, port, authority = tmp_path_factory.mktemp("caddy"), free_port(), trustme.CA()
    site, certificate = f"https://localhost:{port}", folder / "site.pem"
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(certificate)
    authority.cert_pem.write_to_path(folder / "authority.pem")
    public = {"ARENA_PUBLIC_URL": site, "ARENA_PROXY_ADDRESSES": "127.0.0.1"}
    with running_server(folder, "arena_caddy", **public) as server, requests.Session() as browser:
        (folder / "Caddyfile").write_text(caddyfile(site, server.port, certificate))
        browser.trust_env, browser.verify = False, str(folder / "authority.pem")
        browser.headers["Origin"] = site
        server.visit = lambda method, path, **sent: browser.request(method, site + path, **sent)
        home = {name: str(folder) for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
        with listening(port, [PROGRAMS / "caddy", "run"], cwd=folder, env=os.environ | home):
            yield server


def test_caddy_gives_up_an_idle_connection_before_the_server_does(hosted):
    with connect(hosted, f"GET /health HTTP/1.1\r\n{PROXIED}\r\n") as older:
        older.recv(1000)
        page = hosted.visit("GET", "/accounts/login/").text
        ours = older.getsockname()[1]
        assert ports_held(hosted) > {ours}
        wait_until(lambda: not ports_held(hosted) - {ours})
        assert ports_held(hosted) == {ours}
        wait_until(lambda: not ports_held(hosted))

    form = {
        "csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="([^"]+)', page)[1],
        "login": "roy@lycee.example",
        "password": "not hers",
    }
    assert "mot de passe est incorrect" in hosted.visit("POST", "/accounts/login/", data=form).text


def test_the_refusal_of_a_large_body_reaches_a_browser(hosted, browser):
    with browser.new_page(ignore_https_errors=True) as page:
        page.goto(f"{hosted.environment['ARENA_PUBLIC_URL']}/join")
        text = page.evaluate(
            "fetch('/join', {method: 'POST', body: new Blob([new Uint8Array(5e7)])})"
            ".then((reply) => reply.text())"
        )
    assert "Ce formulaire accepte" in text
