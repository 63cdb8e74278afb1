"""Telling a browser, and so a screen reader, that some words are not in the page's language."""

from django.utils.html import format_html

from common.languages import language


def told_in(text: str, code: str) -> str:
    """An empty `code` stands for the reader's own."""
    if not code or code == language():
        return text
    return format_html('<span lang="{}">{}</span>', code, text)
