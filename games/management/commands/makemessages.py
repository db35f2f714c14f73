from typing import Any

from django.conf import settings
from django.core.management.commands import makemessages

NOT_SHOWN_TO_PLAYERS = [".venv", "benchmarks", "data", "docs", "node_modules", "tests"]


class Command(makemessages.Command):
    help = "Brings every language's catalogues, for pages and for scripts, up to date."
    # A guessed match would pass a stale translation off as a new one.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        options |= {
            "locale": [code for code, _name in settings.LANGUAGES if code != "en"],
            "ignore_patterns": NOT_SHOWN_TO_PLAYERS,
            "add_location": "file",
            "no_obsolete": True,
            "no_wrap": True,
        }
        super().handle(*args, **options | {"domain": "django", "extensions": ["html,txt,py"]})
        super().handle(*args, **options | {"domain": "djangojs"})
