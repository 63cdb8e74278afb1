"""Django's plain English would read a typed 05/01/2027 as the first of May."""

from django.conf.locale.en_GB.formats import *  # type: ignore[import-untyped]  # noqa: F403
