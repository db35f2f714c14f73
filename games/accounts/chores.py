from importlib import import_module

from django.conf import settings

from games.accounts import reminders
from games.runtime.chores import Chore


def clear_sessions() -> None:
    import_module(settings.SESSION_ENGINE).SessionStore.clear_expired()


CHORES = [
    Chore(reminders.post_due, every=2, thread="slow"),
    Chore(clear_sessions, every=24 * 3600, thread="slow"),
]
