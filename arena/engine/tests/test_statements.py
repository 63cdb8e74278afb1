from arena.engine.statements import FIGURES, STATEMENTS, Accounts, FigureSet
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
                    if account.startswith(figure.accounts_in(accounts))
                )
            posted = sum(figure.contribution(accounts, entry) or 0 for entry in result.entries)
            assert brought_forward + posted == figure.amount(accounts), figure.key
            assert brought_forward + posted == together[figure.key], figure.key
