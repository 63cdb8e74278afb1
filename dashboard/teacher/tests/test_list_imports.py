"""Correcting a preview, importing a newer list, and what becomes of the marks."""

import re
from decimal import Decimal

import pytest
from django.urls import reverse

from arena.games.opening import MAX_ROUNDS
from arena.games.rounds.undoing import erase_game
from arena.games.seats.claims import free_lines, register_of
from arena.games.seats.class_lists import MAX_PUPILS, import_pupils
from arena.games.seats.list_matching import NEWCOMER, UNKNOWN, Pupil
from arena.games.seats.seating import MAX_SEATS, join_game
from arena.models import ClassEntry, Learner, Seat
from arena.tests.classroom import (
    close_rounds,
    inputs_of,
    new_game,
    new_seat,
    staff_browser,
    text_of,
    url,
)
from dashboard.reports.marks import MarkBook
from dashboard.reports.models import Absence
from dashboard.teacher.tests.previews import PreviewPage

pytestmark = pytest.mark.django_db

SEPTEMBER = "BENALI Inès\nDUC Jean\nNOEL Théo\nVIDAL Zoé"
JANUARY = "ABEL Lina\nBENALI Inès\nNOEL Théo\nVIDAL Zoé"
NAMESAKES = "BENALI Inès\nROY Camille\nROY Camille"
MOODLE = "Prénom,Nom,Adresse de courriel\n"


class Teacher:
    def __init__(self, **design):
        self.game = new_game(class_name="TSTMG1", **design)
        self.desk, self.group = staff_browser(self.game.teacher), self.game.school_class

    def preview(self, text):
        return PreviewPage(self.desk, self.group, text)

    def imports(self, text):
        assert self.preview(text).save()

    def listed(self, field="name"):
        return list(self.group.entries.filter(has_left=False).values_list(field, flat=True))

    def mark(self, name, value):
        reference = next(m.reference for m in MarkBook(self.game).marks if m.line.name == name)
        return self.desk.post(url("reports:trail", self.game, reference), {"override": value})

    def marks(self):
        self.game.refresh_from_db()
        return {mark.line.name: mark.text for mark in MarkBook(self.game).marks}

    def column(self):
        page = self.desk.get(url("reports:marks", self.game)).text
        return re.search(r'id="column"[^>]*>(.*?)</textarea>', page, re.DOTALL)[1].split("\n")

    def entry_page(self, name):
        return reverse("teacher:entry", args=[self.group.pk, self.group.entries.get(name=name).pk])


@pytest.fixture
def teacher():
    return Teacher()


def test_the_teacher_unticks_a_line_and_ticks_one_that_was_left_out(teacher):
    preview = teacher.preview("ROY Léa\nSecrétariat\nMoyenne\nDUC Sam")
    assert preview.form["line"] == ["1", "2", "4"] and "1 ligne a été décochée" in preview.text
    assert not preview.save(line=[]) and "Cochez au moins un élève" in preview.text
    assert preview.save(line=["1", "3", "4"])
    assert teacher.listed() == ["ROY Léa", "Moyenne", "DUC Sam"]


def test_other_columns_are_shown_before_they_are_saved_and_keep_the_ticks(teacher):
    preview = teacher.preview("Lyon;ROY;Léa;a101\nParis;DUC;Sam;a102\nBrest;NOEL;Tom;a103")
    assert "Lyon ROY" in preview.text
    assert not preview.save(name=1, given_name=2, identifier=3, line=["1", "3"])
    assert "ROY Léa" in preview.text and not teacher.listed()
    assert preview.save()
    assert teacher.listed() == ["ROY Léa", "NOEL Tom"]
    assert teacher.listed("moodle_id") == ["a101", "a103"]


def test_half_names_are_pointed_out_and_a_forged_preview_is_refused(teacher):
    preview = teacher.preview("ROY;Léa\nDUC;Sam")
    preview.save(given_name="")
    assert "2 noms n’ont qu’un mot" in preview.text
    preview.save(table=preview.form["table"][1:])
    assert not teacher.listed()


def test_a_list_in_two_blocks_is_pointed_out_and_read_in_two_goes(teacher):
    text = "N°;Nom;Prénom;N°;Nom;Prénom\n1;ABEL;Lina;3;ROY;Léa\n2;DUC;Sam;4;VIDAL;Zoé"
    preview = teacher.preview(text)
    assert "Plusieurs colonnes s’appellent « Nom »" in preview.text and preview.save()
    preview = teacher.preview(text)
    assert not preview.save(name=4, given_name=5) and preview.save()
    assert teacher.listed() == ["ABEL Lina", "DUC Sam", "ROY Léa", "VIDAL Zoé"]
    assert "Plusieurs colonnes" not in teacher.preview("Nom;Prénom\nROY;Léa").text


def test_a_repeated_row_is_one_pupil_however_often_it_is_imported(teacher):
    for _ in range(2):
        preview = teacher.preview(f"{MOODLE}Zoé,VIDAL,z@x.fr\nSam,DUC,s@x.fr\nZoé,VIDAL,Z@x.fr")
        assert preview.save(line=["2", "3", "4"])
        assert teacher.listed() == ["VIDAL Zoé", "DUC Sam"]


def test_namesakes_get_the_identifiers_that_the_teacher_says_and_keep_their_order(teacher):
    teacher.imports(NAMESAKES)
    _, first, second = teacher.listed("pk")
    moodle = f"{MOODLE}Camille,ROY,b@x.fr\nCamille,ROY,a@x.fr\nInès,BENALI,i@x.fr"
    preview = teacher.preview(moodle)
    assert "Qui est qui" in preview.text and not preview.save()
    assert not preview.save(**{"who-2": first, "who-3": first})
    assert teacher.listed("moodle_id") == ["", "", ""]
    assert preview.save(**{"who-2": second, "who-3": first})
    assert teacher.listed("moodle_id") == ["i@x.fr", "a@x.fr", "b@x.fr"]
    teacher.imports(moodle)
    assert teacher.listed("moodle_id") == ["i@x.fr", "a@x.fr", "b@x.fr"]


def test_a_namesake_may_be_new_or_not_known_yet(teacher):
    teacher.imports(NAMESAKES)
    preview = teacher.preview(MOODLE + "\n".join(f"Camille,ROY,{x}@x.fr" for x in "abc"))
    assert preview.save(**{"who-2": UNKNOWN, "who-3": NEWCOMER, "who-4": UNKNOWN})
    assert teacher.listed("moodle_id") == ["", "", "", "b@x.fr"]


def test_the_teacher_says_which_namesake_left_once_and_nobody_is_renumbered(teacher):
    teacher.imports(NAMESAKES)
    preview = teacher.preview("BENALI Inès\nROY Camille")
    assert not preview.save(**{"who-2": teacher.listed("pk")[2]})
    assert "A quitté la classe : ROY Camille" in preview.text and preview.save()
    teacher.imports("BENALI Inès\nROY Camille")
    assert [line.name for line in register_of(teacher.game)] == ["BENALI Inès", "ROY Camille (2)"]


def test_a_new_address_is_asked_about_and_a_stored_placeholder_matches_nobody(teacher):
    for position, (name, key) in enumerate((("A Zoé", "no"), ("B Sam", "no"), ("C Léa", "old"))):
        teacher.group.entries.create(position=position, name=name, moodle_id=f"{key}@x.fr")
    preview = teacher.preview(f"{MOODLE}Zoé,A,no@x.fr\nSam,B,sam@x.fr\nLéa,C,new@x.fr")
    assert [name for name in preview.form if name.startswith("who")] == ["who-4"]
    assert preview.save(**{"who-4": teacher.listed("pk")[2]})
    assert teacher.listed("moodle_id") == ["no@x.fr", "sam@x.fr", "new@x.fr"]


@pytest.mark.parametrize("corrected", ["DUCQ Jehan", "DUC Maximilienne", "Jean Ducq"])
def test_a_list_with_the_old_spelling_keeps_a_pupil_with_their_mark(teacher, corrected):
    teacher.imports(SEPTEMBER)
    new_seat(teacher.game, "BENALI Inès")
    close_rounds(teacher.game)
    teacher.mark("DUC Jean", 5)
    teacher.desk.post(teacher.entry_page("DUC Jean"), {"name": corrected})
    preview = teacher.preview(SEPTEMBER)
    assert "Nom proche" in preview.text and "quitté" not in preview.text and not preview.save()
    assert preview.save(**{"who-2": teacher.listed("pk")[1]})
    assert teacher.listed()[1] == corrected and teacher.column()[1] == "5,0"
    assert ClassEntry.objects.count() == 4


def test_a_name_like_a_leavers_may_be_a_newcomers_and_a_latecomer_is_not_asked_about(teacher):
    teacher.imports(SEPTEMBER)
    assert "Qui est qui" not in teacher.preview("MARCHAND Inès").text
    preview = teacher.preview(SEPTEMBER.replace("Jean", "Léa") + "\nDUC Sam")
    jean = teacher.listed("pk")[1]
    assert not preview.save(**{"who-2": jean, "who-5": jean})
    assert not preview.save(**{"who-2": NEWCOMER, "who-5": NEWCOMER})
    assert "A quitté la classe : DUC Jean" in preview.text and preview.save()
    assert teacher.listed() == ["BENALI Inès", "DUC Léa", "NOEL Théo", "VIDAL Zoé", "DUC Sam"]


def test_the_pronote_column_follows_the_latest_list_and_the_leaver_keeps_their_mark(teacher):
    teacher.imports(SEPTEMBER)
    new_seat(teacher.game, "BENALI Inès")
    close_rounds(teacher.game)
    for name, value in zip(SEPTEMBER.splitlines(), (8, 5, 12, 15), strict=True):
        teacher.mark(name, value)
    preview = teacher.preview(JANUARY)
    assert "A quitté la classe : DUC Jean" in preview.text and preview.save()
    teacher.mark("ABEL Lina", 18)
    assert teacher.column() == ["18,0", "8,0", "12,0", "15,0"]
    assert teacher.marks()["DUC Jean"] == "5,0"
    assert "DUC Jean a quitté" in text_of(teacher.desk.get(url("reports:marks", teacher.game)))
    assert "DUC Jean" not in [line.name for line in free_lines(teacher.game).values()]
    assert teacher.mark("DUC Jean", "")["Location"] == url("reports:marks", teacher.game)
    teacher.imports(SEPTEMBER)
    assert teacher.column() == ["8,0", "Abs", "12,0", "15,0"]


def test_nobody_leaves_for_a_latecomer_a_gap_in_moodle_or_an_unticking_not_yet_seen(teacher):
    teacher.imports(SEPTEMBER)
    teacher.imports("ABEL Lina")
    teacher.imports(f"{MOODLE}Inès,BENALI,i@x\nJean,DUC,j@x\nZoé,VIDAL,z@x\nLina,ABEL,l@x")
    assert teacher.preview(JANUARY).save(scope="partial")
    preview = teacher.preview(f"{SEPTEMBER}\nABEL Lina")
    assert not preview.save(line=["1", "2", "3", "4"]) and "A quitté" in preview.text
    assert teacher.listed() == [*SEPTEMBER.splitlines(), "ABEL Lina"]


def test_a_class_kept_in_moodle_follows_moodles_latest_list(teacher):
    teacher.imports(f"{MOODLE}Inès,BENALI,i@x\nJean,DUC,j@x\nZoé,VIDAL,z@x")
    teacher.imports(f"{MOODLE}Jean,ABEL,l@x\nInès,BENALI,i@x\nZoé,VIDAL,z@x")
    assert teacher.listed() == ["ABEL Jean", "BENALI Inès", "VIDAL Zoé"]


def test_a_long_name_stays_whole_in_the_marks_and_fits_a_seat(teacher):
    name = "ANDRIANAMPOINIMERINA RAZAFINDRAKOTOHASINA Marie Antoinette Joséphine"
    teacher.imports(name)
    seat = join_game(teacher.game.pk, "", "CODE", entry_id=teacher.listed("pk")[0])
    assert len(seat.name) == 60 and seat.name.endswith("Joséphine")
    assert list(teacher.marks()) == [name]


@pytest.fixture
def marked(teacher):
    """Jean never comes, Théo comes after his mark was typed, and Zoé has none."""
    teacher.imports(SEPTEMBER)
    teacher.mark("DUC Jean", 5)
    teacher.mark("NOEL Théo", 12)
    new_seat(teacher.game, "NOEL Théo")
    close_rounds(teacher.game)
    return teacher


def test_deleting_a_class_keeps_every_mark_and_no_other_name(
    marked, django_capture_on_commit_callbacks
):
    marked.desk.post(reverse("teacher:erase_class", args=[marked.group.pk]))
    assert marked.marks() == {"NOEL Théo": "12,0", "DUC Jean": "5,0"}
    assert marked.desk.get("/donnees-eleves", {"nom": "duc"}).context["found"]
    with django_capture_on_commit_callbacks(execute=True):
        marked.mark("DUC Jean", 6)
    assert ClassEntry.objects.get().adjustments.get().override == Decimal(6)
    with django_capture_on_commit_callbacks(execute=True):
        erase_game(marked.game.pk)
    assert not ClassEntry.objects.exists()


def test_taking_a_line_off_the_list_keeps_its_mark(marked):
    for name in ("DUC Jean", "NOEL Théo", "VIDAL Zoé"):
        marked.desk.post(marked.entry_page(name), {"delete": ""})
    assert marked.marks() == {"BENALI Inès": "Abs", "DUC Jean": "5,0", "NOEL Théo": "12,0"}
    assert marked.column() == ["Abs"]


def test_a_name_is_corrected_everywhere_from_the_list_or_from_a_game(marked):
    later = new_game(marked.game.teacher, class_name="TSTMG1")
    seat = new_seat(later, "NOEL Théo")

    def is_everywhere(name):
        known = {*Seat.objects.values_list("name"), *Learner.objects.values_list("name")}
        found = marked.desk.get("/donnees-eleves", {"nom": name}).context["found"]
        return known == {(name,)} and found and marked.marks()[name] == "12,0"

    marked.desk.post(marked.entry_page("NOEL Théo"), {"name": "NOUEL Théo"})
    assert is_everywhere("NOUEL Théo")
    marked.desk.post(url("teacher:rename", later, seat.pk), {"name": "NOUEL Théophile"})
    assert is_everywhere("NOUEL Théophile")
    reply = marked.desk.post(
        url("teacher:rename", later, seat.pk), {"name": "Jean Duc"}, follow=True
    )
    assert "une autre ligne" in text_of(reply) and is_everywhere("NOUEL Théophile")


def test_the_longest_list_is_imported_and_put_in_teams(teacher):
    teacher.imports("\n".join(f"ROY Camille {number}" for number in range(MAX_PUPILS)))
    chosen = {f"liste-{pk}": 2 for pk in teacher.listed("pk")}
    teacher.desk.post(url("teacher:lineup", teacher.game), chosen)
    assert teacher.game.teams.get(number=2).expected.count() == 2000


def test_the_register_of_the_fullest_game_is_saved_with_every_box_ticked():
    teacher = Teacher(rounds=MAX_ROUNDS, level=1)
    close_rounds(game := teacher.game, MAX_ROUNDS - 1)
    import_pupils(teacher.group.pk, [Pupil("ROY Léa")])
    common = {"game": game, "team": game.teams.first(), "status": "active", "attendance": 2**13 - 2}
    learners = Learner.objects.bulk_create(Learner(name="Léa") for _ in range(MAX_SEATS))
    Seat.objects.bulk_create(
        Seat(learner=each, name=f"Léa {each.pk}", recovery_digest=each.pk, **common)
        for each in learners
    )
    close_rounds(game)
    form = inputs_of(teacher.desk.get(address := url("reports:register", game)))
    teacher.desk.post(address, form | {"excused": form["shown"].split()})
    assert Absence.objects.filter(is_excused=True).count() == len(form["shown"].split()) >= 300
