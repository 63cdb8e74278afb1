"""Worksheets, then their keys, as the one outline from which the PDF and the .docx are drawn."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from common.documents.word import Block
from common.wording import labelled
from dashboard.reports.worksheets.sheets import Worksheet
from dashboard.reports.worksheets.topics import TOPICS
from pedagogy.exercises.words.titles import TITLES
from pedagogy.exercises.words.wording import Statement, key_of, statement_of

FIGURE_WIDTHS, BLANK_WIDTHS = (55, 20), (40, 44, 16)


def outline(sheets: Sequence[Worksheet], topic: str, number: int) -> list[Block]:
    return [
        *(block for sheet in sheets for block in _questions(sheet)),
        *(block for sheet in sheets for block in _key(sheet, topic, number)),
    ]


def _questions(sheet: Worksheet) -> Iterator[Block]:
    yield Block("title", labelled(TOPICS[sheet.topic].title, sheet.team))
    source = statement_of(sheet.exercises[0]).source
    yield Block("text", _("%(source)s. Nom\u00a0: %(dots)s") % {"source": source, "dots": "." * 70})
    shown: set[tuple[str, str]] = set()
    for place, exercise in enumerate(sheet.exercises, 1):
        statement = statement_of(exercise)
        yield _heading(place, sheet)
        if not _is_variant(place, sheet):
            yield Block("text", statement.task)
        if not shown.issuperset(statement.rows):
            yield Block("figures", rows=statement.rows, widths=FIGURE_WIDTHS)
        elif statement.rows:
            yield Block("text", _("Repartez des chiffres donnés plus haut."))
        shown |= {*statement.rows, *((pick.subject, pick.amount) for pick in statement.picks)}
        if statement.supposed:
            yield Block("text", statement.supposed)
        yield from _spaces(statement)


def _spaces(statement: Statement) -> Iterator[Block]:
    if statement.is_note:
        rows = [(option, "") for option in statement.picks[0].options]
        heads = (_("La note"), _("Cochez sa première erreur"))
        yield Block("table", rows=[heads, *rows], widths=(70, 30))
    elif picks := statement.picks:
        yield Block(
            "table",
            rows=[
                (pgettext("a line of a statement", "Poste"), _("Montant"), *picks[0].options),
                *((pick.subject, pick.amount, "", "") for pick in picks),
            ],
            widths=(50, 20, 15, 15),
        )
    yield _blanks([(blank.label, "", "") for blank in statement.blanks])
    if axes := statement.axes:
        yield Block("text", _("La quantité vendue est en abscisse, et les euros en ordonnée."))
        yield Block("squares", rows=(axes.across, axes.up))


def _key(sheet: Worksheet, topic: str, number: int) -> Iterator[Block]:
    yield Block("title", labelled(_("Corrigé"), sheet.team))
    source = {"number": sheet.number, "topic": TOPICS[sheet.topic].title}
    yield Block(
        "text",
        _(
            "%(topic)s, tour %(number)s. Les données sont arrondies à l’euro\u00a0: un total peut "
            "différer des comptes de l’équipe d’un ou deux euros."
        )
        % source,
    )
    if (sheet.topic, sheet.number) != (topic, number):
        yield Block(
            "text",
            _("Les comptes de cette équipe au tour %(number)s ne se prêtaient pas au sujet choisi.")
            % {"number": number},
        )
    for place, exercise in enumerate(sheet.exercises, 1):
        key = key_of(exercise)
        yield _heading(place, sheet)
        if key.picks:
            rows = [(each.label, each.answer) for each in key.picks]
            yield Block("figures", rows=rows, widths=(50, 50))
        yield _blanks(
            [(each.label, each.working or each.answer, each.answer) for each in key.blanks]
        )
        if not _is_variant(place, sheet):
            yield Block("text", key.explanation)


def _is_variant(place: int, sheet: Worksheet) -> bool:
    return place > 1 and sheet.exercises[place - 1].key == sheet.exercises[0].key


def _heading(place: int, sheet: Worksheet) -> Block:
    title = TITLES[sheet.exercises[place - 1].key]
    if _is_variant(place, sheet):
        title = _("Refaire le calcul, avec une hypothèse")
    return Block("heading", f"{place}. {title}")


def _blanks(rows: Sequence[Sequence[str]]) -> Block:
    heads = (_("À trouver"), _("Calcul"), _("Réponse"))
    return Block("table", rows=[heads, *rows], widths=BLANK_WIDTHS)
