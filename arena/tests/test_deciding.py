import re
from decimal import Decimal

import pytest

from arena.games.seats.seating import place_pupil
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
        self.response = self.client.post(self.address, form, follow=True)
        self.form = self.form | inputs_of(self.response)
        return text_of(self.response)

    def reloaded(self):
        return text_of(self.client.get(self.address))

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
    assert "Chiffre d’affaires 150 000 €" in shown and "Stock final 500 " in shown


def changes_in(response):
    listed = re.search(r'class="pairs changes">.*?</dl>', response.text, re.DOTALL)
    return " ".join(re.sub(r"<[^>]+>", " ", listed[0].partition(">")[2]).split()) if listed else ""


def test_the_review_lists_what_changes_and_submits_what_it_shows():
    game = new_game(teams=1, level=3)
    seat = new_seat(game, "Léa")
    Page(seat).press("submit", price="60", borrowing="5000")
    close_rounds(game)
    lea = Page(seat)
    lea.press("review")
    assert changes_in(lea.response) == ""  # Not to borrow again is no change.
    lea.press("review", price="64,50", borrowing="5000", study_market="1")
    assert changes_in(lea.response) == (
        "Prix de vente 60 € HT devient 64,50 € HT Nouvel emprunt 5 000 € Étude de marché oui"
    )
    assert lea.turn(2).submitted_at is None
    reviewed = lea.turn(2).draft
    lea.form = inputs_of(lea.response)
    lea.press("submit")
    assert 'id="waiting"' in lea.response.text
    assert lea.turn(2).draft == reviewed and reviewed["study_market"] == 1


def test_a_lever_shows_last_rounds_value_from_round_two(game, lea):
    assert 'class="before"' not in lea.response.text
    lea.press("submit", price="61,50")
    close_rounds(game)
    assert "Tour 1 : 61,50 " in lea.reloaded()


def test_a_page_that_is_drawn_again_stays_at_its_desk():
    lea = Page(new_seat(new_game(teams=1, level=4), "Léa"))
    desks = re.findall(r'name="bureau" value="(\w+)"', lea.response.text)
    assert desks == ["Vendre", "Produire", "Équipe", "Finances", "Études"]
    lea.press("suggest", bureau="Finances")
    for response in (lea.response, lea.client.get(lea.address, {"bureau": "Finances"})):
        assert re.findall(r'value="(\w+)" data-shows checked', response.text) == ["Finances"]


def test_the_forecast_cash_is_the_shortfall_that_it_warns_of(lea):
    page = lea.type(production="6000", expected_sales="100")
    missing = re.search(r"Il manquerait ([\d ]+) €", page)[1]
    assert int(missing.replace(" ", "")) > 30_000  # NOVA's overdraft limit.
    assert f"Trésorerie prévue −{missing} €" in page


def test_the_forecast_is_the_same_whatever_the_secret_seed():
    pages = [Page(new_seat(new_game(teams=1, level=6), "Léa")) for _ in range(2)]
    assert len({page.type(price="70") for page in pages}) == 1


def test_a_closed_lever_is_ignored(lea):
    lea.press("submit", borrowing="100000")
    assert "borrowing" not in lea.turn().draft


def test_teammates_who_change_different_levers_both_keep_theirs(game, lea):
    sam = Page(new_seat(game, "Sam"))
    lea.type(price="72")
    reply = sam.type(production="3000", expected_sales="2500")
    assert "Brouillon enregistré" in reply and "Prix de vente, 72 € HT (Léa)" in reply
    assert "Chiffre d’affaires 180 000 €" in reply  # 2 500 at Léa's price.
    lea.type(marketing="4000")
    assert "garde aussi" in sam.press("review", production="3100")
    sam.press("submit")
    kept = {"price": 7200, "production": 3100, "marketing": 400_000}
    assert kept.items() <= lea.turn().draft.items() and lea.turn().submitted_at


def test_a_review_that_a_teammate_overtook_is_read_again_before_it_counts(game, lea):
    lea.press("review", price="61")
    Page(new_seat(game, "Sam")).type(price="70")
    lea.press("submit")
    assert lea.turn().submitted_at is None and "data-refusal" in lea.response.text
    assert changes_in(lea.response) == "Prix de vente 59 € HT devient 70 € HT"
    lea.press("submit")
    assert lea.turn().submitted_at and lea.turn().draft["price"] == 7000


def test_a_page_that_lacks_a_teammates_value_is_told_to_redraw(game, lea):
    sam = Page(new_seat(game, "Sam"))
    lea.type(price="72")
    sam.type(production="3000")
    pulse = sam.client.get(url("play:pulse", game, version=sam.form["version"]))
    assert pulse["HX-Trigger"] == '{"stale": {}}'


def test_two_values_for_one_lever_are_a_conflict_on_that_lever_alone(game, lea):
    sam, noe = Page(new_seat(game, "Sam")), Page(new_seat(game, "Noé"))
    lea.type(price="72", marketing="4000")
    noe.type(expected_sales="1000")
    for reply in (sam.type(price="55", production="3000"), sam.press("submit")):
        assert "Léa et vous avez saisi" in reply
        assert "Valeur du brouillon Prix de vente 55 € HT 72 € HT Garder ma valeur" in reply
    assert "Votre décision n’est pas envoyée" in reply and "data-refusal" in sam.response.text
    kept = {"price": 7200, "production": 3000, "marketing": 400_000, "expected_sales": 1000}
    assert kept.items() <= lea.turn().draft.items() and not lea.turn().submitted_at

    lea.type(price="73")
    assert "55 € HT 73 € HT" in sam.press("insist")  # That is not the value that Sam saw.
    lea.type(marketing="5000")
    sam.press("insist")
    assert (kept | {"price": 5500, "marketing": 500_000}).items() <= lea.turn().draft.items()
    lea.type(marketing="6000")  # Her page still shows 73.
    assert lea.turn().draft["price"] == 5500


def test_giving_way_on_one_lever_keeps_ones_other_changes(game, lea):
    sam = Page(new_seat(game, "Sam"))
    lea.type(price="72")
    sam.type(price="55", production="3000")
    sam.press("discard")
    assert (sam.form["price"], sam.form["production"]) == ("72", "3\u202f000")


def test_the_same_value_from_two_teammates_is_no_conflict(game, lea):
    sam = Page(new_seat(game, "Sam"))
    lea.type(price="72")
    assert "Brouillon enregistré" in sam.type(price="72,00")


@pytest.mark.parametrize("goes_back", [False, True])
def test_a_page_does_not_conflict_with_its_own_unanswered_save(lea, goes_back):
    drawn = dict(lea.form)
    lea.type(price="61")
    price = drawn["price"] if goes_back else "62"
    assert "Décision validée" in lea.press("submit", **drawn | {"price": price})
    assert lea.turn().draft["price"] == 100 * Decimal(price.replace(",", "."))


def test_a_submission_is_withdrawn_only_on_purpose_and_teammates_see_who_did(game, lea):
    sam = Page(new_seat(game, "Sam"))
    lea.press("submit", price="72")
    submitted = lea.turn().draft
    replies = sam.type(production="3000"), sam.press("submit"), sam.press("insist")
    assert all("Léa a validé la décision entre-temps" in reply for reply in replies)
    assert lea.turn().submitted_at and lea.turn().draft == submitted

    sam.press("replace")
    assert lea.turn().draft == submitted | {"production": 3000} and not lea.turn().submitted_at
    assert "Sam a retiré la validation" in lea.reloaded()
    sam.press("submit")
    assert "a retiré" not in lea.reloaded()


def test_a_withdrawal_sent_again_spares_the_next_submission(game, lea):
    sam = new_seat(game, "Sam")
    lea.press("submit", price="72")
    shown = dict(lea.form)
    lea.press("withdraw")
    Page(sam).press("submit", price="55")
    assert "Sam a validé de nouveau" in lea.press("withdraw", **shown)
    assert lea.turn().submitted_at


def test_in_competition_a_teammate_is_told_that_the_decision_is_final_and_has_no_choice():
    game = new_game(teams=1, mode="competition")
    lea, sam = Page(new_seat(game, "Léa")), Page(new_seat(game, "Sam"))
    lea.press("submit", price="72")
    assert "définitive" in lea.press("withdraw")
    forced = {"compared": '{"price": 7200}', "compared_version": 1}
    for reply in sam.type(price="50"), sam.press("submit"), sam.press("replace", **forced):
        assert "Léa a déjà validé la décision de l’équipe Elle est définitive" in reply
        assert not re.search("choisissez|Garder|comparer?z?\\b", reply)
    assert lea.turn().draft["price"] == 7200 and lea.turn().submitted_at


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


@pytest.mark.parametrize("action", ["review", "submit"])
def test_a_plan_that_the_bank_would_not_fund_is_kept_as_a_draft_and_not_sent(lea, action):
    # 25,000 € in hand and an overdraft of 30,000 €.
    assert "n’en finance que 55 000 €" in lea.type(marketing="60 000")
    page = lea.press(action)
    assert "data-refusal" in lea.response.text
    assert "La banque ramènerait ce choix à 55 000 €" in page
    assert (lea.turn().draft["marketing"], lea.turn().submitted_at) == (6_000_000, None)
    lea.press("submit", marketing="55 000")
    assert lea.turn().submitted_at
