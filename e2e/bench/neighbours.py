"""Other people's data: one school's game, copied until there are 2,048 schools."""

from datetime import timedelta

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import BigAutoField, CharField, Max
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from arena.games.seats.class_lists import import_pupils
from arena.games.seats.list_matching import Pupil
from arena.tests import classroom
from common.db.fields import StoredJSON
from competition.championship.tests.contest import launched
from licensing.models import Institution
from licensing.tests.school import licensed
from pedagogy.episodes.cohorts import create_cohort
from pedagogy.episodes.tests.players import finisher
from pedagogy.tests.pupils import answer_well, finish_debriefs

DOUBLINGS = 11
# Later copies have every row, but not the long JSON in it, which would come to 5 GB.
WHOLE_DOUBLINGS = 5
TABLES = [
    model
    for model in apps.get_models(include_auto_created=True)
    if "site-packages" not in model._meta.app_config.path
    and isinstance(model._meta.pk, BigAutoField)
]


def grow():
    start = last_keys()
    with transaction.atomic():
        one_school()
    with connection.constraint_checks_disabled(), transaction.atomic(), connection.cursor() as sql:
        if connection.vendor == "postgresql":  # Its way to skip the checks of foreign keys.
            sql.execute("SET LOCAL session_replication_role = replica")
        for doubling in range(DOUBLINGS):
            shifts = {model: last - start[model] for model, last in last_keys().items()}
            for model in TABLES:
                statement = copy_statement(model, shifts, is_whole=doubling < WHOLE_DOUBLINGS)
                sql.execute(statement, [start[model]])
        for statement in connection.ops.sequence_reset_sql(no_style(), TABLES):
            sql.execute(statement)
        leave_traces(2**DOUBLINGS)
        if connection.vendor == "postgresql":  # As it would have by itself, in time.
            sql.execute("ANALYZE")


def one_school():
    """A listed class of 25 who answer everything to the end, a championship and a cohort."""
    licensed(school := Institution.objects.create(name="Lycée voisin"))
    teacher = classroom.new_teacher(institution=school)
    game = classroom.new_game(teacher, teams=7, bots=1, class_name="TSTMG1")
    names = [f"Élève {number}" for number in range(25)]
    import_pupils(game.school_class_id, [Pupil(name) for name in names])
    seats = [classroom.new_seat(game, name) for name in names]
    for _ in range(game.round_count):
        for seat in seats:
            answer_well(seat)
        classroom.close_rounds(game)
    finish_debriefs(game)
    launched(2, organiser=teacher)
    finisher(create_cohort("Voisins").cohort)


def leave_traces(count):
    """Sessions, and the finished tasks that the queue has yet to prune."""
    now = timezone.now()
    later = now + timedelta(days=1)
    Session.objects.bulk_create(Session(f"other{n}", "", later) for n in range(count))
    done = {"status": "SUCCESSFUL", "backend_name": "default", "run_after": now, "finished_at": now}
    DBTaskResult.objects.bulk_create(DBTaskResult(args_kwargs={}, **done) for _ in range(count))


def last_keys():
    return {model: model._base_manager.aggregate(last=Max("pk"))["last"] or 0 for model in TABLES}


def copy_statement(model, shifts, *, is_whole):
    quote = connection.ops.quote_name
    columns = {}
    for field in model._meta.concrete_fields:
        column = quote(field.column)
        if shift := shifts.get(model if field.primary_key else field.related_model):
            columns[column] = f"{column} + {shift}"
        elif field.unique and isinstance(field, CharField):
            columns[column] = f"CAST(id + {shifts[model]} AS TEXT)"
        elif isinstance(field, StoredJSON) and not is_whole:
            columns[column] = f"CASE WHEN LENGTH({column}) > 200 THEN '' ELSE {column} END"
        else:
            columns[column] = column
    table, names, values = (
        quote(model._meta.db_table),
        ", ".join(columns),
        ", ".join(columns.values()),
    )
    return f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} WHERE id > %s"
