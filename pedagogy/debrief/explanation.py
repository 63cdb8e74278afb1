"""A closed round, explained to its team. Amounts are in cents."""

from collections.abc import Mapping
from statistics import fmean, median_low
from typing import Self

from django.utils.translation import gettext as _

from arena.economy.volumes import lost_to_quota, whole_demand, why_unmet
from arena.engine.inputs.levers import Value
from arena.engine.inputs.schema import Data
from arena.scenarios.analysis import Analyst, Attribution, Played
from arena.scenarios.formulas import Prose
from common.languages import SOURCE_LANGUAGE, language, ngettext
from common.numbers import euros, number, percent, rounded_euros, rounded_parts
from common.wording import counted
from pedagogy.debrief.causes import cause_sentence, driver_names, leading_causes
from pedagogy.debrief.findings import Findings, findings_of
from pedagogy.debrief.watch_points import WatchPoint, watch_points

Figures = Mapping[str, float]

# Under this share of the fixed costs, a difference is not worth a pupil's attention.
NEGLIGIBLE = 0.01


class WaterfallStep(Data):
    key: str
    label: Prose
    amount: int
    meaning: Prose = ""  # Only debriefs stored by 0.1.0 have one.


class Waterfall(Data):
    """`start` and the steps sum to `end`, to the cent."""

    start_label: Prose
    start: int
    steps: tuple[WaterfallStep, ...]
    end_label: Prose
    end: int
    sentence: Prose
    is_cut: bool = False  # As in `Attribution`.
    has_markets: bool = False

    @property
    def wording(self) -> dict[str, bool]:
        """What the words of its causes depend on."""
        return {"is_cut": self.is_cut, "has_markets": self.has_markets}

    @property
    def rounded_steps(self) -> list[tuple[WaterfallStep, int]]:
        """Each with its amount in whole euros, so that they still add up."""
        gap = rounded_euros(self.end) - rounded_euros(self.start)
        amounts = rounded_parts([step.amount for step in self.steps], gap)
        return list(zip(self.steps, amounts, strict=True))


class WhatIf(Data):
    played: dict[str, Value]
    best: dict[str, Value]
    net_income: int
    gain: int
    sentences: tuple[Prose, ...]


class Luck(Data):
    draws: tuple[int, ...]  # Sorted.
    actual: int
    median: int
    sentences: tuple[Prose, ...]


class Debrief(Data):
    """Worded when it is read. Release 0.1.0 stored it whole, in French."""

    round_number: int
    language: str = SOURCE_LANGUAGE
    happened: tuple[Prose, Prose, Prose]
    gap: Waterfall | None  # From the team's forecast to its result; None with no forecast.
    why: Waterfall
    what_if: WhatIf | None
    luck: Luck | None
    watch: tuple[WatchPoint, ...]

    def in_competition(self) -> Self:
        """What may be shown while a competitive game runs."""
        return self.model_copy(update={"what_if": None, "luck": None})


def debrief(rules: Analyst, played: Played, previous: Played | None, key: str) -> Debrief:
    return explained(findings_of(rules, played, previous, key))


def explained(found: Findings) -> Debrief:
    """In the reader's language."""
    facts, expected = found.facts, found.forecast
    gap = forecast_gap(expected, facts) if expected else None
    return Debrief(
        round_number=found.round_number,
        language=language(),
        happened=(
            _sales(facts, expected, found),
            outcome_words(facts, expected),
            _lesson(facts, gap),
        ),
        gap=gap,
        why=_why(found.attribution, is_first=found.is_first, has_markets="export_revenue" in facts),
        what_if=_what_if(found),
        luck=_luck(found),
        watch=watch_points(facts),
    )


def result_words(cents: float) -> str:
    words = _("un bénéfice de %(amount)s") if cents >= 0 else _("une perte de %(amount)s")
    return words % {"amount": euros(abs(cents))}


def forecast_gap(expected: Figures, actual: Figures) -> Waterfall:
    """Volume is valued at the forecast margin, and price at the actual volume.

    With several markets, the forecast has been run again on what was sold in each."""

    def change(key: str) -> int:
        return int(actual[key] - expected[key])

    price, volume = 0, change("contribution")
    if is_flexed := "flexed_result" in expected:
        price = int(actual["revenue"] - expected["flexed_revenue"]) + change("exchange_result")
        volume = int(expected["flexed_result"] - expected["operating_result"])
    elif expected["sold"]:
        ratio = actual["sold"] / expected["sold"]
        price = round(actual["revenue"] - expected["revenue"] * ratio)
        volume = round(expected["contribution"] * (ratio - 1))
    cost = change("operating_result") - price - volume
    other = change("net_income") - change("operating_result")
    parts = [
        ("volume", _("Volume"), volume, _("Les quantités vendues pèsent le plus : %(amount)s.")),
        ("price", _("Prix"), price, _("Le prix moyen pèse le plus : %(amount)s.")),
        ("cost", _("Coûts"), cost, _("Les coûts pèsent le plus : %(amount)s.")),
        ("other", _("Intérêts et impôt"), other, _("Intérêts et impôt pèsent %(amount)s.")),
    ]
    if is_flexed:  # Its prices were the team's own, so only the rate can have moved them.
        told = _("Le change pèse le plus : %(amount)s.")
        parts[1:2] = [("price", _("Taux de change"), price, told)] if price else []
    start, end = int(expected["net_income"]), int(actual["net_income"])
    total = rounded_euros(end) - rounded_euros(start)
    shown = rounded_parts([part[2] for part in parts], total)
    # Tax only echoes the others, so it leads the sentence only when they are all nil.
    largest = max(range(len(parts) - any((price, volume, cost))), key=lambda n: abs(shown[n]))
    if start == end:
        sentence = _("Votre prévision de résultat était exacte.")
    elif abs(total) <= NEGLIGIBLE * actual["fixed_costs"]:
        sentence = _("Votre prévision de résultat était juste, à %(amount)s près.") % {
            "amount": euros(max(100, abs(total)))
        }
    else:
        sentence = _sentences(
            _("L’écart avec votre prévision est de %(gap)s.") % {"gap": euros(total, signed=True)},
            parts[largest][3] % {"amount": euros(shown[largest], signed=True)},
        )
    return Waterfall(
        start_label=_("Résultat prévu"),
        start=start,
        steps=tuple(WaterfallStep(key=part[0], label=part[1], amount=part[2]) for part in parts),
        end_label=_("Résultat obtenu"),
        end=end,
        sentence=sentence,
    )


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _units(count: float, found: Findings) -> str:
    return counted(count, found.one_unit, found.units)


def _sales(facts: Figures, expected: Figures | None, found: Findings) -> str:
    demand = facts["demand"]
    asked = _("Aucun client n’a choisi votre offre.")
    if demand:
        asked = _("Les clients vous ont demandé %(units)s.") % {"units": _units(demand, found)}
    foreseen = beyond = ""
    if expected:
        count = number(expected["expected_sales"])
        foreseen = _("Votre prévision était de %(count)s.") % {"count": count}
    if extra := whole_demand(facts) - demand:
        beyond = (
            _("Vous en avez vendu %(count)s de plus en soldes ou en commande spéciale.")
            if "trade_margin" in facts
            else _("Vous en avez vendu %(count)s de plus en commande spéciale.")
        ) % {"count": number(extra)}
    return _sentences(asked, foreseen, beyond, _left(facts, found))


def _left(facts: Figures, found: Findings) -> str:
    if unmet := facts["unmet"]:
        refused = {"count": number(unmet), "reason": why_unmet(facts)}
        return _("Vous en avez refusé %(count)s, %(reason)s.") % refused
    if "idle" in facts:  # A service: what is not sold is lost.
        return _("Capacité inemployée : %(units)s.") % {"units": _units(facts["idle"], found)}
    if stock := facts["stock_units"]:
        return _("Il vous reste %(units)s en stock.") % {"units": _units(stock, found)}
    return _("Il ne reste rien en stock.")


def outcome_words(facts: Figures, expected: Figures | None = None) -> str:
    """From facts that every scenario reports."""
    hoped = expected and _("Vous attendiez %(result)s.") % {
        "result": result_words(expected["net_income"])
    }
    cash = {"cash": euros(facts["net_cash"]), "despite": rescue_words(facts)}
    return _sentences(
        _("Le tour se solde par %(result)s.") % {"result": result_words(facts["net_income"])},
        hoped or "",
        _("Votre trésorerie nette est de %(cash)s%(despite)s.") % cash,
    )


def rescue_words(facts: Figures) -> str:
    """A rescue stops the overdraft at its limit, so net cash alone hides the shortfall."""
    if not (imposed := facts.get("forced_factoring", 0) + facts.get("rescue_credit", 0)):
        return ""
    return _(", malgré %(amount)s de secours imposés par la banque") % {"amount": euros(imposed)}


def _lesson(facts: Figures, gap: Waterfall | None) -> str:
    if not gap:
        return _("Sans prévision de ventes, impossible de dire ce qui vous a surpris.")
    is_close = abs(gap.end - gap.start) <= NEGLIGIBLE * facts["fixed_costs"]
    if not is_close or facts["unmet"] <= 0.05 * facts["demand"]:
        return gap.sentence
    if lost_to_quota(facts):
        limit = _("C’est votre quota qui a fixé vos ventes, pas la demande.")
    elif "idle" in facts:
        limit = _("C’est votre capacité qui a fixé vos ventes, pas la demande.")
    else:
        limit = _("C’est votre stock qui a fixé vos ventes, pas la demande.")
    return _sentences(_("Le résultat est proche de votre prévision."), limit)


def _why(attribution: Attribution, *, is_first: bool, has_markets: bool) -> Waterfall:
    wording = {"is_cut": attribution.is_cut, "has_markets": has_markets}
    start, parts, end, is_cut = attribution
    opening = (
        _("Avec le plan suggéré pour tous et un marché sans surprise, vous auriez eu %(result)s.")
        if is_first
        else _("Au tour précédent, vous aviez %(result)s.")
    )
    steps = tuple(
        WaterfallStep(key=key, label=label, amount=parts[key])
        for key, (label, _meaning) in driver_names(**wording).items()
    )
    rounded = rounded_parts(
        [step.amount for step in steps], rounded_euros(end) - rounded_euros(start)
    )
    shown = {step.key: amount for step, amount in zip(steps, rounded, strict=True)}
    causes = [cause_sentence(key, shown[key], None, **wording) for key in leading_causes(shown)]
    return Waterfall(
        start_label=_("Plan suggéré") if is_first else _("Tour précédent"),
        start=start,
        steps=steps,
        end_label=_("Ce tour"),
        end=end,
        sentence=_sentences(
            opening % {"result": result_words(start)},
            *(causes or [_("Rien n’est venu changer ce résultat.")]),
        ),
        is_cut=is_cut,
        has_markets=has_markets,
    )


def _what_if(found: Findings) -> WhatIf:
    facts, levers, best = found.facts, found.best_levers, found.best_net_income
    gain = int(best - facts["net_income"])
    if gain <= NEGLIGIBLE * facts["fixed_costs"]:
        sentences = [
            _(
                "Parmi les prix, volumes et budgets marketing voisins, "
                "aucun n’aurait fait nettement mieux à ce tour."
            )
        ]
    else:
        production = sum(int(v) for name, v in levers.items() if name.startswith("production"))
        if "idle" in facts:
            plan = _("Avec %(price)s et %(marketing)s de marketing, vous auriez eu %(result)s.")
        elif "trade_margin" in facts:
            plan = _(
                "Avec %(price)s, une commande de %(units)s et %(marketing)s de marketing, "
                "vous auriez eu %(result)s."
            )
        else:
            plan = _(
                "Avec %(price)s, une production de %(units)s et %(marketing)s de marketing, "
                "vous auriez eu %(result)s."
            )
        figures = {
            "price": _best_price(found),
            "units": _units(production, found),
            "marketing": euros(
                sum(int(v) for name, v in levers.items() if name.startswith("marketing"))
            ),
            "result": result_words(best),
        }
        more = rounded_euros(best) - rounded_euros(int(facts["net_income"]))
        sentences = [
            _sentences(plan % figures, _("C’est %(amount)s de mieux.") % {"amount": euros(more)}),
            _(
                "Ce plan est trouvé après coup, en connaissant la demande et les concurrents. "
                "Il ne vaut que pour ce tour, et ne prépare pas le suivant."
            ),
        ]
    return WhatIf(
        played=found.played_levers,
        best=levers,
        net_income=best,
        gain=gain,
        sentences=tuple(sentences),
    )


def _best_price(found: Findings) -> str:
    played, best = found.played_levers, found.best_levers
    if "export_revenue" not in found.facts:
        words = _("un prix de %(price)s") if "price" in best else _("un prix moyen de %(price)s")
        return words % {"price": euros(found.best_price, 2)}
    # A mean of several products, currencies and channels is no price that a team could type.
    moves = [int(best[x]) / int(played[x]) - 1 for x in best if x.startswith("price") and played[x]]
    if not moves or abs(move := fmean(moves)) < 0.005:
        return _("les mêmes prix")
    words = _("des prix plus hauts de %(gap)s") if move > 0 else _("des prix plus bas de %(gap)s")
    return words % {"gap": percent(abs(move), 0)}


def _luck(found: Findings) -> Luck:
    facts, draws, actual = found.facts, list(found.draws), int(found.facts["net_income"])
    median = median_low(draws)
    rerun = _("Nous avons rejoué vos décisions avec %(count)s autres tirages du hasard.")
    if draws[-1] - draws[0] < 100:
        spread = _("Tous donnent %(result)s.") % {"result": result_words(median)}
    else:
        span = {"low": euros(draws[0]), "high": euros(draws[-1])}
        spread = _sentences(_("Le résultat va de %(low)s à %(high)s.") % span, _gains(draws))
    luck = actual - median
    if abs(luck) <= NEGLIGIBLE * facts["fixed_costs"]:
        verdict = _("Votre tirage était ordinaire : ce résultat ne doit presque rien à la chance.")
    else:
        verdict = (
            _("La chance vous a donné %(amount)s de plus qu’un tirage ordinaire.")
            if luck > 0
            else _("La malchance vous a coûté %(amount)s par rapport à un tirage ordinaire.")
        ) % {"amount": euros(abs(luck))}
    told = (_sentences(rerun % {"count": len(draws)}, spread), verdict)
    return Luck(draws=tuple(draws), actual=actual, median=median, sentences=told)


def _gains(draws: list[int]) -> str:
    gains = sum(draw > 0 for draw in draws)
    if gains in (0, len(draws)):
        return _("Tous sont bénéficiaires.") if gains else _("Aucun n’est bénéficiaire.")
    words = ngettext("%(count)s est bénéficiaire.", "%(count)s sont bénéficiaires.", gains)
    return words % {"count": gains}
