"""An import's preview, filled in and sent as a browser would."""

import re

from django.urls import reverse

from arena.tests.classroom import inputs_of, text_of


class PreviewPage:
    def __init__(self, desk, school_class, pasted):
        self.desk, self.address = desk, reverse("teacher:import", args=[school_class.pk])
        self._read(desk.post(reverse("teacher:class", args=[school_class.pk]), {"pasted": pasted}))

    def save(self, **changes):
        """Whether it was saved. If not, this is now the page that came back."""
        reply = self.desk.post(self.address, self.form | changes | {"save": ""})
        if reply.status_code == 200:
            self._read(reply)
        return reply.status_code == 302

    def _read(self, response):
        self.html, self.text, self.form = response.text, text_of(response), inputs_of(response)
        for name, value in re.findall(r'name="(\w+)" value="(\w+)" checked', self.html):
            self.form.setdefault(name, []).append(value)
        for name, options in re.findall(r'<select[^>]*name="(.+?)"(.*?)</select>', self.html, re.S):
            self.form[name] = "".join(re.findall(r'value="([^"]*)" selected', options))
