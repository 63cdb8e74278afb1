"""The preview of an import: the reader's guesses, as the teacher has corrected them so far."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any, NamedTuple, Self

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from arena.games.seats.claims import distinct_names
from arena.games.seats.list_matching import NEWCOMER, UNKNOWN, Match, compare
from arena.models import ClassEntry, SchoolClass, Seat
from common.web.forms import set_choices
from dashboard.teacher.rosters.columns import Columns, RosterTable
from dashboard.teacher.rosters.lines import ReadLine, lines_of

SALT = "class-list-preview"
WHOLE = "whole"


class ColumnsForm(forms.Form):
    name = forms.TypedChoiceField(label=pgettext_lazy("a surname", "Nom"), coerce=int)
    given_name = forms.TypedChoiceField(
        label=gettext_lazy("Prénom"), coerce=int, required=False, empty_value=None
    )
    identifier = forms.TypedChoiceField(
        label=gettext_lazy("Identifiant Moodle"), coerce=int, required=False, empty_value=None
    )

    def __init__(self, table: RosterTable, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        names = [(column, _label(table, column)) for column in table.name_columns]
        identifiers = [(column, _label(table, column)) for column in table.identifier_columns]
        for name, choices in (
            ("name", names),
            ("given_name", [("", _("Déjà avec le nom")), *names]),
            ("identifier", [("", _("Aucun")), *identifiers]),
        ):
            set_choices(self, name, choices)

    def columns(self) -> Columns:
        chosen = Columns(**self.cleaned_data)
        return chosen._replace(given_name=None) if chosen.given_name == chosen.name else chosen


class NamesakeQuestion(NamedTuple):
    line: ReadLine
    choices: list[tuple[int, str]]
    answer: int | None


class Preview:
    """It travels in its own form, so that nothing is stored before the teacher agrees."""

    def __init__(
        self,
        school_class: SchoolClass,
        table: RosterTable,
        columns: Columns,
        overruled: frozenset[int] = frozenset(),
        sent: QueryDict | None = None,
    ) -> None:
        """`overruled` has the lines that the teacher ticked or unticked against the guess."""
        self.school_class, self.table, self.columns = school_class, table, columns
        self.lines = lines_of(table, columns)
        self.ticked = [
            line
            for line in self.lines
            if line.can_be_ticked and bool(line.doubt) == (line.number in overruled)
        ]
        self.pupils = [line.pupil for line in self.ticked]
        sent = sent or QueryDict()
        self.answers = {
            index: int(answer)
            for index, line in enumerate(self.ticked)
            if (answer := sent.get(f"who-{line.number}", "")[:18]).removeprefix("-").isdecimal()
        }
        self.entries = list(school_class.entries.all())
        self.comparison = compare(self.entries, self.pupils, self.answers)
        self.missing = self.comparison.missing
        scope = sent.get("scope")
        self.is_whole = scope == WHOLE if scope else self.comparison.looks_whole
        self.leavers = self.missing if self.is_whole else []
        self.has_new_columns = False
        shown = set(sent.get("missing", "").split())
        self.has_unseen_leavers = any(str(entry.pk) not in shown for entry in self.leavers)

    @classmethod
    def from_form(cls, school_class: SchoolClass, sent: QueryDict) -> Self:
        """Raises `BadSignature` for anything but a preview's own form."""
        fields, drawn = signing.loads(sent.get("table", ""), salt=SALT)
        table, drawn = RosterTable.from_json(fields), Columns(*drawn)
        ticked = set(sent.getlist("line"))
        overruled = frozenset(
            line.number
            for line in lines_of(table, drawn)
            if line.can_be_ticked and bool(line.doubt) == (str(line.number) in ticked)
        )
        form = ColumnsForm(table, sent)
        if not form.is_valid() or form.columns() == drawn:
            return cls(school_class, table, drawn, overruled, sent)
        preview = cls(school_class, table, form.columns(), overruled)  # Other names: ask again.
        preview.has_new_columns = True
        return preview

    @property
    def why_not_saved(self) -> str:
        """Nothing is saved that the teacher has not seen."""
        if self.has_new_columns:
            return _("Voici les noms avec ces colonnes. Vérifiez-les, puis enregistrez.")
        if not self.pupils:
            return _("Cochez au moins un élève.")
        if any(match.is_open for match in self.comparison.matches):
            return _("Indiquez qui est qui\u00a0: un élève par ligne.")
        if self.has_unseen_leavers:
            return _("Vérifiez qui a quitté la classe, puis enregistrez.")
        return ""

    @property
    def signed(self) -> str:
        return signing.dumps([self.table, self.columns], salt=SALT, compress=True)

    @property
    def columns_form(self) -> ColumnsForm | None:
        has_choice = len(self.table.name_columns) > 1 or self.table.identifier_columns
        return ColumnsForm(self.table, initial=self.columns._asdict()) if has_choice else None

    @property
    def arrivals(self) -> int:
        matches = self.comparison.matches
        return sum(not m.is_open and (not m.entry or m.entry.has_left) for m in matches)

    @property
    def left_out(self) -> int:
        """By the reader. A notice that came and went with each tick would move the boxes."""
        return sum(bool(line.doubt) for line in self.lines)

    @property
    def half_names(self) -> int:
        """Of one word, where another column may hold the rest."""
        halves = sum(" " not in pupil.name for pupil in self.pupils)
        return halves if len(self.table.name_columns) > 1 else 0

    @property
    def repeated_heading(self) -> str:
        """The list may go on in a second block of columns, or these may be the parents' names."""
        heading = self.table.header.cell(self.columns.name)
        return heading if self.table.header.cells.count(heading) > 1 else ""

    @property
    def shared_identifiers(self) -> int:
        return sum(line.has_shared_identifier for line in self.ticked)

    def rows(self) -> list[tuple[ReadLine, Match | None]]:
        matches = dict(zip(self.ticked, self.comparison.matches, strict=True))
        return [(line, matches.get(line)) for line in self.lines]

    def questions(self) -> list[NamesakeQuestion]:
        asked = [(i, match) for i, match in enumerate(self.comparison.matches) if match.candidates]
        labels = _described(self.entries) if asked else {}
        return [
            NamesakeQuestion(
                self.ticked[index],
                [
                    *((entry.pk, labels[entry.pk]) for entry in match.candidates),
                    (NEWCOMER, _("Un nouvel élève")),
                    *([(UNKNOWN, _("Je ne sais pas encore"))] if match.is_namesake else []),
                ],
                self.answers.get(index),
            )
            for index, match in asked
        ]


def _described(entries: Sequence[ClassEntry]) -> dict[int, str]:
    """What tells namesakes apart: their number, their identifier and their latest team."""
    seats = Seat.objects.filter(entry__school_class=entries[0].school_class_id).exclude(team=None)
    teams = {
        pk: _("équipe %(team)s") % {"team": team}
        for pk, team in seats.values_list("entry", "team__name")
    }
    return {
        entry.pk: " · ".join(filter(None, (name, entry.moodle_id, teams.get(entry.pk))))
        for entry, name in zip(entries, distinct_names(entries), strict=True)
    }


def _label(table: RosterTable, column: int) -> str:
    """Its letter in a spreadsheet, then its heading or an example."""
    letter = ["", *ascii_uppercase][column // 26] + ascii_uppercase[column % 26]
    cells = [row.cell(column) for row in table.body() if row.cell(column)]
    return f"{letter} · {(table.header.cell(column) or cells[len(cells) // 2] + '…')[:40]}"
