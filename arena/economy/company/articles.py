"""The newspaper's stories in words. A company's name is never followed by a word that agrees."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from arena.economy.company.newspaper import Figures, Story, edition
from arena.models import Game, Team
from common.numbers import euros, percent

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class ArticleWording(NamedTuple):
    """`name` and `other` are the story's companies; `a` and `b` its figures."""

    headlines: tuple["StrOrPromise", ...]  # Taken in turn.
    text: "StrOrPromise"
    question: "StrOrPromise"  # For the class.
    formats: tuple[Callable[[float], str], ...]


class Article(NamedTuple):
    kind: str
    headline: str
    text: str
    question: str
    teams: list[Team]


_price = partial(euros, decimals=2)

WORDINGS = {
    "leader": ArticleWording(
        (_("%(name)s attire le plus de clients"), _("Les clients choisissent %(name)s")),
        _("Avec %(a)s du marché, personne n’a vendu davantage ce tour-ci."),
        _("Pourquoi les clients ont-ils préféré %(name)s\u00a0?"),
        (percent,),
    ),
    "new_leader": ArticleWording(
        (_("%(name)s s’empare du marché"), _("%(name)s double tout le monde")),
        _("La première place des ventes change de mains, avec %(a)s du marché."),
        _("Qu’a fait %(name)s pour vendre plus que les autres\u00a0?"),
        (percent,),
    ),
    "close_race": ArticleWording(
        (_("%(name)s et %(other)s au coude à coude"), _("Duel serré entre %(name)s et %(other)s")),
        _("%(a)s du marché contre %(b)s\u00a0: personne ne se détache."),
        _("Comment se démarquer d’un concurrent qui vend autant que vous\u00a0?"),
        (percent, percent),
    ),
    "surge": ArticleWording(
        (_("%(name)s gagne du terrain"), _("La percée signée %(name)s")),
        _("Sa part de marché bondit de %(a)s à %(b)s, la plus forte hausse du tour."),
        _("D’où viennent les nouveaux clients que %(name)s a gagnés\u00a0?"),
        (percent, percent),
    ),
    "top_profit": ArticleWording(
        (_("%(name)s signe le meilleur bénéfice"), _("Les comptes sourient à %(name)s")),
        _("%(a)s de bénéfice en un tour\u00a0: personne ne fait mieux."),
        _("Le bénéfice vient-il du prix, des quantités ou des coûts\u00a0?"),
        (euros,),
    ),
    "record": ArticleWording(
        (_("Bénéfice record pour %(name)s"), _("%(name)s fait tomber le record")),
        _("%(a)s en un seul tour\u00a0: du jamais-vu depuis le début de la partie."),
        _("Un bénéfice record, est-ce autant d’argent en banque\u00a0?"),
        (euros,),
    ),
    "dear_and_rich": ArticleWording(
        (_("%(name)s vend cher, et ça paie"), _("Le pari du prix fort réussit à %(name)s")),
        _("Le prix moyen le plus haut, %(a)s, et le meilleur bénéfice du tour, %(b)s."),
        _("Jusqu’où peut-on monter son prix sans y perdre\u00a0?"),
        (_price, euros),
    ),
    "big_not_rich": ArticleWording(
        (
            _("%(other)s facture plus, %(name)s gagne plus"),
            _("%(name)s gagne plus en facturant moins"),
        ),
        _(
            "%(other)s a le plus gros chiffre d’affaires, pour un résultat de %(b)s. "
            "%(name)s fait mieux\u00a0: %(a)s."
        ),
        _("Comment gagner plus avec un chiffre d’affaires plus petit\u00a0?"),
        (euros, euros),
    ),
    "comeback": ArticleWording(
        (_("%(name)s sort du rouge"), _("%(name)s redresse la barre")),
        _("Après une perte de %(a)s, l’entreprise gagne %(b)s ce tour-ci."),
        _("Qu’est-ce qui a changé chez %(name)s en un tour\u00a0?"),
        (euros, euros),
    ),
    "setback": ArticleWording(
        (_("Coup de frein chez %(name)s"), _("Un tour difficile pour %(name)s")),
        _("Après un bénéfice de %(a)s, l’entreprise perd %(b)s ce tour-ci."),
        _("Après une perte, que faut-il regarder en premier\u00a0?"),
        (euros, euros),
    ),
    "price_cut": ArticleWording(
        (_("Les prix chutent chez %(name)s"), _("Coup de rabot sur les prix chez %(name)s")),
        _("Son prix moyen passe de %(a)s à %(b)s, la plus forte baisse du tour."),
        _("Combien faut-il vendre en plus pour payer une baisse de prix\u00a0?"),
        (_price, _price),
    ),
    "price_rise": ArticleWording(
        (_("Les prix grimpent chez %(name)s"), _("%(name)s ose vendre plus cher")),
        _("Son prix moyen passe de %(a)s à %(b)s, la plus forte hausse du tour."),
        _("Combien de clients peut-on perdre quand on monte son prix\u00a0?"),
        (_price, _price),
    ),
    "cheapest": ArticleWording(
        (_("%(name)s joue les petits prix"), _("Le prix le plus bas est chez %(name)s")),
        _("À %(a)s en moyenne, l’entreprise obtient %(b)s du marché."),
        _("Le prix le plus bas suffit-il pour gagner de l’argent\u00a0?"),
        (_price, percent),
    ),
    "dearest": ArticleWording(
        (_("%(name)s affiche le prix le plus haut"), _("%(name)s mise sur un prix élevé")),
        _("À %(a)s en moyenne, l’entreprise obtient %(b)s du marché."),
        _("Qu’est-ce qui décide un client à payer plus cher\u00a0?"),
        (_price, percent),
    ),
    "same_price": ArticleWording(
        (_("Le même prix partout"), _("Pas un centime d’écart")),
        _("Toutes les entreprises vendent à %(a)s en moyenne. Qui bougera en premier\u00a0?"),
        _("À prix égal, comment un client choisit-il\u00a0?"),
        (_price,),
    ),
    "boom": ArticleWording(
        (_("Le marché s’envole"), _("Les ventes décollent")),
        _("Le chiffre d’affaires du secteur monte de %(b)s, à %(a)s."),
        _("Quand les ventes s’envolent, de quoi une entreprise peut-elle manquer\u00a0?"),
        (euros, percent),
    ),
    "slump": ArticleWording(
        (_("Coup de froid sur le marché"), _("Les ventes refluent")),
        _("Le chiffre d’affaires du secteur recule de %(b)s, à %(a)s."),
        _("Quand les ventes baissent, quelles charges restent à payer\u00a0?"),
        (euros, percent),
    ),
    "takings": ArticleWording(
        (_("Un marché de %(a)s"), _("Le secteur pèse %(a)s")),
        _("C’est le chiffre d’affaires de toutes les entreprises réunies, ce tour-ci."),
        _("Que reste-t-il d’un chiffre d’affaires, une fois tout payé\u00a0?"),
        (euros,),
    ),
    "all_win": ArticleWording(
        (_("Tout le monde gagne de l’argent"), _("Des comptes au vert partout")),
        _("Ensemble, les entreprises dégagent %(a)s de bénéfice."),
        _("Que faire d’un bénéfice\u00a0: le garder, l’investir ou le distribuer\u00a0?"),
        (euros,),
    ),
    "all_lose": ArticleWording(
        (_("Tout le secteur dans le rouge"), _("Personne n’échappe aux pertes")),
        _("Ensemble, les entreprises perdent %(a)s ce tour-ci."),
        _("Quand tout le monde perd, est-ce le marché ou les décisions\u00a0?"),
        (euros,),
    ),
}


def public_history(game: Game, number: int) -> list[Figures]:
    closed = game.rounds.filter(number__lte=number, closed_at__isnull=False)
    return list(closed.values_list("public", flat=True))


def articles_of(history: Sequence[Figures], teams: Sequence[Team]) -> list[Article]:
    """Names are read when the page is drawn, so a changed or erased one is in no old edition."""
    by_key = {team.key: team for team in teams}
    pupils = {team.key for team in teams if not team.is_bot}
    return [_article(story, by_key) for story in edition(history, pupils)]


def _article(story: Story, by_key: Mapping[str, Team]) -> Article:
    headlines, text, question, formats = WORDINGS[story.kind]
    teams = [by_key[key] for key in story.companies]
    figures = (show(figure) for show, figure in zip(formats, story.figures, strict=True))
    words = dict(zip(("name", "other"), (team.name for team in teams), strict=False))
    words.update(zip("ab", figures, strict=False))
    headline = headlines[story.told % len(headlines)]
    return Article(story.kind, headline % words, text % words, question % words, teams)
