from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def move_to_seats(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    seats = apps.get_model("arena", "Seat").objects.using(database)
    granted = apps.get_model("minuit", "ExtraTime").objects.using(database)  # type: ignore[misc]
    for seat_id, per_cent in granted.values_list("seat", "per_cent"):
        seats.filter(pk=seat_id).update(extra_time=per_cent)


class Migration(migrations.Migration):
    dependencies = [("minuit", "0001_initial"), ("arena", "0015_accommodations")]

    operations = [migrations.RunPython(move_to_seats)]
