import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import common.db.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ScenarioSnapshot",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("parameters", common.db.fields.StoredJSON()),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.CharField(max_length=16, unique=True)),
                ("code", models.CharField(blank=True, max_length=8, null=True, unique=True)),
                ("title", models.CharField(max_length=80)),
                ("invitation", models.CharField(blank=True, max_length=32, null=True, unique=True)),
                ("is_solo", models.BooleanField(default=False)),
                (
                    "mode",
                    models.CharField(
                        choices=[("learning", "Apprentissage"), ("competition", "Compétition")],
                        default="learning",
                        max_length=12,
                    ),
                ),
                ("time_zone", models.CharField(max_length=64)),
                ("scenario", models.CharField(max_length=40)),
                ("secret_seed", models.CharField(max_length=32)),
                ("level", models.PositiveSmallIntegerField()),
                (
                    "period",
                    models.CharField(
                        choices=[("month", "Mois"), ("quarter", "Trimestre"), ("year", "Année")],
                        max_length=8,
                    ),
                ),
                ("vat", models.BooleanField()),
                ("round_count", models.PositiveSmallIntegerField()),
                ("ipg_weights", common.db.fields.StoredJSON(null=True)),
                ("hint_cap", models.PositiveSmallIntegerField(null=True)),
                ("hint_quota", models.PositiveSmallIntegerField(null=True)),
                ("answers_by_team", models.BooleanField(default=False)),
                ("skipped_situations", common.db.fields.StoredJSON(default=list)),
                ("in_practice", models.BooleanField(default=False)),
                (
                    "ranking_shown",
                    models.CharField(
                        choices=[
                            ("each_round", "Dès la clôture de chaque tour"),
                            ("revealed", "Quand je l’ai dévoilé au vidéoprojecteur"),
                            ("at_the_end", "À la fin de la partie"),
                        ],
                        default="each_round",
                        max_length=12,
                    ),
                ),
                ("is_locked", models.BooleanField(default=False)),
                ("is_archived", models.BooleanField(default=False)),
                ("open_round", models.PositiveSmallIntegerField(default=1)),
                ("is_reopened", models.BooleanField(default=False)),
                ("revealed_round", models.PositiveSmallIntegerField(default=0)),
                ("deadline", models.DateTimeField(db_index=True, null=True)),
                ("schedule", common.db.fields.StoredJSON(default=dict)),
                ("is_schedule_suspended", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "co_teachers",
                    models.ManyToManyField(
                        related_name="shared_games", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "teacher",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "snapshot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="arena.scenariosnapshot",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Learner",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="learner",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("author", models.CharField(blank=True, max_length=80)),
                ("text", models.TextField()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="arena.game",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("world", common.db.fields.StoredJSON()),
                ("cards", common.db.fields.StoredJSON(default=list)),
                ("closed_at", models.DateTimeField(null=True)),
                ("engine_version", models.CharField(blank=True, max_length=20)),
                ("public", common.db.fields.StoredJSON(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="arena.game",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="SchoolClass",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("listed_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "teacher",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="classes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="school_class",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="games",
                to="arena.schoolclass",
            ),
        ),
        migrations.CreateModel(
            name="ClassEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=60)),
                ("moodle_id", models.CharField(blank=True, max_length=254)),
                (
                    "school_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="arena.schoolclass",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="SetAside",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("drafts", common.db.fields.StoredJSON()),
                ("cards", common.db.fields.StoredJSON()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="set_aside",
                        to="arena.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=40)),
                ("temperament", models.CharField(blank=True, max_length=40)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="teams",
                        to="arena.game",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("active", "Active"),
                            ("waiting", "Waiting"),
                            ("removed", "Removed"),
                        ],
                        max_length=8,
                    ),
                ),
                ("is_confirmed", models.BooleanField(default=False)),
                ("attendance", models.PositiveIntegerField(default=0)),
                ("recovery_digest", models.CharField(max_length=64, unique=True)),
                ("pin_digest", models.CharField(max_length=64)),
                ("opens_profile", models.BooleanField(default=True)),
                ("key_version", models.PositiveIntegerField(default=1)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to="arena.classentry",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="arena.game",
                    ),
                ),
                (
                    "learner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="arena.learner",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to="arena.team",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Posting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round_number", models.PositiveSmallIntegerField()),
                ("entries", common.db.fields.StoredJSON()),
                ("movements", common.db.fields.StoredJSON()),
                ("balances", common.db.fields.StoredJSON()),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="postings",
                        to="arena.team",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="classentry",
            name="planned_teams",
            field=models.ManyToManyField(related_name="expected", to="arena.team"),
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("opening", common.db.fields.StoredJSON()),
                ("draft", common.db.fields.StoredJSON(null=True)),
                ("draft_version", models.PositiveIntegerField(default=0)),
                ("first_version", models.PositiveIntegerField(default=0)),
                ("draft_page", models.CharField(blank=True, max_length=32)),
                ("author", models.CharField(blank=True, max_length=60)),
                ("submitted_at", models.DateTimeField(null=True)),
                ("is_frozen", models.BooleanField(default=False)),
                ("played", common.db.fields.StoredJSON(null=True)),
                (
                    "source",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("submitted", "Décision validée"),
                            ("draft", "Brouillon joué"),
                            ("repeated", "Décision reconduite"),
                            ("suggested", "Plan suggéré joué"),
                            ("bot", "Robot"),
                        ],
                        max_length=10,
                    ),
                ),
                ("facts", common.db.fields.StoredJSON(null=True)),
                ("measures", common.db.fields.StoredJSON(null=True)),
                ("details", common.db.fields.StoredJSON(null=True)),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="arena.round",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="arena.team",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("game", "number"), name="one_round_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="schoolclass",
            constraint=models.UniqueConstraint(fields=("teacher", "name"), name="one_class_a_name"),
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="one_team_a_number"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "learner"), name="one_seat_a_game"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "entry"), name="one_claim_a_name"),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(fields=("team", "number"), name="one_turn_a_round"),
        ),
    ]
