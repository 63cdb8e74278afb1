"""The episodes that this release ships, read from fixtures/episodes/."""

from functools import cache
from typing import Any

from arena.scenarios.translations import in_every_language, in_language, languages_of
from common.content import per_language, read_folder
from common.environment import resources_folder
from common.languages import SOURCE_LANGUAGE, speaking
from pedagogy.episodes.economy import overlaid
from pedagogy.episodes.script import Episode

SHARED_ECONOMY = "economy"


@cache
def documents() -> dict[str, dict[str, Any]]:
    """Each episode's data in every language, with the shared economy, so that it stands alone."""
    read = cache(_read)

    def document(key: str) -> dict[str, Any]:
        return in_every_language(lambda language: read(language)[key])

    return {key: document(key) for key in read(SOURCE_LANGUAGE)}


@per_language
def episodes(language: str) -> dict[str, Episode]:
    return {key: episode_in(document, language) for key, document in documents().items()}


def episode_in(document: dict[str, Any], language: str) -> Episode:
    """In French, if the episode lacks that language."""
    told_in = language if language in languages_of(document) else SOURCE_LANGUAGE
    with speaking(told_in):
        return Episode.model_validate(in_language(document, told_in))


def _read(language: str) -> dict[str, dict[str, Any]]:
    read = read_folder(resources_folder() / "fixtures" / "episodes", language)
    shared = read.pop(SHARED_ECONOMY)
    return {
        key: document | {"economy": overlaid(shared, document["economy"])}
        for key, document in sorted(read.items(), key=lambda item: item[1]["order"])
    }
