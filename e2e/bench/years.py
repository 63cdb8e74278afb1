"""Every page, before and after the database grows to ten years of a large school.

It runs last, by its name, so that the other areas do not carry its 2,048 games.
"""

from statistics import median

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import BigAutoField, CharField, Max

from arena.models import Game, Seat
from arena.tests import classroom
from dashboard.tests.world import ADMIN_EMAIL, World
from e2e.bench.measure import Measure, durations
from licensing.models import Institution

DOUBLINGS = 11
SLOWEST = 10
TABLES = [
    model
    for model in apps.get_models(include_auto_created=True)
    if "site-packages" not in model._meta.app_config.path
    and isinstance(model._meta.pk, BigAutoField)
]


def measures():
    settings.ADMIN_EMAILS = [ADMIN_EMAIL]
    world = World()
    before = time_every_page(world)
    grow()
    after = time_every_page(world)
    size = f"{Game.objects.count():,} games, {Seat.objects.count():,} pupils"
    yield Measure(f"Addresses timed, with {size}", len(after), None, "")
    for name in sorted(after, key=after.get, reverse=True)[:SLOWEST]:
        yield Measure(f"{name} (median; {before[name]:.1f} ms before)", after[name], None)
    worst = max(after, key=lambda name: after[name] - before[name])
    yield Measure(f"Most slowed by other people's data: {worst}", after[worst] - before[worst], 10)


def time_every_page(world):
    return {
        name: median(durations(world.browser(role).get, 7, lambda address=address: [address]))
        for name, address, role in world.pages()
    }


def last_keys():
    return {model: model._base_manager.aggregate(last=Max("pk"))["last"] or 0 for model in TABLES}


@transaction.atomic
def grow():
    """Play one game of 25 pupils to its end, then copy its rows until there are 2,048 of it."""
    start = last_keys()
    school = Institution.objects.create(name="Lycée voisin")
    game = classroom.new_game(classroom.new_teacher(institution=school), teams=7, bots=1)
    seats = [classroom.new_seat(game, f"Élève {number}") for number in range(25)]
    browsers = [classroom.pupil_browser(seat) for seat in seats]
    for _ in range(game.round_count):
        for browser in browsers:
            browser.get(classroom.url("play:decide", game))
        classroom.close_rounds(game)
    with connection.cursor() as cursor:
        for _ in range(DOUBLINGS):
            shifts = {model: last - start[model] for model, last in last_keys().items()}
            for model in TABLES:
                cursor.execute(copy_statement(model, shifts), [start[model]])
        for statement in connection.ops.sequence_reset_sql(no_style(), TABLES):
            cursor.execute(statement)


def copy_statement(model, shifts):
    quote = connection.ops.quote_name
    columns = {}
    for field in model._meta.concrete_fields:
        column = quote(field.column)
        if shift := shifts.get(model if field.primary_key else field.related_model):
            columns[column] = f"{column} + {shift}"
        elif field.unique and isinstance(field, CharField):
            columns[column] = f"CAST(id + {shifts[model]} AS TEXT)"
        else:
            columns[column] = column
    table, names, values = (
        quote(model._meta.db_table),
        ", ".join(columns),
        ", ".join(columns.values()),
    )
    return f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} WHERE id > %s"
