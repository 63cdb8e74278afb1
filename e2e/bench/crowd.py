"""Simulated classes on the real `serve`, which shares the benchmark's database."""

import os
import re
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from arena.tests import classroom
from e2e.bench.wire import Browser
from e2e.server import Server


class Lesson(NamedTuple):
    slug: str
    code: str
    teacher_cookies: dict

    @classmethod
    def open(cls, **design):
        game = classroom.new_game(**design)
        cookies = classroom.staff_browser(game.teacher).cookies
        return cls(game.slug, game.code, {name: each.value for name, each in cookies.items()})

    async def pupil(self, port, name):
        browser = Browser(port, [])
        form = (await browser.send(f"/join?code={self.code}")).form
        await browser.visit("/join", form | {"name": name})
        return browser

    async def teacher(self, port):
        browser = Browser(port, [], self.teacher_cookies)
        browser.form = (await browser.send(f"/teacher/parties/{self.slug}")).form
        return browser

    async def close(self, teacher, number):
        token = {"csrfmiddlewaretoken": teacher.form["csrfmiddlewaretoken"]}
        await teacher.visit(f"/teacher/parties/{self.slug}/tours/{number}/clore", token)


@contextmanager
def serving():
    server = Server(settings.DATA_DIR, os.environ["DATABASE_URL"])
    server.start()
    try:
        yield server
    except Exception as error:
        error.add_note(server.log.read_text()[-3000:])
        raise
    finally:
        server.kill()
    assert "Traceback" not in server.log.read_text(), server.log.read_text()[:3000]


def megabytes(server):
    """The memory of all the server's processes, counting shared pages once (Linux)."""
    kilobytes = 0
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if os.getpgid(int(process.name)) == server.process.pid:
                kilobytes += int(
                    re.search(r"Pss:\s+(\d+)", (process / "smaps_rollup").read_text())[1]
                )
        except OSError:  # It ended meanwhile.
            continue
    return kilobytes / 1000
