from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common import numbers
from common.languages import speaking
from common.numbers import NumberError, parse_number, split_numbers

seeded = settings(derandomize=True, database=None, deadline=None)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("59,90", "59.90"),
        ("59.90", "59.90"),
        (" 59,9 ", "59.90"),
        ("59€90", "59.90"),
        ("59,90 € HT", "59.90"),
        ("€59.90", "59.90"),
        ("59 Euros", "59"),
        ("1 200,50 €", "1200.50"),
        ("1\u00a0200,50\u00a0€", "1200.50"),
        ("1\u202f200,50", "1200.50"),
        ("1.200,50", "1200.50"),
        ("1,200.50", "1200.50"),
        ("1.200.000", "1200000"),
        ("1,5", "1.5"),
        ("0,125", "0.125"),
        (",5", "0.5"),
        ("12,5 %", "12.5"),
        ("\u22121 200", "-1200"),
        ("+ 3", "3"),
        ("1,125", "1.125"),
        ("1,200", "1.2"),
        ("3,125 %", "3.125"),
        ("3.125 %", "3.125"),
        ("-28,095\u00a0%", "-28.095"),
        ("\u201340 000", "-40000"),
        ("\u2014 5", "-5"),
    ],
)
def test_a_number_is_read_as_people_type_it(typed, meant):
    assert parse_number(typed) == Decimal(meant)


@pytest.mark.parametrize("typed", ["1.200", "1.200 €", "-1.200", "1.125", "\u201328.095"])
def test_an_ambiguous_number_is_refused_with_both_readings_ready_to_type(typed):
    with pytest.raises(NumberError, match="ambigu") as refusal:
        parse_number(typed)
    large, small = str(refusal.value).partition("écrivez ")[2].removesuffix(".").split(" ou ")
    meant = Decimal(typed.removesuffix(" €").replace("\u2013", "-"))
    assert (parse_number(large), parse_number(small)) == (1000 * meant, meant)


@pytest.mark.parametrize(
    ("typed", "cells"),
    [
        ("12 500\n13 200\n", ["12 500", "13 200"]),
        ("1 250 500\n8 000", ["1 250 500", "8 000"]),
        ("100 200 300 ;", ["100 200 300"]),
        ("100\u202f200", ["100\u202f200"]),
        ("40 000", ["40 000"]),
        ("100,200", ["100,200"]),
        ("1;2;\n3\t4\t\n5\n\n", ["1", "2", "3", "4", "5"]),
    ],
)
def test_a_list_is_split_where_there_is_no_doubt(typed, cells):
    assert split_numbers(typed) == cells


@pytest.mark.parametrize(
    ("typed", "question"),
    [
        *((typed, "position 2") for typed in ("1\n\n2", "1\n \n2", "1;;\n2", "1\n;2", "1\t\t2")),
        *((typed, "100 ; 200") for typed in ("100 200", "100 200 300 €", "100,200,300")),
        ("100 200 300\n400 500 600", "100200300 pour un seul nombre, ou 100 ; 200 ; 300"),
    ],
)
def test_a_list_with_two_readings_is_questioned(typed, question):
    with pytest.raises(NumberError, match=question):
        split_numbers(typed)


@pytest.mark.parametrize(
    "typed",
    [
        *("NaN", "inf", "-Infinity", "1e9", "0x10", "1_000", "٣", "12 34", "1,2,3", "1.200.50"),
        *("--5", "€", ",", "5 k€", "59 € TTC", "59€9", "59,5€90"),
    ],
)
def test_what_is_not_a_number_is_refused(typed):
    with pytest.raises(NumberError, match="n’est pas un nombre"):
        parse_number(typed)


@pytest.mark.parametrize(("typed", "cause"), [(" ", "Saisissez"), ("9" * 100_000, "trop longue")])
def test_an_empty_or_huge_entry_is_refused(typed, cause):
    with pytest.raises(NumberError, match=cause):
        parse_number(typed)


@seeded
@given(st.text("0123456789 ,.-+€%eN\u00a0", max_size=12))
def test_any_text_is_a_finite_number_or_a_message(typed):
    try:
        assert parse_number(typed).is_finite()
    except NumberError as error:
        assert str(error).endswith(".")


@seeded
@given(st.integers(-(10**13), 10**13))
def test_an_amount_that_is_shown_can_be_typed_back(cents):
    assert parse_number(numbers.euros(cents, 2)) * 100 == cents


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (numbers.euros(1_234_560, 2), "12\u202f345,60\u00a0€"),
        (numbers.euros(250), "3\u00a0€"),
        (numbers.euros(-250), "\u22123\u00a0€"),
        (numbers.euros(-49), "0\u00a0€"),
        (numbers.euros(49, signed=True), "0\u00a0€"),
        (numbers.percent(0.1235, signed=True), "+12,4\u00a0%"),
        (numbers.quantity(5_990, "price"), "59,90\u00a0€"),
        (numbers.quantity(1.05, "index"), "105"),
    ],
)
def test_numbers_are_shown_the_french_way(shown, expected):
    assert shown == expected


@pytest.mark.parametrize(
    ("cents", "shown"), [(149, "1"), (150, "2"), (-149, "−1"), (-150, "−2"), (-49, "0"), (0, "0")]
)
def test_half_a_euro_rounds_away_from_zero_whatever_its_type(cents, shown):
    assert numbers.euros(cents) == numbers.euros(float(cents)) == f"{shown}\u00a0€"


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("1,125", "1125"),
        ("1.125", "1.125"),
        ("0,125", "0.125"),
        ("59,90", "59.90"),
        ("€1,200.50 excl. VAT", "1200.50"),
        ("−€1,200", "-1200"),
        ("1,250,000", "1250000"),
        ("1 200.5", "1200.5"),
        ("12.5%", "12.5"),
    ],
)
def test_an_english_reader_types_numbers_as_english(typed, value):
    with speaking("en"):
        assert numbers.parse_number(typed) == Decimal(value)


def test_numbers_are_retyped_with_their_meaning():
    with speaking("en"):
        french = "1,125 ; −12\u202f500,5 ; 59.90 ; 1,2,3"
        assert numbers.retyped(french, "fr") == "1.125 ; −12,500.5 ; 59.90 ; 1,2,3"
        assert [numbers.without_idle_zeros(x) for x in ("1,000", "1,000.00")] == ["1,000"] * 2
        assert numbers.with_unit("−12", "€") == "−€12"
    assert numbers.retyped("1,125; 1.125", "en") == "1\u202f125; 1,125"
