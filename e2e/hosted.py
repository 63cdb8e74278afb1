"""A lesson on a hosted service, played over plain HTTP as the proxy would relay it."""

import json
import re
import time
from html import unescape
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

PUBLIC = {"ARENA_PUBLIC_URL": "https://arena.example", "ARENA_PROXY_ADDRESSES": "127.0.0.1"}
OPEN_A_GAME = """
import json
from arena.tests import classroom
game = classroom.new_game(**{design})
session = classroom.staff_browser(game.teacher).cookies["sessionid"].value
print(json.dumps([game.slug, game.code, session]))
"""
SET_A_DEADLINE = """
from django.utils import timezone
from arena.games.rounds.deadlines import set_deadline
from arena.models import Game
set_deadline(Game.objects.get(slug="{slug}").pk, {number}, timezone.now())
"""


class Visitor:
    """Comes through the proxy, which sends each request to the next server in turn."""

    def __init__(self, servers, address="198.51.100.7", source="127.0.0.1", **cookies):
        self.servers, self.address, self.source = list(servers), address, source
        self.cookies = SimpleCookie(cookies)

    def send(self, path, form=None):
        self.servers.append(self.servers.pop(0))
        link = HTTPConnection("127.0.0.1", self.servers[0].port, 30, (self.source, 0))
        headers = {
            "Host": "arena.example",
            "Origin": "https://arena.example",
            "X-Forwarded-For": self.address,
            "X-Forwarded-Proto": "https",
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": "; ".join(f"{name}={each.value}" for name, each in self.cookies.items()),
        }
        link.request("POST" if form else "GET", path, urlencode(form or {}), headers)
        self.reply = link.getresponse()
        self.text = self.reply.read().decode()
        link.close()
        for cookie in self.reply.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        if self.reply.status == 302:
            return self.send(self.reply.headers["Location"])
        return self.text

    def fill_in(self, path, target=None, **values):
        fields = re.findall(r'<input [^>]*?name="([^"]+)" value="([^"]*)"', self.send(path))
        shown = {name: unescape(value) for name, value in fields}
        return self.send(target or path, shown | values)


class Lesson:
    def __init__(self, servers, **design):
        self.servers = servers
        self.slug, self.code, session = json.loads(self.shell(OPEN_A_GAME.format(design=design)))
        self.team_page = f"/partie/{self.slug}/equipe"
        self.teacher, self.lea = Visitor(servers, sessionid=session), self.join("Léa Martin")

    def join(self, name):
        pupil = Visitor(self.servers)
        pupil.fill_in(f"/join?code={self.code}", "/join", name=name)
        return pupil

    def shell(self, program):
        done = self.servers[0].command("shell", "--no-imports", "--command", program)
        assert not done.returncode, done.stderr
        return done.stdout

    def decide(self, pupil, **fields):
        return pupil.fill_in(f"/partie/{self.slug}/decider", **fields)

    def close(self, number):
        screen = f"/teacher/parties/{self.slug}"
        self.teacher.fill_in(screen, f"{screen}/tours/{number}/clore")

    def let_deadline_fall(self, number):
        self.shell(SET_A_DEADLINE.format(slug=self.slug, number=number))
        wait_until(lambda: f"Tour {number + 1} sur 6" in self.lea.send(self.team_page))

    def round_shown(self):
        return int(re.search(r"Tour (\d) sur 6", self.lea.send(self.team_page))[1])


def wait_until(is_true, seconds=60):
    give_up = time.monotonic() + seconds
    while not is_true():
        assert time.monotonic() < give_up
        time.sleep(0.05)
