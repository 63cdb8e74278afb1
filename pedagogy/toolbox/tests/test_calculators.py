"""Expected figures come from published exercises, or from the examples on the models' cards."""

import re
from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy_financial import npv

from common.charts.svg import draw
from common.numbers import NumberError, parse_number
from pedagogy.cards import decision_models
from pedagogy.toolbox.catalogue import CALCULATORS, TOOLS
from pedagogy.toolbox.fields import Quantities, Quantity
from pedagogy.toolbox.irr import internal_rates
from pedagogy.toolbox.tests.using import outcome_of, results_of, rows_of, words_of

PUBLISHED = [
    # IUT en ligne, analyse financière, TD 6.
    (
        "seuil-de-rentabilite",
        {"revenue": 375000, "variable_costs": 281250, "fixed_costs": 62500},
        {"Seuil de rentabilité": "250 000 €", "Point mort": "jour 240 sur 360"},
    ),
    # Gualino.
    (
        "seuil-de-rentabilite",
        {"revenue": 6100, "variable_costs": 3050, "fixed_costs": 1220, "price": "30,50"},
        {"Seuil de rentabilité": "2 440 €", "Seuil en quantités": "80"},
    ),
    (
        "cout-volume-profit",
        {"price": "30,50", "unit_cost": "15,25", "fixed_costs": 1220},
        {"Seuil en quantités": "80"},
    ),
    # Comptazine, BTS CG.
    (
        "frng-bfr",
        {
            "stable_uses": 2389,
            "stable_resources": 4677,
            "current_assets": 5157,
            "current_liabilities": 2567,
        },
        {"FRNG": "2 288 €", "BFR": "2 590 €", "Trésorerie nette": "−302 €"},
    ),
    # The documentation of numpy-financial.
    ("van-tri", {"rate": 8, "flows": "-40000;5000;8000;12000;30000"}, {"VAN": "3 065,22 €"}),
    ("van-tri", {"flows": "-100\n39\n59\n55\n20"}, {"TRI": "28,095 %"}),
    ("van-tri", {"flows": "-100;0;0;74"}, {"TRI": "−9,55 %"}),
    ("emprunt", {"principal": 2500, "yearly": "8.24", "months": 12}, {"Mensualité": "217,75 €"}),
    # InstantCert's accounting lesson.
    (
        "cump",
        {"units": 500, "value": 1200, "moves": "-300;100;-250;300", "costs": "3,50;4"},
        {"Sortie\u00a01": "720 €", "Sortie\u00a02": "691,67 €"} | {"Stock final": "1 338,33 €"},
    ),
]
WORKED_OUT = [
    # 8 000 ÷ 1,08² + 50 000 ÷ 1,08³ − 40 000.
    ("van-tri", {"rate": 8, "flows": "-40 000\n0\n8 000\n50 000"}, {"VAN": "6 550,32 €"}),
    ("van-tri", {"flows": "-20000" + ";12000" * 6 + ";-30000"}, {"TRI": "−21,37 % et 50,51 %"}),
    # −100 × (x − 1,1)², −1 000 × (x − 1,1)³ and −(x − 1)(x − 2)(x − 3), for x = 1 + TRI.
    ("van-tri", {"flows": "-100;220;-121"}, {"TRI": "10 %"}),
    ("van-tri", {"flows": "-1000;3300;-3630;1331"}, {"TRI": "10 %"}),
    ("van-tri", {"flows": "0;-1;6;-11;6;0"}, {"TRI": "0 %, 100 % et 200 %"}),
    # The TRI as the tool prints it.
    ("van-tri", {"rate": "28,095\u00a0%", "flows": "-100;39;59;55;20"}, {"VAN": "0 €"}),
    ("emprunt", {"yearly": "3,125 %", "principal": 96000}, {"Taux mensuel": "0,2604 %"}),
    ("cout-volume-profit", {"price": "1,125", "unit_cost": "0,5"}, {"Marge unitaire": "0,625 €"}),
    # 2 750 € for 900 units, of which 550 leave.
    (
        "cump",
        {"method": "period"},
        {"CUMP de la période": "3,0556 €", "Stock final": "1 069,44 €"},
    ),
    (
        "emprunt-annuel",
        {"method": "principal"},
        {"Première annuité": "25 000 €", "Dernière annuité": "21 000 €"}
        | {"Amortissement constant": "20 000 €", "Coût du crédit": "15 000 €"},
    ),
    # 1 % a month on 1 200, 1 100, … 100.
    (
        "emprunt",
        {"principal": 1200, "yearly": 12, "method": "principal"},
        {"Coût du crédit": "78 €"},
    ),
]
ON_PAPER = {
    # +20 % for −10 %.
    "elasticite-observee": {"Élasticité": "−2", "Variation du chiffre d’affaires": "+4 000 €"},
    # 5 000 ÷ (1 − 1,05⁻⁵).
    "emprunt-annuel": {"Annuité": "23 097,48 €"},
    # 110 units move from the product at 50 € to the one at 20 €; 100 more are sold, at 32 €.
    "ecart-de-composition": {
        "Écart sur prix": "+110 €",
        "Écart de composition": "−3 300 €",
        "Écart de volume": "+3 200 €",
        "Écart total": "+10 €",
    },
    "elasticite": {
        "Nouvelle demande": "1 200",
        "Nouvelle marge totale": "18 000 €",
        "Variation des ventes qui garde la marge": "+33,33 %",
    },
    "prix-psychologique": {
        "Prix psychologique": "45 €",
        "Meilleur taux d’acceptation": "65 %",
        "Prix le plus rentable": "50 €",
    },
    "cout-volume-profit": {
        "Résultat": "5 000 €",
        "Prix d’équilibre": "45 €",
        "Quantités pour le résultat visé": "1 150",
    },
    "analyse-marginale": {
        "Coût moyen actuel": "45 €",
        "Coût marginal": "30 €",
        "Gain marginal": "800 €",
    },
    "couts-pertinents": {"Gain de la commande": "−400 €", "Prix plancher": "40 €"},
    "ecarts": {
        "Écart total": "+1 700 €",
        "Écart sur quantités": "+5 000 €",
        "Écart sur prix": "−3 300 €",
    },
    "budget-de-tresorerie": {
        "Trésorerie finale": "8 000 €",
        "Solde le plus bas": "−7 000 €",
        "Financement à trouver": "3 000 €",
    },
    "van-tri": {"Récupération de la mise": "année 4"},
    "rentabilite": {
        "Rotation des capitaux": "5",
        "Rentabilité économique": "15 %",
        "Rentabilité financière avant impôt": "21 %",
    },
    "sensibilite": {
        "Résultat, prix en baisse": "2 500 €",
        "Résultat, coût variable en hausse": "3 500 €",
        "Résultat, quantités en baisse": "4 000 €",
    },
    "scenarios": {"Résultat défavorable": "−1 000 €", "Résultat favorable": "5 000 €"},
    "arbre-de-decision": {"Espérance du choix A": "−2 000 €", "Espérance du choix B": "−1 300 €"},
    "matrice-multicritere": {"Option A": "12,6", "Option B": "13,7"},
    "productivite": {"Productivité par personne": "250", "Coût unitaire du travail": "12 €"},
    "capacite": {"Taux de charge": "128 %", "Manque": "350"},
}


def test_each_decision_model_has_a_calculator():
    assert CALCULATORS.keys() == decision_models().keys()


@pytest.mark.parametrize(
    ("slug", "typed", "expected"),
    PUBLISHED + WORKED_OUT + [(slug, {}, figures) for slug, figures in ON_PAPER.items()],
)
def test_a_tool_gives_the_known_answer(slug, typed, expected):
    results = results_of(slug, **typed)
    assert {label: results[label] for label in expected} == expected


def test_a_loan_starts_as_published_and_ends_repaid():
    rows = rows_of(outcome_of("emprunt").working.tables[0])
    assert rows["1"] == ["17,17 €", "200,58 €", "217,75 €", "2 299,42 €"]
    assert rows["12"][-1] == "0 €"


@pytest.mark.parametrize("slug", ["emprunt", "emprunt-annuel"])
@pytest.mark.parametrize("method", ["instalments", "principal"])
@pytest.mark.parametrize("yearly", ["0", "3,125"])
def test_a_loan_repays_what_was_borrowed(slug, method, yearly):
    working = outcome_of(slug, principal="1000,01", method=method, yearly=yearly).working
    repaid = [parse_number(row[2]) for row in working.tables[0].rows]
    assert sum(repaid) == Decimal("1000.01")


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.integers(-50_000, 50_000), min_size=2, max_size=12))
def test_every_rate_cancels_the_van_and_none_is_missed(flows):
    rates = internal_rates(flows)
    for each in rates:
        assert abs(npv(each, flows)) <= 1e-9 * npv(each, [abs(flow) for flow in flows])
    grid = [(step / 20 + 0.0007, npv(step / 20 + 0.0007, flows)) for step in range(-19, 100)]
    for (low, before), (high, after) in pairwise(grid):
        assert before * after >= 0 or any(low <= each <= high for each in rates)


@pytest.mark.parametrize(
    "flows",
    [
        "−40 000 € ; 5 000 ; 8\u202f000,00 ; 12000.0 ; 30 000 ;",
        "\r\n-40000\r\n5000;\r\n8000\r\n12000\r\n30000\r\n\r\n",
        "\u201340 000\n5 000\n8 000\n12 000\n30 000",
        "-40000\t5000\t8000\t12000\t30000",
    ],
)
def test_flows_are_read_as_people_type_and_paste_them(flows):
    assert results_of("van-tri", rate="8 %", flows=flows)["VAN"] == "3 065,22 €"


@pytest.mark.parametrize(
    ("slug", "typed", "explanation"),
    [
        ("seuil-de-rentabilite", {"variable_costs": 400000}, "négative ou nulle (−25 000 €)"),
        ("seuil-de-rentabilite", {"revenue": 0}, "Sans chiffre d’affaires"),
        ("seuil-de-rentabilite", {"fixed_costs": 100000}, "Il manque 25 000 € de ventes"),
        ("seuil-de-rentabilite", {"revenue": "NaN"}, "n’est pas un nombre"),
        ("seuil-de-rentabilite", {"revenue": "1.200"}, "ambigu"),
        ("seuil-de-rentabilite", {"revenue": "-5"}, "ne peut pas être négatif"),
        ("seuil-de-rentabilite", {"variable_costs": "75 %"}, "pas un pourcentage"),
        ("seuil-de-rentabilite", {"revenue": " "}, "reste à saisir : « Chiffre d’affaires »"),
        ("van-tri", {"flows": "100;200"}, "pas de TRI : il faut au moins un flux négatif"),
        ("van-tri", {"flows": "-100;100;-100"}, "aucun taux n’annule"),
        ("van-tri", {"flows": "-100;230;-132"}, "2 taux annulent la VAN"),
        ("van-tri", {"flows": "-40 000\n\n8 000\n50 000"}, "manque une valeur en position 2"),
        ("budget-de-tresorerie", {"receipts": "100 200 300"}, "100200300 pour un seul nombre"),
        ("budget-de-tresorerie", {"receipts": "10 20 30"}, "Séparez les valeurs"),
        ("elasticite-observee", {"new_price": 50}, "prix sont égaux"),
        ("elasticite-observee", {"demand": 0}, "quantités nuls"),
        ("elasticite-observee", {"new_demand": 1050}, "peu élastique"),
        ("elasticite-observee", {"new_demand": 900}, "même sens"),
        (
            "cump",
            {"moves": "-600;100;300"},
            "mouvement 1 sort plus que le stock, qui est alors de 500",
        ),
        ("cump", {"moves": "-600;100;300", "method": "period"}, "sort plus que le stock"),
        ("cump", {"costs": "3,50"}, "par entrée, soit 2, et vous en avez 1"),
        ("cump", {"units": 0}, "une valeur, mais pas de quantités"),
        ("ecart-de-composition", {"prices": "21"}, "2, 2, 2 et 1"),
        ("ecart-de-composition", {}, "L’écart de composition est défavorable"),
        ("ecart-de-composition", {"kind": "costs"}, "L’écart de composition est favorable"),
        ("van-tri", {"flows": "-100;;50"}, "Il manque une valeur"),
        ("van-tri", {"flows": "-100;dix"}, "Valeur 2 de la liste"),
        ("van-tri", {"flows": "-100 200 300"}, "points-virgules"),
        ("van-tri", {"flows": "1;" * 62}, "61 valeurs au plus"),
        ("van-tri", {"rate": -100}, "Le minimum est −99"),
        ("van-tri", {"rate": -99, "flows": "1;" * 40}, "ordre de grandeur"),
        ("ecarts", {"kind": "costs"}, "L’écart total est défavorable"),
        ("arbre-de-decision", {"chances_a": "20;70"}, "font 90 %"),
        ("arbre-de-decision", {"cash": 10500}, "Choix B : sa pire issue"),
        ("prix-psychologique", {"too_cheap": "1;1;1;1;1;1"}, "le même total"),
        ("budget-de-tresorerie", {"payments": "1;2"}, "vous en avez 4 et 2"),
        ("matrice-multicritere", {"weights": "5;3;2"}, "= 13,7"),
        ("rentabilite", {"equity": -1}, "déjà perdu leur mise"),
    ],
)
def test_an_awkward_case_is_explained(slug, typed, explanation):
    assert explanation in words_of(slug, **typed)


EDGES = st.sampled_from(
    ["0", "0,000001", "1", "-1", "-99", "100", "999 999 999 999", "-999999999999"]
)


@pytest.mark.parametrize("slug", TOOLS)
@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.data())
def test_extreme_figures_never_crash_a_tool(slug, data):
    typed = {}
    for name, field in TOOLS[slug].fields.items():
        if isinstance(field, Quantity) and name[-1] not in "34" and data.draw(st.booleans()):
            size = field.example.count(";") + 1 if isinstance(field, Quantities) else 1
            allowed = EDGES.filter(lambda text, field=field: _is_read(field, text))
            typed[name] = ";".join(data.draw(allowed) for _ in range(size))
    working, explanation, _ = outcome_of(slug, **typed)
    shown = (
        str((*working.lines(), working.chart.table, draw(working.titled_chart)))
        if working
        else explanation
    )
    assert shown
    assert not re.search(r"(?i)\b(nan|inf|infinity)\b|\dE[+-]\d", shown)


def _is_read(field, text):
    try:
        field.read(text)
    except NumberError:
        return False
    return True


def test_a_charts_title_names_the_winner_rather_than_the_first_option():
    for slug in ("matrice-multicritere", "arbre-de-decision"):
        assert re.search(r"\bB\b", outcome_of(slug).working.titled_chart.title)
