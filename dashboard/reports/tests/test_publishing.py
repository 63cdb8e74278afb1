"""Marks of several parts, and what a pupil reads of them."""

import pytest

from arena.extensions import MARK_PARTS, PUBLISHING_STEPS, MarkPart
from arena.games.rounds.undoing import reopen_round
from arena.games.teaching import duplicate_game
from arena.tests.classroom import pupil_browser, text_of, url
from dashboard.privacy.records import PupilRecord, erase_record, export_record
from dashboard.reports.class_documents import class_report
from dashboard.reports.marking import set_scheme
from dashboard.reports.publishing import has_published_marks
from dashboard.reports.tests.marked_class import MarkedClass
from dashboard.reports.tests.test_marks import LEA, NOE, SAM, adjust

pytestmark = pytest.mark.django_db


@pytest.fixture
def oral(monkeypatch):
    """The scores of a part that every game offers."""
    scores = {}
    part = MarkPart("oral", "Oral", "Dix minutes.", lambda game: scores, lambda game: True)
    monkeypatch.setattr(MARK_PARTS, "_ranked", [(1, part)])
    return scores


@pytest.fixture
def announced(monkeypatch):
    calls = []

    def step(game):
        calls.append({row.seat_id: row.value for row in game.published_marks.all()})

    monkeypatch.setattr(PUBLISHING_STEPS, "_ranked", [(1, step)])
    return calls


def publish(room, **fields):
    return room.browser.post(url("reports:publish", room.game), fields, follow=True)


def read_by(seat):
    return text_of(pupil_browser(seat).get(url("reports:own_mark", seat.game)))


def test_a_part_counts_once_it_has_a_share_in_the_book_its_files_and_the_report(oral):
    room = MarkedClass().play_two_rounds()
    oral[room.lea.pk] = 9
    assert room.marks()[LEA] == "14,7"
    address = url("reports:marks", room.game)
    refused = room.browser.post(address, {"situations_share": "70", "share_oral": "40"})
    assert "110" in text_of(refused) and room.marks()[LEA] == "14,7"
    room.browser.post(address, {"situations_share": "50", "share_oral": "40"})
    # Léa: 0.5 * 15 + 0.1 * 14 + 0.4 * 9. Sam has no oral: (50 * 4 + 10 * 8) / 60.
    assert (room.marks()[LEA], room.marks()[SAM]) == ("12,5", "4,7")
    heading, lea = room.browser.get(url("reports:french_csv", room.game)).text.splitlines()[:2]
    assert heading.split(";")[3:6] == ["Situations sur 20", "IPG sur 20", "Oral sur 20"]
    assert lea.split(";")[2:6] == ["12,50", "15,00", "14,00", "9,00"]
    assert "<td>9,0</td>" in class_report(room.game).page
    publish(room)
    page = read_by(room.lea)
    for line in ("12,5 / 20", "Oral · 40 % 9,0 / 20 Dix minutes.", "Tour 1 : 10,0 Tour 2 : 16,0"):
        assert line in page
    assert "4,7" not in page and "Rien à compter" in read_by(room.sam)


def test_a_part_earned_alone_is_a_mark_with_no_round_played(oral):
    room = MarkedClass()
    publish(room)
    assert not room.game.published_marks.exists()
    oral.update({room.lea.pk: 13.25, room.sam.pk: 0})
    set_scheme(room.game.pk, 0, [], {"oral": 100})
    assert (room.marks()[LEA], room.marks()[SAM]) == ("13,3", "Abs")
    publish(room)
    assert "13,3 / 20" in read_by(room.lea)


def test_a_published_mark_changes_only_when_its_correction_is_published(announced):
    room = MarkedClass().play_two_rounds()
    own_mark = url("reports:own_mark", room.game)
    assert "14,7" not in read_by(room.lea)
    assert own_mark not in pupil_browser(room.lea).get(url("play:team", room.game)).text
    publish(room)
    assert 'id="corrections"' not in publish(room).text and len(announced) == 1
    assert own_mark in pupil_browser(room.lea).get(url("play:team", room.game)).text
    untouched = room.game.published_marks.get(seat=room.sam).published_at

    adjust(room, LEA, points="1", comment="Solide")
    assert "1 note a changé" in text_of(room.browser.get(url("reports:marks", room.game)))
    assert "14,7 / 20" in read_by(room.lea) and "Solide" not in read_by(room.lea)
    publish(room)
    assert "15,7 / 20 Solide" in read_by(room.lea)
    assert [str(each[room.lea.pk]) for each in announced] == ["14.70", "15.70"]
    assert room.game.published_marks.get(seat=room.sam).published_at == untouched

    reopen_round(room.game.pk, 2)
    assert "Un tour est rouvert" in text_of(publish(room))
    assert "15,7 / 20" in read_by(room.lea)
    room.game.refresh_from_db()
    assert not has_published_marks(duplicate_game(room.game, room.teacher))
    publish(room, withdraw="1")
    assert announced[2:] == [{}] and "15,7" not in read_by(room.lea)


def test_published_marks_are_exported_and_erased_with_their_pupil():
    room = MarkedClass().play_two_rounds()
    adjust(room, NOE, override="3")
    adjust(room, SAM, comment="A suivi Léa Martin")
    publish(room)
    noe = PupilRecord([], lines=[room.game.school_class.entries.get(name=NOE)])
    assert [row["value"] for row in export_record(noe)["reports.publishedmark"]] == [3]
    for record in (noe, PupilRecord([room.lea])):
        erase_record(record)
    assert [(m.seat, m.comment) for m in room.game.published_marks.all()] == [
        (room.sam, "A suivi […]")
    ]
