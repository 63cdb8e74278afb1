"""The words of an agency's news, which its state holds as keys and figures."""

from django.utils.translation import gettext_lazy as _

from arena.models import Game
from arena.scenarios.minuit.rules.books import loot_text, money
from arena.scenarios.minuit.rules.tables import Loot, Tables
from common.numbers import number
from common.phrases import Phrase, Wordings, worded


def _contract_settled(paid: str, is_claim: bool, **figures: str) -> str:
    sentences = [_("%(contract)s : %(outcome)s. Gain : %(loot)s.") % figures]
    if paid:
        sentences.append(_("Déjà versé à minuit\u00a0: %(paid)s.") % {"paid": paid})
    if is_claim:
        sentences.append(str(_("L’assureur signe un Dossier Sinistre.")))
    return " ".join(sentences)


NEWS: Wordings = {
    "boss": _("Vous passez Boss de niveau %(level)s."),
    "series_lost": _("Série perdue à la Banque. %(district)s : +%(heat)s de Heat."),
    "insurer_calls": _("L’assureur vous propose un contrat rarissime."),
    "contract_settled": _contract_settled,
    "duel_won": _("%(house)s : victoire ! %(loot)s."),
    "offer": _("%(suitor)s fait une offre à %(artist)s !"),
    "unsigned_offer": _("Une agence inconnue fait une offre à %(artist)s !"),
    "offer_cancelled": _("Offre à %(artist)s annulée : %(paid)s vous sont rendus."),
    "offer_declined": _("%(artist)s décline votre offre. La prime est perdue."),
    "offer_accepted": _("%(artist)s accepte votre offre et rejoint la troupe !"),
    "artist_stays": _("%(artist)s reste dans votre troupe."),
    "artist_leaves": _("%(artist)s vous quitte. Indemnité : %(stars)s Étoiles."),
}


def news_text(phrase: Phrase, tables: Tables, game: Game) -> str:
    """A team is named when the news is read, since its name may change or be erased."""
    figures = dict.fromkeys(("contract", "outcome", "district", "house"), tables.words_for)
    return worded(
        phrase,
        NEWS,
        **figures,
        loot=lambda amounts: loot_text(Loot(**amounts)),
        paid=lambda amount: money(amount) if amount else "",
        stars=number,
        suitor=lambda key: next((team.name for team in game.teams.all() if team.key == key), "?"),
    )
