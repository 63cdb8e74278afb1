"""How many words a page shows on a phone before anything is opened. A figure is not a word."""

import re
from html.parser import HTMLParser

EMPTY_TAGS = {"br", "hr", "img", "input", "link", "meta"}
UNSEEN_TAGS = {"desc", "noscript", "option", "script", "style", "title"}


def count_words(text):
    return sum(bool(re.search(r"[^\W\d]", token)) for token in text.split())


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.ancestors, self.seen = [], []

    def handle_starttag(self, tag, attributes):
        if tag not in EMPTY_TAGS:
            self.ancestors.append((tag, dict(attributes)))

    def handle_endtag(self, tag):
        if tag not in EMPTY_TAGS:
            self.ancestors.pop()

    def handle_data(self, text):
        tags = [tag for tag, _ in self.ancestors]
        if "main" in tags and not any(map(self._hides, range(len(tags)))):
            self.seen.append(text)

    def _hides(self, depth):
        tag, attributes = self.ancestors[depth]
        classes = (attributes.get("class") or "").split()
        inner = [name for name, _ in self.ancestors[depth + 1 :]]
        is_other_step = (
            tag == "li"
            and "aria-current" not in attributes
            and self.ancestors[depth - 2][1].get("class") == "path"
        )
        return (
            tag in UNSEEN_TAGS
            or bool({"hidden", "popover"} & attributes.keys())
            or "visually-hidden" in classes
            or (tag == "details" and "open" not in attributes and inner[:1] != ["summary"])
            or is_other_step
        )


def seen_in(html):
    """The text of its `main`. A situation's screens are one page, and are all counted."""
    reader = _Reader()
    reader.feed(html)
    return " ".join(" ".join(reader.seen).split())


def words_in(html):
    return count_words(seen_in(html))
