from typing import Any

from django.contrib.auth.management.commands import changepassword

from games.text import fold


class Command(changepassword.Command):
    help = "Sets an account's password."

    def handle(self, *args: Any, username: str | None, **options: Any) -> str | None:
        return super().handle(*args, username=username and fold(username), **options)
