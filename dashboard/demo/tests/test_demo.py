import json
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from arena.models import Game, Seat, Seminar, Turn
from arena.scenarios.registry import enabled_scenarios
from arena.tests import classroom
from arena.tests.classroom import staff_browser, text_of
from competition.championship.models import Championship
from competition.championship.tests import contest
from dashboard.demo.world import build_demo, demo_institution
from licensing.models import User
from licensing.tests.school import general_admin, is_signed_in, new_member, signed_in
from pedagogy.models import Grade, HintOpening, SituationSet

pytestmark = pytest.mark.django_db


def row_counts():
    own = [each for each in apps.get_models() if "site-packages" not in each._meta.app_config.path]
    return {model._meta.label: model._base_manager.count() for model in own}


def test_the_demo_world_is_whole_repeatable_and_can_be_closed(settings, client):
    call_command("demo", "--json", stdout=(out := StringIO()))
    first = json.loads(out.getvalue())
    assert set(first) == {"teacher", "org_admin", "game_code", "championship_code", "cohort"}
    teacher = signed_in(**first["teacher"])
    assert is_signed_in(teacher) and teacher.get("/admin").status_code == 403
    assert "1 sur 2" in text_of(signed_in(**first["org_admin"]).get("/org"))

    played = Game.objects.get(open_round=4, teacher__isnull=False)
    decided = Turn.objects.filter(team__game=played, team__temperament="", number__lte=3)
    assert {turn.source for turn in decided} == {Turn.Source.SUBMITTED}
    assert len({grade.total for grade in Grade.objects.all()}) > 5 and HintOpening.objects.exists()
    coming = SituationSet.objects.filter(team__game=played, round_number=4)
    (script,) = {situation_set.situations[0] for situation_set in coming}
    assert script in ("cash_crunch", "rich_on_paper")
    marks = teacher.get(classroom.url("reports:marks", played))
    assert "Inès Benali" in text_of(marks)
    seminar = Seminar.objects.get()
    assert [(x.open_round, x.seats.count()) for x in seminar.markets.all()] == [(2, 8)] * 3
    assert "9 équipes sur 12" in text_of(teacher.get(classroom.url("seminars:live", seminar)))
    assert Game.objects.filter(scenario="minuit").count() == ("minuit" in enabled_scenarios())
    assert client.get(first["cohort"]["invitation"]).status_code == 200
    assert client.get(first["cohort"]["animator"], follow=True).status_code == 200

    before, second = row_counts(), build_demo()
    assert row_counts() == before and second["game_code"] == first["game_code"]
    assert not is_signed_in(teacher) and is_signed_in(signed_in(**second["teacher"]))

    contest.launch_next(Championship.objects.get(code=second["championship_code"]))
    classroom.close_rounds(Game.objects.get(code=second["game_code"]))
    newcomer = classroom.new_seat(Game.objects.get(code=build_demo()["game_code"]), "Léa")
    assert newcomer.status == Seat.Status.ACTIVE

    guest = new_member(demo_institution())
    staff_browser(general_admin(settings)).post("/admin/demo", {"close": ""})
    assert not User.objects.filter(institution__is_demo=True, is_active=True).exists()
    assert not is_signed_in(signed_in(guest.email))
    assert is_signed_in(signed_in(**build_demo()["teacher"]))


def test_production_refuses_it(settings):
    settings.ARENA_DEMO_ALLOWED = False
    with pytest.raises(CommandError, match="AUTORISER_DEMO_EN_PRODUCTION"):
        call_command("demo")
    page = staff_browser(general_admin(settings)).post("/admin/demo", follow=True)
    assert "est refusée" in text_of(page) and not demo_institution()
