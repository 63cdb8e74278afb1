"""The reader's language. Messages are written in French, which therefore has no catalogue."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, TypeAlias

from babel import Locale
from django.utils import translation

from common.catalogues import LANGUAGES as LANGUAGES
from common.catalogues import SOURCE_LANGUAGE as SOURCE_LANGUAGE
from common.catalogues import locale_of as locale_of

# Words that may be translated only when shown, as those of a constant are. Store `str(text)`.
if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    Text: TypeAlias = StrOrPromise
else:
    Text = str

DRAWN_IN = "drawn_in"  # The hidden field in which a form names its language.
# Django's active language, again: asking Django for it takes longer than writing a number.
SPOKEN = ContextVar("spoken", default="")


def language() -> str:
    return SPOKEN.get() or translation.get_language() or SOURCE_LANGUAGE


def speak(code: str) -> None:
    """Until the end of the `speaking` block, which may be a whole request."""
    SPOKEN.set(code)
    translation.activate(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """A stored code may name a language that has since been removed."""
    code = code if code in LANGUAGES else SOURCE_LANGUAGE
    before = SPOKEN.set(code)
    try:
        with translation.override(code):
            yield
    finally:
        SPOKEN.reset(before)


def reader_locale() -> Locale:
    return locale_of(language())


def country_locale() -> str:
    """Such as `fr-FR` or `en-GB`."""
    locale = reader_locale()
    return f"{locale.language}-{locale.territory or locale.language.upper()}"


def ngettext(singular: str, plural: str, count: float) -> str:
    """Django's would give an untranslated message the English rule, and so « 0 élèves ».

    A count agrees as it is shown: rounded, and whatever its sign.
    """
    whole = int(abs(count) + 0.5)
    if language() == SOURCE_LANGUAGE:
        return singular if whole < 2 else plural
    return translation.ngettext(singular, plural, whole)
