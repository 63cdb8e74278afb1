"""Which scenario modules are installed. `config.settings` includes this."""

from common import environment

ARENA_SCENARIOS = [
    "arena.scenarios.nova.manifest.MANIFEST",
    "arena.scenarios.shop.manifest.MANIFEST",
    "arena.scenarios.hotel.manifest.MANIFEST",
    "arena.scenarios.consultancy.manifest.MANIFEST",
    "arena.scenarios.nova_group.manifest.MANIFEST",
    "arena.scenarios.minuit.manifest.MANIFEST",
]
ARENA_DISABLED_SCENARIOS = environment.listed("ARENA_DISABLED_SCENARIOS")
# Those with models or pages of their own. They stay installed when disabled, to keep their data.
SCENARIO_APPS: list[str] = ["arena.scenarios.minuit"]
