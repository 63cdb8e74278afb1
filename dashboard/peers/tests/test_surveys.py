import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.games.activities import set_activity_options
from arena.games.seats.seating import place_pupil
from arena.tests.classroom import new_seat, pupil_browser, text_of, url
from dashboard.peers.models import Rating
from dashboard.peers.surveys import give_ratings
from dashboard.peers.tests.test_webpa import EXAMPLE
from dashboard.privacy.records import PupilRecord, erase_record, export_record
from dashboard.reports.marking import set_scheme
from dashboard.reports.marks import MarkBook
from dashboard.reports.tests.marked_class import MarkedClass
from dashboard.reports.tests.test_publishing import publish, read_by

pytestmark = pytest.mark.django_db


@pytest.fixture
def room():
    """A team of five at 80 % of the IPG, who each have 10 out of 20 on the situations."""
    room = MarkedClass()
    room.members = [room.lea, room.sam, *(new_seat(room.game, n) for n in ("Cléo", "Dan", "Eva"))]
    for seat in room.members:
        place_pupil(room.game.pk, seat.pk, 1)
    room.play(dict.fromkeys(room.members, 0.5), (80, 30))
    set_scheme(room.game.pk, 0, [])
    set_activity_options(room.game.pk, peer_ratings=True)
    teacher(room, peer_weight="100 %", peer_floor="0", peer_ceiling="200")
    teacher(room, step="open")
    return room


def teacher(room, **fields):
    return room.browser.post(url("peer_ratings:teacher", room.game), fields, follow=True)


def rate(room, seat, row):
    fields = {str(member.pk): points for member, points in zip(room.members, row, strict=False)}
    return pupil_browser(seat).post(url("peer_ratings:rate", room.game), fields, follow=True)


def rate_as_in_the_example(room):
    for seat, row in zip(room.members, EXAMPLE, strict=False):
        give_ratings(seat, {m.pk: int(n) for m, n in zip(room.members, row, strict=True)})


def marks(room):
    found = room.marks()
    return [found[seat.name] for seat in room.members]


def test_closed_ratings_share_out_what_the_team_earned_together(room):
    rate_as_in_the_example(room)
    assert marks(room) == ["16,0"] * 5
    assert 'id="ratings-open"' in room.browser.get(url("reports:marks", room.game)).text
    assert "1,48" in text_of(teacher(room, step="close"))
    assert marks(room) == ["18,1", "20,0", "17,9", "13,7", "6,7"]  # 90.40, 100, 89.51, 68.42, 33.39
    set_scheme(room.game.pk, 50, [])
    assert marks(room) == ["14,0", "15,0", "14,0", "11,8", "8,3"]
    assert room.browser.get(url("reports:french_csv", room.game)).text.count(";1,48;") == 1
    set_activity_options(room.game.pk, peer_ratings=False)
    assert marks(room) == ["13,0"] * 5


def test_a_pupil_rates_the_whole_team_while_it_is_open_and_may_start_again(room):
    for row in ("4432", "00000", "44326"):
        assert "data-refusal" in rate(room, room.lea, row).text
    assert not Rating.objects.exists()
    rate(room, room.lea, "11111")
    assert 'id="answered"' in rate(room, room.lea, "44321").text
    again = pupil_browser(room.lea).get(url("peer_ratings:rate", room.game, again=1))
    assert again.text.count('type="radio"') == 30 and " checked" not in again.text
    teacher(room, step="close")
    assert "data-refusal" in rate(room, room.lea, "55555").text
    assert list(Rating.objects.order_by("rated").values_list("points", flat=True)) == [
        4,
        4,
        3,
        2,
        1,
    ]


def test_nothing_that_a_pupil_reads_or_subtracts_gives_a_teammates_rating(room):
    rate_as_in_the_example(room)
    teacher(room, step="close")
    publish(room)
    dan = room.members[3]
    assert "× 0,86" in read_by(dan)
    exported = export_record(PupilRecord([dan]))
    assert [row["rater"] for row in exported["peers.rating"]] == [dan.pk] * 5
    assert "0.855" not in str(exported)

    before = marks(room)
    publish(room, withdraw="1")
    assert "data-refusal" in teacher(room, step="open").text
    place_pupil(room.game.pk, room.sam.pk, 2)
    erase_record(PupilRecord([room.members.pop(0)]))
    assert marks(room) == before[1:]
    assert Rating.objects.count() == 3 * 4


def test_a_team_of_three_informs_the_teacher_and_gets_no_factor(room):
    rate_as_in_the_example(room)
    for seat in room.members[2:4]:
        place_pupil(room.game.pk, seat.pk, 2)
    page = teacher(room, step="close")
    assert "<td>5</td>" in page.text and "Moins de quatre membres" in text_of(page)
    assert marks(room) == ["16,0"] * 5 and not MarkBook(room.game).has_peer_factor


def test_queries_do_not_grow_with_the_class(room):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            teacher(room, step="close")
            publish(room)
        return len(captured)

    def start_again():
        room.game.peer_survey.delete()
        room.game.published_marks.all().delete()
        room.game.refresh_from_db()
        teacher(room, step="open")

    rate_as_in_the_example(room)
    queries()
    start_again()
    few = queries()
    start_again()
    for number in range(12):
        place_pupil(room.game.pk, new_seat(room.game, f"Élève {chr(65 + number)}").pk, 2)
    assert queries() == few
