import json
from io import StringIO
from unicodedata import normalize

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

from competition.championship.audit.export import audit_file, draw_file
from competition.championship.progress import Progress
from competition.championship.registration import seats_of
from competition.championship.rounds import close_stage_round
from competition.championship.rulings import withdraw_team
from competition.championship.tests import contest
from pedagogy.tests.pupils import answer_well


@pytest.fixture(scope="module")
def files(django_db_setup, django_db_blocker):
    """The tests that use them have no access to the database."""
    with django_db_blocker.unblock(), transaction.atomic():
        championship = contest.new_championship(
            6, group_size=3, qualifiers=1, level=5, situations=True
        )
        contest.close_registration(championship.pk)
        withdraw_team(championship.captains[5].entry)
        contest.launch_next(championship)
        first_draw = draw_file(championship)
        groups = Progress(championship).current.groups
        for step, entry in enumerate(groups[0].drawn):
            contest.submit(entry.members.get(), cents_more=150 * step)
        answer_well(seats_of(groups[0].drawn[0].members.get()).get())
        close_stage_round(championship.pk, 1, 1)
        withdraw_team(groups[1].drawn[0])
        progress = contest.play_to_the_podium(championship)
        made = {
            "audit": audit_file(championship),
            "first_draw": first_draw,
            "draws": draw_file(championship),
            "winner": progress.podium[0].entry.name,
            "secrets": (championship.draw_secret, championship.games_seed),
        }
        transaction.set_rollback(True)
    return made


@pytest.fixture
def audit(tmp_path):
    def run(content):
        path, printed = tmp_path / "audit.json", StringIO()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("audit", path, stdout=printed)
        return printed.getvalue()

    return run


def test_a_true_file_is_accepted_and_names_no_pupil(files, audit):
    printed = audit(files["audit"])
    assert f"1. {files['winner']}" in printed and printed.endswith("Tout est conforme.\n")
    assert "Élève" not in files["audit"] and files["secrets"][0] not in files["audit"]
    record = json.loads(files["audit"])
    assert first_play(record)["mastery"] > 0
    assert "situations" not in json.loads(record["games"]["parameters"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_is_still_accepted_once_an_editor_has_saved_it(files, audit, encoding):
    saved = json.dumps(json.loads(files["audit"]), indent=2, sort_keys=True, ensure_ascii=False)
    saved = normalize("NFD", saved).replace("\n", "\r\n")
    assert "Tout est conforme" in audit(saved.encode(encoding))


@pytest.mark.parametrize("name", ["first_draw", "draws"])
def test_a_draw_is_checked_without_the_games_seed(files, audit, name):
    assert audit(files[name]).endswith("Les tirages sont conformes.\n")
    assert not any(secret in files[name] for secret in files["secrets"])
    record = json.loads(files[name])
    record["draws"][0]["groups"].reverse()
    with pytest.raises(CommandError, match="groupes ne sont pas ceux"):
        audit(json.dumps(record))


def first_play(record, company=0, number=1):
    return record["games"]["stages"][0][0][number - 1]["plays"][company]


def add(holder, key, more):
    holder[key] += more


FORGERIES = {
    "one cent on a price": (
        lambda r: add(first_play(r)["decision"], "price", 1),
        "groupe 1, tour 1.*ne donnent pas les résultats",
    ),
    "a repeated price": (
        lambda r: add(first_play(r, number=2)["decision"], "price", 1),
        "tour 2.*décision par défaut",
    ),
    "a bot's price": (lambda r: add(first_play(r, -1)["decision"], "price", 1), "robot"),
    "one cent of result": (lambda r: add(first_play(r)["results"], "net_cash", 1), "résultats"),
    "a Maîtrise": (lambda r: first_play(r).update(mastery=1), "IPG"),
    "a weight": (lambda r: add(r["games"]["weights"], "rse", 1), "IPG"),
    "a rank": (lambda r: add(first_play(r), "rank", 1), "rang"),
    "a late decision": (lambda r: first_play(r).update(submitted_at="2999-01-01T00:00Z"), "datée"),
    "the games' seed": (lambda r: r["games"].update(seed="0" * 64), "graine des parties"),
    "a draw's seed": (lambda r: r["draws"][1].update(seed="0" * 64), "Finale.*graine du tirage"),
    "the scenario": (lambda r: add(r["games"], "parameters", " "), "scénario"),
    "the level": (lambda r: r["games"].update(level=99), "niveau"),
    "a team left out": (lambda r: r["teams"].append("Oubliée"), "devaient jouer"),
    "a hidden withdrawal": (
        lambda r: r.update(withdrawals=[w for w in r["withdrawals"] if not w["stage"]]),
        "Finale.*devaient jouer",
    ),
    "the podium": (lambda r: r["games"]["podium"].reverse(), "podium"),
    "a missing round": (lambda r: r["games"]["stages"][1][0].pop(), "4 tours"),
    "a missing final": (
        lambda r: (r["draws"].pop(), r["games"]["stages"].pop()),
        "avant la finale",
    ),
    "another engine": (lambda r: r["games"]["stages"][0][0][0].update(engine="0"), "version"),
    "a missing field": (lambda r: r.pop("teams"), "champ.*teams"),
}


@pytest.mark.parametrize(("forge", "message"), FORGERIES.values(), ids=FORGERIES)
def test_a_changed_file_is_rejected_with_the_place(files, audit, forge, message):
    record = json.loads(files["audit"])
    forge(record)
    with pytest.raises(CommandError, match=f"REJETÉ.*{message}"):
        audit(json.dumps(record))


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"%PDF-\xff\xfe", b"[" * 100_000], ids=["empty", "list", "pdf", "deep"]
)
def test_another_kind_of_file_is_told_apart(audit, content):
    with pytest.raises(CommandError, match="pas un fichier d’audit"):
        audit(content)
