from arena.engine.accounting.statements import FIGURES, STATEMENTS, Accounts, FigureSet
from arena.engine.tests.random_games import Turn, play, setup_of


def test_a_key_names_one_figure():
    shown = {f for each in STATEMENTS for section in each.sections for f in section.figures}
    assert len(shown) == len(FIGURES)


def test_the_entries_behind_a_figure_add_up_to_it():
    for outlook, _, result in play(setup_of(6, "quarter", True), [Turn({"dividend": 100})] * 5):
        accounts = Accounts(result.movements, result.closing.balances)
        together = FigureSet(*FIGURES.values()).amounts(accounts)
        for figure in FIGURES.values():
            brought_forward = 0
            if figure.basis == "balances":
                brought_forward = figure.sign * sum(
                    amount
                    for account, amount in outlook.company.balances.items()
                    if figure.counts(account, accounts)
                )
            posted = sum(figure.contribution(accounts, entry) or 0 for entry in result.entries)
            assert brought_forward + posted == figure.amount(accounts), figure.key
            assert brought_forward + posted == together[figure.key], figure.key


def shown(movements):
    return FigureSet(*FIGURES.values()).amounts(Accounts(movements, {}))


def test_a_disposal_is_operating_in_the_result_and_investment_in_the_cash():
    """A building worth 1,000 is sold for 600, beside 500 of sales."""
    lines = shown({"706": -500, "757": -600, "657": 1_000, "213": -1_000, "512": 1_100})
    expected = {"disposal_proceeds": 600, "disposed_assets": 1_000, "other_income": 0}
    expected |= {"other_costs": 0, "operating_income": 1_100, "operating_charges": 1_000}
    expected |= {"operating_result": 100, "exceptional_result": 0, "ebe": 500, "caf": 500}
    expected |= {"other_operating": 0, "operating_flow": 500, "investment_flow": 600}
    assert {key: lines[key] for key in expected} == expected


def test_winnings_are_operating_income_outside_the_ebe():
    lines = shown({"758": -300, "658": 40, "512": 260})
    expected = {"operating_result": 260, "exceptional_result": 0, "ebe": 0, "caf": 260}
    assert {key: lines[key] for key in expected} == expected


def test_artists_fees_have_their_own_line_and_are_variable():
    lines = shown({"6042": 70, "604": 20, "606": 5, "512": -95})
    expected = {"artists_fees": 70, "other_purchases": 25, "consumption": 95, "variable_costs": 95}
    assert {key: lines[key] for key in expected} == expected
