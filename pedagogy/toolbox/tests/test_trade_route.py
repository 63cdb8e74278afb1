from dataclasses import replace
from decimal import Decimal

import pytest

from pedagogy.toolbox.catalogue import TOOLS
from pedagogy.toolbox.tests.using import outcome_of, results_of, rows_of, words_of
from pedagogy.toolbox.trade_route import Route

SLUG = "route-commerciale"
ROUTE = Route(
    *map(Decimal, (100, 30)), "minutes", *map(Decimal, (50, 80, 5, 200, "0.1", 0, 0)), "mmo"
)


def breakdown(**typed):
    return rows_of(outcome_of(SLUG, **typed).working.tables[0])


def test_every_figure_has_its_low_central_and_high_case():
    assert breakdown() == {
        "Prix de vente ajusté": ["72", "80", "88"],
        "Multiplicateur de hasard": ["0,9", "1", "1,1"],
        "Revenu brut": ["32 400", "40 000", "48 400"],
        "Coûts totaux": ["26 000", "26 000", "26 000"],
        "Profit net": ["6 400", "14 000", "22 400"],
        "Profit par trajet": ["1 280", "2 800", "4 480"],
        "Profit par heure": ["1 280", "2 800", "4 480"],
        "ROI": ["24,62 %", "53,85 %", "86,15 %"],
        "Marge bénéficiaire": ["19,75 %", "35 %", "46,28 %"],
    }


@pytest.mark.parametrize(
    ("typed", "label", "expected"),
    [
        ({"travel_time": 2, "time_unit": "hours"}, "Profit par heure", "700 Or"),
        ({"travel_time": 1, "time_unit": "days"}, "Profit par heure", "58,33 Or"),
        ({"extra_costs": -200, "currency": "Gils"}, "Profit net", "16 000 Gils"),
        ({"reputation": 50}, "Coûts totaux", "25 500 Or"),
        ({"reputation": 50, "extra_costs": -200}, "Coûts totaux", "24 000 Or"),
        ({"spoilage": 20}, "Revenu brut", "32 000 Or"),
        ({"spoilage": 20}, "Prix de vente d’équilibre", "65 Or"),
        ({}, "Prix de vente d’équilibre", "52 Or"),
        ({}, "Risque de perte", "0 %"),
        ({"sell_price": 40}, "Risque de perte", "100 %"),
        # The price is uniform from 40 to 120, and loses under 52.
        ({"game_type": "strategy", "fluctuation": 50}, "Risque de perte", "15 %"),
        # At the break-even price, 2d6 lose under 7: 15 throws out of 36.
        (
            {"game_type": "tabletop", "fluctuation": 0, "sell_price": 52},
            "Risque de perte",
            "41,67 %",
        ),
        ({"fluctuation": 0, "sell_price": 52}, "Risque de perte", "50 %"),
    ],
)
def test_a_figure_is_what_arithmetic_gives(typed, label, expected):
    assert results_of(SLUG, **typed)[label] == expected


@pytest.mark.parametrize("game_type", ["strategy", "mmo", "tabletop"])
@pytest.mark.parametrize("fluctuation", ["0.1", "1"])
def test_rolls_stay_between_the_cases_and_lose_as_often_as_stated(game_type, fluctuation):
    route = replace(
        ROUTE, game_type=game_type, fluctuation=Decimal(fluctuation), sell_price=Decimal(55)
    )
    low, _, high = route.cases()
    profits = [route.roll(seed).case.profit for seed in range(3000)]
    assert low.profit <= min(profits) < max(profits) <= high.profit
    assert sum(p < 0 for p in profits) / 3000 == pytest.approx(route.chance_of_loss(), abs=0.025)


def test_two_dice_run_from_minus_to_plus_thirty_per_cent():
    rolls = map(replace(ROUTE, game_type="tabletop").roll, range(400))
    luck = {sum(roll.dice): float(roll.case.luck) for roll in rolls}
    assert (luck[2], luck[7], luck[8], luck[12]) == (0.7, 1, 1.06, 1.3)


def test_a_seed_gives_its_own_roll_every_time():
    assert breakdown(seed=0) == breakdown(seed=0) != breakdown(seed=1)


def test_four_routes_are_compared_and_blanks_follow_the_first():
    typed = {"name": "Épices", "sell_price_2": 90, "travel_time_3": 10, "extra_costs_4": 0}
    assert breakdown(**typed)["Profit par heure"] == ["2 800", "3 800", "8 400", "3 000"]
    assert "Meilleur profit par heure : Route 3" in words_of(SLUG, **typed)


def test_no_route_is_the_best_when_all_lose():
    words = words_of(SLUG, sell_price=40, sell_price_2=45)
    assert "aucune de ces routes ne rapporte" in words
    assert "Meilleur" not in words
    assert "Meilleur" not in words_of(SLUG, sell_price=40, sell_price_2=90, travel_time_2=0)


def test_the_first_route_is_named_in_plain_view(client):
    page = client.get(f"/outils/{SLUG}", TOOLS[SLUG].example | {"name": "Épices", "trips_2": 9})
    assert page.context["form"].main_fields[0].name == "name"
    assert page.context["working"].steps_title.startswith("Épices")


@pytest.mark.parametrize(
    ("typed", "explanation"),
    [
        ({"travel_time": 0}, "pas de profit par heure"),
        ({"buy_price": 0, "extra_costs": 0}, "pas de ROI"),
        ({"sell_price": 0}, "pas de marge bénéficiaire"),
        ({"sell_price": 40}, "cette route perd 6 000 Or"),
        ({"capacity": 0}, "pas de prix d’équilibre"),
        ({"trips": 0}, "Le minimum est 1"),
        ({"trips": "2,5"}, "nombre entier"),
        ({"game_type": "poker"}, "Choisissez une option"),
        ({"name_2": "Route 1"}, "renommez"),
    ],
)
def test_an_awkward_route_is_explained(typed, explanation):
    assert explanation in words_of(SLUG, **typed)
