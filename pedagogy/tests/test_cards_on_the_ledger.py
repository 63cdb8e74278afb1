"""What the accounting cards say of a reader's company is what its journal holds."""

import pytest

from pedagogy.cards import concepts
from pedagogy.tests.simulated_games import TRADES, games_of
from pedagogy.tests.witness import Close, numbers_in

PURCHASES = ("60", "61", "62")
EQUITY = ("10", "11", "12", "6", "7")
# Each part is rounded to the euro, and the last takes up the others' rounding.
ROUNDING = 300


def value_added(books):
    return -books.moved(("70", "71", *PURCHASES))


def income_statement(books, before):
    shown = [books.moved(each) for each in (PURCHASES, "64", "68")]
    others = -books.moved(("63", "65", "66", "67", "69", "71", "75", "76", "77"))
    return [books.revenue, *shown, others, books.income]


def balance_sheet(books, before):
    current = books.after(("3", "41", "4456", "50")) + max(0, books.after("512"))
    debts = -books.after(("16", "40", "444", "4455", "4457", "519")) - min(0, books.after("512"))
    return [books.after("2") + current, books.after("2"), current, -books.after(EQUITY), debts]


def depreciation(books, before):
    return [books.after("21"), -books.after("28"), books.after("2"), books.moved("68")]


def caf(books, before):
    """From the income and the charges that are paid, whereas the card starts from the result."""
    paid = (*PURCHASES, "63", "64", "65", "66", "67", "69", "7")
    return [books.income, books.moved("68"), -books.moved(paid)]


def vat(books, before):
    rate = books.rules.economy.tax.vat_rate
    if not books.rules.setup.vat:
        return [books.revenue, books.revenue * (1 + rate), books.revenue * rate, rate]
    lines = [line for each in books.entries if each.label != "vat_return" for line in each.lines]
    collected = -sum(amount for account, amount in lines if account == "44571")
    deductible = sum(amount for account, amount in lines if account in ("44562", "44566"))
    # The VAT on factoring is booked after the return, and waits for the next one.
    deductible += books.before("44566") - books.after("44566")
    return [collected, deductible, abs(books.posted("vat_return", ("44551", "44567"))), rate]


def full_cost(books, before):
    if not books.sold:
        return None
    each = [(books.revenue - books.operating) / books.sold, books.revenue / books.sold]
    return [books.sold, books.variable, books.fixed, *each]


def variances(books, before):
    if not (before and before.sold and books.sold):
        return None
    figures = []
    for actual, budget in (books.revenue, before.revenue), (books.variable, before.variable):
        on_volume = (books.sold - before.sold) * budget / before.sold
        on_price = (actual / books.sold - budget / before.sold) * books.sold
        figures += [actual - budget, on_volume, on_price]
    return figures


def stakeholders(books, before):
    return [books.revenue, *(books.moved(each) for each in (PURCHASES, "64", "66")), books.income]


def creation(books, before):
    stored = [abs(books.moved("71"))] if abs(books.moved("71")) > 50 else []
    return [books.revenue, *stored, books.moved(PURCHASES), value_added(books)]


def sharing(books, before):
    shares = [books.moved(each) for each in ("641", ("645", "69"), "66")] + [books.debits("457")]
    return [value_added(books), *shares, abs(value_added(books) - sum(shares))]


def overall_performance(books, before):
    return [books.income]


EXPECTED = {
    "income_statement": income_statement,
    "balance_sheet": balance_sheet,
    "depreciation": depreciation,
    "caf": caf,
    "vat": vat,
    "full_cost": full_cost,
    "variances": variances,
    "stakeholders": stakeholders,
    "value_added": creation,
    "value_sharing": sharing,
    "overall_performance": overall_performance,
}


def closes(scenario):
    """What a company knows as a round opens, with the books of its last two rounds."""
    for game in games_of(scenario)[:2]:  # Without VAT, then with it.
        past = {}
        for turn in game.turns:
            before, last = past.get(turn.key, (None, None))
            if last and turn.number in (2, 6):
                yield turn.known, last, before
            past[turn.key] = last, Close(game.rules, turn.key, turn.played, turn.report)


@pytest.mark.parametrize("scenario", ["nova", *TRADES])
def test_each_figure_of_an_example_is_the_journal_s(scenario):
    for known, books, before in closes(scenario):
        for key, expect in EXPECTED.items():
            text, expected = concepts()[key].example_for(known), expect(books, before)
            if expected is None:
                assert text is None
                continue
            shown = numbers_in(text)[: 1 if key == "overall_performance" else None]
            assert len(shown) == len(expected), text
            for figure, truth in zip(shown, expected, strict=True):
                in_whole_euros = figure % 100 == 0
                margin = ROUNDING if in_whole_euros else 0.51 if figure > 1 else 0
                assert figure == pytest.approx(truth, abs=margin), text
