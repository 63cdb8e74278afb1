from datetime import timedelta

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from arena.economy.deciding.open_round import OpenRound
from arena.games.identity.credentials import reissue_code
from arena.games.opening import GameDesign, open_game
from arena.games.rounds.drafts import submit_decision
from arena.games.rounds.undoing import erase_game, reopen_round
from arena.games.seats.seating import rename_pupil
from arena.models import ClassEntry, Game, Learner, Round, Seat
from arena.tests import classroom
from arena.tests.classroom import pupil_browser, staff_browser, text_of
from common.signals import hourly
from competition.championship.models import Championship
from competition.championship.tests import contest
from dashboard.privacy.mentions import without_names
from dashboard.privacy.records import PupilRecord, erase_record
from licensing.models import User
from licensing.roles import Role
from licensing.tests.school import new_member, new_school
from pedagogy.coach.asking import ask
from pedagogy.situations.answering import open_hint
from pedagogy.tests.pupils import answer_well, finish_debriefs, open_attempts

pytestmark = pytest.mark.django_db

NAME, WORDS = "Zéphyrine Quéffélec", "Mon grand-père tenait un magasin"


def tables_holding(text):
    return [
        model._meta.label
        for model in apps.get_models()
        if text in str(list(model._base_manager.values_list()))
    ]


def work(seat):
    attempt = open_attempts(seat)[0]
    open_hint(seat, attempt.round_number, attempt.key, 1)
    answer_well(seat, WORDS)
    decide(seat)


def decide(seat):
    seat.game.refresh_from_db()
    desk = OpenRound(seat.game, seat.team)
    submit_decision(seat, desk.new_stamp(), desk.starting_point())


def solo_seat(name=NAME, learner=None):
    game = open_game(GameDesign("Solo", "nova", bots=1, is_solo=True), None)
    return classroom.new_seat(game, name, learner)


@pytest.mark.parametrize("by_team", [False, True])
def test_erasure_leaves_no_trace_and_the_games_history_as_it_was(by_team):
    game = classroom.new_game(answers_by_team=by_team)
    seat, rival = classroom.new_seat(game, NAME), classroom.new_seat(game, "Sam")
    work(seat)
    classroom.close_rounds(game)
    finish_debriefs(game)
    teacher, pupil = staff_browser(game.teacher), pupil_browser(seat)
    address = f"/donnees-eleves/{seat.learner_id}"
    assert address in teacher.get("/donnees-eleves", {"nom": "queffelec zeph"}).text
    exported = teacher.get(address, {"export": ""})
    assert WORDS in exported.text and "Sam" not in exported.text
    assert {"arena.turn", "pedagogy.hintopening", "pedagogy.grade"} <= set(exported.json())

    def history():
        ranking = pupil_browser(rival).get(classroom.url("ranking", game))
        return text_of(ranking), list(seat.team.turns.values_list("played", "facts"))

    before = history()
    teacher.post(address)
    assert tables_holding(NAME) == tables_holding(WORDS) == []
    assert history() == before
    assert pupil.get(classroom.url("play:books", game)).status_code != 200
    classroom.close_rounds(game)
    assert teacher.get(classroom.url("teacher:results", game)).status_code == 200


def test_erasure_reaches_class_lists_the_coach_old_names_and_work_set_aside():
    game = classroom.new_game(class_name="BTS 1")
    for position, name in enumerate((NAME, "Absent Toujours")):
        game.school_class.entries.create(name=name, position=position, moodle_id=f"moodle-{name}")
    seat = classroom.new_seat(game, NAME)
    work(seat)
    classroom.close_rounds(game)
    finish_debriefs(game)
    ask(seat, f"{WORDS} : et le stock ?")
    decide(seat)
    reopen_round(game.pk, 1)
    assert {"arena.SetAside", "arena.ClassEntry"} <= set(tables_holding(NAME))
    assert "coach.Exchange" in tables_holding(WORDS)
    rename_pupil(game.pk, seat.pk, "Zéphy")
    assert "moodle-" not in pupil_browser(seat).get("/mes-donnees?export").text  # Not confirmed.
    teacher = staff_browser(game.teacher)
    for typed in ("zephy", "absent"):
        ((page, pk, *_),) = teacher.get("/donnees-eleves", {"nom": typed}).context["found"]
        assert "moodle-" in teacher.get(reverse(page, args=[pk]), {"export": ""}).text
        teacher.post(reverse(page, args=[pk]))
    assert tables_holding("Zéphy") == tables_holding(WORDS) == tables_holding("Absent") == []


def test_erasure_takes_the_name_out_of_what_others_wrote_in_that_game_alone():
    game, said = classroom.new_game(), f"{NAME} voulait baisser le prix"
    seat, friend = classroom.new_seat(game, NAME), classroom.new_seat(game, "Sam")
    stranger = classroom.new_seat(classroom.new_game(), "Noé")
    for writer in (friend, stranger):
        answer_well(writer, said)
    classroom.close_rounds(game)
    finish_debriefs(game)
    ask(friend, said)
    game.adjustments.create(seat=friend, comment="A aidé Zéphyrine.")
    erase_record(PupilRecord([seat]))
    assert friend.coach_exchanges.get().question == "[…] voulait baisser le prix"
    assert friend.attempts.filter(justification="[…] voulait baisser le prix").exists()
    assert game.adjustments.get().comment == "A aidé […]."
    assert stranger.attempts.filter(justification=said).exists()


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("selon petit lea-rose, oui", "selon […], oui"),
        ("L’idée de Rose et de PETIT.", "L’idée de […] et de […]."),
        ("un petit stock, une roseraie, Petitjean", "un petit stock, une roseraie, Petitjean"),
        ("Léa Martin, Léa, puis Léa Petit", "Léa Martin, Léa, puis […]"),
    ],
)
def test_a_mention_is_cut_but_not_a_common_word_or_a_classmate(text, kept):
    assert without_names(text, ["Léa-Rose Petit"], {"lea", "martin"}) == kept


def test_an_export_gives_away_no_secret_and_no_correction():
    seat = classroom.new_seat(classroom.new_game(), NAME)
    work(seat)
    attempt = open_attempts(seat)[0]
    exported = pupil_browser(seat).get("/mes-donnees", {"export": ""}).text
    assert WORDS in exported
    solution = attempt.posed.solution
    for secret in (seat.recovery_digest, seat.pin_digest, attempt.secret_seed, solution.working):
        assert secret not in exported
    assert "is_true" not in exported


def test_a_teacher_and_the_codes_they_issue_reach_only_their_own_games():
    seat = classroom.new_seat(classroom.new_game(), NAME)
    elsewhere = classroom.new_seat(classroom.new_game(title="Autre lycée"), NAME, seat.learner)
    teacher, address = staff_browser(seat.game.teacher), f"/donnees-eleves/{seat.learner_id}"
    assert "Autre lycée" in pupil_browser(seat).get("/mes-donnees?export").text
    reissue_code(seat.game_id, seat.pk)
    seat.refresh_from_db()
    assert "Autre lycée" not in pupil_browser(seat).get("/mes-donnees?export").text
    assert "Autre lycée" not in teacher.get(f"{address}?export").text
    teacher.post(address)
    assert list(Seat.objects.all()) == [elsewhere]


def test_a_member_is_erased_before_or_during_a_championship():
    championship = contest.new_championship(3)
    early, late = (contest.new_team(championship, team, NAME) for team in ("Tôt", "Tard"))
    organiser = staff_browser(championship.organiser)
    organiser.post(f"/donnees-eleves/concours/{early.pk}")
    assert championship.entries.count() == 4
    contest.launch_next(championship)
    late.refresh_from_db()
    organiser.post(f"/donnees-eleves/{late.learner_id}")
    assert tables_holding(NAME) == [] and championship.entries.count() == 4


def test_a_namesake_keeps_their_work():
    game = classroom.new_game()
    removed = classroom.new_seat(game, NAME)
    classroom.new_seat(game, "Sam")
    Seat.objects.filter(pk=removed.pk).update(status=Seat.Status.REMOVED)
    namesake = classroom.new_seat(game, NAME)
    Seat.objects.filter(pk=namesake.pk).update(team=game.teams.get(number=2))
    work(namesake)
    erase_record(PupilRecord([removed]))
    assert namesake.team.turns.get().author == NAME


def test_a_pupil_erases_their_solo_games_and_account_but_not_their_marks():
    in_class = classroom.new_seat(classroom.new_game(), NAME)
    seat = solo_seat(learner=in_class.learner)
    Learner.objects.update(user=(account := classroom.new_teacher(NAME)))
    pupil = pupil_browser(seat)
    assert "pas un code" in pupil.post("/mes-donnees", {"code": "AAAA"}, follow=True).text
    pupil.post("/mes-donnees", {"code": seat.code})
    assert list(Game.objects.all()) == [in_class.game] and Seat.objects.get() == in_class
    assert not User.objects.filter(pk=account.pk).exists()


def age(game, days):
    then = timezone.now() - timedelta(days=days)
    Game.objects.filter(pk=game.pk).update(created_at=then)
    game.seats.update(created_at=then)
    User.objects.filter(games=game).update(joined_at=then)
    return game


def titles_after_an_hour():
    hourly.send(sender=None)
    return set(Game.objects.values_list("title", flat=True))


def test_nothing_goes_until_an_admin_has_seen_it_and_confirmed():
    school = new_school()
    admin = staff_browser(head := new_member(school, Role.ADMIN))
    for title, days in (("Ancienne", 370), ("Bientôt", 360), ("Reprise", 900), ("Arrivée", 900)):
        game = classroom.new_game(new_member(school), title=title)
        classroom.new_seat(game, NAME if title == "Ancienne" else "Sam")
        age(game, days)
    Round.objects.filter(game__title="Reprise").update(closed_at=timezone.now())
    User.objects.filter(games__title="Arrivée").update(joined_at=timezone.now())
    age(classroom.new_game(title="Ailleurs"), 900)
    championship = contest.new_championship(1, head)
    long_ago = timezone.now() - timedelta(days=500)
    Championship.objects.update(created_at=long_ago)
    User.objects.filter(pk=head.pk).update(joined_at=long_ago)

    preview = admin.get("/org/conservation?months=12").context
    assert [each.title for each in preview["due"]] == [championship.title, "Ancienne"]
    assert [each.title for each in preview["next"]] == ["Bientôt", "Arrivée"]
    assert len(titles_after_an_hour()) == 5
    admin.post("/org/conservation?months=12")
    assert titles_after_an_hour() == {"Bientôt", "Reprise", "Arrivée", "Ailleurs"}
    assert tables_holding(NAME) == [] and not Championship.objects.exists()
    notice = pupil_browser(Seat.objects.first()).get("/confidentialite")
    assert "dans votre établissement, 12 mois" in text_of(notice)


def test_a_class_list_goes_once_neither_an_import_nor_a_game_is_recent():
    teacher = new_member(new_school(retention_months=12))
    games = {name: classroom.new_game(teacher, class_name=name) for name in ("Ancienne", "Active")}
    age(games["Ancienne"], 400)
    teacher.classes.update(listed_at=timezone.now() - timedelta(days=400))
    teacher.classes.create(name="Importée")
    for group in teacher.classes.all():
        group.entries.create(name=group.name, position=0)
    erase_game(games["Active"].pk)
    hourly.send(sender=None)
    assert {line.name for line in ClassEntry.objects.all()} == {"Active", "Importée"}


def test_only_abandoned_anonymous_solo_games_expire_as_their_page_says():
    abandoned, recent, owned = solo_seat(), solo_seat("Sam"), solo_seat("Noé")
    page = pupil_browser(abandoned).get(classroom.url("play:decide", abandoned.game))
    assert "effacée après 90 jours" in text_of(page)
    Learner.objects.filter(pk=owned.learner_id).update(user=classroom.new_teacher())
    for seat, days in ((abandoned, 91), (recent, 89), (owned, 900)):
        age(seat.game, days)
    hourly.send(sender=None)
    assert list(Seat.objects.all()) == [recent, owned] and tables_holding(NAME) == []
