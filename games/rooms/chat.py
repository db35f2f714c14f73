"""Talk among those seated."""

from collections import defaultdict

from django.db.models import QuerySet

from games.models import ChatMessage
from games.rooms import events, store
from games.runtime import limits
from games.runtime.writer import writes
from games.web import answers
from games.web.answers import Json

HISTORY = 50


def say(user_id: int, code: str, text: str = "", reaction: str = "") -> None:
    limits.CHAT.spend(user_id)
    _post(user_id, code, text, reaction)


@writes
def _post(user_id: int, code: str, text: str, reaction: str) -> None:
    room = store.read(code)
    name = room.seats[room.require_seats(user_id)[0]].name
    said = ChatMessage.objects.create(
        game_id=room.pk, user_id=user_id, name=name, text=text, reaction=reaction
    )
    _tell(code, answers.message("chat", message=_shown(said)))


def history(code: str) -> str:
    recent = ChatMessage.objects.filter(game__code=code).order_by("-pk")[:HISTORY]
    return answers.message("chat_history", messages=[_shown(said) for said in recent][::-1])


@writes
def remove(messages: QuerySet[ChatMessage]) -> None:
    by_room = defaultdict(list)
    for pk, code in messages.values_list("pk", "game__code"):
        by_room[code].append(pk)
    messages.delete()
    for code, ids in by_room.items():
        _tell(code, answers.message("chat_removed", ids=ids))


def _tell(code: str, text: str) -> None:
    events.tell_after_commit(code, events.talk(text))


def _shown(said: ChatMessage) -> Json:
    return {
        "id": said.pk,
        "player": said.user_id,
        "name": said.name,
        "text": said.text,
        "reaction": said.reaction,
        "at": answers.moment(said.at),
    }
