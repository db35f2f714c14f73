import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Backup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(unique=True)),
                ("file", models.CharField(max_length=40)),
                ("due_at", models.DateTimeField()),
                ("made_at", models.DateTimeField(null=True)),
                ("size", models.PositiveBigIntegerField(null=True)),
                ("error", models.TextField(blank=True)),
            ],
            options={
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("knew_name", models.BooleanField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Drill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("loss", models.FloatField()),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("found", "Found"),
                            ("new", "New"),
                            ("missed", "Missed"),
                            ("learned", "Learned"),
                        ],
                        default="found",
                        max_length=7,
                    ),
                ),
                ("wait", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("bot", models.CharField(blank=True, max_length=10)),
                ("name", models.CharField(max_length=40)),
                ("left", models.BooleanField(default=False)),
                ("removed", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="HostPage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(blank=True, max_length=20000)),
            ],
            options={
                "verbose_name": "host’s page",
                "verbose_name_plural": "host’s page",
                "default_permissions": ["change"],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("declined", models.BooleanField(default=False)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Leg",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("race", models.PositiveSmallIntegerField()),
                ("total", models.PositiveSmallIntegerField(default=0)),
                ("last_score", models.JSONField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("topic", models.CharField(max_length=40)),
                ("transport", models.CharField(max_length=10)),
                ("content", models.JSONField()),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                ("due_at", models.DateTimeField(db_index=True)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="PushKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("private", models.TextField(editable=False)),
                ("public", models.TextField(editable=False)),
            ],
        ),
        migrations.CreateModel(
            name="Regatta",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=6, unique=True)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("racing", "Racing"),
                            ("between", "Between"),
                            ("finished", "Finished"),
                            ("abandoned", "Abandoned"),
                        ],
                        default="waiting",
                        max_length=9,
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=40)),
                ("variant", models.CharField(max_length=30, verbose_name="rule set")),
                ("house_rules", models.JSONField(default=dict)),
                ("same_dice", models.BooleanField()),
                ("races", models.PositiveSmallIntegerField()),
                ("round_seconds", models.PositiveSmallIntegerField()),
                ("open_hours", models.PositiveSmallIntegerField(null=True)),
                ("locked", models.BooleanField(default=False)),
                ("paused", models.BooleanField(default=False)),
                ("race", models.PositiveSmallIntegerField(default=0)),
                ("round", models.PositiveSmallIntegerField(null=True)),
                ("seed", models.CharField(blank=True, editable=False, max_length=64)),
                ("deadline", models.DateTimeField(null=True)),
                ("due_at", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Removal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.CharField(max_length=300)),
                ("game", models.CharField(blank=True, max_length=6)),
                ("message", models.BigIntegerField(null=True)),
                ("names", models.JSONField(default=list)),
                ("chat", models.JSONField(default=list)),
                (
                    "at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="reported"
                    ),
                ),
                (
                    "closed_at",
                    models.DateTimeField(db_index=True, null=True, verbose_name="closed"),
                ),
                ("outcome", models.CharField(blank=True, max_length=60)),
            ],
            options={
                "permissions": [("handle_report", "Can handle reports, and ban and erase players")],
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="StudiedSeat",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="studied",
                        serialize=False,
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Subscription",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("session_key", models.CharField(max_length=40, unique=True)),
                ("password_digest", models.CharField(max_length=64)),
                ("endpoint", models.CharField(max_length=2000, unique=True)),
                ("keys", models.JSONField()),
                ("language", models.CharField(max_length=10)),
                ("rests_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="TableName",
            fields=[
                (
                    "first_game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("name", models.CharField(max_length=40)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="game",
            name="game_three_rolls",
        ),
        migrations.RemoveConstraint(
            model_name="game",
            name="game_turn_only_while_playing",
        ),
        migrations.RemoveConstraint(
            model_name="move",
            name="a_box_is_filled_once",
        ),
        migrations.RemoveConstraint(
            model_name="move",
            name="move_is_roll_or_score",
        ),
        migrations.RemoveConstraint(
            model_name="reminder",
            name="one_reminder_a_turn",
        ),
        migrations.AddField(
            model_name="chatmessage",
            name="retry_key",
            field=models.CharField(max_length=64, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="closes_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="ending",
            field=models.CharField(blank=True, max_length=7),
        ),
        migrations.AddField(
            model_name="game",
            name="house_rules",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="game",
            name="moved_to",
            field=models.CharField(blank=True, max_length=6),
        ),
        migrations.AddField(
            model_name="game",
            name="open_round",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="real_dice",
            field=models.BooleanField(default=False, verbose_name="real dice, self-reported"),
        ),
        migrations.AddField(
            model_name="game",
            name="regatta",
            field=models.CharField(max_length=6, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="same_dice",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="seat_requests",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="game",
            name="start_when_full",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="walkover",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="move",
            name="writer",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="colour",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="player",
            name="program",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="was_host",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="reminder",
            name="transport",
            field=models.CharField(default="mail", max_length=10),
        ),
        migrations.AddField(
            model_name="result",
            name="has_house_rules",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="scorecard",
            name="jokers",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="scorecard",
            name="saved",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="user",
            name="is_program",
            field=models.BooleanField(default=False, verbose_name="program"),
        ),
        migrations.AlterField(
            model_name="game",
            name="dice",
            field=models.CharField(blank=True, max_length=9),
        ),
        migrations.AlterField(
            model_name="game",
            name="held",
            field=models.CharField(blank=True, max_length=9),
        ),
        migrations.AlterField(
            model_name="move",
            name="dice",
            field=models.CharField(blank=True, max_length=9),
        ),
        migrations.AlterField(
            model_name="move",
            name="hold",
            field=models.CharField(blank=True, max_length=9),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                models.F("regatta"),
                condition=models.Q(("regatta__isnull", False)),
                name="game_regatta",
            ),
        ),
        migrations.AddConstraint(
            model_name="chatmessage",
            constraint=models.UniqueConstraint(
                condition=models.Q(("retry_key__isnull", False)),
                fields=("user", "retry_key", "text", "reaction", "game"),
                name="a_retry_is_said_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "playing"), ("turn_seat__isnull", False)),
                    models.Q(
                        models.Q(("status", "playing"), _negated=True), ("turn_seat__isnull", True)
                    ),
                    models.Q(("real_dice", True), ("status", "playing")),
                    _connector="OR",
                ),
                name="game_turn_only_while_playing",
            ),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(
                condition=models.Q(("points__isnull", False), ("writer__isnull", True)),
                fields=("game", "seat", "category"),
                name="a_box_is_filled_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("category", ""), ("points__isnull", True)),
                    models.Q(
                        models.Q(("category", ""), _negated=True),
                        ("hold", ""),
                        ("points__isnull", False),
                    ),
                    models.Q(
                        models.Q(("category", ""), _negated=True),
                        ("hold", ""),
                        ("writer__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="move_is_roll_or_score",
            ),
        ),
        migrations.AddConstraint(
            model_name="reminder",
            constraint=models.UniqueConstraint(
                fields=("player", "round", "transport"), name="one_reminder_a_turn"
            ),
        ),
        migrations.AddField(
            model_name="block",
            name="blocked",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="blocked_by",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="block",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="blocks",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="drill",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="drills",
                to="games.player",
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="user",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="entrants",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="invitation",
            name="game",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="invitations",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="invitation",
            name="sender",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="invitations_sent",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="invitation",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="invitations",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="leg",
            name="entrant",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="legs",
                to="games.entrant",
            ),
        ),
        migrations.AddField(
            model_name="leg",
            name="game",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, to="games.game"
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="notices",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.CreateModel(
            name="WaitingMail",
            fields=[],
            options={
                "verbose_name": "waiting mail",
                "verbose_name_plural": "waiting mail",
                "proxy": True,
                "default_permissions": ["view"],
                "indexes": [],
                "constraints": [],
            },
            bases=("games.notice",),
        ),
        migrations.AddField(
            model_name="regatta",
            name="again",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.regatta",
                to_field="code",
            ),
        ),
        migrations.AddField(
            model_name="regatta",
            name="organiser",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="regattas",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="regatta",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entrants",
                to="games.regatta",
            ),
        ),
        migrations.AddField(
            model_name="removal",
            name="game",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="removals",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="removal",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="removals",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="reporter",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports_made",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="subscription",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="subscriptions",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="tablename",
            name="named_by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="table_names",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="block",
            constraint=models.UniqueConstraint(fields=("user", "blocked"), name="one_block"),
        ),
        migrations.AddConstraint(
            model_name="drill",
            constraint=models.UniqueConstraint(fields=("player", "seq"), name="one_drill_a_move"),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.UniqueConstraint(
                fields=("user", "game", "sender"), name="one_invitation"
            ),
        ),
        migrations.AddConstraint(
            model_name="leg",
            constraint=models.UniqueConstraint(fields=("entrant", "race"), name="one_leg_a_race"),
        ),
        migrations.AddConstraint(
            model_name="notice",
            constraint=models.UniqueConstraint(fields=("user", "topic"), name="one_notice_a_topic"),
        ),
        migrations.AddIndex(
            model_name="regatta",
            index=models.Index(
                models.F("id"), condition=models.Q(("ended_at", None)), name="regatta_running"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("regatta", "user"), name="one_entry_each"),
        ),
        migrations.AddConstraint(
            model_name="removal",
            constraint=models.UniqueConstraint(fields=("user", "game"), name="one_removal"),
        ),
    ]
