import json
import math

import pytest

from common.db.fields import StoredJSON

field = StoredJSON()


def test_values_come_back_exactly_and_in_order():
    value = {"z": [0.1 + 0.2, 1e-320, 2**70, None, True], "a": "NaN, Infinity, é, \0, 🙂"}
    stored = field.get_prep_value(value)
    assert json.loads(stored) == {"format": 1, "data": value}
    for text in stored, json.dumps(json.loads(stored)):
        assert list(field.from_db_value(text).items()) == list(value.items())


@pytest.mark.parametrize("number", [math.nan, math.inf, -math.inf])
def test_a_number_that_is_not_finite_is_never_stored(number):
    with pytest.raises(ValueError, match="column"):
        field.get_prep_value({"facts": [number]})
