"""Championships and their teams, for tests and benchmarks."""

from django.test import Client

from arena.games.identity import codes
from arena.games.rounds.drafts import submit_decision
from arena.games.rounds.positions import read_round
from arena.scenarios.registry import enabled_scenarios
from arena.tests import classroom
from competition.championship.launching import launch_stage
from competition.championship.organising import (
    ChampionshipDesign,
    close_registration,
    create_championship,
)
from competition.championship.progress import Progress
from competition.championship.registration import join_team, register_team, seats_of
from competition.championship.rounds import close_stage_round
from competition.championship.rulings import release_standings


def new_code():
    return codes.new_code(codes.RECOVERY_CODE_LENGTH)


def new_championship(teams=0, organiser=None, *, situations=False, **design):
    """Its `captains` each carry their plain `code`, which the database does not keep."""
    if not situations:  # Posing them is most of the cost of a round.
        design["parameters"] = enabled_scenarios()["nova"].parameters() | {"situations": {}}
    design = {"title": "Coupe", "scenario": "nova", "round_count": 4, "group_size": 4} | design
    championship = create_championship(
        ChampionshipDesign(**design), organiser or classroom.new_teacher()
    )
    championship.captains = [
        new_team(championship, f"Équipe {number}", f"Élève {number}") for number in range(teams)
    ]
    return championship


def new_team(championship, name, captain="Léa"):
    code = new_code()
    member = register_team(championship.pk, name, captain, code)
    member.code = code
    return member


def new_teammate(member, name):
    code = new_code()
    teammate = join_team(member.entry, name, code)
    teammate.code = code
    return teammate


def launched(teams, **design):
    championship = new_championship(teams, **design)
    launch_next(championship)
    return championship


def launch_next(championship, **options):
    close_registration(championship.pk)
    launch_stage(championship.pk, championship.stages.count() + 1, **options)
    championship.refresh_from_db()


def play_stage(championship):
    stage = championship.stages.last()
    for number in range(1, championship.round_count + 1):
        close_stage_round(championship.pk, stage.number, number)


def play_to_the_podium(championship):
    """From a stage that is under way."""
    play_stage(championship)
    while not championship.stages.last().is_final:
        launch_next(championship)
        play_stage(championship)
    release_standings(championship.pk, championship.stages.count(), championship.round_count)
    championship.refresh_from_db()
    return Progress(championship)


def submit(member, cents_more=0):
    """The default decision of the member's open round, at a price moved by `cents_more`."""
    seat = seats_of(member).last()
    position = read_round(seat.game, seat.game.open_round).position
    decision = dict(seat.game.rules.standing_decision(position, seat.team.key, None))
    decision["price"] += cents_more
    submit_decision(seat, classroom.stamp_of(seat), decision)
    return decision


def member_browser(member):
    client = Client()
    client.post("/join", {"code": member.code, "confirm": ""})
    return client


def names(rows):
    return [row.entry.name for row in rows]
