"""The statements, and the entries behind each of their figures."""

from collections.abc import Container, Iterable

from django.http import Http404, HttpRequest, HttpResponse

from arena.economy.costing.catalogue import subjects_of
from arena.engine.accounting.accounts import BANK
from arena.engine.accounting.ledger import Entry
from arena.engine.accounting.statements import FIGURES, STATEMENTS
from arena.exports.dates import entry_date
from arena.games.rounds.postings import accounts_by_round, entries_of
from arena.models import Game
from arena.web.books.fec import played_years
from arena.web.visits import Visit, chosen_round, render_tab, team_view
from arena.words.accounts import JOURNALS, account_name
from arena.words.entries import entry_label, labels_of
from arena.words.statements import caption, reading_note

_BY_KEY = {statement.key: statement for statement in STATEMENTS}


@team_view
def statement(request: HttpRequest, visit: Visit, key: str = "") -> HttpResponse:
    accounts = accounts_by_round(visit.team)
    shown = _BY_KEY.get(key or ("resultat" if max(accounts) else "bilan"))
    if not shown:
        raise Http404
    number = chosen_round(request, 0, max(accounts))
    is_about_flows = shown.sections[0].figures[0].basis == "movements"
    columns = [n for n in (number, number - 1) if n in accounts and (n or not is_about_flows)]
    sections = []
    for section in shown.sections:
        rows = [(f, [(n, f.amount(accounts[n])) for n in columns]) for f in section.figures]
        if rows := [(f, cells) for f, cells in rows if f.emphasis or any(a for _, a in cells)]:
            sections.append((caption(section), rows))
    context = {
        "statements": STATEMENTS,
        "subjects": subjects_of(visit.game, is_teacher=visit.seat is None),
        "statement": shown,
        "note": reading_note(shown, accounts.values()),
        "number": number,
        "numbers": list(accounts),
        "columns": columns,
        "sections": sections,
        "years": played_years(visit.game),
    }
    return render_tab(request, visit, "play/statement.html", "play:books", context)


@team_view
def entries(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    """A balance is what was brought forward, plus the round's entries."""
    if not (figure := FIGURES.get(key)):
        raise Http404
    accounts = accounts_by_round(visit.team)
    number = chosen_round(request, 0, max(accounts))
    closing = accounts[number]
    shown = [
        (entry, [account for account, _ in entry.lines if figure.counts(account, closing)], effect)
        for entry in entries_of(visit.team, [number])
        if (effect := figure.contribution(closing, entry)) is not None
    ]
    explained = sum(effect for *_, effect in shown)
    amount, opening = figure.amount(closing), accounts[max(0, number - 1)]
    brought_forward, reclassified = None, 0
    if figure.basis == "balances" and number:
        brought_forward = figure.amount(opening)
        # The bank account is an asset or a debt, and may have changed sides during the round.
        reclassified = amount - explained - brought_forward
    context = {
        "figure": figure,
        "number": number,
        "amount": amount,
        "brought_forward": brought_forward,
        "reclassified": reclassified,
        "explained": explained,
        "was_overdrawn": opening.balances.get(BANK, 0) < 0,
        "rows": entry_rows(visit.game, shown),
        "origin": _origin(visit, request.GET.get("etat", "")),
    }
    return render_tab(request, visit, "play/entries.html", "play:books", context)


def entry_rows(
    game: Game, shown: Iterable[tuple[Entry, Container[str], int]]
) -> list[tuple[object, ...]]:
    """From each entry, with those of its accounts that count, and what it adds to the figure."""
    first_year, labels = game.rules.first_year, labels_of(game.rules)
    return [
        (
            entry_date(entry.day, first_year),
            JOURNALS[entry.journal],
            entry_label(entry.label, labels),
            [
                (account, account_name(account), amount, abs(amount), account in counted)
                for account, amount in entry.debits_first()
            ],
            effect,
        )
        for entry, counted, effect in shown
    ]


def _origin(visit: Visit, key: str) -> tuple[str, str, str]:
    """The URL name, the key and the title of the page that the figure was opened from."""
    for subject in subjects_of(visit.game, is_teacher=visit.seat is None):
        if subject.key == key:
            return "play:analysis", key, str(subject.title)
    shown = _BY_KEY.get(key, STATEMENTS[0])
    return "play:statement", shown.key, caption(shown)
