"""Cuts static/fonts/ out of Inter: run `python -m common.documents.make_fonts` from a clone."""

import shutil
from importlib.resources import files
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

FOLDER = Path("static/fonts")
# Europe's Latin letters, French punctuation and spaces, the euro, arrows, the minus, and ≈ ≠ ≤ ≥.
CHARACTERS = (
    "20-7E,A0-17F,218-21B,2009,2011,2013-2014,2018-201E,2022,2026,202F,20AC,2190-2193,2212,2248,"
    "2260,2264-2265,25B2,25BC,2713"
)
# A PDF takes fixed weights, which WeasyPrint would otherwise work out for each document.
WEIGHTS = {"inter": (400, 800), "inter-regular": 400, "inter-bold": 700}


def make_fonts() -> None:
    source = Path(str(files("fontpkg_inter")))
    for name, weight in WEIGHTS.items():
        font = TTFont(source / "files/Inter[opsz,wght].ttf", recalcTimestamp=False)
        cutter = subset.Subsetter(subset.Options(layout_features=["kern", "tnum"]))
        cutter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
        cutter.subset(font)
        font = instantiateVariableFont(
            font, {"opsz": 14, "wght": weight}, updateFontNames=isinstance(weight, int)
        )
        font.flavor = "woff2"
        font.save(FOLDER / f"{name}.woff2")
    shutil.copy(source / "LICENSE", FOLDER / "LICENSE.txt")


if __name__ == "__main__":
    make_fonts()
