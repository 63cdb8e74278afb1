"""The statements, and the entries behind each of their figures."""

from django.http import Http404, HttpRequest, HttpResponse

from arena.engine.accounting.accounts import BANK
from arena.engine.accounting.statements import FIGURES, STATEMENTS
from arena.exports.dates import entry_date
from arena.games.rounds.postings import accounts_by_round, entries_of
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
    first_year, closing = visit.game.rules.first_year, accounts[number]
    rows, labels = [], labels_of(visit.game.rules)
    explained = 0
    for entry in entries_of(visit.team, [number]):
        if (effect := figure.contribution(closing, entry)) is not None:
            explained += effect
            lines = [
                (
                    account,
                    account_name(account),
                    amount,
                    abs(amount),
                    figure.counts(account, closing),
                )
                for account, amount in entry.debits_first()
            ]
            day = entry_date(entry.day, first_year)
            label = entry_label(entry.label, labels)
            rows.append((day, JOURNALS[entry.journal], label, lines, effect))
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
        "rows": rows,
        "origin": _BY_KEY.get(request.GET.get("etat", ""), STATEMENTS[0]),
    }
    return render_tab(request, visit, "play/entries.html", "play:books", context)
