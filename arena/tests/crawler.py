"""Follows a browser's links, and reads each page or file as a person would."""

import re
from html import unescape
from io import BytesIO
from urllib.parse import urljoin, urlsplit
from zipfile import ZipFile

from django.urls import resolve
from docx import Document
from openpyxl import load_workbook

from arena.tests.classroom import text_of
from common.jobs.tests.waiting import download

_SPOKEN = re.compile(r'\b(?:alt|title|placeholder|aria-label)="([^"]*)"')


def words_of(response):
    kind = response["Content-Type"]
    if "zip" in kind:
        return " ".join(ZipFile(BytesIO(response.content)).namelist())
    if "wordprocessing" in kind:
        return " ".join(Document(BytesIO(response.content)).element.body.xpath(".//w:t/text()"))
    if "spreadsheet" in kind:
        rows = (row for sheet in load_workbook(BytesIO(response.content)) for row in sheet.values)
        return " ".join(cell for row in rows for cell in row if isinstance(cell, str))
    return " ".join([text_of(response), *map(unescape, _SPOKEN.findall(response.text))])


def crawl(browser, start, follows, seen):
    """Each address, with its words. `follows` reads a URL's name, and `seen` holds paths."""
    queue = list(start)
    while queue:
        address = queue.pop()
        response = download(browser, address)
        assert response.status_code == 200, address
        yield address, words_of(response)
        if "html" in response["Content-Type"]:
            for link in re.findall(r'<a\b[^>]*\bhref="(/[^"]*)"', response.text):
                found = urljoin(address, unescape(link))
                path = urlsplit(found).path
                if path not in seen and follows(resolve(path).view_name):
                    seen.add(path)
                    queue.append(found)
