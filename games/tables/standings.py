"""A table's games, and how each player has done in them."""

from collections import defaultdict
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


class Appearance(NamedTuple):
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
    seats: dict[RuleSet, dict[str, list[Appearance]]] = defaultdict(lambda: defaultdict(list))
    for player, played in _by_player([room for room in games if room.victors]):
        seats[played.room.rules][player].append(played)
    return {
        rules: sorted(map(_standing, players.values()), key=lambda s: (-s.wins, -(s.average or 0)))
        for rules, players in seats.items()
    }


def _by_player(games: list[Room]) -> list[tuple[str, Appearance]]:
    """People are known by name, from whichever phone. Two names on one phone are one person who
    changed theirs, unless they have ever sat together."""
    names = [[text.fold(seat.name) for seat in room.seats] for room in games]
    together = {(one, other) for row in names for one in row for other in row if one != other}
    latest: dict[int, str] = {}
    found = []
    for room, row in zip(games, names, strict=True):
        taken: set[str] = set()
        # Colours stay through rematches, and so keep namesakes apart.
        for at, seat in sorted(enumerate(room.seats), key=lambda place: place[1].colour):
            player = row[at]
            if seat.bot or seat.name == text.ANONYMOUS:
                player += f"\n{seat.bot or seat.user_id}"
            elif seat.user_id and sum(other.user_id == seat.user_id for other in room.seats) == 1:
                newest = latest.setdefault(seat.user_id, player)
                player = player if (player, newest) in together else newest
            while player in taken:
                player += "\n"
            taken.add(player)
            found.append((player, Appearance(room, at)))
    return found


def _standing(games: list[Appearance]) -> Standing:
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
