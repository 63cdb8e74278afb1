import unicodedata

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from common.names import composed
from common.web.forms import NameField


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("ae É\n\u0301\u0323\u0327\u1100\u1161\u0b95\u0bc6\u0bbe", max_size=60))
def test_a_real_text_is_composed_as_unicode_says(text):
    assert composed(text) == unicodedata.normalize("NFC", text)


FLOOD = "a" + "\u0301\u0323" * 20_000


@pytest.fixture
def lengths(monkeypatch):
    """Of the texts that are normalised."""
    seen, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: seen.append(len(text)) or normalize(form, text[:1000]),
    )
    return seen


def test_a_flood_of_accents_is_refused_as_a_name_without_being_sorted_whole(lengths):
    with pytest.raises(ValidationError, match="60"):
        NameField(max_length=60).clean(FLOOD)
    assert max(lengths) < 1000


@pytest.mark.django_db
def test_nor_is_it_sorted_whole_as_a_code(client, lengths):
    assert client.get("/join", {"code": FLOOD}).context["form"].errors["code"]
    assert max(lengths) < 1000
