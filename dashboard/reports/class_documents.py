"""The class report and the certificates."""

from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from arena.models import Game, Turn
from common.documents.pdf import Document
from common.refusals import RefusedError
from common.wording import long_date, ordinal
from competition.ranking import Ranking
from dashboard.reports.marks import Mark, MarkBook
from dashboard.reports.mistakes import commonest_mistakes
from dashboard.reports.understanding import PupilMastery, Understanding
from pedagogy.cards import concepts
from pedagogy.grades.mastery import REVIEW_BELOW
from pedagogy.models import Participation

PODIUM = 3
MOST_CONCEPTS_NAMED = 4


def class_report(game: Game) -> Document:
    book, known = MarkBook(game), Understanding(game)
    ranking = Ranking(game, game.closed_rounds)
    turns = Turn.objects.filter(team__game=game, number__lt=game.open_round)
    history: dict[int, list[dict[str, float]]] = {}
    for team, facts in turns.values_list("team", "facts"):
        history.setdefault(team, []).append(facts)
    context = {
        "game": game,
        "book": book,
        "known": known,
        "ranking": ranking,
        "threshold": REVIEW_BELOW,
        "mistakes": commonest_mistakes(game, [each.key for each in known.outcomes]),
        "pupils": list(zip(book.marks, known.pupils, strict=True)),
        "companies": [
            (
                place,
                sum(facts["net_income"] for facts in history[place.team.pk]),
                history[place.team.pk][-1]["net_cash"],
            )
            for place in ranking.places
        ],
    }
    return Document(
        _("bilan de la classe %(game)s") % {"game": game}, "reports/pdf/class.html", context
    )


def certified(game: Game) -> list[Mark]:
    """Those who played."""
    marks = MarkBook(game).marks
    return [mark for mark in marks if mark.team_name and any(each.came for each in mark.rounds)]


def certificates(game: Game) -> Document:
    if not game.is_finished:
        raise RefusedError(_("Les attestations seront disponibles à la fin de la partie."))
    if not (marks := certified(game)):
        raise RefusedError(
            _("Aucun élève n’a joué cette partie\u00a0: il n’y a pas d’attestation.")
        )
    places = Ranking(game, game.closed_rounds).places
    ranks = {place.team.pk: place.rank for place in places}
    pupils = {pupil.reference: pupil for pupil in Understanding(game).pupils}
    closed_at = game.rounds.get(number=game.closed_rounds).closed_at
    day = long_date(timezone.localdate(closed_at, ZoneInfo(game.time_zone)))
    played = Participation.objects.filter(team__game=game, round_number__lte=game.round_count)
    last_teams = {p.seat_id: p.team for p in played.select_related("team").order_by("round_number")}
    pages = []
    for mark in marks:
        __, entry, seat = mark.line
        assert seat and seat.team
        team = last_teams.get(seat.pk, seat.team)
        rank = ranks[team.pk]
        lines = [
            _("a dirigé une entreprise dans la simulation de gestion %(scenario_title)s,")
            % {"scenario_title": game.scenario_title},
            _("avec l’équipe «\u00a0%(team)s\u00a0», qui a terminé %(rank)s sur %(companies)s.")
            % {"team": team, "rank": ordinal(rank), "companies": len(places)}
            if rank <= PODIUM
            else _("avec l’équipe «\u00a0%(team)s\u00a0».") % {"team": team},
            *_mastered(pupils[mark.reference]),
        ]
        pages.append(
            {
                "title": _("Attestation de participation"),
                "name": entry.name if entry else seat.name,
                "lines": lines,
                "team": team,
                "signature": _(
                    "Partie «\u00a0%(game)s\u00a0», animée par %(teacher)s et terminée le %(day)s."
                )
                % {"game": game, "teacher": game.teacher, "day": day},
            }
        )
    return Document(
        _("attestations %(game)s") % {"game": game},
        "pdf/certificates.html",
        {"certificates": pages},
    )


def _mastered(pupil: PupilMastery) -> list[str]:
    best = sorted(pupil.levels, key=lambda key: -pupil.levels[key])[:MOST_CONCEPTS_NAMED]
    names = [concepts()[key].name for key in best if pupil.levels[key] >= REVIEW_BELOW]
    return [_("Ses points forts\u00a0: %(names)s.") % {"names": " · ".join(names)}] if names else []
