"""The words of a jury's questions: on a decision, and on a result that calls for a reason."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.economy.results.indicators import INDICATORS
from arena.models import Turn
from common.languages import Text
from common.numbers import euros, number, percent, quantity
from common.wording import labelled
from dashboard.meeting.moves import DECIDED, Move

NOTABLE = 0.1  # A share of demand that was missed or misjudged.


class Tie(TextChoices):
    """What a student had to do with a decision."""

    OWN = "own", gettext_lazy("Sur ses propres décisions")
    DESK = "desk", gettext_lazy("Sur une décision de son poste")
    TEAM = "team", gettext_lazy("Sur une décision de son équipe")


class Question(NamedTuple):
    fact: str
    ask: Text
    listen_for: Text  # For a juror who has not followed the game.
    tie: Tie = Tie.TEAM


class Angle(NamedTuple):
    levers: tuple[str, ...]
    indicator: str  # What the lever should move.
    ask: Text
    listen_for: Text


ANGLES = (
    Angle(
        ("price", "markdown"),
        "contribution",
        gettext_lazy(
            "Comment avez-vous choisi ce prix, et combien fallait-il vendre pour y gagner ?"
        ),
        gettext_lazy(
            "La marge sur chaque vente, la réaction des clients, le prix des concurrents."
        ),
    ),
    Angle(
        ("production", "subcontracting"),
        "revenue",
        gettext_lazy("D’où venait cette quantité, et que risquiez-vous en vous trompant ?"),
        gettext_lazy(
            "Une prévision de la demande, et le coût d’un surplus comparé à celui d’une vente "
            "manquée."
        ),
    ),
    Angle(
        ("marketing", "quality", "rse", "research"),
        "market_share",
        gettext_lazy("Qu’attendiez-vous de ce budget, et comment savez-vous s’il a été rentable ?"),
        gettext_lazy(
            "La marge gagnée comparée à la dépense, et un effet qui peut mettre plusieurs tours à "
            "venir."
        ),
    ),
    Angle(
        ("borrowing", "equity", "discounting", "factoring"),
        "net_cash",
        gettext_lazy("Quel besoin fallait-il financer, et pourquoi de cette façon ?"),
        gettext_lazy("Un besoin chiffré, sa durée, et le coût des autres financements."),
    ),
    Angle(
        ("machines", "hiring", "dismissals"),
        "utilisation",
        gettext_lazy(
            "Quelle activité prévoyiez-vous, et en combien de temps ce choix devait-il être "
            "rentable ?"
        ),
        gettext_lazy(
            "La capacité comparée à la demande, l’effet sur les charges fixes et sur le seuil de "
            "rentabilité."
        ),
    ),
    Angle(
        ("dividend", "placement"),
        "net_cash",
        gettext_lazy("Comment saviez-vous que l’entreprise pouvait se passer de cet argent ?"),
        gettext_lazy("La trésorerie prévue, les échéances à venir, les autres emplois possibles."),
    ),
)
ANY_ANGLE = Angle(
    (),
    "net_income",
    gettext_lazy("Quelle autre option aviez-vous, et pourquoi l’avoir écartée ?"),
    gettext_lazy("Un coût et un gain chiffrés, et ce que l’on savait au moment de décider."),
)


def angle_of(move: Move) -> Angle:
    return next((each for each in ANGLES if move.control.key in each.levers), ANY_ANGLE)


def on_move(move: Move, tie: Tie) -> Question:
    angle = angle_of(move)
    fact = move.sentence
    label, unit, *__ = INDICATORS[angle.indicator]
    known = [turn.facts.get(angle.indicator) for turn in (move.earlier, move.turn) if turn]
    if len(shown := [quantity(each, unit) for each in known if each is not None]) == 2:
        change = _("de %(before)s à %(after)s") % {"before": shown[0], "after": shown[1]}
        fact += f" {labelled(label, change)}."
    return Question(fact, angle.ask, angle.listen_for, tie)


def on_results(turns: Sequence[Turn]) -> Iterator[Question]:
    """The gravest first."""
    for turn in [each for each in turns if _rescue(each)][:1]:
        yield Question(
            _("Au tour %(round)s, la banque a dû avancer %(amount)s en urgence.")
            % {"round": turn.number, "amount": euros(_rescue(turn))},
            _("Quand pouviez-vous le voir venir, et qu’auriez-vous dû faire ?"),
            _(
                "Un budget de trésorerie, le besoin en fonds de roulement, un financement demandé "
                "à temps."
            ),
        )
    if (worst := min(turns, key=lambda turn: turn.facts["net_income"])).facts["net_income"] < 0:
        yield Question(
            _("Le tour %(round)s se termine sur une perte de %(amount)s.")
            % {"round": worst.number, "amount": euros(-worst.facts["net_income"])},
            _("Quelle part vient de vos décisions, et quelle part du marché ?"),
            _("Le prix, les volumes et les charges fixes, chacun avec son chiffre."),
        )
    if _missed(short := max(turns, key=_missed)) > NOTABLE:
        yield Question(
            _("Au tour %(round)s, l’entreprise n’a pas servi %(part)s de la demande.")
            % {"round": short.number, "part": percent(_missed(short), 0)},
            _("Combien cela vous a-t-il coûté, et qu’avez-vous changé ensuite ?"),
            _("Les ventes manquées multipliées par leur marge, et ce qui limitait l’offre."),
        )
    drains = [
        (earlier.facts["net_cash"] - turn.facts["net_cash"], turn)
        for earlier, turn in pairwise(turns)
        if turn.facts["net_income"] > 0 and turn.facts["net_cash"] < earlier.facts["net_cash"]
    ]
    if drains:
        fall, turn = max(drains, key=lambda drain: drain[0])
        yield Question(
            _(
                "Au tour %(round)s, le résultat net est de %(result)s, mais la trésorerie baisse "
                "de %(fall)s."
            )
            % {
                "round": turn.number,
                "result": euros(turn.facts["net_income"]),
                "fall": euros(fall),
            },
            _("Où est passé l’argent ?"),
            _("Les créances, le stock, un investissement, un remboursement ou un dividende."),
        )
    if _misjudged(wrong := max(turns, key=_misjudged)) > NOTABLE:
        yield Question(
            _(
                "Au tour %(round)s, l’équipe prévoyait %(expected)s ventes, pour une demande de "
                "%(demand)s."
            )
            % {
                "round": wrong.number,
                "expected": number(wrong.facts["expected_sales"]),
                "demand": number(wrong.facts["demand"]),
            },
            _("Sur quoi reposait cette prévision, et que vous a appris l’écart ?"),
            _("La saison, le prix, les concurrents, une étude."),
        )
    for turn in [each for each in turns if each.source not in DECIDED][:1]:
        yield Question(
            _("Au tour %(round)s, l’équipe n’a pris aucune décision.") % {"round": turn.number},
            _("Qu’auriez-vous changé au plan qui a été joué ?"),
            _("Une décision précise, et son effet attendu."),
        )


def _rescue(turn: Turn) -> float:
    return float(turn.facts.get("rescue_credit", 0) + turn.facts.get("forced_factoring", 0))


def _missed(turn: Turn) -> float:
    return float(turn.facts["unmet"] / max(1, turn.facts["sold"] + turn.facts["unmet"]))


def _misjudged(turn: Turn) -> float:
    expected = turn.facts["expected_sales"] if turn.source in DECIDED else 0
    return float(abs(turn.facts["demand"] / expected - 1)) if expected else 0
