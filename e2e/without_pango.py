"""The production settings, on a computer where Pango's libraries cannot be found."""

from cffi import FFI

from config.settings import *  # noqa: F403

_open_library = FFI.dlopen


def _unless_pango(self, name, *flags):
    if "pango" in name:
        raise OSError(f"cannot load library {name!r}")
    return _open_library(self, name, *flags)


FFI.dlopen = _unless_pango
