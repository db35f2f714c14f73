"""What the server does by itself when a game's time comes: bots, clocks and closing rooms."""

import random
from concurrent.futures import wait
from functools import partial

from django.db import transaction
from django.utils import timezone

from games.engine.state import Turn
from games.engine.status import WAITING
from games.models import Game, Player
from games.rooms import events, play, solver_tables, store
from games.rooms.changes import change
from games.rooms.room import EXPIRED, Room
from games.runtime import writer
from games.scoring import RULE_SETS
from games.solver import bots
from games.web import answers

STAND_IN = "medium"  # Good enough to be fair to the absent, too weak to be worth walking away for.
MISSES_UNTIL_AUTO = 2
GAMES_A_PASS = 100


def run_due() -> None:
    due = Game.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    jobs = []
    for code, variant, status in due.values_list("code", "variant", "status")[:GAMES_A_PASS]:
        if status == WAITING or solver_tables.if_ready(RULE_SETS[variant]):
            jobs.append(writer.submit(partial(act, code), code))
        else:
            waiting = answers.message("preparing", variant=variant)
            events.tell_here(code, events.news(waiting))
    for job in wait(jobs).done:
        job.result()


@transaction.atomic
def act(code: str) -> Room:
    """Does what is due in one game: a bot's next move, or an absent person's whole turn."""
    moved: list[Turn] = []

    def first_step(room: Room) -> Room | store.Change:
        moved.clear()
        if room.due_at is None or room.due_at > timezone.now():
            return room  # A move, or another process, came first.
        if room.turn is None:
            return _expired(room)
        seat = room.seats[room.turn.seat]
        if not seat.bot:
            moved.append(room.turn)
        return _step(room)

    room = change(code, first_step)
    # The first step locked the game, so nothing can come between the rest.
    while moved and room.turn and room.turn[:2] == moved[0][:2]:
        room = change(code, _step)
    return room


def _step(room: Room) -> Room | store.Change:
    if room.turn is None:
        return room
    at, seat = room.turn.seat, room.seats[room.turn.seat]
    chosen = bots.choose(
        solver_tables.wait_for(room.rules),
        seat.bot or STAND_IN,
        seat.sheet.card,
        room.turn.dice,
        room.turn.rolls_left,
        random.Random(),
    )
    made = play.played(room, chosen, auto=not seat.bot)
    if seat.plays_itself or room.daily or made.room.last_score is room.last_score:
        return made
    missed = seat.missed + 1
    counted = made.room.with_seats([at], missed=missed, auto=missed >= MISSES_UNTIL_AUTO)
    return made._replace(room=counted)


def _expired(room: Room) -> Room:
    """A waiting room closes, unless someone is still in it."""
    if Player.objects.filter(game_id=room.pk, user__isnull=False, away_since=None).exists():
        return room._replace(due_at=None)
    return room.abandoned(EXPIRED)
