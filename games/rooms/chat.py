"""Talk among those seated. A table has one conversation, through all its rematches."""

from collections import defaultdict

from django.db.models import QuerySet
from django.utils.translation import gettext_noop as _

from games.models import ChatMessage, Removal
from games.refusals import Refusal
from games.rooms import events, store, tables
from games.runtime import limits
from games.runtime.writer import after_commit, writes
from games.web import answers
from games.web.answers import Json

HISTORY = 50


def say(
    user_id: int, code: str, text: str = "", reaction: str = "", retry_key: str | None = None
) -> tuple[Json, bool]:
    """The message, and whether it is a retry, of which the table was not told again."""
    limits.CHAT.spend(user_id)
    return _post(user_id, code, {"text": text, "reaction": reaction, "retry_key": retry_key})


@writes
def _post(user_id: int, code: str, words: Json) -> tuple[Json, bool]:
    room = store.read(code)
    name = room.seats[room.require_seats(user_id)[0]].name
    if user_id in _removed_from(room.table):
        raise Refusal("not_seated", _("You were removed from this room."))
    theirs = ChatMessage.objects.filter(user=user_id, game__table=room.table)
    if words["retry_key"] and (said := theirs.filter(**words).first()):
        return _shown(said), True
    said = ChatMessage.objects.create(game_id=room.pk, user_id=user_id, name=name, **words)
    _tell(room.table, answers.message("chat", message=_shown(said)))
    return _shown(said), False


def history(table: str, user_id: int) -> list[Json]:
    """From the first room in which this person sat."""
    if user_id in _removed_from(table):
        return []
    since = tables.games_of(table, user_id).values("created_at")[:1]
    said = ChatMessage.objects.filter(game__table=table, at__gte=since)
    return [_shown(message) for message in said.order_by("-pk")[:HISTORY]][::-1]


@writes
def remove(messages: QuerySet[ChatMessage]) -> None:
    by_table = defaultdict(list)
    for pk, table in messages.values_list("pk", "game__table"):
        by_table[table].append(pk)
    messages.delete()
    for table, ids in by_table.items():
        _tell(table, answers.message("chat_removed", ids=ids))


def _removed_from(table: str) -> list[int]:
    """They still have their seats in its earlier games."""
    return list(Removal.objects.filter(game__table=table).values_list("user", flat=True))


def _tell(table: str, text: str) -> None:
    after_commit(events.tell_table, table, events.talk(text, _removed_from(table)))


def _shown(said: ChatMessage) -> Json:
    return {
        "id": said.pk,
        "player": said.user_id,
        "name": said.name,
        "text": said.text,
        "reaction": said.reaction,
        "at": answers.moment(said.at),
        "sent_as": said.retry_key,
    }
