"""The reader's language. Messages are written in French, which therefore has no catalogue."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from babel import Locale
from django.utils import translation

# Words that may be translated only when shown, as those of a constant are. Store `str(text)`.
if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    Text: TypeAlias = StrOrPromise
else:
    Text = str

SOURCE_LANGUAGE = "fr"
TRANSLATIONS = [each.parts[-3] for each in Path(__file__).parent.glob("locale/*/*/django.mo")]


def language() -> str:
    """Asking Django takes longer than writing a number, so it is asked only given a choice."""
    return (TRANSLATIONS and translation.get_language()) or SOURCE_LANGUAGE


def reader_locale() -> Locale:
    return locale_of(language())


@cache
def locale_of(code: str) -> Locale:
    return Locale.parse(code, sep="-")


def ngettext(singular: str, plural: str, count: float) -> str:
    """Django's would give an untranslated message the English rule, and so « 0 élèves ».

    A count agrees as it is shown: rounded, and whatever its sign.
    """
    whole = int(abs(count) + 0.5)
    if language() == SOURCE_LANGUAGE:
        return singular if whole < 2 else plural
    return translation.ngettext(singular, plural, whole)
