"""What programmes add to other features' pages."""

from typing import Any

from arena.extensions import Panel
from dashboard.programmes.options import programme_of
from dashboard.programmes.outcomes import Outcomes
from dashboard.programmes.sequences import lesson_at_hand
from dashboard.reports.understanding import Understanding
from pedagogy.web.cards import seat_of_reader


def _lesson(page: Any) -> dict[str, Any] | None:
    return {"lesson": lesson} if (lesson := lesson_at_hand(page["game"])) else None


def _class_outcomes(page: Any) -> dict[str, Any] | None:
    programme = programme_of(page["game"])
    return {"by_heading": Outcomes(programme, page["known"])} if programme else None


def _pupil_outcomes(page: Any) -> dict[str, Any] | None:
    if not (programme := programme_of(page["game"])):
        return None
    known = Understanding(page["game"])
    pupil = next(each for each in known.pupils if each.reference == page["mark"].reference)
    return {"by_heading": Outcomes(programme, known), "pupil": pupil}


def _vocabulary(page: Any) -> dict[str, Any] | None:
    seat = None if page["query"] else seat_of_reader(page["request"])
    return {"programme": programme} if seat and (programme := programme_of(seat.game)) else None


PROGRAMME_PANELS = (
    Panel("staff-links", "programmes/link.html"),
    Panel("home-teaching", "programmes/home_card.html"),
    Panel("teacher-live", "programmes/lesson_at_hand.html", _lesson),
    Panel("understanding-views", "programmes/views.html", lambda page: {}),
    Panel("class-report", "programmes/class_report.html", _class_outcomes),
    Panel("pupil-trail", "programmes/pupil.html", _pupil_outcomes),
    Panel("card-shelves", "programmes/vocabulary.html", _vocabulary),
)
