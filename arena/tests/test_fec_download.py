"""The FEC against what the tax office's validator, Test Compta Démat, checks."""

import re
from datetime import datetime

import pytest

from arena.exports.fec import fec_name
from arena.tests.classroom import close_rounds, new_game, new_seat, pupil_browser, url
from arena.tests.test_exports import HEADER, read_fec

REQUIRED = ("JournalCode", "JournalLib", "EcritureNum", "CompteLib", "PieceRef", "EcritureLib")


def test_the_siren_ends_with_its_luhn_key():
    # Every second digit from the key is doubled: 4 × 2 + 3 + 2 × 2 + 1 = 16, and 16 + 4 = 20.
    assert fec_name(1234, 2027) == "000012344FEC20271231.txt"
    # 9 × 2 = 18 counts as 1 + 8.
    assert fec_name(10_009, 2028) == "000000091FEC20281231.txt"


@pytest.mark.django_db
@pytest.mark.parametrize("scenario", ["nova", "shop", "hotel", "consultancy", "minuit"])
def test_a_team_s_file_passes_the_validator_s_checks(scenario):
    game = new_game(scenario=scenario, vat=True)
    browsers = [pupil_browser(new_seat(game, name)) for name in ("Léa", "Sam")]
    close_rounds(game, 2)
    year = game.rules.first_year
    files = [browser.get(url("play:fec", game, year)) for browser in browsers]
    names = {file["Content-Disposition"] for file in files}
    assert len(names) == 2
    for name in names:
        assert re.fullmatch(rf'attachment; filename="\d{{9}}FEC{year}1231\.txt"', name)

    header, *lines = files[0].text.splitlines()
    assert header.split("\t") == HEADER.split()
    assert {line.count("\t") for line in lines} == {17}
    for row in read_fec(files[0].text):
        assert all(row[column].strip() for column in REQUIRED), row
        assert re.match(r"\d{3}", row["CompteNum"])
        assert not row["CompteLib"].startswith("Compte ")
        for column in ("EcritureDate", "PieceDate", "ValidDate"):
            assert datetime.strptime(f"{row[column]}Z", "%Y%m%d%z").year == year
        assert re.fullmatch(r"\d+,\d\d \d+,\d\d", f"{row['Debit']} {row['Credit']}")
        assert (row["Debit"] == "0,00") != (row["Credit"] == "0,00")
