"""The one way in which a game changes: decide on the room, set its timers, commit."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.engine import pad
from games.engine.status import WAITING
from games.refusals import Refusal
from games.rooms import store
from games.rooms.room import Room
from games.signals import game_ended, round_scored

PUBLIC_ROOM_LIFE = timedelta(minutes=15)
PRIVATE_ROOM_LIFE = timedelta(days=3)
NO_THOUGHT = 0.5  # Seconds that a turn's first roll comes sooner than a bot's other moves.

Decide = Callable[[Room], Room | store.Change]


def change(code: str, decide: Decide, known: Room | None = None) -> Room:
    """Applies `decide` to the newest state, again if it loses a race. It may raise Refusal, or
    return the room that it was given to change nothing. Call this through the store's writer.
    `known` saves reading a game that the caller has just changed."""
    room = known or store.cached(code)
    while True:
        try:
            decided = decide(room)
        except Refusal:
            if (latest := store.read(code)).version == room.version:
                raise
        else:
            if decided is not room and (saved := _commit(room, decided)):
                return saved
            latest = store.read(code)
            if latest.version == room.version:
                return latest
        room = latest


def _commit(before: Room, decided: Room | store.Change) -> Room | None:
    now = timezone.now()
    wanted = store.Change(decided) if isinstance(decided, Room) else decided
    wanted = wanted._replace(room=with_timers(wanted.room, now, before))
    saved = store.commit(before, wanted, now)
    if saved and saved.ended and not before.ended:
        game_ended.send(Room, room=saved)
    elif saved and saved.awaits_round and not before.awaits_round:
        round_scored.send(Room, room=saved)
    return saved


def with_timers(room: Room, now: datetime, before: Room | None = None) -> Room:
    """Sets when the turn's clock runs out, and when the server must next act by itself."""
    if room.ended:
        return room._replace(turn=None, deadline=None, due_at=None, ended_at=room.ended_at or now)
    if room.status == WAITING:
        life = PUBLIC_ROOM_LIFE if room.options.public else PRIVATE_ROOM_LIFE
        return room._replace(due_at=now + life)
    if room.kind.is_pad:
        return room._replace(turn=pad.whose_turn(room.state, room.leavers), due_at=None)
    deadline, due_at = _turn_timers(room, now, before)
    if room.kind.closes_at and not due_at:
        due_at = max(room.kind.closes_at, now)  # Once overdue, it queues behind other games.
    if (deadline, due_at) == (room.deadline, room.due_at):
        return room
    return room._replace(deadline=deadline, due_at=due_at)


def _turn_timers(
    room: Room, now: datetime, before: Room | None
) -> tuple[datetime | None, datetime | None]:
    if room.turn is None or room.paused or room.awaits_round:
        return None, None
    if room.seats[room.turn.seat].plays_itself:
        if room.kind.is_race:  # Nobody is watching.
            return None, now
        was_due = before and before.seq == room.seq and before.turn and not before.deadline
        delay = settings.BOT_DELAY if room.turn.dice else max(0, settings.BOT_DELAY - NO_THOUGHT)
        return None, (was_due and room.due_at) or now + timedelta(seconds=delay)
    if room.options.turn_seconds is None:
        return None, None
    same_turn = before and before.turn and before.turn[:2] == room.turn[:2]
    deadline = (same_turn and room.deadline) or now + timedelta(seconds=room.options.turn_seconds)
    return deadline, deadline
