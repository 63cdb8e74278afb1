from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from arena.games.identity.codes import normalise
from arena.games.rounds.replay import replay_game
from arena.models import Game
from arena.scenarios.contract import Capability
from arena.scenarios.registry import enabled_scenarios
from common.wording import one_by_one


class Command(BaseCommand):
    help = _(
        "Rejoue les tours clos d’une partie, et échoue à la moindre différence avec ce "
        "qui a été publié."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("code", nargs="+", metavar="CODE", help=_("les espaces sont ignorées"))

    def handle(self, *args: Any, code: list[str], **options: Any) -> None:
        game = Game.objects.filter(code=normalise("".join(code))).first()
        if not game:
            raise CommandError(_("Aucune partie ne porte ce code."))
        manifest = enabled_scenarios().get(game.scenario)
        if not manifest or Capability.REPLAY not in manifest.capabilities:
            raise CommandError(_("Le scénario de cette partie est désactivé, ou ne se rejoue pas."))
        verdicts = list(replay_game(game))
        for number, other_engine, differences in verdicts:
            if other_engine:
                finding = _(
                    "joué par une autre version du moteur (%(other_engine)s), non comparé"
                ) % {"other_engine": other_engine}
            else:
                finding = (
                    _("DIFFÉRENT (%(differences)s)") % {"differences": one_by_one(differences)}
                    if differences
                    else _("identique")
                )
            self.stdout.write(
                _("Tour %(number)s : %(finding)s") % {"number": number, "finding": finding}
            )
        if not verdicts:
            self.stdout.write(_("Aucun tour n’est encore clos."))
        if any(verdict.differences for verdict in verdicts):
            raise CommandError(_("Les résultats publiés diffèrent des résultats rejoués."))
