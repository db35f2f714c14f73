"""After a race: the results as a spreadsheet, and each entrant's races against the field."""

from collections import defaultdict
from functools import lru_cache
from statistics import fmean

from django.utils import timezone

from games.analysis import reviews
from games.engine.status import FINISHED
from games.models import Game, Leg, Move, Regatta
from games.regattas import boards
from games.rooms import store
from games.rooms.room import Room
from games.web import spreadsheets
from games.web.answers import Json


def as_csv(regatta: Regatta) -> str:
    """As the board stands."""
    board = boards.board(regatta.code)
    ids = {entrant.pk: entrant.public_id for entrant in regatta.entrants.all()}
    totals = {(ids.get(leg.entrant), leg.race): leg.total for leg in boards.sailed(regatta)}
    races = range(1, board["race"] + 1)
    columns = ["place", "name", "total", *(f"race_{race}" for race in races), "bot", "left"]
    rows = (
        [
            *(entrant["place"], entrant["label"], entrant["total"]),
            *(totals.get((entrant["id"], race)) for race in races),
            *(entrant["bot"], entrant["left"]),
        ]
        for entrant in board["entrants"]
    )
    return spreadsheets.as_csv(columns, rows)


def own_races(regatta: Regatta, user_id: int) -> list[Json]:
    """Those in which someone filled their card."""
    legs = Leg.objects.filter(entrant__regatta=regatta, entrant__user=user_id)
    races = dict(legs.filter(game__status=FINISHED).values_list("game", "race"))
    rooms = reversed(store.load_all(Game.objects.filter(pk__in=races)))
    return [_race(regatta, races[room.pk], room) for room in rooms]


def _race(regatta: Regatta, race: int, room: Room) -> Json:
    is_open = room.kind.is_sealed(timezone.now()) or (regatta.open_hours and not regatta.ended_at)
    swings = [] if is_open else _swings(_scores(regatta.code, race), room.pk)
    swings.sort(key=lambda swing: swing["points"] - swing["field"])
    return {
        "race": race,
        "game": room.code,
        "total": room.seats[0].sheet.total,
        "has_review": reviews.has_review(room),
        "best": swings[-1] if swings and swings[-1]["points"] > swings[-1]["field"] else None,
        "worst": swings[0] if swings and swings[0]["points"] < swings[0]["field"] else None,
    }


def _swings(scores: dict[int, list[tuple[str, int]]], own: int) -> list[Json]:
    """Each round's points, beside the average of everyone else's."""
    swings = []
    for at, (category, points) in enumerate(scores[own]):
        others = [boxes[at][1] for game, boxes in scores.items() if game != own and at < len(boxes)]
        if others:
            field = round(fmean(others), 1)
            swings.append({"round": at + 1, "category": category, "points": points, "field": field})
    return swings


@lru_cache(maxsize=16)  # The whole field asks at once, and a race that is over stays as it is.
def _scores(code: str, race: int) -> dict[int, list[tuple[str, int]]]:
    """By game, in the order of the rounds."""
    moves = Move.objects.filter(game__regatta=code, game__leg__race=race).exclude(category="")
    scores = defaultdict(list)
    for game, category, points in moves.order_by("seq").values_list("game", "category", "points"):
        scores[game].append((category, points or 0))
    return dict(scores)
