"""The words of an offer that its scenario does not write: answers, terms and stakes."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.engine.dilemmas.terms import BASIS_POINTS
from arena.engine.inputs.dilemmas import Dilemma
from arena.engine.inputs.parameters import Economy
from arena.engine.state import Deal
from common.languages import Text
from common.numbers import euros, number, percent
from common.wording import labelled

LEVER = gettext_lazy("Réponse à l’offre")
ANSWERS: dict[str, Text] = {
    "": gettext_lazy("Sans réponse"),
    "refuse": gettext_lazy("Refus"),
    "accept": gettext_lazy("Acceptation"),
    "counter_1": gettext_lazy("Contre-offre prudente"),
    "counter_2": gettext_lazy("Contre-offre ferme"),
    "counter_3": gettext_lazy("Contre-offre audacieuse"),
}
EFFECTS: dict[str, Text] = {
    "attraction": gettext_lazy("Votre attrait"),
    "materials_cost": gettext_lazy("Coût de vos achats"),
    "supplies_cost": gettext_lazy("Autres charges variables"),
    "overheads": gettext_lazy("Loyer et frais de structure"),
    "machine_capacity": gettext_lazy("Capacité de vos équipements"),
    "labour_capacity": gettext_lazy("Capacité de votre personnel"),
    "good_output": gettext_lazy("Part de l’activité sans défaut"),
    "interest_rates": gettext_lazy("Taux d’intérêt"),
    "payment_days": gettext_lazy("Délais de paiement de vos clients"),
}


def price_words(dilemma: Dilemma, deal: Deal) -> str:
    """The one figure that is bargained over."""
    if dilemma.kind == "prompt_payment":
        return percent(deal.price / BASIS_POINTS)
    return euros(deal.price, 2 if dilemma.kind == "lot" else 0)


def terms_words(economy: Economy, deal: Deal) -> str:
    dilemma = economy.dilemmas[deal.key]
    figures = {"price": price_words(dilemma, deal), "share": percent(dilemma.share, 0)}
    match dilemma.kind:
        case "lot":
            return _("%(units)s %(noun)s à %(price)s pièce, soit %(total)s, payés comptant.") % {
                "units": number(deal.units),
                "noun": economy.products[deal.product].units,
                "price": figures["price"],
                "total": euros(deal.units * deal.price),
            }
        case "prompt_payment":
            return (
                _(
                    "%(share)s de ses factures en attente à la fin du tour sont réglés aussitôt, "
                    "contre un escompte de %(price)s."
                )
                % figures
            )
        case "stake":
            return _("%(price)s d’argent frais, contre %(share)s de votre entreprise.") % figures
        case "royalty":
            return _("Une redevance de %(price)s HT, encaissée aussitôt.") % figures
        case "fee" if dilemma.charge == "bonus":
            return _("Une prime de %(price)s, plus les cotisations patronales.") % figures
        case "fee":
            return _("Une dépense de %(price)s HT, payée aussitôt.") % figures


def outcome_words(deal: Deal) -> str:
    if not deal.answer:
        return _("Sans réponse, l’offre a été refusée.")
    if deal.answer == "refuse":
        return _("Offre refusée.")
    if deal.answer == "accept":
        return _("Offre acceptée.")
    if deal.is_struck:
        return _("Contre-offre acceptée.")
    return _("Contre-offre rejetée\u00a0: pas d’accord.")


def effect_words(economy: Economy, dilemma: Dilemma) -> list[str]:
    effects = []
    for name, factor in dilemma.sequel.modifiers.items():
        kind, __, segment = name.partition(".")
        label = f"{EFFECTS[kind]} ({economy.segments[segment].name})" if segment else EFFECTS[kind]
        decimals = 1 if round(factor * 1000) % 10 else 0
        effects.append(labelled(label, percent(factor - 1, decimals, signed=True)))
    if dividend := dilemma.sequel.dividend:
        effects.append(
            _("Dividende prioritaire\u00a0: %(share)s du bénéfice distribuable")
            % {"share": percent(dividend, 0)}
        )
    return effects


def sequel_timing(dilemma: Dilemma) -> str:
    rounds = dilemma.sequel_rounds
    if len(rounds) == 1:
        return _("Tour %(first)s") % {"first": rounds[0]}
    return _("Tours %(first)s à %(last)s") % {"first": rounds[0], "last": rounds[-1]}
