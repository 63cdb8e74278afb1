import pytest

from arena.economy.deciding.typed_levers import read_value, show_value, write_value
from arena.engine.inputs.levers import Control, Lever
from common.languages import speaking
from common.numbers import NumberError


def control(kind, unit="", minimum=0, maximum=1, options=None):
    lever = Lever(label="Levier", help="", group="", kind=kind, level=1, unit=unit)
    return Control("lever", "lever", None, lever, minimum, maximum, 0, options or {}, True)


PRICE = control("money", "€ HT", 100, 500_000)
UNITS = control("count", "enceintes", 0, 30_000)
PAY = control("count", "%", 90, 130)
FLAG = control("flag")
SUPPLIER = control("choice", options={"usual": "Habituel", "local": "Local et certifié"})


@pytest.mark.parametrize(
    ("lever", "typed", "value"),
    [
        (PRICE, "59,90", 5_990),
        (PRICE, "59.90", 5_990),
        (PRICE, "1\u00a0200,50 €", 120_050),
        (PRICE, "1", 100),
        (PRICE, "5000", 500_000),
        (UNITS, "5 000", 5_000),
        (UNITS, "5000,00", 5_000),
        (UNITS, "5 000 Enceintes", 5_000),
        (PAY, "105 %", 105),
        (FLAG, "Oui", 1),
        (FLAG, "", 0),
        (SUPPLIER, " LOCAL ", "local"),
        (SUPPLIER, "habituel", "usual"),
    ],
)
def test_a_typed_value_becomes_the_engine_s(lever, typed, value):
    read = read_value(lever, typed)
    assert (read, type(read)) == (value, type(value))


@pytest.mark.parametrize(
    ("lever", "typed", "cause"),
    [
        (PRICE, "1.200", "ambigu"),
        (PRICE, "50,000", "La virgule ne sépare pas les milliers"),
        (PRICE, "59,999", "Deux décimales au plus"),
        (PRICE, "NaN", "pas un nombre"),
        (PRICE, "-5", "négatif"),
        (PRICE, "0,99", r"entre 1\s€ HT et 5\s000\s€ HT"),
        (PRICE, "5000,01", "entre"),
        (PRICE, "9" * 40, "entre"),
        (PRICE, "59,9999", "Deux décimales"),
        (PRICE, "10 %", "en euros"),
        (UNITS, "5000 €", "en enceintes"),
        (UNITS, "80 %", "en enceintes"),
        (UNITS, "12,5", "entier"),
        (UNITS, "", "Saisissez un nombre"),
        (FLAG, "2", "oui ou par non"),
        (SUPPLIER, "autre", "usual, local"),
    ],
)
def test_a_value_that_cannot_be_played_says_why(lever, typed, cause):
    with pytest.raises(NumberError, match=cause):
        read_value(lever, typed)


@pytest.mark.parametrize(
    ("lever", "value"),
    [(PRICE, 120_000), (PRICE, 5_990), (UNITS, 1_200), (PAY, 95), (FLAG, 1), (SUPPLIER, "local")],
)
def test_a_value_that_is_written_or_shown_reads_back(lever, value):
    assert read_value(lever, write_value(lever, value)) == value
    assert read_value(lever, show_value(lever, value)) == value


@pytest.mark.parametrize(
    ("language", "unit", "shown"),
    [
        ("fr", "machines", ["0 machine", "1 machine", "2 machines"]),
        ("en", "people", ["0 people", "1 person", "2 people"]),
    ],
)
def test_a_unit_agrees_with_its_count(language, unit, shown):
    lever = control("count", unit, 0, 5)
    with speaking(language):
        assert [show_value(lever, n).replace("\u00a0", " ") for n in range(3)] == shown
        assert [read_value(lever, text) for text in shown] == [0, 1, 2]
