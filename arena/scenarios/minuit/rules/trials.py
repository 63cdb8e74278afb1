"""Les Épreuves: eight scenes in three acts, in order, then the one that never ends."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.engine.accounting.ledger import Label
from arena.scenarios.minuit.rules import artists, books
from arena.scenarios.minuit.rules.exact import rounded
from arena.scenarios.minuit.rules.state import Agency, Artist, Moment
from arena.scenarios.minuit.rules.tables import COLOURS, Colour, Loot, System, Tables
from common.languages import Text
from common.numbers import number
from common.refusals import RefusedError

ACTS = ("act_1", "act_2", "act_3")
SYSTEMS: dict[System, Text] = {
    "bank": gettext_lazy("la Banque"),
    "poaching": gettext_lazy("le débauchage"),
    "gala": gettext_lazy("le Gala"),
    "prestige": gettext_lazy("le Prestige"),
}


class TroupeTrial(NamedTuple):
    label: Label
    name: str
    scene: str
    colour: Colour
    power: int
    loot: Loot
    needs_build: bool
    opens: str


def trial_count(tables: Tables) -> int:
    return len(ACTS) * len(tables.trials.scenes)


def trial(tables: Tables, index: int) -> TroupeTrial:
    rules = tables.trials
    if (step := index - trial_count(tables)) >= 0:
        night = rules.endless
        power = rounded(night.power * night.power_growth**step)
        loot = night.loot.times(night.loot_growth**step)
        label = "endless", str(step + 1)
        return TroupeTrial(
            label, tables.words_for(label), night.name, night.colour, power, loot, False, ""
        )
    act, place = divmod(index, len(rules.scenes))
    scene = rules.scenes[place]
    opens = _(" et ").join(
        str(SYSTEMS[key]) for key, count in rules.opens.items() if count == index + 1
    )
    label = ACTS[act], f"scene.{place}"
    name, power = tables.words_for(label), scene.powers[act]
    return TroupeTrial(
        label, name, scene.name, scene.colour, power, rules.loot[act], act > 0, opens
    )


def closed_because(tables: Tables, agency: Agency, system: System) -> str:
    needed = tables.trials.opens[system]
    if agency.trials >= needed:
        return ""
    return _("Pour ouvrir %(system)s, réussissez l’Épreuve «\u00a0%(trial)s\u00a0».") % {
        "system": SYSTEMS[system],
        "trial": trial(tables, needed - 1).name,
    }


def check_open(tables: Tables, agency: Agency, system: System) -> None:
    if reason := closed_because(tables, agency, system):
        raise RefusedError(reason)


def is_built_for(tables: Tables, squad: Sequence[Artist], colour: Colour) -> bool:
    return len(artists.effects(tables, squad, colour, "all")) == len(squad) * tables.troupe.slots


def attempt(now: Moment, agency: Agency, index: int, ids: Sequence[int]) -> str:
    tables = now.tables
    if index != agency.trials:
        raise RefusedError(_("Les Épreuves se passent une seule fois, et dans l’ordre."))
    current = trial(tables, index)
    squad = artists.free_squad(agency, ids, tables.trials.endurance)
    domain = COLOURS[current.colour]
    if current.needs_build and not is_built_for(tables, squad, current.colour):
        raise RefusedError(
            _(
                "Les %(slots)s emplacements de capacités des trois artistes doivent "
                "servir le domaine %(domain)s."
            )
            % {"slots": tables.troupe.slots, "domain": domain}
        )
    if (power := artists.power(tables, squad, current.colour)) < current.power:
        raise RefusedError(
            _("Cette escouade vaut %(power)s en %(domain)s, et il faut %(needed)s.")
            % {"power": number(power), "domain": domain, "needed": number(current.power)}
        )
    for artist in squad:
        artist.endurance -= tables.trials.endurance
    agency.trials += 1
    books.reward(now, agency, current.loot, "trials", current.label)
    opened = " " + _("Vous ouvrez %(opens)s.") % {"opens": current.opens} if current.opens else ""
    return (
        _("%(trial)s : Épreuve réussie ! %(loot)s.")
        % {"trial": current.name, "loot": books.loot_text(current.loot)}
        + opened
    )
