"""The catalogues in `locale/`: which languages they add, and their compiled form.

The settings use this module, so it does without Django.
"""

import os
import re
import tempfile
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

SOURCE_LANGUAGE = "fr"  # Messages are written in it, so it has no catalogue.
FOLDER = Path(__file__).parent / "locale"
CATALOGUES = {file.parts[-3]: file for file in sorted(FOLDER.glob("*/LC_MESSAGES/django.po"))}
LANGUAGES = (SOURCE_LANGUAGE, *CATALOGUES)

_DECLARED_LOCALE = re.compile(r'"Language: (\w+)')


@cache
def locale_of(code: str) -> Locale:
    """Whose numbers, dates and lists a language uses: its catalogue may name a country."""
    if code not in CATALOGUES:
        return Locale.parse(code)
    with CATALOGUES[code].open(encoding="utf-8") as lines:
        return Locale.parse(next((m[1] for m in map(_DECLARED_LOCALE.match, lines) if m), code))


def own_name(code: str) -> str:
    return str(Locale.parse(code).language_name).capitalize()


def compiled_folder(data_folder: Path) -> Path:
    """Compiles each catalogue that has changed. As with Python's bytecode, the result stays beside
    its source if it can, where every installation's data shares it."""
    folder = FOLDER / "__pycache__" if os.access(FOLDER, os.W_OK) else data_folder / "locale"
    for source in CATALOGUES.values():
        text = source.read_bytes()
        digest = sha256(text).hexdigest().encode()
        compiled = folder / source.relative_to(FOLDER).with_suffix(".mo")
        stamp = compiled.with_suffix(".sha256")
        if not (compiled.exists() and stamp.exists() and stamp.read_bytes() == digest):
            write_mo(content := BytesIO(), read_po(BytesIO(text)))
            _replace(compiled, content.getvalue())
            _replace(stamp, digest)
    return folder


def _replace(file: Path, content: bytes) -> None:
    """At once, since another process may be starting too."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent) as drafts:
        draft = Path(drafts, file.name)
        draft.write_bytes(content)
        draft.replace(file)


def terminal_language() -> str:
    """The first of gettext's variables that is set decides. C and POSIX give French."""
    values = filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")))
    wanted = (re.split(r"[_.@-]", each)[0].lower() for each in next(values, "").split(":"))
    return next((code for code in wanted if code in LANGUAGES), SOURCE_LANGUAGE)


def gettext(message: str) -> str:
    """For the terminal, before Django can translate. It is slow: keep it for a last word."""
    if not (source := CATALOGUES.get(terminal_language())):
        return message
    found = read_po(BytesIO(source.read_bytes())).get(message)
    return str((found and not found.fuzzy and found.string) or message)
