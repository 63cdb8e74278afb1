"""What a cohort publishes. People enter a tally five at a time, and never leave it.

A tally is only ever added to, so no two readings of it differ by less than a whole group, and
someone who erases their plays changes nothing. Callers hold the cohort's lock.
"""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Exists, OuterRef, QuerySet

from pedagogy.episodes.models import Cohort, Manager, Play, Tally
from pedagogy.episodes.record import PlayRecord
from pedagogy.episodes.script import DECISIONS
from pedagogy.episodes.skills import decisive_sources, standings

GROUP = 5
MEMBERS, FINISHERS = "*members", "*finishers"


def count_members(cohort: Cohort) -> None:
    _count_people(cohort, MEMBERS, cohort.managers.all(), "counted_as_member")


def count_finishers(cohort: Cohort, key: str) -> None:
    finished = Play.objects.filter(is_first=True, decided=DECISIONS)
    finishers = cohort.managers.filter(Exists(finished.filter(manager=OuterRef("pk"))))
    _count_people(cohort, FINISHERS, finishers, "counted_as_finisher")

    # A person has one first play of an episode, so these plays are as many people.
    waiting = finished.filter(manager__cohort=cohort, key=key, is_counted=False)
    if len(group := list(waiting.order_by("pk")[:GROUP])) < GROUP:
        return
    tally = _add_group(cohort, key)
    tally.counts = Counter(tally.counts) + Counter(fact for play in group for fact in _facts(play))
    tally.edition_id = group[-1].edition_id
    tally.save()
    Play.objects.filter(pk__in=[play.pk for play in group]).update(is_counted=True)


def _count_people(cohort: Cohort, subject: str, people: QuerySet[Manager], flag: str) -> None:
    group = list(people.filter(**{flag: False}).values_list("pk", flat=True)[:GROUP])
    if len(group) == GROUP:
        _add_group(cohort, subject).save()
        Manager.objects.filter(pk__in=group).update(**{flag: True})


def _add_group(cohort: Cohort, subject: str) -> Tally:
    tally = cohort.tallies.filter(subject=subject).first() or Tally(cohort=cohort, subject=subject)
    tally.people += GROUP
    return tally


def _facts(play: Play) -> Iterator[str]:
    record, episode = PlayRecord.model_validate(play.record), play.episode
    missed = {each.decision for each in decisive_sources(episode) if each not in record.readings}
    for index, step in enumerate(record.steps):
        yield f"chose/{step.choice}"
        if step.judgement.is_sound:
            yield f"sound/{index}"
        if index not in missed:
            yield f"informed/{index}"
    for key, standing in standings([(episode, record)]).items():
        if standing.is_strong:
            yield f"strong/{key}"
