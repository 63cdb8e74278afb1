"""A teacher's first run, with nothing but the standard library, on any system.

    python e2e/first_run.py [--classroom [--phone ADDRESS]] -- COMMAND...

`--classroom` also opens the game to this computer's network, and `--phone` visits it from another
of its addresses.
"""

import argparse
import os
import re
import secrets
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from html.parser import HTMLParser
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener
from zipfile import ZipFile

PASSWORD = secrets.token_hex()
RECORDER = "import sys; print(sys.argv[2], file=open(sys.argv[1], mode='a'))"


class Fields(HTMLParser):
    """What the forms of a page would send, untouched."""

    def __init__(self, page):
        super().__init__()
        self.values, self.select = {}, None
        self.feed(page.partition("<main")[2].partition("</main>")[0])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and ("selected" in given or self.select not in self.values):
            self.values[self.select] = given["value"]
        elif tag == "input" and (given["type"] not in ("radio", "checkbox") or "checked" in given):
            self.values[given.get("name")] = given.get("value", "on" * ("checked" in given))


class Browser:
    def __init__(self, url):
        self.url, self.opener = url, build_opener(HTTPCookieProcessor(), ProxyHandler({}))

    def go(self, address="", form=None):
        with self.opener.open(urljoin(self.url, address), form, timeout=60) as reply:
            self.url, self.content = reply.url, reply.read()
        self.page = self.content.decode(errors="replace")
        return self.page

    def send(self, **typed):
        return self.go(form=urlencode(Fields(self.page).values | typed).encode())

    def find(self, pattern):
        found = re.search(pattern, self.page)
        assert found, re.sub("<[^>]+>", "", self.page)
        return found[1]


def eventually(attempt, seconds=600):
    give_up_at = time.monotonic() + seconds
    while time.monotonic() < give_up_at:
        with suppress(OSError):
            if result := attempt():
                return result
        time.sleep(0.2)
    raise TimeoutError


@contextmanager
def launched(command, **options):
    with subprocess.Popen(command, start_new_session=True, **options) as server:
        try:
            yield server
        finally:
            if sys.platform == "win32":
                subprocess.run(["taskkill", "/T", "/F", "/PID", str(server.pid)], check=False)
            elif server.poll() is None:
                os.killpg(server.pid, signal.SIGKILL)


def first_game(teacher):
    teacher.go()
    teacher.go(teacher.find(r'id="next-step"[^>]*href="([^"]+)"'))
    teacher.send(name="Mme Durand", email="durand@lycee.example", password1=PASSWORD)
    teacher.send()
    teacher.send(title="Première STMG")
    pupil = Browser(teacher.url)
    code = teacher.find(r'id="game-code">([^<]+)')
    assert "Entrer dans la partie" in pupil.go(f"/join?{urlencode({'code': code})}")
    assets = re.findall(r'"(/static/[^"]+)"', pupil.page)
    assert assets and all(pupil.go(asset) for asset in assets)


def backup(teacher):
    teacher.go("/ordinateur/sauvegarde")
    teacher.send(password=PASSWORD)
    teacher.send()
    assert ZipFile(BytesIO(teacher.content)).namelist() == ["database.sqlite3", "secret-key"]


def classroom(teacher, phone):
    teacher.go("/ordinateur")
    teacher.send(address=teacher.find(r'name="address"\s+value="([^"]+)"'))
    address = teacher.find(r'id="classroom-address">([^<]+)')
    eventually(Browser(address).go, 120)
    assert "got-through" not in teacher.go()
    if phone:
        link = HTTPConnection(urlsplit(address).netloc, source_address=(phone, 0))
        link.request("GET", "/join")
        assert link.getresponse().status == 200 and "got-through" in teacher.go()
    teacher.send()

    def is_shut():
        try:
            Browser(address).go()
        except OSError:
            return True

    eventually(is_shut, 30)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--classroom", action="store_true")
    parser.add_argument("--phone")
    parser.add_argument("command", nargs="+")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        (opened := Path(folder, "opened")).touch()
        (script := Path(folder, "browser.py")).write_text(RECORDER, encoding="utf-8")
        recorder = [each.as_posix() for each in (Path(sys.executable), script, opened)]
        variables = {"ARENA_DATA_DIR": str(Path(folder, "Données de Zoé")), "LANGUAGE": "fr"}
        variables["BROWSER"] = f"{shlex.join(recorder)} %s"
        options = {"cwd": folder, "env": os.environ | variables}
        with launched(given.command, **options) as server:
            eventually(lambda: opened.read_bytes() or server.poll() is not None)
            teacher = Browser(first := opened.read_text(encoding="utf-8").split()[0])
            first_game(teacher)
            backup(teacher)
            if given.classroom:
                classroom(teacher, given.phone)
            subprocess.run(given.command, check=True, timeout=120, **options)
            assert opened.read_text(encoding="utf-8").split() == [first, first]
    print("A first run works.")


main()
