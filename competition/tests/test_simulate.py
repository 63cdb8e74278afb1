"""No test here may touch the database: pytest-django would refuse it."""

import json
import re
from decimal import Decimal
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from openpyxl import load_workbook


def simulate(*arguments, scenario="nova"):
    out = StringIO()
    call_command("simulate", scenario, *map(str, arguments), stdout=out)
    return out.getvalue()


@pytest.fixture
def decide(tmp_path):
    def play(content, *arguments, encoding="utf-8"):
        path = tmp_path / "decisions.json"
        path.write_text(content, encoding=encoding)
        return json.loads(simulate("--json", "--rounds", 2, "--decisions", path, *arguments))

    return play


def test_json_gives_each_company_s_figures_as_decimal_strings():
    rounds = json.loads(simulate("--json", "--companies", 12, "--level", 6, "--vat"))["rounds"]
    assert [len({each["name"] for each in one["companies"]}) for one in rounds] == [12] * 6
    for company in rounds[-1]["companies"]:
        amounts = [company[key] for key in ("revenue", "net_income", "frng", "bfr", "net_cash")]
        assert all(amount[-3] == "." for amount in amounts)
        frng, bfr, net_cash = map(Decimal, amounts[2:])
        assert frng - bfr == net_cash


def test_the_seed_alone_sets_the_game():
    assert simulate("--seed", 5) == simulate("--seed", 5) != simulate("--seed", 6)


def test_the_world_is_drawn_from_the_seed_unless_the_reference_is_asked_for():
    def suggested_prices(*arguments):
        tables = [simulate("--rounds", 1, "--seed", seed, *arguments) for seed in range(6)]
        return {re.search(r"Votre entreprise +(\d+),", table)[1] for table in tables}

    assert suggested_prices("--world", "reference") == {"59"}
    assert len(suggested_prices()) > 1


@pytest.mark.parametrize(
    ("level", "usual", "other"), [(2, "gentle", "strong"), (3, "strong", "gentle")]
)
def test_bots_are_strong_from_level_3_unless_asked(level, usual, other):
    games = [
        simulate("--level", level, *each) for each in ([], ["--bots", usual], ["--bots", other])
    ]
    assert games[0] == games[1] != games[2]


def test_a_scenario_with_one_kind_of_bot_refuses_another():
    with pytest.raises(CommandError, match="retirez --bots"):
        simulate("--bots", "strong", scenario="minuit")


def test_json_ranks_the_companies_on_their_ipg_so_far(decide):
    for played in decide('[{"production": 0}, {"production": 0}]')["rounds"]:
        by_ipg = sorted(played["companies"], key=lambda company: -company["ipg"])
        assert [company["rank"] for company in by_ipg] == [1, 2, 3]
        assert by_ipg[-1]["name"] == "Votre entreprise"
        assert 0 <= by_ipg[-1]["ipg"] < by_ipg[0]["ipg"] <= 100


def test_the_table_has_a_line_a_company_and_round():
    table = simulate("--rounds", 4, "--period", "year", "--companies", 2)
    assert "Trésorerie nette" in table
    assert len([line for line in table.splitlines() if "€" in line]) == 8


def test_the_books_are_written_to_files(tmp_path):
    simulate("--rounds", 2, "--fec", tmp_path / "fec.txt", "--xlsx", tmp_path / "books.xlsx")
    assert (tmp_path / "fec.txt").read_text("utf-8").splitlines()[1].startswith("AN\tÀ-nouveaux")
    headings = list(load_workbook(tmp_path / "books.xlsx")["Bilan"].values)[2]
    assert headings[1:] == ("Tour 1", "Tour 2")


def test_decisions_override_the_suggested_plan_for_their_round(decide):
    game = decide('[{"price": "59.90", "production": 10, "marketing": 1234.5}]')
    first, second = (each["companies"][0] for each in game["rounds"])
    assert (first["revenue"], first["marketing_costs"]) == ("599.00", "1234.50")
    assert second["marketing_costs"] != "1234.50"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it_plays_like_a_clean_one(decide, encoding):
    typed = '[\r\n{" Price": "59,90 €", "PRODUCTION": "1\u00a0000"}\r\n]'
    assert decide(typed, encoding=encoding) == decide('[{"price": 59.9, "production": 1e3}]')


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("price", '"abc"', "pas un nombre"),
        ("price", "NaN", "un nombre"),
        ("price", "-Infinity", "un nombre"),
        ("price", "1e999999", "entre"),
        ("price", "1e" + "9" * 30, "un nombre"),
        ("price", "59.999", "Deux décimales"),
        ("price", "true", "un nombre"),
        ("price", "null", "un nombre"),
        ("price", '59, "price": 60', "deux fois"),
        ("marketing", '"1.200"', "ambigu"),
        ("production", "-1", "négatif"),
        ("production", "10.5", "entier"),
        ("production", "[1]", "un nombre"),
        ("special_order", "2", "oui ou par non"),
        ("supplier", "{}", "Choisissez"),
        ("dividend", "1", "niveau 6"),
        ("prix", "59", "price"),
    ],
)
def test_a_bad_value_names_its_round_and_field(decide, field, value, cause):
    with pytest.raises(CommandError, match=rf"Tour 2, champ «\s{field}\s».*{cause}"):
        decide(f'[{{}}, {{"{field}": {value}}}]', "--level", 3)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "ligne 1"),
        ('[\n{"price": 59,90}]', "ligne 2"),
        ('{"price": 59}', "une liste"),
        ("[{}, 5]", "Tour 2"),
        ("[{}, {}, {}]", r"3\stours"),
        ("[" * 90_000, "imbriqué"),
        (" " * 100_001, r"100\sko"),
    ],
    ids=["empty", "syntax", "no list", "no object", "too many rounds", "too deep", "too large"],
)
def test_a_bad_file_is_refused_with_its_cause(decide, content, cause):
    with pytest.raises(CommandError, match=cause):
        decide(content)


def test_bad_options_are_refused_with_their_cause(tmp_path):
    missing = tmp_path / "nowhere" / "file"
    for arguments, cause in (
        (["--companies", 1], "entre 2 et 12"),
        (["--level", 7], "entre 1 et 6"),
        (["--rounds", 0], "entre 1 et 12"),
        (["--decisions", missing], "introuvable"),
        (["--fec", missing], "Impossible d’écrire"),
        (["--decisions", missing, "--fec", missing], "fichiers différents"),
    ):
        with pytest.raises(CommandError, match=cause):
            simulate(*arguments)
    with pytest.raises(CommandError, match=r"inconnu.*nova"):
        simulate(scenario="nowhere")
