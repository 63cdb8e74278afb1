from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.engine.accounting.money import Cents, in_euros
from arena.models import Game
from common.numbers import NumberError, number
from common.web.forms import set_choices
from pedagogy.planning.budget.files import read_amount
from pedagogy.planning.budget.marking import laid_out
from pedagogy.planning.budget.wording import TITLES
from pedagogy.planning.models import Budget
from pedagogy.planning.options import planning_options


class GridCell(NamedTuple):
    name: str
    text: str
    error: str = ""


class Grid:
    """A budget's cells. Not a Django form: a cell that cannot be read must not hold up the rest,
    and a year has some two hundred of them."""

    def __init__(self, budget: Budget, sent: Mapping[str, str] | None = None) -> None:
        self.amounts = laid_out(budget.exercise, budget.cells)
        self.rows: dict[str, list[GridCell]] = {}
        for line, amounts in self.amounts.items():
            self.rows[line] = []
            for column, amount in enumerate(amounts):
                cell = GridCell(f"{line}-{column + 1}", _written(amount))
                if sent and cell.name in sent:
                    cell = cell._replace(text=sent[cell.name])
                    try:
                        amounts[column] = read_amount(cell.text)
                    except NumberError as error:
                        cell = cell._replace(error=str(error))
                self.rows[line].append(cell)

    @property
    def has_errors(self) -> bool:
        return any(cell.error for row in self.rows.values() for cell in row)


def _written(amount: Cents | None) -> str:
    return "" if amount is None else number(in_euros(amount), 2 if amount % 100 else 0)


class BudgetSettingsForm(forms.Form):
    budget_kind = forms.ChoiceField(
        label=gettext_lazy("Ce que chaque élève calcule"),
        choices=TITLES,
        widget=forms.RadioSelect,
    )
    budget_rounds = forms.TypedMultipleChoiceField(
        label=gettext_lazy("Aux tours"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple({"class": "row"}),
        help_text=gettext_lazy("Décocher un tour déjà clos retire ses budgets de la note."),
        error_messages={"required": gettext_lazy("Cochez au moins un tour.")},
    )
    forecast_hidden = forms.ChoiceField(
        label=gettext_lazy("Masquer la prévision automatique"),
        choices={
            "budget_rounds": gettext_lazy("Aux tours qui demandent un budget"),
            "always": gettext_lazy("À tous les tours"),
            "never": gettext_lazy("Jamais\u00a0: c’est un entraînement"),
        },
        widget=forms.RadioSelect,
        help_text=gettext_lazy(
            "Masquée, elle disparaît de la décision et du prévisionnel, et les situations qui la "
            "citent ne sont plus tirées."
        ),
    )

    def __init__(self, game: Game, data: Any = None) -> None:
        self._rounds = list(range(1, game.round_count + 1))
        options = planning_options(game)
        initial = options.model_dump() | {"budget_rounds": options.budget_rounds or self._rounds}
        super().__init__(data, initial=initial)
        names = [(each, _("T%(number)s") % {"number": each}) for each in self._rounds]
        set_choices(self, "budget_rounds", names)

    def clean_budget_rounds(self) -> list[int]:
        """Every round stays every round if the game is made longer."""
        chosen = sorted(set(self.cleaned_data["budget_rounds"]))
        return [] if chosen == self._rounds else chosen
