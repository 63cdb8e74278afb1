import re

import pytest
from django.test import Client

from arena.scenarios.registry import enabled_scenarios

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("address", ["/", "/solo"])
def test_each_scenario_is_offered_with_its_own_picture(address):
    page = Client().get(address).text
    for place in "workshop", "store", "lodging", "office":
        assert f'#{place}"' in page
    covers = re.findall(r'<span class="cover".*?</span>', page, re.DOTALL)
    assert all('class="scene"' in each and "<a " not in each for each in covers)
    assert len(covers) >= len(enabled_scenarios())
