"""What a team should keep an eye on after a round. Each asks a question, and decides nothing."""

from django.utils.translation import gettext_lazy as _

from arena.economy.volumes import Figures, lost_to_quota
from arena.engine.inputs.schema import Data
from arena.scenarios.formulas import Scope

MOST_POINTS = 3

# The most pressing first: a condition, the concept, the sentence.
POINTS = (
    (
        "sold > 0 and contribution <= 0",
        "contribution",
        _(
            "Vos ventes ne couvrent pas leurs charges variables. Que laisse une vente, à votre "
            "prix ?"
        ),
    ),
    (
        "net_cash < 0",
        "net_cash",
        _(
            "Votre trésorerie nette est de {net_cash:euros}. Quelles sommes vont rentrer au "
            "prochain tour, et lesquelles vont sortir ?"
        ),
    ),
    (
        "demand == 0",
        "psychological_price",
        _("Personne n’a choisi votre offre. Jusqu’à quel prix vos clients vous suivent-ils ?"),
    ),
    (
        "operating_result < 0 and contribution > 0",
        "break_even",
        _(
            "Il a manqué {-operating_result:euros} de marge pour couvrir vos charges fixes. Où se "
            "situera le seuil de rentabilité de votre prochain plan ?"
        ),
    ),
    (
        "unmet > 0.05 * demand and utilisation >= 0.98",
        "capacity",
        _(
            "Vous êtes à pleine capacité, et {unmet / demand:percent} de la demande vous échappe. "
            "Ce surplus de clients va-t-il durer ?"
        ),
    ),
    (
        "over_quota > 0.05 * demand and utilisation < 0.98",
        "capacity",
        _(
            "Votre quota a écarté {over_quota / demand:percent} de la demande alors qu’il restait "
            "de la place. Ces clients auraient-ils couvert leur coût variable ?"
        ),
    ),
    (
        "unmet > 0.05 * demand and utilisation < 0.98 and over_quota == 0",
        "stock",
        _(
            "Vous avez refusé {unmet / demand:percent} de la demande sans être à pleine capacité. "
            "Quelle réserve vous protégerait d’une surprise\u00a0?"
        ),
    ),
    (
        "stock_units > 0.25 * sold and stock_units >= max(10, 0.015 * capacity)",
        "stock",
        _("Votre stock immobilise {stock_value:euros}. Votre prochain plan en tient-il compte ?"),
    ),
    (
        "receivables > 0.25 * revenue > 0",
        "bfr",
        _("Vos clients vous doivent {receivables:euros}. Quand cet argent arrivera-t-il ?"),
    ),
    (
        "availability < 0.95",
        "capacity",
        _(
            "Vos équipements ne sont plus disponibles qu’à {availability:percent}. Que vous coûte "
            "cette usure ?"
        ),
    ),
    (
        "morale < 0.95",
        "rse",
        _("Le moral de l’équipe est sous son niveau ordinaire. Quel effet sur son travail ?"),
    ),
    (
        "0 < operating_result < 0.12 * contribution",
        "safety_margin",
        _(
            "Une baisse des ventes de {operating_result / contribution:percent} effacerait votre "
            "bénéfice d’exploitation. Quelle erreur de prévision pouvez-vous supporter ?"
        ),
    ),
    (
        "True",
        "demand_share",
        _(
            "Vos concurrents connaissent maintenant votre prix, et vous le leur. Comment vont-ils "
            "réagir, et que dit l’actualité du prochain tour ?"
        ),
    ),
)


class WatchPoint(Data):
    text: str
    concept: str


def watch_points(facts: Figures) -> tuple[WatchPoint, ...]:
    scope = Scope({**facts, "over_quota": lost_to_quota(facts)})
    due = [(concept, text) for condition, concept, text in POINTS if scope.holds(condition)]
    return tuple(
        WatchPoint(text=scope.text(str(text)), concept=concept)
        for concept, text in due[:MOST_POINTS]
    )
