"""Daily and weekly missions. `books.count` moves them forward."""

from fractions import Fraction

from django.utils.translation import gettext as _

from arena.scenarios.minuit.rules import books
from arena.scenarios.minuit.rules.exact import rounded
from arena.scenarios.minuit.rules.state import Agency, Mission, Moment
from arena.scenarios.minuit.rules.tables import Tables
from common.numbers import number
from common.refusals import RefusedError


def target(base: Fraction, per_boss: Fraction, growth: Fraction, boss: int) -> int:
    return rounded((base + per_boss * boss) * growth**boss)


def wording(tables: Tables, mission: Mission) -> str:
    return tables.missions.kinds[mission.kind].text.format(number(mission.target))


def renew(now: Moment, agency: Agency) -> None:
    rules, boss = now.tables.missions, books.boss_level(now.tables, agency)
    scale = target(*rules.kinds[rules.scale].daily, boss)
    for is_weekly, cadence in (False, rules.daily), (True, rules.weekly):
        kept = [each for each in agency.missions if each.is_weekly != is_weekly]
        if (now.day - 1) % cadence.days and len(kept) < len(agency.missions):
            continue
        loot = cadence.loot.but(cash=rounded(scale * cadence.cash))
        for key in now.dice("missions", now.day, is_weekly).sample(list(rules.kinds), rules.drawn):
            curve = rules.kinds[key].weekly if is_weekly else rules.kinds[key].daily
            kept.append(Mission(agency.next_serial(), key, is_weekly, target(*curve, boss), loot))
        agency.missions = kept


def claimable(agency: Agency) -> list[Mission]:
    return [m for m in agency.missions if m.progress >= m.target and not m.is_claimed]


def claim(now: Moment, agency: Agency, mission_id: int) -> str:
    mission = next((each for each in claimable(agency) if each.id == mission_id), None)
    if not mission:
        raise RefusedError(_("Cette mission n’est pas accomplie, ou elle a déjà été payée."))
    mission.is_claimed = True
    is_skill = now.tables.missions.kinds[mission.kind].is_skill
    books.reward(now, agency, mission.loot, "missions", "mission", is_skill=is_skill)
    return _("Mission accomplie : %(loot)s.") % {"loot": books.loot_text(mission.loot)}
