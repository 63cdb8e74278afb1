from collections import defaultdict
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

    def __init__(self, budget: Budget) -> None:
        self.rows: dict[str, list[GridCell]] = {}
        self.shown: dict[str, int | str] = {}  # The filled cells, as the page holds them.
        for line, amounts in laid_out(budget.exercise, budget.cells).items():
            cells = {f"{line}-{column}": amount for column, amount in enumerate(amounts, 1)}
            self.rows[line] = [GridCell(name, _written(amount)) for name, amount in cells.items()]
            self.shown |= {name: amount for name, amount in cells.items() if amount is not None}

    def read(
        self, sent: Mapping[str, str], shown: Mapping[str, int | str]
    ) -> dict[str, dict[int, Cents | None]]:
        """What was changed on a page that showed these. An older tab thus wipes nothing."""
        changes: dict[str, dict[int, Cents | None]] = defaultdict(dict)
        self.shown = dict(shown)
        for line, cells in self.rows.items():
            for column, name in enumerate([cell.name for cell in cells]):
                cells[column] = GridCell(name, sent.get(name, ""))
                try:
                    amount = read_amount(cells[column].text)
                except NumberError as error:
                    cells[column] = cells[column]._replace(error=str(error))
                    continue
                if amount != self.shown.pop(name, None):
                    changes[line][column] = amount
                if amount is not None:
                    self.shown[name] = amount
        return changes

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
