"""For each thing that one of NOVA's situations says of a team, how a `Witness` would check it.

Each is keyed by a piece of its text. A cause whose truth is a constant, and which is not here,
states a principle of management and says nothing of the team."""

from arena.engine.market.customers import trend
from arena.engine.market.events import effects_of
from arena.engine.state import Occurrence
from pedagogy.tests.witness import STABLE, numbers_in

EQUITY = ("10", "11", "12", "6", "7")
CYCLE = ("3", "4")


def unit_margin(w):
    return w.shown("Prix") - w.shown("Coût variable")


def threshold(w):
    return w.shown("Charges fixes") / unit_margin(w)


def break_even_units(close):
    return close.fixed * close.sold / close.margin


def market(w, close):
    setup, number = w.game.rules.setup, close.played.position.round_number
    effects = effects_of(setup, [Occurrence(*each) for each in close.events], number)
    return sum(trend(setup, key, number, effects) for key in w.economy.segments)


def lacks_room(w):
    batch = max(1, float(f"{0.15 * w.shown('Capacité'):.2g}"))
    return w.shown("Demande estimée") + batch > w.shown("Capacité") + w.last.stock


def total_income(w):
    return sum(close.income for close in w.past)


def crossed(w):
    prices = (each.price for s in w.economy.segments.values() for each in s.thresholds)
    return max(price for price in prices if w.earlier.price < price <= w.last.price)


def incident_cost(w):
    return w.last.posted(w.question.story.split("\u00a0»")[0][2:], "658")


def terms(w, segment):
    return w.economy.segments[segment].payment_days


def supplier_days(w):
    key = w.last.decision.get("supplier", "usual")
    return w.economy.suppliers[key].payment_days


def was_forced(w):
    return w.last.posted("Affacturage forcé", "512") or w.last.posted("Crédit de sauvetage", "512")


def is_on_course_for_a_crunch(w):
    """On the team's own forecast, at the price that the story names."""
    projected = w.turn.known
    story_revenue = numbers_in(w.question.story)[1]
    return (
        abs(story_revenue - w.last.revenue) <= 50
        and projected["next_net_income"] > 0
        and projected["next_net_cash"] < w.now("5")
    )


def suggested_plan_pays(w):
    return w.shown("Ventes prévues") > threshold(w)


STORIES = {
    "Le loyer n’attend pas": suggested_plan_pays,
    "Un plan qui ne paie pas": lambda w: w.shown("Ventes prévues") < 1.1 * threshold(w),
    "Un concurrent vend moins cher": lambda w: min(w.last.rival_prices) < w.last.price,
    "Faut-il ouvrir les hostilités": lambda w: min(w.last.rival_prices) > w.last.price - 100,
    "Un gros client, un petit atelier": lacks_room,
    "Un gros client, et de la place": lambda w: not lacks_room(w),
    "Les ventes montent": is_on_course_for_a_crunch,
    "Votre trésorerie passera": lambda w: abs(numbers_in(w.question.story)[0] - w.now("5")) <= 50,
    "La machine qui se paierait": lambda w: (
        w.last.unmet and w.last.launched > 0.94 * w.last.capacity
    ),
    "Faut-il une machine de plus": lambda w: numbers_in(w.question.story)[1] == w.last.sold,
    "Défendre son bilan": lambda w: total_income(w) > 0,
    "Que vaut une entreprise": lambda w: total_income(w) <= 0,
    "La banque a pris la main": lambda w: was_forced(w) > 0,
    "Des ventes, et pourtant": lambda w: 0 < w.last.margin < w.last.fixed,
    "Des cartons": lambda w: w.last.stock > w.last.opening_stock and not w.last.unmet,
    "Loin de la prévision": lambda w: (
        abs(w.last.demand / w.last.decision["expected_sales"] - 1) > 0.1
    ),
    "Un atelier au ralenti": lambda w: w.last.launched < 0.7 * w.last.capacity,
    "Fallait-il s’en protéger": lambda w: abs(incident_cost(w) - w.shown("Coût direct")) <= 50,
    "L’argent de la banque": lambda w: w.last.moved("164") < 0,
    "Un bénéfice, et plus un euro": lambda w: w.last.income > 0 > w.now("5"),
    "L’atelier ne suit plus": lambda w: w.last.unmet and w.last.launched > 0.97 * w.last.capacity,
    "Plus vous vendez, plus": lambda w: w.last.margin < 0,
    "Rupture de stock": lambda w: w.last.unmet and w.last.launched < w.last.capacity,
    "Dans le vert": lambda w: 0 < w.last.operating < 0.15 * w.last.margin,
    "Le prix qui fait tiquer": lambda w: crossed(w) > 0,
}

CAUSES = {
    "first_price": {
        "Sans aucune vente": lambda w: w.coming.had(production=0).income < 0,
        "En arrêtant la production": lambda w: not w.coming.had(production=0).moved("6"),
        "Chaque enceinte vendue aide": lambda w: unit_margin(w) > 0,
        "Le prix dépasse le coût variable": lambda w: w.coming.had(production=10).income > 0,
        "Baisser le prix obligerait": lambda w: unit_margin(w) > 0,
        "Même à pleine capacité": lambda w: threshold(w) > w.shown("Capacité"),
        "À ce prix, l’atelier est assez": lambda w: threshold(w) <= w.shown("Capacité"),
        "Un budget marketing plus élevé": lambda w: (
            w.coming.had(marketing=w.coming.decision["marketing"] + 10**5).moved("623")
            > w.coming.moved("623")
        ),
    },
    "price_war": {
        "Votre prix était supérieur": lambda w: w.last.price > w.last.rival_price,
        "Votre prix était inférieur": lambda w: w.last.price < w.last.rival_price,
        "Vous avez manqué des ventes": lambda w: w.last.unmet > 0,
        "Vous avez pu servir tous": lambda w: w.last.unmet == 0,
        "Baisser le prix de 5": lambda w: (
            w.shown("Prix retenu") > 1.5 * (w.shown("Prix retenu") - w.shown("Coût variable"))
        ),
        "Vendre 5": lambda w: (
            1.05 * (0.95 * w.shown("Prix retenu") - w.shown("Coût variable"))
            >= w.shown("Prix retenu") - w.shown("Coût variable")
        ),
        "Quelques centimes autour": lambda w: any(
            s.thresholds for s in w.economy.segments.values()
        ),
    },
    "key_account": {
        "Le loyer et les salaires seront": lambda w: w.coming.moved(("613", "641")) > 0,
        "en plus vous ferait refuser": lacks_room,
        "en plus serait livré": lambda w: not lacks_room(w),
        "Une vente à l’enseigne entre": lambda w: terms(w, "key_account") == terms(w, "students"),
        "Vendre à l’enseigne oblige": lambda w: terms(w, "key_account") > supplier_days(w),
        "Dans un atelier plein": lambda w: unit_margin(w) > 0,
    },
    "cash_crunch": {
        "L’enseigne vous paie plus tard": lambda w: terms(w, "key_account") > supplier_days(w),
        "Plus vous vendez à l’enseigne": lambda w: terms(w, "key_account") > 0,
        "Le prix retenu ne couvre pas": lambda w: (
            w.shown("Prix retenu") * w.coming.launched < w.coming.moved(("601", "606"))
        ),
        "Les étudiants et les passionnés": lambda w: w.last.posted("Ventes\u00a0: Étud", "411") > 0,
        "Rembourser l’emprunt": lambda w: w.coming.debits("16") > 0,
        "Vous abordez ce tour": lambda w: w.now("5") < 0,
    },
    "machine_offer": {
        "À prix inchangé, la hausse": lambda w: w.shown("Dont matières") > w.shown("Matières, en"),
        "La demande estimée": lambda w: w.shown("Demande") > w.shown("Capacité actuelle"),
        "Votre capacité actuelle": lambda w: w.shown("Demande") <= w.shown("Capacité actuelle"),
        "Votre trésorerie nette actuelle": lambda w: w.now("5") >= w.economy.workshop.machine.cost,
    },
    "handover": {
        "Les capitaux propres ont augmenté": lambda w: w.now(EQUITY) < w.past[0].before(EQUITY),
        "Les capitaux propres ont diminué": lambda w: w.now(EQUITY) > w.past[0].before(EQUITY),
        "L’entreprise a servi plus": lambda w: (
            sum(9 * c.demand - 10 * c.served for c in w.past) < 0
        ),
        "Les emprunts pèsent": lambda w: w.now("16") < w.now(EQUITY),
        "L’entreprise serait transmise": lambda w: w.now("5") > 0,
    },
    "bank_steps_in": {
        "L’activité du tour a coûté": lambda w: w.last.operating < 0,
        "Vous avez payé la fabrication": lambda w: w.last.moved("3") > 0,
        "Les ventes facturées": lambda w: (
            w.last.moved("41") > w.last.posted("Affacturage forcé", "41")
        ),
        "Les échéances d’emprunt": lambda w: w.last.debits("164") > 0,
        "Vous avez commencé le tour": lambda w: w.last.before("5") < 0,
        "Vous avez versé des dividendes": lambda w: w.last.debits("457") > 0,
        "Vos clients particuliers": lambda w: w.last.posted("Ventes\u00a0: Étud", "411") > 0,
    },
    "below_break_even": {
        "La marge dégagée": lambda w: w.last.margin < w.last.fixed,
        "Le prix de vente est inférieur": lambda w: w.last.revenue < w.last.variable,
        "Servir toute la demande": lambda w: (
            w.last.margin * (w.last.sold + w.last.unmet) / w.last.sold > w.last.fixed
        ),
        "Même un atelier plein": lambda w: break_even_units(w.last) > w.last.capacity,
        "Un prix supérieur à la moyenne": lambda w: (
            w.last.price > w.last.rival_price
            and w.last.had(price=round(w.last.rival_price)).demand > w.last.demand
        ),
        "Les charges fixes ont augmenté": lambda w: w.last.fixed > w.earlier.fixed,
        "Le loyer et les salaires n’ont": lambda w: (
            w.last.had(production=0).moved("641") == w.last.moved("641")
        ),
        "À ce prix, vous avez vendu trop": lambda w: w.last.sold < break_even_units(w.last),
    },
    "dormant_stock": {
        "Vous avez fabriqué plus": lambda w: w.last.produced > w.last.demand + w.last.special,
        "Votre prévision de ventes": lambda w: w.last.decision["expected_sales"] > w.last.demand,
        "Votre prix dépassait": lambda w: w.last.price > w.last.rival_price,
        "Ce stock alourdit": lambda w: w.now("3") > 0,
        "Son coût variable a été": lambda w: w.now("3") == 0,
        "Le garder en réserve": lambda w: (
            w.last.had(production=0, subcontracting=0).moved("613") == w.last.moved("613")
        ),
    },
    "forecast_missed": {
        "Vos clients ont payé un autre": lambda w: w.last.revenue != w.last.sold * w.last.price,
        "Vous étiez plus cher": lambda w: w.last.price > w.last.rival_price,
        "Le stock disponible": lambda w: w.last.unmet > 0 and not w.last.stock,
        "La saison et l’actualité": lambda w: market(w, w.last) > market(w, w.earlier),
        "Inscrire une prévision": lambda w: (
            w.last.had(expected_sales=99_000).demand > w.last.demand
        ),
        "Produire davantage": lambda w: w.last.had(production=99_000).demand > w.last.demand,
    },
    "idle_workshop": {
        "Le plan de production": lambda w: w.last.decision["production"] < 0.7 * w.last.capacity,
        "L’équipe n’a pas pu": lambda w: w.last.launched < w.last.decision["production"],
        "Les salaires ont baissé": lambda w: (
            w.last.had(production=99_000).moved("641") > w.last.moved("641")
        ),
        "Ce faible volume": lambda w: (
            (full := w.last.had(production=99_000)).fixed / full.launched
            < w.last.fixed / w.last.launched
        ),
        "Une partie des ventes": lambda w: w.last.sold > w.last.produced,
        "Fabriquer davantage": lambda w: w.last.had(production=99_000).sold > w.last.sold,
        "Il aurait fallu embaucher": lambda w: w.last.decision["production"] > w.last.labour,
        "Vous avez payé du temps": lambda w: w.last.launched < w.last.labour,
    },
    "incident": {
        "Votre assurance a pris": lambda w: w.last.moved("7587") < 0,
        "Ce coût direct a suffi": lambda w: (
            w.last.operating < 0 <= w.last.operating + incident_cost(w) + w.last.moved("7587")
        ),
        "Des machines mal entretenues": lambda w: (
            w.last.opening["strengths"]["availability"] < 0.99
        ),
    },
    "new_debt": {
        "La somme empruntée": lambda w: (
            w.last.had(borrowing=0).after(STABLE) > w.last.after(STABLE)
        ),
        "La somme reçue": lambda w: w.last.had(borrowing=0).moved("70") != w.last.moved("70"),
        "Au rythme actuel": lambda w: (
            w.last.operating * 360 / w.days / -w.now((*EQUITY, "16")) > w.shown("Taux annuel")
        ),
        "Vous devez plus": lambda w: w.now("16") < w.now(EQUITY),
    },
    "profit_without_cash": {
        "Les ventes en attente": lambda w: w.last.unaided.moved("41") > 0,
        "Davantage d’argent": lambda w: w.last.moved("3") > 0,
        "Le cycle d’exploitation": lambda w: w.last.unaided.moved(CYCLE) > 0,
        "L’achat de machines": lambda w: w.last.moved("21") > 0,
        "Les charges du tour": lambda w: w.last.income < 0,
        "Le crédit que vous font": lambda w: w.last.moved("40") > 0,
        "Votre fonds de roulement": lambda w: w.last.unaided.moved(STABLE) > 0,
        "Une part de l’emprunt": lambda w: w.last.debits("16") > 0,
    },
    "saturated_workshop": {
        "Les machines ont limité": lambda w: w.last.machines < w.last.labour,
        "Le personnel a limité": lambda w: w.last.labour < w.last.machines,
        "Plus de publicité": lambda w: w.last.had(marketing=5 * 10**6).sold > w.last.sold,
        "Un prix un peu plus élevé": lambda w: (
            w.last.had(price=w.last.price + 5).sold == w.last.sold
        ),
        "La cadence élevée": lambda w: (
            w.last.had(production=w.last.capacity // 2).supply["scrap_rate"]
            < w.last.supply["scrap_rate"]
        ),
        "L’usure des machines": lambda w: w.company["strengths"]["availability"] < 0.99,
        "Un plan de production plus": lambda w: not w.last.had(production=99_000).unmet,
    },
    "selling_at_a_loss": {
        "Le prix ne paie même pas": lambda w: w.last.revenue < w.last.variable,
        "Les ventes du tour": lambda w: w.last.margin <= 0,
        "Il a manqué du volume": lambda w: w.last.had(production=99_000).operating >= 0,
        "Sans charges fixes": lambda w: w.last.margin > 0,
        "La perte d’exploitation": lambda w: -w.last.operating > w.last.fixed,
        "Les clients refusés": lambda w: w.last.price * w.last.sold > w.last.variable,
    },
    "stock_out": {
        "Vous avez lancé trop peu": lambda w: w.last.launched < w.last.demand,
        "L’atelier tournait déjà": lambda w: w.last.launched == w.last.capacity,
        "La demande a dépassé": lambda w: w.last.demand > w.last.decision["expected_sales"],
        "La commande spéciale": lambda w: w.last.special > 0,
        "Les rebuts expliquent": lambda w: w.last.scrapped >= w.last.unmet,
        "Le marché était plus porteur": lambda w: market(w, w.last) > market(w, w.earlier),
        "Votre stock de départ": lambda w: w.last.unmet > 0,
        "L’atelier pouvait": lambda w: w.last.had(production=99_000).launched > w.last.launched,
        "Votre fournisseur a refusé": lambda w: w.last.launched < w.last.decision["production"],
    },
    "thin_safety_margin": {
        "Les charges fixes absorbent": lambda w: w.last.fixed > 0.8 * w.last.margin,
        "Avec 5\u00a0% de ventes en moins, l’": lambda w: 0.95 * w.last.margin < w.last.fixed,
        "Perdre 1\u00a0% sur le prix": lambda w: w.last.variable > 0,
        "Le point mort": lambda w: w.last.fixed <= w.last.margin / 2,
        "Une hausse de 3": lambda w: w.last.revenue - 1.03 * w.last.variable <= w.last.fixed,
    },
    "threshold_crossed": {
        "Votre prix a atteint": lambda w: crossed(w) > 0,
        "Dans le même temps": lambda w: w.last.rival_price < w.earlier.rival_price,
        "Vous avez aussi réduit": lambda w: w.last.moved("623") < w.earlier.moved("623"),
        "Les clients restés fidèles": lambda w: w.last.price > w.earlier.price,
        "La hausse a réduit": lambda w: w.last.had(price=w.earlier.price).demand > w.last.demand,
        "Quelques centimes sous": lambda w: (
            w.last.had(price=crossed(w) - 10).demand > w.last.demand
        ),
    },
}

# The figures beside a story, by label. A pair is « before → after ».
GIVEN = {
    "Votre prix au tour": lambda w: w.last.price,
    "Votre prix, et la": lambda w: (w.last.price, w.last.rival_price),
    "Votre prix, avant": lambda w: (w.earlier.price, w.last.price),
    "Prix moyen de vos": lambda w: w.last.rival_price,
    "Prix de vente moyen": lambda w: w.last.revenue / w.last.sold,
    "Coût variable d’une enceinte vendue": lambda w: w.last.variable / w.last.sold,
    "Marge sur coût variable d’une": lambda w: w.last.margin / w.last.sold,
    "Demande reçue depuis": lambda w: sum(close.demand for close in w.past),
    "Dont demande non servie": lambda w: sum(close.unmet for close in w.past),
    "Demande prévue": lambda w: w.last.decision["expected_sales"],
    "Ventes réalisées": lambda w: w.last.sold,
    "Ventes, hors commande": lambda w: w.last.served,
    "Enceintes fabriquées": lambda w: w.last.produced,
    "Enceintes vendues": lambda w: w.last.sold,
    "Production lancée": lambda w: w.last.launched,
    "Production permise par les machines": lambda w: w.last.machines,
    "Production permise par le personnel": lambda w: w.last.labour,
    "Effectif pendant": lambda w: w.last.opening["headcount"],
    "Rebuts": lambda w: w.last.scrapped,
    "Stock au début": lambda w: w.last.opening_stock,
    "Stock disponible": lambda w: w.last.stock,
    "Chiffre d’affaires cumulé": lambda w: sum(close.revenue for close in w.past),
    "Charges variables": lambda w: w.last.variable,
    "Résultat d’exploitation": lambda w: w.last.operating,
    "Résultat net du tour": lambda w: w.last.income,
    "Résultat net cumulé": total_income,
    "Capitaux propres au départ": lambda w: -w.past[0].before(EQUITY),
    "Capitaux propres aujourd": lambda w: -w.now(EQUITY),
    "Emprunts au départ": lambda w: -w.past[0].before("16"),
    "Emprunts aujourd": lambda w: -w.now("16"),
    "Dettes financières": lambda w: -w.now("16"),
    "Dettes fournisseurs": lambda w: (-w.last.before("40"), -w.now("40")),
    "Créances clients, avant et": lambda w: (w.last.before("41"), w.last.unaided.after("41")),
    "(FRNG), hors secours": lambda w: (-w.last.before(STABLE), -w.last.unaided.after(STABLE)),
    "(BFR), hors secours": lambda w: (w.last.before(CYCLE), w.last.unaided.after(CYCLE)),
    "nette, hors secours": lambda w: (w.last.before("5"), w.last.unaided.after("5")),
    "Trésorerie nette aujourd": lambda w: w.now("5"),
    "Fonds de roulement (FRNG) aujourd": lambda w: -w.now(STABLE),
    "Besoin en fonds de roulement (BFR) aujourd": lambda w: w.now(CYCLE),
    "Factures cédées de force": lambda w: -w.last.posted("Affacturage forcé", "41"),
    "Crédit de sauvetage reçu": lambda w: w.last.posted("Crédit de sauvetage", "512"),
    "Délai de paiement de vos": supplier_days,
}
