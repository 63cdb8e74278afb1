"""Checks the translations of content against the French. docs/developing/translation.md explains.

python -m config.tests.texts [--stamp] [FILE or FOLDER]...
"""

import argparse
import hashlib
import json
import re
import sys
import tomllib
from pathlib import Path

from arena.scenarios.formulas import differing_fields, is_same_formula
from arena.scenarios.grammar import CONTENT_LANGUAGES, grammar_of
from arena.scenarios.translations import PROPER_NAMES
from common.content import read_toml, texts_file
from common.languages import SOURCE_LANGUAGE

ROOT = Path(__file__).parents[2]
FOLDERS = [ROOT / name for name in ("arena", "dashboard", "fixtures", "pedagogy")]
LANGUAGES = [code for code in CONTENT_LANGUAGES if code != SOURCE_LANGUAGE]
OPTIONAL = {"aspirated", "gender", "speaker_look", *PROPER_NAMES}
STAMP = re.compile(r"^# translates (\w+)\n", re.MULTILINE)


def french_files(*places):
    found = set()
    for place in places or FOLDERS:
        own = place.with_name(f"{place.name.partition('.')[0]}.{SOURCE_LANGUAGE}.toml")
        found |= set(place.rglob(f"*.{SOURCE_LANGUAGE}.toml")) if place.is_dir() else {own}
    return sorted(found)


def translation_of(french, language):
    return texts_file(french.with_suffix(""), language)


def digest(french):
    """Of its texts, so that a comment or another order leaves a translation up to date."""
    return hashlib.sha256(json.dumps(read_toml(french), sort_keys=True).encode()).hexdigest()[:10]


def is_stale(french, language):
    return STAMP.findall(translation_of(french, language).read_text("utf-8")) != [digest(french)]


def stamp(french, language):
    file = translation_of(french, language)
    texts = STAMP.sub("", file.read_text("utf-8"))
    file.write_text(f"# translates {digest(french)}\n{texts}", "utf-8")


def faults(french, language):
    file = translation_of(french, language)
    if not file.exists():
        return ["the file is missing"]
    try:
        translation = read_toml(file)
    except tomllib.TOMLDecodeError as error:
        return [str(error)]
    # The coach's lists are the words that it matches on, and a language has as many as it needs.
    comparison = Comparison(language, has_free_lists="coach" in french.parts)
    return list(comparison.faults(read_toml(french), translation, ()))


class Comparison:
    def __init__(self, language, has_free_lists):
        self.grammar, self.has_free_lists = grammar_of(language), has_free_lists

    def faults(self, french, other, path):
        place = ".".join(map(str, path))
        if other is None:
            if not is_optional(french, path[-1]):
                yield f"{place} is missing"
        elif type(other) is not type(french):
            yield f"{place} is not a {type(french).__name__}"
        elif isinstance(french, dict):
            for key in other.keys() - french.keys():
                yield f"{'.'.join(map(str, (*path, key)))} is not in the French"
            for key, each in french.items():
                yield from self.faults(each, other.get(key), (*path, key))
        elif isinstance(french, list):
            if self.has_free_lists or path[-1] == "terms":
                return
            if len(french) != len(other):
                yield f"{place} has {len(other)} items for {len(french)}"
            for number, pair in enumerate(zip(french, other, strict=False)):
                yield from self.faults(*pair, (*path, number))
        elif "let" in path:
            if not is_same_formula(french, other):
                yield f"{place} is a formula: translate only the phrases that it quotes"
        elif isinstance(french, str):
            yield from (f"{place} {fault}" for fault in self.faults_of_text(french, other))

    def faults_of_text(self, french, text):
        if french.strip() and not text.strip():
            yield "is empty"
        try:
            if fields := differing_fields(french, text):
                yield f"differs from the French in {', '.join(fields)}"
        except ValueError as error:
            yield f"cannot be read: {error}"
        if french.count("\n\n") != text.count("\n\n"):
            yield "has another number of paragraphs"
        if not self.grammar.no_break_space and re.search("[«»\u202f]|\\s[;?!]", text):
            yield "is set as French is"
        for field in re.findall(r"\[[^\]]*\]", self.grammar.naming.sub("", text)):
            is_agreement = "|" in field and self.grammar.has_genders
            if not is_agreement and re.search(r"\||produ", field, re.IGNORECASE):
                yield f"has the unknown field {field}"


def is_optional(french, key):
    if isinstance(french, dict):
        return all(is_optional(each, name) for name, each in french.items())
    return key in OPTIONAL


def main():
    parser = argparse.ArgumentParser(description="Checks translated content against the French.")
    parser.add_argument("places", nargs="*", type=Path, help="all content, if none is given")
    parser.add_argument("--stamp", action="store_true", help="declare them up to date")
    arguments = parser.parse_args()
    files, failures = french_files(*arguments.places), 0
    for french in files:
        for language in LANGUAGES:
            found = faults(french, language)
            if not found and arguments.stamp:
                stamp(french, language)
            if not found and is_stale(french, language):
                found = ["the French has changed: bring this up to date, then use --stamp"]
            failures += bool(found)
            for fault in found:
                print(f"{translation_of(french, language)}: {fault}")
    print(f"{len(files)} files of texts, {failures} translations at fault")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
