from datetime import UTC, date, datetime

import pytest
from django.template import engines

from common import languages, numbers
from common.wording import all_of, counted, long_date, ordinal, shown_date

PUPILS = (
    "{% trans num=n %}{{ num }} élève a joué{% pluralize %}{{ num }} élèves ont joué{% endtrans %}"
)


def draw(source, **variables):
    return engines["jinja2"].env.from_string(source).render(variables)


@pytest.mark.parametrize(
    ("count", "shown"),
    [(0, "0 jour"), (1.4, "1 jour"), (-1, "−1 jour"), (1.5, "2 jours"), (-2, "−2 jours")],
)
def test_french_keeps_the_singular_below_two(count, shown):
    assert counted(count, "jour", "jours") == shown.replace(" ", "\u00a0")


def test_a_sentence_agrees_with_its_count():
    assert draw(PUPILS, n=0) == "0 élève a joué"
    assert draw(PUPILS, n=1200) == "1\u202f200 élèves ont joué"


def test_a_value_stays_text_inside_a_message():
    source = """{{ _("<b>%(name)s</b> a 5 %%", name=typed) }}"""
    assert draw(source, typed="<i>%(name)s") == "<b>&lt;i&gt;%(name)s</b> a 5 %"


def test_ranks_dates_and_lists_in_french():
    assert [ordinal(rank) for rank in (1, 2, 21)] == ["1ʳᵉ", "2ᵉ", "21ᵉ"]
    assert long_date(date(2026, 8, 1)) == "1er\u00a0août 2026"
    assert shown_date(datetime(2026, 1, 5, 8, 5, tzinfo=UTC), "day and time") == "5 janvier à 9h05"
    assert all_of("abc") == "a, b et c"


def test_english_has_its_own_plurals_numbers_dates_and_lists():
    with languages.speaking("en"):
        assert [ordinal(rank) for rank in (11, 21, 22, 23)] == ["11th", "21st", "22nd", "23rd"]
        assert (numbers.euros(-123450, 2), numbers.percent(0.125)) == ("−€1,234.50", "12.5%")
        assert draw("{{ day|long_date }}", day=date(2026, 8, 1)) == "1\u00a0August 2026"
        assert draw('{{ counted(0, "élève", "élèves") }}') == "0\u00a0students"
        assert all_of("abc") == "a, b and c"
    assert draw(PUPILS, n=0) == "0 élève a joué"
