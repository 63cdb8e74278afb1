"""A trade's folder: its tables in files of any name, and its situations in `situations/`."""

from pathlib import Path

from arena.scenarios.contract import Json
from arena.scenarios.situations import read_situations
from common.content import read_folder


def read_trade(folder: Path, language: str) -> Json:
    files = read_folder(folder, language).values()
    tables = {key: value for file in files for key, value in file.items()}
    return tables | {"situations": read_situations(folder / "situations", language)}
