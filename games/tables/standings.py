"""A table's games, and how each player has done in them."""

from collections import Counter, defaultdict
from statistics import fmean
from typing import NamedTuple

from games import text
from games.engine.status import FINISHED
from games.models import Game
from games.rooms import store, tables, words
from games.rooms.room import Room
from games.scoring import RuleSet

GAMES_COUNTED = 500


class Standing(NamedTuple):
    name: str
    colour: int
    games: int
    wins: int
    average: float | None  # These two are of the cards that were played to the end.
    best: int | None


class Played(NamedTuple):
    room: Room
    seat: int


def games_for(room: Room, user_id: int | None) -> list[Room]:
    """Newest first. Of a table without a name, nobody sees what came before their own link."""
    games = Game.objects.filter(table=room.table, started_at__isnull=False)
    if not tables.name_of(room.table):
        own = tables.games_of(room.table, user_id).first() if user_id else None
        games = games.filter(pk__gte=min(room.pk, own.pk) if own else room.pk)
    keys = list(games.order_by("-pk").values_list("pk", flat=True)[:GAMES_COUNTED])
    return store.load_all(Game.objects.filter(pk__in=keys))


def by_rules(games: list[Room]) -> dict[RuleSet, list[Standing]]:
    """Totals under different rules cannot be compared, so each has its own standings."""
    seats: dict[RuleSet, dict[str, list[Played]]] = defaultdict(lambda: defaultdict(list))
    for player, played in _by_player([room for room in games if room.victors]):
        seats[played.room.rules][player].append(played)
    return {
        rules: sorted(map(_standing, players.values()), key=lambda s: (-s.wins, -(s.average or 0)))
        for rules, players in seats.items()
    }


def _by_player(games: list[Room]) -> list[tuple[str, Played]]:
    """People are known by name, from whichever phone. Someone on a phone of their own is also
    known through a change of name."""
    sharing = {
        (seat.user_id, seat.name)
        for room in games
        for owners in [Counter(seat.user_id for seat in room.seats)]
        for seat in room.seats
        if owners[seat.user_id] > 1
    }
    known: dict[int, str] = {}
    found = []
    for room in games:
        labels = text.labels(tuple(seat.name for seat in room.seats))
        for at, seat in enumerate(room.seats):
            player = text.fold(labels[at]) + (f":{seat.bot}" if seat.bot else "")
            if seat.name == text.ANONYMOUS:
                player += f":{seat.user_id}"
            if seat.user_id and (seat.user_id, seat.name) not in sharing:
                player = known.setdefault(seat.user_id, player)
            found.append((player, Played(room, at)))
    return found


def _standing(games: list[Played]) -> Standing:
    latest, seat = games[0]
    totals = [
        room.seats[at].sheet.total
        for room, at in games
        if room.status == FINISHED and at not in room.leavers
    ]
    return Standing(
        name=words.seat_names(latest)[seat],
        colour=latest.seats[seat].colour,
        games=len(games),
        wins=sum(at in room.victors for room, at in games if len(room.seats) > 1),
        average=fmean(totals) if totals else None,
        best=max(totals, default=None),
    )
