"""The episodes that this release ships, read from fixtures/episodes/."""

from functools import cache
from typing import Any

from common.content import read_folder
from common.environment import resources_folder
from pedagogy.episodes.economy import overlaid
from pedagogy.episodes.script import Episode

SHARED_ECONOMY = "economy"


@cache
def documents() -> dict[str, dict[str, Any]]:
    """Each episode's data with the shared economy inside it, so that it stands alone."""
    read = read_folder(resources_folder() / "fixtures" / "episodes")
    shared = read.pop(SHARED_ECONOMY)
    return {
        key: document | {"economy": overlaid(shared, document["economy"])}
        for key, document in sorted(read.items(), key=lambda item: item[1]["order"])
    }


@cache
def episodes() -> dict[str, Episode]:
    return {key: Episode.model_validate(document) for key, document in documents().items()}
