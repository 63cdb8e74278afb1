"""What is read from a database saved with a round reopened and a championship running."""

from arena.models import Game, Team
from arena.tests.classroom import close_rounds
from competition.championship.audit.export import audit_digest, audit_file
from competition.championship.draw import fingerprint
from competition.championship.models import Championship
from competition.options import ranked_rounds
from dashboard.reports.marks import MarkBook


def figures():
    game, groups = Game.objects.get(is_reopened=True), Game.objects.filter(teacher=None)
    read = {"marks": _marks(game)}
    close_rounds(game)
    finished = Championship.objects.get(finished_at__isnull=False)
    assert len(audit_digest(finished)) == 64
    return read | {
        # The IPG's part then comes from today's engine.
        "situations_once_closed_again": {name: parts[1] for name, parts in _marks(game).items()},
        "ranked_rounds": [ranked_rounds(each) for each in groups.order_by("pk")],
        "withdrawn": [team.name for team in Team.objects.filter(is_withdrawn=True)],
        "audit_digest": fingerprint(audit_file(finished)),  # Byte for byte what 0.1.0 wrote.
    }


def _marks(game):
    return {
        mark.line.name: [mark.text, str(mark.situations), str(mark.company)]
        for mark in MarkBook(game).marks
    }
