"""The words of the engine's notices: as they happened, and as a forecast foresees them."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from common.languages import Text


class NoticeWording(NamedTuple):
    tone: str
    unit: str
    happened: Text
    foreseen: Text = ""  # Empty if a forecast does not mention it.


WORDINGS = {
    "order_short": NoticeWording(
        "warning",
        "count",
        _(
            "Commande spéciale incomplète (il en a manqué %(value)s)\u00a0: vous avez payé"
            " une pénalité."
        ),
        _(
            "Commande spéciale incomplète (il en manquerait %(value)s)\u00a0: vous "
            "paieriez une pénalité."
        ),
    ),
    "lot_short": NoticeWording(
        "warning",
        "count",
        _("Le lot promis était incomplet (il en a manqué %(value)s)\u00a0: le reste a été payé."),
        _("Le lot promis serait incomplet (il en manquerait %(value)s)."),
    ),
    "paid_promptly": NoticeWording(
        "success",
        "euros",
        _("%(value)s de factures vous ont été réglés en avance."),
        _("%(value)s de factures vous seraient réglés en avance."),
    ),
    "discount_granted": NoticeWording(
        "info",
        "euros",
        _("L’escompte accordé vous a coûté %(value)s."),
        _("L’escompte accordé vous coûterait %(value)s."),
    ),
    "priority_dividend": NoticeWording(
        "info",
        "euros",
        _("Vous avez versé un dividende prioritaire de %(value)s."),
        _("Vous verserez un dividende prioritaire de %(value)s."),
    ),
    "capacity_reached": NoticeWording(
        "warning",
        "count",
        _("L’atelier n’a pu lancer que %(value)s unités\u00a0: votre plan dépassait sa capacité."),
        _("L’atelier ne pourra lancer que %(value)s unités\u00a0: votre plan dépasse sa capacité."),
    ),
    "project_running": NoticeWording(
        "warning",
        "count",
        _("Projets non lancés, car le précédent n’était pas terminé\u00a0: %(value)s."),
        _("Projets qui ne seront pas lancés, car le précédent n’est pas terminé\u00a0: %(value)s."),
    ),
    "stock_obsolete": NoticeWording(
        "warning",
        "count",
        _("Unités d’une version arrêtée, dépréciées et soldées au tour suivant\u00a0: %(value)s."),
        _("Unités d’une version arrêtée, qui seraient dépréciées puis soldées\u00a0: %(value)s."),
    ),
    "shelves_full": NoticeWording(
        "warning",
        "count",
        _(
            "Une commande a été ramenée à %(value)s articles\u00a0: vous ne pouviez pas "
            "tout réceptionner."
        ),
        _(
            "Une commande sera ramenée à %(value)s articles\u00a0: vous ne pouvez pas tout"
            " réceptionner."
        ),
    ),
    "order_raised": NoticeWording(
        "warning",
        "count",
        _("Une commande a été portée à %(value)s articles, pour le minimum de votre fournisseur."),
        _("Une commande sera portée à %(value)s articles, pour le minimum de votre fournisseur."),
    ),
    "dismissals_reduced": NoticeWording(
        "warning",
        "count",
        _("Les licenciements ont été ramenés à %(value)s, soit tout votre effectif."),
        _("Les licenciements seront ramenés à %(value)s, soit tout votre effectif."),
    ),
    "spending_cut": NoticeWording(
        "error",
        "euros",
        _(
            "Votre plan dépassait de %(value)s ce que la banque finance : elle a "
            "réduit vos dépenses."
        ),
    ),
    "insurance_paid": NoticeWording(
        "success", "euros", _("Votre assurance vous a versé %(value)s.")
    ),
    "investment_refused": NoticeWording(
        "warning",
        "count",
        _("L’achat de machines a été refusé\u00a0: le crédit de sauvetage restait à rembourser."),
        _("L’achat de machines sera refusé\u00a0: le crédit de sauvetage reste à rembourser."),
    ),
    "dividend_reduced": NoticeWording(
        "warning",
        "euros",
        _("Les dividendes ont été ramenés à %(value)s, ce que vous pouviez distribuer."),
        _("Les dividendes seront ramenés à %(value)s, ce que vous pouvez distribuer."),
    ),
    "loan_reduced": NoticeWording(
        "warning",
        "euros",
        _("La banque n’a prêté que %(value)s."),
        _("La banque ne prêtera que %(value)s."),
    ),
    "covenant_broken": NoticeWording(
        "error",
        "euros",
        _(
            "Engagement non tenu envers la banque\u00a0: elle relève le taux des %(value)s que "
            "vous lui devez."
        ),
        _("Votre engagement envers la banque ne serait pas tenu, sur un prêt de %(value)s."),
    ),
    "covenant_broken_again": NoticeWording(
        "error",
        "euros",
        _(
            "Engagement non tenu deux fois de suite\u00a0: au tour suivant, la banque exige les "
            "%(value)s que vous lui devez."
        ),
        _(
            "Votre engagement ne serait toujours pas tenu\u00a0: la banque exigerait %(value)s au "
            "tour suivant."
        ),
    ),
    "covenant_fee": NoticeWording(
        "warning",
        "euros",
        _("Pour l’engagement non tenu, la banque vous facture %(value)s de commission."),
        _("Pour l’engagement non tenu, la banque vous facturerait %(value)s de commission."),
    ),
    "loan_called": NoticeWording(
        "error",
        "euros",
        _("La banque a exigé le remboursement immédiat de %(value)s."),
        _("La banque reprendra %(value)s dès le début du tour."),
    ),
    "placement_reduced": NoticeWording(
        "warning",
        "euros",
        _("Vous n’avez pu placer que %(value)s, faute de trésorerie."),
        _("Vous ne pourrez placer que %(value)s, faute de trésorerie."),
    ),
    "factoring_reduced": NoticeWording(
        "info",
        "euros",
        _("Vous n’aviez que %(value)s de factures à céder à l’affacturage."),
        _("Vous n’auriez que %(value)s de factures à céder à l’affacturage."),
    ),
    "discounting_reduced": NoticeWording(
        "info",
        "euros",
        _("Vous n’aviez que %(value)s de factures à escompter."),
        _("Vous n’auriez que %(value)s de factures à escompter."),
    ),
    "placement_called": NoticeWording(
        "warning",
        "euros",
        _("La banque a repris %(value)s sur votre placement pour combler le découvert."),
        _("La banque reprendrait %(value)s sur votre placement pour combler le découvert."),
    ),
    "forced_factoring": NoticeWording(
        "error",
        "euros",
        _(
            "Découvert dépassé\u00a0: la banque a cédé d’office %(value)s de vos factures,"
            " à prix fort."
        ),
        _(
            "Découvert dépassé\u00a0: la banque céderait d’office %(value)s de vos "
            "factures, à prix fort."
        ),
    ),
    "rescue_credit": NoticeWording(
        "error",
        "euros",
        _(
            "Découvert dépassé\u00a0: crédit de sauvetage coûteux de %(value)s. "
            "Aucun investissement ni dividende avant son remboursement."
        ),
        _(
            "Découvert dépassé\u00a0: la banque vous imposerait un crédit de sauvetage "
            "coûteux de %(value)s."
        ),
    ),
    "rescue_repaid": NoticeWording(
        "success", "euros", _("Vous avez remboursé %(value)s du crédit de sauvetage.")
    ),
    "resignations": NoticeWording(
        "warning",
        "count",
        _("Le moral est bas. Démissions\u00a0: %(value)s."),
        _("Le moral serait bas. Démissions à prévoir\u00a0: %(value)s."),
    ),
}
