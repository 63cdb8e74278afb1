"""Drawings that a page takes from an SVG file, which the browser fetches once."""

from functools import lru_cache

from django.utils.html import format_html_join


@lru_cache(maxsize=1024)
def copies(
    sprite: str, shapes: str, count: int, start: tuple[int, int], step: tuple[int, int], row: int
) -> str:
    """`count` drawings, which take the named `shapes` in turn, in rows of `row` that pile up."""
    names, (left, bottom), (across, up) = shapes.split(), start, step
    placed = (
        (sprite, names[n % len(names)], left + n % row * across, bottom - n // row * up)
        for n in range(count)
    )
    return format_html_join("", '<use href="{}#{}" x="{}" y="{}"/>', placed)
