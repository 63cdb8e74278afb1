"""The first screen of a round, and the pages behind it: the rivals and the newspaper."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from arena.economy.company.articles import articles_of, public_history
from arena.economy.company.goal import progress_of
from arena.economy.company.news import beat_of, news_of
from arena.economy.company.rivals import rivals_of
from arena.economy.company.scene import facts_as_round_opens
from arena.economy.dilemmas import sequel_news
from arena.games.goals import set_goal
from arena.games.seats.branding import may_choose_brand
from arena.models import Game
from arena.web.economy.scene import PARTS, scene_context
from arena.web.economy.screens import economy_rules, has_results
from arena.web.visits import Visit, chosen_round, render_tab, team_view


@team_view
def company(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, team = visit.game, visit.team
    rules = economy_rules(game)
    set_goal(game, rules)
    turns = team.turns.filter(number__range=(game.closed_rounds, game.open_round))
    if not (rows := list(turns.values_list("facts", "opening", "round__world", "submitted_at"))):
        return redirect("play:company", game.slug)  # Taken back since the game was read.
    last_facts, (_, opening, world, submitted_at) = rows[0][0], rows[-1]
    outlook = rules.outlook(world, opening, game.open_round)
    teams, history = list(game.teams.all()), public_history(game, game.closed_rounds)
    context = scene_context(game, facts_as_round_opens(rules.setup, outlook.company, last_facts))
    context |= {
        "parts": PARTS,
        "has_submitted": bool(submitted_at),
        "noun": rules.noun,
        "may_choose_brand": visit.seat and may_choose_brand(game),
        "progress": progress_of(game, [each[team.key]["net_income"] for each in history]),
        "rivals": rivals_of(team, teams, history),
        "articles": articles_of(history, teams),
        "beat": beat_of(rules.economy, game.open_round),
        "earlier_beats": rules.economy.story[: game.closed_rounds],
        "news": news_of(rules.economy, outlook.shared_events + outlook.company.events)
        + sequel_news(outlook.setup, outlook.company, game.open_round),
    }
    return render_tab(request, visit, "company/company.html", "play:company", context)


@team_view
def rivals(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    economy_rules(game)  # Another scenario's game has no such page.
    history = public_history(game, game.closed_rounds)
    context = {"rivals": rivals_of(visit.team, list(game.teams.all()), history)}
    return render_tab(request, visit, "company/rivals.html", "play:company", context)


@team_view
def newspaper(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    if not has_results(game):
        return redirect("play:home", game.slug)
    number = chosen_round(request, 1, game.closed_rounds)
    context = front_page(game, number) | {"numbers": range(1, game.open_round)}
    return render_tab(request, visit, "company/newspaper.html", "play:company", context)


def front_page(game: Game, number: int) -> dict[str, Any]:
    teams, history = list(game.teams.all()), public_history(game, number)
    rows = [(team, history[-1][team.key]) for team in teams]
    return {
        "number": number,
        "articles": articles_of(history, teams),
        "companies": sorted(rows, key=lambda row: -row[1]["market_share"]),
    }


def goal_panel(page: Any) -> dict[str, Any]:
    game, results = page["game"], [facts["net_income"] for facts in page["history"]]
    if game.goals:  # A game that is ended early sends its teams straight to their results.
        set_goal(game, economy_rules(game))
    return {"progress": progress_of(game, results)}
