import pytest

from arena.games.seating import place_pupil
from arena.models import Turn
from arena.tests.classroom import (
    close_rounds,
    inputs_of,
    new_game,
    new_seat,
    pupil_browser,
    staff_browser,
    text_of,
    url,
)

pytestmark = pytest.mark.django_db


class Page:
    """One open decision page."""

    def __init__(self, seat):
        self.seat, self.client = seat, pupil_browser(seat)
        self.address = url("play:decide", seat.game)
        self.response = self.client.get(self.address)
        self.form = {"supplier": "usual", "insurance": "none"} | inputs_of(self.response)

    def type(self, **values):
        self.form |= values
        response = self.client.post(self.address, self.form, headers={"HX-Request": "true"})
        self.form |= inputs_of(response)
        return text_of(response)

    def press(self, action, **values):
        form = self.form | values | {"action": action}
        return text_of(self.client.post(self.address, form, follow=True))

    def turn(self, number=1):
        return Turn.objects.get(team=self.seat.team, number=number)


@pytest.fixture
def game():
    return new_game(teams=1)


@pytest.fixture
def lea(game):
    return Page(new_seat(game, "Léa"))


@pytest.mark.parametrize("typed", ["59,90", "59.90", "59,9 €", "\u00a059,90\u202f€"])
def test_a_price_is_saved_as_it_is_typed(lea, typed):
    assert "Brouillon enregistré" in lea.type(price=typed)
    assert lea.turn().draft["price"] == 5990


@pytest.mark.parametrize("typed", ["1.200", "NaN", "-5", "1e9", "9" * 400, "", "<b>"])
def test_a_bad_value_stays_in_its_field_and_spoils_no_draft(lea, typed):
    lea.type(marketing="4000")
    response = lea.client.post(lea.address, lea.form | {"marketing": typed, "action": "submit"})
    assert inputs_of(response)["marketing"] == typed
    assert 'aria-invalid="true"' in response.text
    assert (lea.turn().draft["marketing"], lea.turn().submitted_at) == (400_000, None)


def test_the_forecast_follows_the_teams_estimate(lea):
    shown = lea.type(price="60", production="3000", expected_sales="2500")
    assert "Chiffre d’affaires 150 000 €" in shown and "Stock final 500 enceintes" in shown


def test_the_forecast_warns_of_a_cash_shortfall(lea):
    assert "Attention à la trésorerie" in lea.type(production="6000", expected_sales="100")


def test_the_forecast_is_the_same_whatever_the_secret_seed():
    pages = [Page(new_seat(new_game(teams=1, level=6), "Léa")) for _ in range(2)]
    assert len({page.type(price="70") for page in pages}) == 1


def test_a_closed_lever_is_ignored(lea):
    lea.press("submit", borrowing="100000")
    assert "borrowing" not in lea.turn().draft


def test_a_teammates_save_is_never_overwritten_unseen(game, lea):
    sam = Page(new_seat(game, "Sam"))
    lea.type(price="72")
    for reply in (sam.type(price="55"), sam.press("submit")):
        assert "Léa a modifié le brouillon" in reply and "55 € HT 72 € HT" in reply
    assert (lea.turn().draft["price"], lea.turn().submitted_at) == (7200, None)

    lea.type(price="73")
    assert "55 € HT 73 € HT" in sam.press("", overwrite=1)  # That is not the version Sam saw.
    sam.press("", overwrite=2)
    assert lea.turn().draft["price"] == 5500


def test_a_page_does_not_conflict_with_its_own_unanswered_save(lea):
    version = lea.form["version"]
    lea.type(price="61")
    assert "Décision validée" in lea.press("submit", price="62", version=version)


def test_a_submitted_decision_changes_only_once_withdrawn(game, lea):
    sam = Page(new_seat(game, "Sam"))
    lea.press("submit", price="72")
    assert "Léa a validé une autre décision" in sam.type(price="55")
    Page(sam.seat).press("withdraw")
    Page(sam.seat).press("submit", price="55")
    assert (lea.turn().draft["price"], lea.turn().author) == (5500, "Sam")


def test_in_competition_a_submitted_decision_is_final():
    lea = Page(new_seat(new_game(mode="competition"), "Léa"))
    lea.press("submit", price="72")
    assert "définitive" in lea.press("withdraw")
    lea.press("", price="50", overwrite=1)
    assert lea.turn().draft["price"] == 7200


def test_a_late_decision_is_refused_and_never_lands_in_the_next_round(game, lea):
    close_rounds(game)
    assert "trop tard" in lea.type(price="99")
    assert "trop tard" in lea.press("submit")
    assert lea.turn(1).played["price"] != 9900 and lea.turn(2).draft is None


def test_a_page_drawn_for_one_team_decides_for_no_other():
    game = new_game(teams=2)
    lea = Page(new_seat(game, "Léa"))
    place_pupil(game.pk, lea.seat.pk, 2)
    assert "plus dans cette équipe" in lea.press("submit")
    assert not Turn.objects.filter(draft_version__gt=0).exists()


def test_a_double_click_plays_one_solo_round_and_raises_no_alarm():
    game = new_game(teams=1, is_solo=True)
    page = Page(new_seat(game, "Inès"))
    page.press("submit")
    second = page.press("submit")
    game.refresh_from_db()
    assert game.open_round == 2 and "Résultats du tour 1" in second and "trop tard" not in second


def test_no_page_shows_a_rivals_draft_or_private_figures():
    game = new_game(teams=2, level=2)
    lea, rival = Page(new_seat(game, "Léa")), Page(new_seat(game, "Sam"))
    rival.press("submit", marketing="7 771", production="4 443")
    close_rounds(game)
    Page(rival.seat).type(price="88,87")
    names = ("play:decide", "play:results", "play:market", "play:books", "play:team", "ranking")

    def secrets_seen(page):
        seen = "".join(page.client.get(url(name, game)).text for name in names)
        seen = "".join(seen.split())
        return [secret for secret in ("7771", "4443", "88,87", game.secret_seed) if secret in seen]

    assert secrets_seen(rival) == ["7771", "4443", "88,87"]
    assert secrets_seen(lea) == []


def test_a_teacher_looks_at_a_teams_page_but_cannot_decide(game, lea):
    lea.type(price="72")
    teacher = staff_browser(game.teacher)
    teacher.post(url("teacher:observe", game, 1))
    assert "72 € HT" in text_of(teacher.get(lea.address))
    assert teacher.post(lea.address, lea.form | {"action": "submit"}).status_code == 403
