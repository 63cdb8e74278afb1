import pytest

from arena.tests.classroom import inputs_of
from common.languages import speaking
from pedagogy.toolbox.catalogue import TOOLS
from pedagogy.toolbox.fields import Quantity
from pedagogy.toolbox.tool import ToolForm


@pytest.mark.parametrize("slug", TOOLS)
def test_an_example_means_the_same_in_english(slug):
    def values():
        form = ToolForm(TOOLS[slug], TOOLS[slug].example)
        assert form.outcome().working
        return {k: v for k, v in form.cleaned_data.items() if isinstance(form.fields[k], Quantity)}

    with speaking("en"):
        english = values()
    assert english == values()


def test_a_link_keeps_its_meaning_for_a_reader_of_another_language(client):
    address = client.get("/outils/seuil-de-rentabilite", {"revenue": "1,125"}).context["address"]
    page = client.get(address, headers={"Accept-Language": "en"})
    assert inputs_of(page)["revenue"] == "1.125"
