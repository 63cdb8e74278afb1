"""What a team of a test game would have been spared, because it made no sense."""

from contextlib import suppress

from django.utils.translation import gettext as _

from arena.scenarios.calibration.games import ROUNDS
from arena.scenarios.formulas import FIELD, Facts, Scope, UnknownError
from arena.scenarios.situations import Situation
from common.wording import quoted
from dashboard.editor.trials.simulation import Simulation
from pedagogy.situations.exercises import senseless_draws
from pedagogy.situations.versions import makes_sense, trial_values


def senseless_in(game: Simulation) -> dict[str, str]:
    """A first example for each situation at fault, by its key."""
    found: dict[str, str] = {}
    for number in range(1, ROUNDS + 1):
        facts = game.known(number)
        for key, situation in game.rules.situations.items():
            if key not in found and _is_due(situation, facts, number):
                with suppress(UnknownError):
                    if fault := _first_fault(situation, _best_scope(situation, facts)):
                        title = FIELD.sub("…", situation.title)
                        title = title if title.startswith(("«", "“")) else quoted(title)
                        found[key] = _("%(title)s, au tour %(number)s : %(fault)s") % {
                            "title": title,
                            "number": number,
                            "fault": fault,
                        }
    return found


def _is_due(situation: Situation, facts: Facts, number: int) -> bool:
    if situation.round:
        return situation.round == number
    return Scope(facts, situation.let).holds(situation.condition)


def _best_scope(situation: Situation, facts: Facts) -> Scope:
    """Values that make no sense are drawn again, so they are a fault only if all do."""
    scopes = [Scope(facts, situation.let | values) for values in trial_values(situation)]
    return next((each for each in scopes if each.holds(situation.sensible)), scopes[0])


def _first_fault(situation: Situation, scope: Scope) -> str:
    if not scope.holds(situation.sensible):
        return _("vos chiffres démentent son champ « Elle a un sens si » (%(sensible)s).") % {
            "sensible": situation.sensible
        }
    if not makes_sense(situation, scope):
        return _("son récit ou son corrigé citerait une quantité négative.")
    for figure in situation.figures:
        for drawn in senseless_draws(figure, scope):
            question, working = drawn.text(figure.question), drawn.text(figure.working)
            return _(
                "un tirage demanderait « %(question)s », avec pour corrigé « %(working)s »"
            ) % {"question": question, "working": working}
    return ""
