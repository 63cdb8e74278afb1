"""Choosing when the future, or the best option, is unclear."""

from decimal import Decimal
from operator import mul

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from common.wording import all_of
from pedagogy.toolbox import exact
from pedagogy.toolbox.calculators.common import FIXED_COSTS, PRICE, UNIT_COST, VOLUME, unit_margin
from pedagogy.toolbox.fields import LARGEST, Names, Quantities, Quantity, percentage
from pedagogy.toolbox.tool import tool
from pedagogy.toolbox.working import NoAnswerError, Working, leaders, money, plain, rate

Values = list[Decimal]


@tool(
    "sensibilite",
    gettext_lazy("Analyse de sensibilité"),
    gettext_lazy("Dégrader une hypothèse à la fois, pour trouver celle qui pèse le plus."),
    "sensitivity",
    price=PRICE,
    unit_cost=UNIT_COST,
    volume=VOLUME,
    fixed_costs=FIXED_COSTS,
    change=percentage(gettext_lazy("Dégradation testée"), "5"),
)
def sensitivity(
    price: Decimal, unit_cost: Decimal, volume: Decimal, fixed_costs: Decimal, change: Decimal
) -> Working:
    w = Working()
    margin = unit_margin(w, price, unit_cost)
    result = margin * volume - fixed_costs
    w.step(
        _("Résultat central"),
        _("marge unitaire × quantités − charges fixes"),
        f"{exact.money(margin)} × {exact.plain(volume)} − {exact.money(fixed_costs)}",
        money(result),
        key=True,
    )
    stakes = {
        _("Prix en baisse"): (_("chiffre d’affaires"), price * volume),
        _("Coût variable en hausse"): (_("charges variables"), unit_cost * volume),
        _("Quantités en baisse"): (_("marge sur coût variable"), margin * volume),
        _("Charges fixes en hausse"): (_("charges fixes"), fixed_costs),
    }
    results, rows = {_("Central"): result}, []
    worst = leaders({name: stake for name, (__, stake) in stakes.items()})
    for name, (base, stake) in stakes.items():
        results[name] = after = result - change * stake
        w.step(
            _("Résultat, %(name)s") % {"name": name.lower()},
            _("résultat central − dégradation × %(base)s") % {"base": base},
            f"{exact.money(result)} − {exact.rate(change)} × {exact.money(stake)}",
            money(after),
            key=name in worst,
        )
        tipping = rate(result / stake) if stake > 0 and result >= 0 else "—"
        rows.append((name, money(after - result, signed=True), tipping))
    w.finding = _("Ce qui pèse le plus : %(worst)s.") % {"worst": all_of(worst).lower()}
    w.say(w.finding)
    if result < 0:
        w.say(_("Le résultat central est déjà une perte."), "warning")
    w.table(
        _("Une donnée à la fois"),
        (_("Hypothèse"), _("Effet"), _("Dégradation qui annule le résultat")),
        rows,
    )
    w.draw(
        _("Le résultat, selon la donnée dégradée"),
        "bar",
        (_("Aucune"), _("Prix"), _("Coût"), _("Volume"), _("Fixes")),
        {_("Résultat"): results.values()},
    )
    return w


@tool(
    "scenarios",
    gettext_lazy("Méthode des scénarios"),
    gettext_lazy("Éprouver un même plan dans trois avenirs."),
    "scenarios",
    price=PRICE,
    unit_cost=UNIT_COST,
    fixed_costs=FIXED_COSTS,
    available=Quantity(
        gettext_lazy("Quantités disponibles"),
        "1 000",
        help=gettext_lazy("Tout ce que vous pouvez livrer, stock compris."),
    ),
    low=Quantity(gettext_lazy("Demande défavorable"), "700"),
    central=Quantity(gettext_lazy("Demande centrale"), "1 000", known="demand"),
    high=Quantity(gettext_lazy("Demande favorable"), "1 300"),
)
def scenarios(
    price: Decimal,
    unit_cost: Decimal,
    fixed_costs: Decimal,
    available: Decimal,
    low: Decimal,
    central: Decimal,
    high: Decimal,
) -> Working:
    w, results, rows = Working(), {}, []
    margin = unit_margin(w, price, unit_cost)
    for name, demand in {
        _("Défavorable"): low,
        _("Central"): central,
        _("Favorable"): high,
    }.items():
        sold = min(demand, available)
        results[name] = result = sold * margin - fixed_costs
        w.step(
            _("Résultat %(name)s") % {"name": name.lower()},
            _("demande livrable × marge unitaire − charges fixes"),
            f"{exact.plain(sold)} × {exact.money(margin)} − {exact.money(fixed_costs)}",
            money(result),
            key=True,
        )
        rows.append((name, *map(plain, (sold, available - sold, demand - sold))))
    if (worst := min(results.values())) < 0:
        w.say(
            _("Dans le pire cas, ce plan perd %(worst)s. Pouvez-vous le supporter ?")
            % {"worst": money(-worst)},
            "warning",
        )
    else:
        w.say(_("Ce plan ne perd d’argent dans aucun des trois scénarios."), "success")
    w.table(
        _("Les quantités"), (_("Scénario"), _("Ventes"), _("Invendus"), _("Ventes manquées")), rows
    )
    w.draw(_("Le résultat, selon le scénario"), "bar", results, {_("Résultat"): results.values()})
    return w


@tool(
    "arbre-de-decision",
    gettext_lazy("Arbre de décision"),
    gettext_lazy("Comparer des choix par leur espérance, sans oublier leur pire issue."),
    "decision_tree",
    outcomes_a=Quantities(
        gettext_lazy("Choix A\u00a0: montant de chaque issue"),
        "−10 000 ; 0",
        unit="€",
        low=-LARGEST,
        help=gettext_lazy("Un coût est négatif."),
    ),
    chances_a=Quantities(
        gettext_lazy("Choix A\u00a0: probabilités"), "20 ; 80", unit="%", high=100
    ),
    outcomes_b=Quantities(
        gettext_lazy("Choix B\u00a0: montant de chaque issue"),
        "−10 800 ; −800",
        unit="€",
        low=-LARGEST,
    ),
    chances_b=Quantities(gettext_lazy("Choix B\u00a0: probabilités"), "5 ; 95", unit="%", high=100),
    outcomes_c=Quantities(
        gettext_lazy("Choix C\u00a0: montant de chaque issue"),
        unit="€",
        low=-LARGEST,
        optional=True,
    ),
    chances_c=Quantities(
        gettext_lazy("Choix C\u00a0: probabilités"), unit="%", high=100, optional=True
    ),
    cash=Quantity(
        gettext_lazy("Trésorerie disponible"),
        unit="€",
        low=-LARGEST,
        known="net_cash",
        optional=True,
    ),
)
def decision_tree(cash: Decimal | None, **lists: Values | None) -> Working:
    w, means, worst, rows = Working(), {}, {}, []
    for letter in "abc":
        name = _("Choix %(letter)s") % {"letter": letter.upper()}
        outcomes, chances = lists[f"outcomes_{letter}"] or [], lists[f"chances_{letter}"] or []
        if len(outcomes) != len(chances):
            raise NoAnswerError(_("%(name)s : il faut une probabilité par issue.") % {"name": name})
        if not outcomes:
            continue
        if sum(chances) != 1:
            raise NoAnswerError(
                _("%(name)s : les probabilités font %(chances)s, et non 100 %%.")
                % {"name": name, "chances": rate(sum(chances), 6)}
            )
        branches = list(zip(chances, outcomes, strict=True))
        means[name] = sum((chance * outcome for chance, outcome in branches), Decimal(0))
        worst[name] = min(outcome for chance, outcome in branches if chance)
        w.step(
            _("Espérance du choix %(letter)s") % {"letter": letter.upper()},
            _("somme des (probabilité × montant)"),
            " + ".join(f"{exact.rate(p)} × {exact.money(x)}" for p, x in branches),
            money(means[name]),
            key=True,
        )
        rows += [(f"{name}, issue {n}", rate(p), money(x)) for n, (p, x) in enumerate(branches, 1)]
    w.finding = _("Meilleure espérance : %(means)s.") % {"means": all_of(leaders(means))}
    w.say(w.finding)
    for name, outcome in worst.items():
        if cash is not None and outcome < 0 and cash + outcome < 0:
            w.say(
                _("%(name)s : sa pire issue, %(outcome)s, dépasse votre trésorerie.")
                % {"name": name, "outcome": money(outcome)},
                "warning",
            )
    w.table(_("Les branches"), (_("Branche"), _("Probabilité"), _("Montant")), rows)
    w.draw(
        _("En moyenne, et au pire"),
        "bar",
        means,
        {_("Espérance"): means.values(), _("Pire issue"): worst.values()},
    )
    return w


@tool(
    "matrice-multicritere",
    gettext_lazy("Matrice multicritère"),
    gettext_lazy("Noter des options sur plusieurs critères, pondérés selon vos priorités."),
    "weighted_criteria",
    criteria=Names(gettext_lazy("Critères"), gettext_lazy("Prix ; Qualité ; RSE")),
    weights=Quantities(
        gettext_lazy("Poids"),
        "50 ; 30 ; 20",
        help=gettext_lazy("Des pourcentages, ou des coefficients."),
        unit="%",
    ),
    marks_a=Quantities(
        gettext_lazy("Notes de l’option A"),
        "16 ; 10 ; 8",
        help=gettext_lazy("Toutes sur la même échelle."),
    ),
    marks_b=Quantities(gettext_lazy("Notes de l’option B"), "12 ; 15 ; 16", optional=True),
    marks_c=Quantities(gettext_lazy("Notes de l’option C"), optional=True),
)
def weighted_criteria(criteria: list[str], weights: Values, **marks: Values | None) -> Working:
    options = {
        _("Option %(key)s") % {"key": key[-1].upper()}: each for key, each in marks.items() if each
    }
    for name, values in {_("Poids"): weights, **options}.items():
        if len(values) != len(criteria):
            raise NoAnswerError(
                _(
                    "%(name)s : il faut une valeur par critère, soit %(criteria)s, et vous en avez "
                    "%(count)s."
                )
                % {"name": name, "criteria": len(criteria), "count": len(values)}
            )
    if not (total := sum(weights)):
        raise NoAnswerError(_("Tous les poids sont nuls : aucun critère ne compte."))
    w, shares, scores = Working(), [weight / total for weight in weights], {}
    for name, values in options.items():
        scores[name] = sum(m * weight for m, weight in zip(values, weights, strict=True)) / total
        w.step(
            name,
            _("somme des (note × poids)"),
            _weighted(values, shares),
            plain(scores[name]),
            key=True,
        )
    if len(scores) > 1:
        w.say(
            _("En tête : %(scores)s. Le classement résiste-t-il à d’autres poids ?")
            % {"scores": all_of(leaders(scores))}
        )
    if total != 1:
        w.say(
            _("Les poids font %(total)s : ils ont été ramenés à 100 %%.")
            % {"total": exact.plain(total * 100)}
        )
    rows = zip(criteria, shares, *options.values(), strict=True)
    w.table(
        _("La matrice"),
        (_("Critère"), _("Poids"), *options),
        ([name, rate(share), *map(plain, row)] for name, share, *row in rows),
    )
    w.finding = _("En tête : %(names)s") % {"names": all_of(leaders(scores))}
    w.draw(
        _("La note globale"), "bar", scores, {pgettext("a mark", "Note"): scores.values()}, "number"
    )
    return w


def _weighted(marks: Values, shares: Values) -> str:
    shares = exact.shortened(lambda *each: plain(sum(map(mul, marks, each))), *shares, least=4)
    terms = zip(marks, shares, strict=True)
    return " + ".join(f"{exact.plain(mark)} × {exact.rate(share)}" for mark, share in terms)
