"""The rules page. Every figure on it comes from the game's own tables and formulas."""

from django.http import Http404, HttpRequest, HttpResponse

from arena.scenarios.minuit.rules import beads, books, duel, poaching, trials
from arena.scenarios.minuit.rules.tables import COLOURS
from arena.scenarios.minuit.today import rules_of
from arena.scenarios.minuit.web.screens import is_minuit
from arena.scenarios.minuit.web.troupe import effect_of
from arena.web.visits import Visit, render_tab, team_view

BOSS_LEVELS_SHOWN = (1, 5, 10, 15, 20, 25)


@team_view
def rulebook(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not is_minuit(visit.game):
        raise Http404
    game, rules = visit.game, rules_of(visit.game)
    tables, day = rules.tables, min(game.open_round, game.round_count)
    context = {
        "day": day,
        "yardsticks": rules.yardsticks(game.teams.count(), day),
        "counts_skill": rules.counts_skill,
        "tables": tables,
        "beads": beads,
        "duel": duel,
        "poaching": poaching,
        "domains": [
            (
                colour,
                tables.troupe.archetypes[colour],
                tables.troupe.stats[colour],
                duel.COLOUR_FACTORS[colour],
                tables.contracts.domain_factors[colour],
            )
            for colour in COLOURS
        ],
        "venue_levels": zip(
            tables.city.stage_posts, tables.city.steward_posts, tables.city.guard_posts, strict=True
        ),
        "bosses": [(level, books.boss_threshold(tables, level)) for level in BOSS_LEVELS_SHOWN],
        "abilities": [(ability, effect_of(ability)) for ability in tables.abilities.values()],
        "openings": [(trials.SYSTEMS[key], count) for key, count in tables.trials.opens.items()],
        "mission_kinds": [(kind.text.format("N"), kind) for kind in tables.missions.kinds.values()],
    }
    return render_tab(request, visit, "minuit/rules.html", "minuit:rules", context)
