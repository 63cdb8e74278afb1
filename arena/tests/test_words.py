"""Whatever the rules emit has its words, and the engine has none of its own."""

import ast
import re
from pathlib import Path

import pytest

from arena import engine
from arena.engine.accounting import accounts
from arena.engine.accounting.statements import FIGURES, STATEMENTS
from arena.engine.inputs.trades import CHARTS
from arena.games.rounds.event_cards import play_card
from arena.scenarios import minuit
from arena.scenarios.contract import Options
from arena.scenarios.minuit.news import NEWS, news_text
from arena.scenarios.minuit.rules.labels import LABELS as MINUIT_LABELS
from arena.scenarios.registry import installed_scenarios
from arena.tests.classroom import new_game
from arena.words.accounts import ACCOUNTS
from arena.words.entries import LABELS, entry_label, labels_of
from arena.words.statements import caption
from competition.simulation.game import play_game

# Where the label stands among the arguments of each function that posts.
ENGINE_POSTS = {"pay": 0, "receive": 0, "buy": 0, "sell": 0, "_factor": 1, "post": 2}
MINUIT_POSTS = {"post": 2, "_dispose": 2, "charge": 4, "spend": 4, "earn": 4, "reward": 4}


def nodes(folder):
    for file in folder.rglob("*.py"):
        if "tests" not in file.relative_to(folder).parts:
            yield from ast.walk(ast.parse(file.read_text(encoding="utf-8")))


def keys_given_to(functions, package):
    for call in (each for each in nodes(Path(package.__file__).parent) if type(each) is ast.Call):
        place = functions.get(ast.unparse(call.func).rpartition(".")[2], len(call.args))
        for label in call.args[place : place + 1]:
            key = label.elts[0] if isinstance(label, ast.Tuple) else label
            if isinstance(key, ast.Constant):
                yield key.value


def rules_of(key, level):
    manifest = installed_scenarios()[key]
    return manifest.rules(manifest.parameters(), Options(level, "quarter", manifest.has_vat))


def test_the_engine_holds_no_french():
    found = list(nodes(Path(engine.__file__).parent))
    docstrings = {each.value for each in found if type(each) is ast.Expr}
    strings = [
        each.value for each in found if type(each) is ast.Constant and each not in docstrings
    ]
    assert [each for each in strings if re.search(r"[à-ÿ’]|^[A-Z][a-z]+ ", str(each))] == []


def test_every_key_in_the_source_has_its_words():
    purchases = {chart.purchases.label for chart in CHARTS.values()}
    posted = {*keys_given_to(ENGINE_POSTS, engine), *purchases, *(f"{k}.food" for k in purchases)}
    assert {"rescue_repaid", "sales"} <= posted <= LABELS.keys()
    posted = set(keys_given_to(MINUIT_POSTS, minuit))
    assert {"demolition", "bonus"} <= posted <= (LABELS | MINUIT_LABELS).keys()
    assert set(keys_given_to({"tell": 2}, minuit)) == NEWS.keys()


def test_every_account_and_every_line_of_a_statement_has_its_name():
    numbers = {each for each in vars(accounts).values() if type(each) is str and each.isdigit()}
    assert {"512"} < numbers <= ACCOUNTS.keys()
    sections = [each for statement in STATEMENTS for each in statement.sections if each.key]
    assert all(map(caption, [*STATEMENTS, *sections, *FIGURES.values()]))


@pytest.mark.parametrize("key", installed_scenarios())
def test_a_game_posts_no_key_that_lacks_its_words(key):
    rules, is_live = rules_of(key, 2), installed_scenarios()[key].live_position
    busy = [] if is_live else [{"special_order": 1}] * 5
    game = play_game(rules, seed=7, companies=2, rounds=len(busy) or 1, overrides=busy)
    texts = {entry_label(entry.label, labels_of(rules)) for entry in game.entries}
    assert len(texts) > 4
    assert [text for text in texts if re.search(r"^[a-z]|_|\w\.\w|%", text)] == []


def test_a_label_names_its_subject_and_a_sentence_stays_as_it_is():
    labels = labels_of(rules_of("hotel", 1))
    paid = "Règlement\u00a0: Commissions\u00a0: Clients des plateformes"
    assert entry_label(("payment", "commissions.browsers"), labels) == paid
    assert (
        entry_label(("collection", "Remise de 5 %"), labels) == "Encaissement\u00a0: Remise de 5 %"
    )
    assert entry_label("Remise de 5 %(subject)s", labels) == "Remise de 5 %(subject)s"


@pytest.mark.django_db
def test_the_log_and_the_news_give_a_team_the_name_that_it_has_now():
    game = new_game(level=3)
    team = game.teams.get(number=1)
    play_card(game.pk, 1, "flood", team.key)
    game.teams.filter(pk=team.pk).update(name="Les Renommés")
    flood = game.rules.economy.events["flood"].title
    assert game.log.get().text == f"Tour 1, carte jouée sur Les Renommés\u00a0: {flood}."
    offer = "offer", {"suitor": team.key, "artist": "Alba"}
    told = news_text(offer, rules_of("minuit", 1).tables, game)
    assert told == "Les Renommés fait une offre à Alba !"
