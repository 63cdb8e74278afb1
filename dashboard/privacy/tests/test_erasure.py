"""An erasure reaches the whole person, and nobody else."""

import pytest
from django.urls import reverse

from arena.games.rounds.submissions import note_act
from arena.games.seats.claims import confirm_claims
from arena.games.seats.class_lists import import_pupils
from arena.games.seats.list_matching import Pupil
from arena.models import ClassEntry, Learner, Seat
from arena.tests.classroom import (
    new_game,
    new_seat,
    new_teacher,
    pupil_browser,
    staff_browser,
    text_of,
    url,
)
from dashboard.privacy.mentions import without_names
from dashboard.privacy.tests.test_privacy import NAME, WORDS, decide, solo_seat, tables_holding
from dashboard.teacher.intruders import remove_intruders
from licensing.credentials import create_account, delete_account
from licensing.models import User
from pedagogy.tests.pupils import answer_well

pytestmark = pytest.mark.django_db

ADDRESS = "zq@maison.example"


class School:
    """One class, which plays three games."""

    def __init__(self):
        teacher = new_teacher()
        self.desk = staff_browser(teacher)
        self.games = [new_game(teacher, class_name="BTS 1", title=f"Partie {n}") for n in "ABC"]
        import_pupils(self.games[0].school_class_id, [Pupil(NAME), Pupil("Sam Roy")])

    def claim(self, index, name=NAME, learner=None, is_confirmed=True):
        seat = new_seat(self.games[index], name, learner)
        confirm_claims(seat.game_id, [seat.pk] if is_confirmed else [])
        return seat

    def pages(self, name=NAME):
        found = self.desk.get("/donnees-eleves", {"nom": name}).context["found"]
        return [reverse(page, args=[pk]) for page, pk, *_ in found]


@pytest.fixture
def school():
    return School()


def with_account(seat):
    account = create_account(ADDRESS, NAME, None)
    Learner.objects.filter(pk=seat.learner_id).update(user=account)
    return account


def test_seats_confirmed_on_one_line_are_one_person_though_each_code_opens_its_own(school):
    first, second = school.claim(0), school.claim(1)
    answer_well(second, WORDS)
    second.game.adjustments.create(seat=second, comment="Trop bavarde.")
    pupil = pupil_browser(first)
    assert WORDS not in pupil.get("/mes-donnees?export").text
    assert "un autre code personnel" in text_of(pupil.get("/mes-donnees"))
    assert len(school.pages()) == 1
    exported = school.desk.get(page := f"/donnees-eleves/{first.learner_id}", {"export": ""}).text
    assert WORDS in exported and "Trop bavarde" in exported
    school.desk.post(page)
    assert tables_holding(NAME) == tables_holding(WORDS) == tables_holding("bavarde") == []


def test_an_unconfirmed_claim_is_pointed_out_and_not_erased_unasked(school):
    own, doubtful = school.claim(0), school.claim(1, is_confirmed=False)
    page = f"/donnees-eleves/{own.learner_id}"
    assert f'/donnees-eleves/{doubtful.learner_id}"' in school.desk.get(page).text
    assert "Il reste des données sous ce nom" in text_of(school.desk.post(page, follow=True))
    assert Seat.objects.get() == doubtful


def test_erasing_an_impostor_leaves_the_line_to_its_owner(school):
    own, impostor = school.claim(0), school.claim(1, is_confirmed=False)
    school.desk.post(f"/donnees-eleves/{impostor.learner_id}")
    assert Seat.objects.get(entry__name=NAME) == own


def test_namesakes_of_one_list_are_told_apart_and_not_offered_as_one(school):
    school.games[0].school_class.entries.create(name=NAME, position=2)
    _, second = school.pages()
    page = text_of(school.desk.get(second))
    assert f"{NAME} (2)" in page and "portent ce nom" not in page


def test_a_profile_that_two_pupils_used_does_not_make_them_one(school):
    lender = school.claim(0)
    sams = {school.claim(1, "Sam Roy", lender.learner), school.claim(2, "Sam Roy")}
    (page,) = school.pages()
    assert "Sam" not in school.desk.get(page, {"export": ""}).text
    school.desk.post(page)
    assert set(Seat.objects.all()) == sams and ClassEntry.objects.get().name == "Sam Roy"
    assert tables_holding(NAME) == []


@pytest.mark.parametrize("has_come", [True, False])
def test_a_name_is_cut_in_every_game_of_the_class(school, has_come):
    if has_come:
        school.claim(0)
    sam = school.claim(2, "Sam Roy")
    answer_well(sam, f"Comme dit {NAME}")
    sam.game.adjustments.create(seat=sam, comment="Sam a copié sur Zéphyrine.")
    (page,) = school.pages()
    school.desk.post(page)
    assert sam.game.adjustments.get().comment == "Sam a copié sur […]."
    assert tables_holding("Zéphyrine") == []


@pytest.mark.parametrize("name", ["குமார் பிரியா", "FALE ‘Ana", "roy camille"])
def test_a_name_is_cut_in_any_script_and_without_its_number(name):
    assert without_names(f"avec {name}, oui", [f"{name} (2)"], set()) == "avec […], oui"


def test_an_export_has_the_pupils_own_submissions_and_no_teammates(school):
    own, sam = school.claim(0), school.claim(0, "Sam Roy")
    turn = own.team.turns.get()
    note_act(turn, "submitted", own)
    note_act(turn, "withdrawn", sam)
    turn.author = sam.name
    turn.save()
    exported = school.desk.get(school.pages()[0], {"export": ""})
    assert [act["act"] for act in exported.json()["arena.turn.acts"]] == ["submitted"]
    assert "Sam" not in exported.text and "withdrawn" not in exported.text


def test_a_form_that_waits_for_the_pin_is_exported_and_erased(school, later):
    pupil = pupil_browser(seat := school.claim(0))
    later(20)
    pupil.post(url("play:decide", seat.game), {"justification": WORDS})
    school.desk = staff_browser(seat.game.teacher)
    (page,) = school.pages()
    assert WORDS in school.desk.get(page, {"export": ""}).text
    school.desk.post(page)
    assert tables_holding(WORDS) == []


def test_a_seat_removed_as_an_intruder_leaves_no_name_that_nothing_could_find():
    decide(seat := new_seat(new_game(), NAME))
    remove_intruders(seat.game_id, [seat.pk], "Mme Durand")
    assert tables_holding(NAME) == []


def test_the_account_is_exported_named_and_erased(school):
    with_account(school.claim(0))
    (page,) = school.pages()
    assert ADDRESS in school.desk.get(page, {"export": ""}).text
    assert f"Son compte {ADDRESS} est supprimé aussi" in text_of(school.desk.get(page))
    school.desk.post(page)
    assert tables_holding(NAME) == tables_holding(ADDRESS) == []


def test_an_account_that_serves_elsewhere_stays_and_its_owner_can_finish(school):
    account = with_account(seat := school.claim(0))
    solo = solo_seat("Zed", seat.learner)
    (page,) = school.pages()
    assert "/mes-donnees" in text_of(school.desk.post(page, follow=True))
    assert Learner.objects.get(user=account).name == "Zed"
    pupil_browser(solo).post("/mes-donnees", {"code": solo.code})
    assert tables_holding(NAME) == tables_holding(ADDRESS) == tables_holding("Zed") == []


def test_a_colleague_who_played_keeps_their_account(school):
    colleague = with_account(school.claim(0))
    school.games[1].co_teachers.add(colleague)
    school.desk.post(school.pages()[0])
    assert User.objects.contains(colleague) and not Learner.objects.exists()


def test_an_account_with_no_game_left_is_exported_and_erased_by_its_owner():
    account = create_account(ADDRESS, NAME, None)
    Learner.objects.create(name=NAME, user=account)
    browser = staff_browser(account)
    assert reverse("privacy:own") in browser.get("/profile").text
    assert reverse("account_delete") in browser.get("/mes-donnees").text
    assert ADDRESS in browser.get("/mes-donnees?export").text
    delete_account(account)
    assert tables_holding(NAME) == tables_holding(ADDRESS) == []


@pytest.mark.parametrize(
    ("typed", "is_kept"),
    [("ZéphyrineCorp", False), ("team queffelec", False), ("Zéphyr", True), ("Sam et fils", True)],
)
def test_a_company_named_after_an_erased_pupil_gets_its_first_name_back(school, typed, is_kept):
    seat = school.claim(0)
    teams = seat.game.teams.filter(pk=seat.team_id)
    teams.update(name=typed, wished_name=typed, refused_name=typed)
    school.desk.post(f"/donnees-eleves/{seat.learner_id}")
    left = teams.values_list("name", "wished_name", "refused_name").get()
    assert left == ((typed,) * 3 if is_kept else ("Altaïr", "", ""))
