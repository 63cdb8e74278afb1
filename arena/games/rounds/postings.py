"""The stored ledger. Statements are read from it, never from a scenario's own state."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.db.models import Max

from arena.engine.accounting.ledger import Entry, replay_entries
from arena.engine.accounting.statements import Accounts
from arena.models import Posting, Team


def post_entries(round_number: int, batches: Sequence[tuple[Team, Sequence[Entry]]]) -> None:
    """Add a batch to each team's books. The caller holds the game's lock.

    Raises UnbalancedBooksError, and posts nothing, if any entry does not balance.
    """
    theirs = Posting.objects.filter(team__in=[team.pk for team, _ in batches])
    latest = theirs.order_by().values("team").annotate(last=Max("id")).values("last")
    balances = dict(Posting.objects.filter(pk__in=latest).values_list("team_id", "balances"))
    postings = []
    for team, entries in batches:
        books = replay_entries(balances.get(team.pk, {}), entries)
        postings.append(
            Posting(
                team_id=team.pk,
                round_number=round_number,
                entries=books.entries,
                movements=books.movements,
                balances=books.closing_balances(),
            )
        )
    Posting.objects.bulk_create(postings)


def accounts_by_round(team: Team) -> dict[int, Accounts]:
    accounts: dict[int, Accounts] = {}
    sums = team.postings.values_list("round_number", "movements", "balances")
    for number, movements, balances in sums:
        moved = Counter(accounts[number].movements if number in accounts else {})
        moved.update(movements)
        accounts[number] = Accounts(moved, balances)
    return accounts


def entries_of(team: Team, rounds: Iterable[int] | None = None) -> list[Entry]:
    postings = team.postings.all()
    if rounds is not None:
        postings = postings.filter(round_number__in=list(rounds))
    return [
        Entry(
            day,
            journal,
            label if isinstance(label, str) else tuple(label),
            tuple(map(tuple, lines)),
        )
        for batch in postings.values_list("entries", flat=True)
        for day, journal, label, lines in batch
    ]
