from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from arena.scenarios.translations import as_written, in_every_language
from common.content import Translated
from common.languages import speaking
from common.refusals import RefusedError
from pedagogy.episodes import library, plays
from pedagogy.episodes.cohorts import create_cohort
from pedagogy.episodes.economy import overlaid
from pedagogy.episodes.managers import enrol_manager, erase_manager
from pedagogy.episodes.models import Play
from pedagogy.episodes.plays import consult_source, decide, hours_left, play_episode, start_play
from pedagogy.episodes.record import Period, PlayRecord, ReadSource
from pedagogy.episodes.review import decision_reviews
from pedagogy.episodes.skills import standings
from pedagogy.episodes.tests.players import KEY, RASH, WISE

pytestmark = pytest.mark.django_db


@pytest.fixture
def manager():
    return enrol_manager(None).manager


def record_of(play):
    return PlayRecord.model_validate(Play.objects.get(pk=play.pk).record)


def test_the_last_choices_lived_result_is_what_the_books_add_up_to(manager):
    record = record_of(play_episode(manager, KEY, RASH, seed=3))
    last = record.steps[-1]
    assert len(record.periods) == 13
    assert last.prospects[last.choice].lived == record.result


def test_a_late_consequence_is_told_with_the_decision_that_caused_it(manager):
    play = play_episode(manager, "guerre-des-prix", [2, 1, 1, 2, 0, 1], seed=1)
    (news,) = decision_reviews(play.episode, record_of(play))[1].news
    assert news.date == "Mai"
    assert news.text.startswith("Sans entretien")


def test_an_unfinished_play_is_resumed_not_restarted(manager):
    play = play_episode(manager, KEY, RASH[:2], seed=1)
    assert (start_play(manager, KEY).pk, start_play(manager, KEY).decided) == (play.pk, 2)


def test_later_plays_are_practice_and_replace_each_other(manager):
    first = play_episode(manager, KEY, RASH, seed=1)
    assert not play_episode(manager, KEY, WISE, seed=1).is_first
    latest = start_play(manager, KEY)
    assert set(manager.plays.all()) == {first, latest}


def test_a_choice_sent_twice_is_taken_once_and_cannot_be_changed(manager):
    play = start_play(manager, KEY)
    other_device = Play.objects.get(pk=play.pk)
    decide(play, 0, "keep")
    decide(play, 0, "keep")
    with pytest.raises(RefusedError, match="déjà prise"):
        decide(other_device, 0, "trial_all")
    assert [step.choice for step in record_of(play).steps] == ["keep"]


@pytest.mark.parametrize(("index", "choice"), [(0, ""), (0, "qualify"), (1, "qualify"), (9, "x")])
def test_only_an_option_of_the_decision_at_hand_is_taken(manager, index, choice):
    play = start_play(manager, KEY)
    with pytest.raises(RefusedError):
        decide(play, index, choice)
    assert record_of(play).steps == []


def test_sources_cost_hours_once_and_stop_at_the_budget(manager):
    everything = [(index, place) for index in range(2) for place in range(3)]  # 4 h and 4 h.
    play = play_episode(manager, KEY, WISE[:2], everything)
    consult_source(play, ReadSource(2, 0))
    consult_source(play, ReadSource(2, 0))
    assert hours_left(play.episode, record_of(play)) == 1
    with pytest.raises(RefusedError, match="pas assez de temps"):
        consult_source(play, ReadSource(2, 1))
    with pytest.raises(RefusedError, match="autre décision"):
        consult_source(play, ReadSource(3, 0))
    with pytest.raises(RefusedError, match="n’existe pas"):
        consult_source(play, ReadSource(2, 7))


def test_a_source_read_on_one_device_survives_a_decision_on_another(manager):
    play = start_play(manager, KEY)
    consult_source(Play.objects.get(pk=play.pk), ReadSource(0, 1))
    decide(play, 0, "keep")
    assert record_of(play).readings == [(0, 1)]


def test_the_profile_scores_what_was_read_and_chosen(manager):
    three_decisive_one_idle = [(0, 1), (0, 0), (1, 0), (2, 2)]
    play = play_episode(manager, KEY, [1, 1, 2, 0, 2, 0], three_decisive_one_idle)
    scores = standings([(play.episode, record_of(play))])
    assert scores["information"][1:] == (0.5, 3, 6)
    assert scores["delays"][1:] == (0, 0, 1)  # The second line is the worst option.
    assert scores["uncertainty"][1:] == (1, 2, 2)


def test_a_play_keeps_the_edition_that_it_began_with(manager, monkeypatch):
    play = play_episode(manager, KEY, WISE[:3], seed=1)
    twin = record_of(play_episode(enrol_manager(None).manager, KEY, WISE, seed=1))
    upgrade = {"title": "Autre titre", "economy": {"staff": {"headcount": 60}}}
    upgraded = {KEY: overlaid(library.documents()[KEY], upgrade)}
    monkeypatch.setattr(library, "documents", lambda: upgraded)
    assert record_of(play_episode(manager, KEY, WISE, seed=1)) == twin
    assert Play.objects.get(pk=play.pk).episode.title == "Fabriquer ou acheter"
    assert start_play(manager, KEY).episode.title == "Autre titre"


def test_a_play_is_read_in_any_language_of_its_edition(manager, monkeypatch):
    french = as_written(library.documents()[KEY])
    english = french | {"title": Translated("Make or buy?")}
    both = in_every_language({"fr": french, "en": english}.get)
    for document, told in (french, ("fr", "Fabriquer ou acheter")), (both, ("en", "Make or buy?")):
        monkeypatch.setattr(library, "documents", lambda document=document: {KEY: document})
        with speaking("en"):
            play = start_play(enrol_manager(None).manager, KEY)
            assert (play.episode.language, play.episode.title) == told
        assert play.episode.title == "Fabriquer ou acheter"


def test_a_space_erased_meanwhile_gets_a_refusal(manager):
    play = Play.objects.select_related("manager").get(pk=start_play(manager, KEY).pk)
    erase_manager(manager)
    with pytest.raises(RefusedError, match="effacé"):
        decide(play, 0, "keep")


@pytest.mark.django_db(transaction=True)
def test_seven_people_finishing_at_once_publish_one_group_of_five():
    cohort = create_cohort("Ateliers Morel").cohort
    nearly = [
        play_episode(enrol_manager(cohort).manager, KEY, WISE[:5], seed=1).pk for _ in range(7)
    ]

    def finish(pk):
        try:
            plays.decide(Play.objects.get(pk=pk), 5, "second_source")
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(finish, [pk for pk in nearly for _ in range(2)]))
    tally = cohort.tallies.get(subject=KEY)
    assert (tally.people, tally.counts["chose/second_source"]) == (5, 5)
    assert Play.objects.filter(is_counted=True).count() == 5


def test_news_and_asides_are_worded_from_the_episode_unless_they_were_stored_in_words():
    episode = library.episodes()["crise-qualite"]
    news = {"accident": False, "delisted": True, "good_review": False, "case_won": "Perdu."}
    period = Period(movements={}, balances={}, figures={}, news=news)
    assert period.told(episode) == {
        "accident": episode.hazards["accident"].otherwise,
        "delisted": episode.hazards["delisted"].news,
        "case_won": "Perdu.",
    }
    verdict = library.episodes()["investir"].decisions[3]
    record = PlayRecord(periods=[period], asides=[1, "Écrit."])
    assert record.asides_in(verdict) == [verdict.asides[1].text, "Écrit."]
