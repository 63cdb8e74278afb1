"""The colours of tokens.css, against WCAG 2.1's contrast ratio for text."""

import re
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont

from common.palette import COLOURS

STATIC = Path(__file__).parents[2] / "static"
LIGHT, DARK = (STATIC / "css/tokens.css").read_text().split("prefers-color-scheme: dark")
HUES = re.findall(r'data-colour="(\w+)"\] \{ --deep: (#\w+); --bright: (#\w+);', LIGHT)


def channels(colour):
    return [part / 255 for part in bytes.fromhex(colour[1:])]


def luminance(colour):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(*colours):
    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def test_paper_and_screens_have_the_same_hues():
    assert {key: deep for key, deep, _ in HUES} == COLOURS


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_every_hue_can_be_read_and_written_on(theme):
    token = {name: channels(value) for name, value in re.findall(r"--([\w-]+): (#\w{6});", theme)}
    tint = int(re.search(r"--brand-soft: .*? (\d+)%", theme)[1]) / 100
    for key, deep, bright in HUES:
        hue = channels(deep if theme is LIGHT else bright)
        soft = [tint * a + (1 - tint) * b for a, b in zip(hue, token["surface"], strict=True)]
        for ground in (token["page"], token["surface"], token["sunken"], soft):
            for ink in (hue, *(token[name] for name in ("text", "muted", "good", "bad", "warn"))):
                assert contrast(ink, ground) >= 4.5, key
        assert contrast(hue, token["on-brand"]) >= 4.5, key
        assert contrast(hue, token["on-team"]) >= 4.5, key


@pytest.mark.parametrize("file", ["inter", "inter-regular", "inter-bold"])
def test_the_typeface_writes_french_amounts_in_columns(file):
    font = TTFont(STATIC / f"fonts/{file}.woff2")
    assert set(map(ord, "−12\u202f345,60\u00a0€ «Œuvre à l’été»")) <= set(font.getBestCmap())
    assert "tnum" in {each.FeatureTag for each in font["GSUB"].table.FeatureList.FeatureRecord}
