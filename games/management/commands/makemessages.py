import re
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.commands import makemessages
from django.utils.translation import to_locale

NOT_SHOWN_TO_PLAYERS = ["benchmarks", "data", "dist", "docs", "node_modules", "tests", "venv"]
TIME_OF_RUN = re.compile(r'^"POT-Creation-Date: .*\n', re.MULTILINE)


class Command(makemessages.Command):
    help = "Brings every language's catalogues, for pages and for scripts, up to date."
    # A guessed match would pass a stale translation off as a new one.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        options |= {
            "locale": [to_locale(code) for code, _name in settings.LANGUAGES if code != "en"],
            "ignore_patterns": [*NOT_SHOWN_TO_PLAYERS],
            "add_location": "file",
            "no_obsolete": True,
            "no_wrap": True,
        }
        super().handle(*args, **options | {"domain": "django", "extensions": ["html,txt,py"]})
        super().handle(*args, **options | {"domain": "djangojs"})

    def write_po_file(self, potfile: str, locale: str) -> None:
        """Leaves the time out, so that the same source always gives the same file."""
        super().write_po_file(potfile, locale)
        template = Path(potfile)
        path = template.parent / locale / "LC_MESSAGES" / f"{template.stem}.po"
        path.write_text(TIME_OF_RUN.sub("", path.read_text("utf-8")), "utf-8")
