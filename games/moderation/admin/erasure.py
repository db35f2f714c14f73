"""Erasing people's names and chat, which two lists offer and nothing can undo."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.accounts import deletion
from games.models import User
from games.moderation import sanctions

MAX_SELECTED = 100


def may_erase(request: HttpRequest) -> bool:
    return request.user.has_perms(["games.change_user", "games.delete_chatmessage"])


def erase(
    page: "admin.ModelAdmin[Any]",
    request: HttpRequest,
    selected: QuerySet[Any],
    users: QuerySet[User],
    ban: bool = False,
) -> HttpResponse | None:
    """An action on the `selected` rows that asks first, and spares whoever runs it."""
    keys = list(selected.values_list("pk", flat=True)[: MAX_SELECTED + 1])
    if len(keys) > MAX_SELECTED:
        page.message_user(request, f"Select at most {MAX_SELECTED} rows.", messages.ERROR)
        return None
    people = [user for user in users if user != request.user]
    if not request.POST.get("post"):
        question = {"title": "Are you sure?", "people": people, "keys": keys, "ban": ban}
        return render(
            request, "moderation/erase.html", page.admin_site.each_context(request) | question
        )
    done = "Banned, and erased the name and chat" if ban else "Erased the name and chat"
    for user in people:
        if ban:
            sanctions.ban(user)
        deletion.erase_words(user)
        user.refresh_from_db()  # Or the log would keep the name.
        page.log_change(request, user, f"{done}.")
    page.message_user(request, f"{done}: {len(people)}.")
    return None
