import json
import lzma
import re
import tracemalloc
from datetime import datetime, timedelta
from hashlib import sha256
from io import StringIO
from pathlib import Path
from unicodedata import normalize

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.utils import timezone

from arena import engine
from competition.championship.audit import reading
from competition.championship.audit.engines import RELEASES
from competition.championship.audit.export import audit_digest, audit_file, draw_file
from competition.championship.models import AuditFile
from competition.championship.progress import Progress
from competition.championship.registration import seats_of
from competition.championship.rounds import close_stage_round
from competition.championship.rulings import withdraw_team
from competition.championship.tests import contest
from pedagogy.tests.pupils import answer_well

# Written by 0.1.0, whose engine is no longer this one. Never regenerate it.
RELEASED = Path(__file__).parents[3] / "e2e" / "saved" / "0.1.0-audit.json.xz"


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
        contest.play_stage(championship)
        contest.launch_next(championship)
        close_stage_round(championship.pk, 2, 1)
        for step, entry in enumerate(Progress(championship).contenders):
            contest.submit(entry.members.get(), cents_more=150 * step)
        progress = contest.play_to_the_podium(championship)
        made = {
            "audit": audit_file(championship),
            "worlds": [[g.game.world for g in s.groups.all()] for s in championship.stages.all()],
            "first_draw": first_draw,
            "draws": draw_file(championship),
            "winner": progress.podium[0].entry.name,
            "secrets": (championship.draw_secret, championship.games_seed),
        }
        transaction.set_rollback(True)
    return made


@pytest.fixture
def audit(tmp_path):
    def run(content, **options):
        path, printed = tmp_path / "audit.json", StringIO()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("audit", path, stdout=printed, **options)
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
    printed = audit(saved.encode(encoding), digest=sha256(files["audit"].encode()).hexdigest())
    assert printed.endswith("n’a pas été modifié.\nTout est conforme.\n")


def test_a_slip_with_the_digest_is_not_held_against_the_file(files, audit):
    digest = sha256(files["audit"].encode()).hexdigest()
    assert "Empreinte non comparée" in audit(files["audit"])
    for name, typed, cause in (
        ("audit", digest[:-1], "^Recopiez"),
        ("draws", digest, "^Ce fichier ne contient que les tirages"),
        ("audit", json.loads(files["audit"])["fingerprints"]["games"], "^Cette empreinte date"),
    ):
        with pytest.raises(CommandError, match=cause):
            audit(files[name], digest=typed)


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


def final(record):
    return record["games"]["stages"][-1][0]


def withdraw_the_winner(record):
    """As the final opens, so that the podium is another."""
    opened_at = max(group[-1]["closed_at"] for group in record["games"]["stages"][0])
    winner = record["games"]["podium"].pop(0)
    record["withdrawals"].append({"team": winner, "stage": 2, "at": opened_at})


def backdate_a_decision(record):
    first, second, *_ = final(record)
    play = next(play for play in second["plays"] if play["submitted_at"])
    play["submitted_at"] = moved(first["closed_at"], -1)


def moved(moment, microseconds):
    return (datetime.fromisoformat(moment) + timedelta(microseconds=microseconds)).isoformat()


IN_1999, IN_2099 = "1999-01-01T00:00Z", "2099-01-01T00:00Z"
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
    "a weight": (lambda r: r["games"]["weights"].update(rse=11, mastery=4), "IPG.*découle"),
    "every weight doubled": (
        lambda r: r["games"]["weights"].update(
            {k: 2 * v for k, v in r["games"]["weights"].items()}
        ),
        "total de 100",
    ),
    "an invented withdrawal": (withdraw_the_winner, "avant une décision que cette équipe"),
    "a withdrawal twice": (lambda r: r["withdrawals"].append(r["withdrawals"][0]), "deux fois"),
    "a withdrawal in 2099": (lambda r: r["withdrawals"][0].update(at=IN_2099), "daté de l’étape"),
    "a closed lever": (lambda r: first_play(r)["decision"].update(dividend=0), "dividend.*fermé"),
    "an unknown lever": (lambda r: first_play(r)["decision"].update(magic=1), "magic.*inconnu"),
    "a lever left out": (lambda r: first_play(r)["decision"].pop("borrowing"), "manque un levier"),
    "a loan below zero": (lambda r: first_play(r)["decision"].update(borrowing=-1), "interdite"),
    "an early decision": (lambda r: first_play(r).update(submitted_at=IN_1999), "datée"),
    "a decision before its round": (backdate_a_decision, "Finale.*tour 2.*datée"),
    "a close in 2099": (lambda r: final(r)[-1].update(closed_at=IN_2099), "tour 4.*clôture"),
    "a final before the groups": (
        lambda r: final(r)[0].update(closed_at=r["games"]["stages"][0][0][0]["closed_at"]),
        "Finale.*tour 1.*clôture|daté de l’étape",
    ),
    "a submission passed off as a default": (
        lambda r: first_play(r).update(source="suggested"),
        "origine",
    ),
    "a team passed off as a bot": (lambda r: first_play(r).update(source="bot"), "origine"),
    "a dated bot": (
        lambda r: first_play(r, -1).update(submitted_at=first_play(r)["submitted_at"]),
        "origine",
    ),
    "an older engine afterwards": (lambda r: final(r)[-1].update(engine="1"), "remplacé"),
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


def test_the_digest_is_that_of_the_download_and_survives_a_new_layout(files, audit):
    digest = sha256(files["audit"].encode()).hexdigest()
    laid_out = json.dumps(json.loads(files["audit"]), indent=4).encode("utf-16")
    assert digest in audit(files["audit"]) and digest in audit(laid_out, digest=digest.upper())


def leaves(holder, place=""):
    """Each value with its holder and its key, under a name that leaves list indexes out."""
    if isinstance(holder, dict) and "source" in holder:
        place += f"[{holder['source']}]"
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        name = f"{place}.{key}".removeprefix(".") if isinstance(key, str) else place
        if isinstance(value, dict | list):
            yield from leaves(value, name)
        else:
            yield name, holder, key


def altered(value):
    """As slightly as can be."""
    if not isinstance(value, str):
        return 1 if value is None else value + 1
    if re.match(r"\d{4}-", value):
        return moved(value, 1)
    return value[:-1] + ("1" if value.endswith("0") else "0")


def test_each_field_altered_in_turn_is_rejected_or_changes_the_digest(files, audit):
    record, digest = json.loads(files["audit"]), sha256(files["audit"].encode()).hexdigest()
    fields, unprovable = {}, set()
    for name, holder, key in leaves(record):
        fields.setdefault(name, (holder, key))
    for name, (holder, key) in fields.items():
        true = holder[key]
        holder[key] = altered(true)
        forged = json.dumps(record)
        try:
            assert digest not in audit(forged), name
        except CommandError as rejection:
            assert "REJETÉ" in str(rejection)
        else:
            unprovable.add(name)
            with pytest.raises(CommandError, match="empreinte n’est pas celle"):
                audit(forged, digest=digest)
        holder[key] = true
    assert len(fields) > 200
    # A submitted lever can be moved too little to change any result, as a cent of factoring is.
    levers = {name for name in unprovable if "[submitted].decision." in name}
    assert len(levers) < 5 and not any(name.endswith(".price") for name in levers)
    assert unprovable - levers == {
        "title",
        "group_size",  # Five teams make two groups of at most three, or of at most four.
        "withdrawals.at",
        "games.stages.closed_at",
        "games.stages.plays[submitted].submitted_at",
    }


@pytest.fixture
def released():
    return lzma.decompress(RELEASED.read_bytes())


@pytest.mark.django_db
def test_a_released_file_gets_a_digest_that_its_copies_have(released, audit):
    championship = contest.new_championship()
    championship.finished_at = timezone.now()
    AuditFile.objects.create(championship=championship, content=released.decode())
    for copy in (released, json.dumps(json.loads(released), sort_keys=True, indent=4)):
        assert "n’a pas été modifié" in audit(copy, digest=audit_digest(championship))


def test_a_released_file_is_checked_short_of_its_replay_and_names_its_version(released, audit):
    printed = audit(released)
    assert "1. Équipe 0 ; 2. Équipe 4" in printed and "dans la version 0.1.0" in printed
    assert "Vérification partielle" in printed and "Tout est conforme" not in printed


@pytest.mark.parametrize(
    "name",
    [
        "a Maîtrise",
        "a rank",
        "the podium",
        "an invented withdrawal",
        "an unknown lever",
        "a closed lever",
        "an early decision",
        "a submission passed off as a default",
        "a draw's seed",
        "the scenario",
        "one cent of result",
    ],
)
def test_a_changed_released_file_is_rejected_without_its_engine(released, audit, name):
    (forge, message), record = FORGERIES[name], json.loads(released)
    forge(record)
    with pytest.raises(CommandError, match=f"REJETÉ.*{message}"):
        audit(json.dumps(record))


def test_every_earlier_engine_has_the_release_that_replays_it():
    assert list(RELEASES) == [str(number) for number in range(1, int(engine.VERSION))]


def test_an_upgrade_in_the_middle_of_a_stage_is_never_called_a_full_replay(files, audit):
    record = json.loads(files["audit"])
    for group in record["games"]["stages"][0]:
        group[0]["engine"] = "1"
    printed = audit(json.dumps(record))
    assert "Finale : 4 tours rejoués" in printed and "groupes : 4 tours rejoués" not in printed
    assert "aucune version ne rejoue la fin" in printed and "Tout est conforme" not in printed


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "ne commence pas"),
        (b"[]", "ne commence pas"),
        (b"%PDF-\xff\xfe", "pas écrit en JSON"),
        (b'{"teams":' + b"[" * 100_000, "pas écrit en JSON"),
        (b'{"title": "A",\n"teams": [1 2]}', "ligne 2"),
        (b'{"title": "A", "title": "B"}', "title"),
        (b'{"fingerprints": {"draws": 1, "draws": 2}}', "deux fois"),
        (b"{}\n\n{}", "ligne 3"),
    ],
    ids=["empty", "list", "pdf", "deep", "comma", "twice", "twice within", "two objects"],
)
def test_another_kind_of_file_is_told_apart(audit, content, cause):
    with pytest.raises(CommandError, match=f"pas un fichier d’audit.*{cause}"):
        audit(content)


def test_a_file_of_many_pieces_is_read_whole(files, audit, monkeypatch):
    monkeypatch.setattr(reading, "LONGEST_PIECE", 50_000)
    assert audit(" " * 120_000 + files["audit"], digest=sha256(files["audit"].encode()).hexdigest())
    monkeypatch.setattr(reading, "MOST_FIGURES", 1000)
    with pytest.raises(CommandError, match="plus de chiffres"):
        audit(files["audit"])


@pytest.mark.parametrize(
    ("head", "cause"),
    [
        (b"[", "ne commence pas"),
        (b'{"teams":[', "deux millions"),
        (b'{"games":{"stages":[', "games.stages"),
        (b'{"games":{"stages":[[', "games.stages.0.0"),
        (b'{"games":{"stages":[[[', "deux millions"),
    ],
)
def test_a_flood_of_empty_lists_is_refused_in_the_memory_of_one_piece(
    tmp_path, monkeypatch, head, cause
):
    monkeypatch.setattr(reading, "LONGEST_PIECE", 20_000)
    (file := tmp_path / "flood.json").write_bytes(head + b"[]," * 5_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(CommandError, match=cause):
            call_command("audit", file)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_each_stage_has_one_world_which_the_audit_draws_again(files, audit):
    (first, second), (final,) = sorted(files["worlds"], key=len, reverse=True)
    assert first and final and first == second != final
    assert audit(files["audit"]).count("le monde que donne la graine") == 2
