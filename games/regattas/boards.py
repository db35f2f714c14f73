"""What everyone may know of a regatta. Of an open round that is only who has scored."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.db.models import ExpressionWrapper, F, Func, OuterRef, Q, Subquery
from django.db.models.fields import BooleanField

from games import text
from games.engine.status import ABANDONED, FINISHED, WAITING
from games.models import Entrant, Leg, Regatta
from games.refusals import Refusal
from games.regattas import store
from games.regattas.schemas import RegattaOptions
from games.rooms import races
from games.web.answers import Json, moment

DONE = Q(game__status=FINISHED) | Q(
    game__open_round__isnull=False, game__round__gt=F("game__open_round")
)
# A board's version is that of its regatta, and then how many have scored: see `rounds`.
SCORES_A_VERSION = 1000


class Sailed(NamedTuple):
    """A Leg, with whether it has scored in its round."""

    entrant: int
    race: int
    total: int
    last_score: Json | None
    done: bool
    status: str  # Of its game.


class Stamp(NamedTuple):
    code: str
    version: int
    stage: tuple[object, ...]  # It changes when a round or a race opens or closes.


def stamps(codes: Iterable[str]) -> list[Stamp]:
    done = Leg.objects.filter(DONE, entrant__regatta=OuterRef("pk"), race=OuterRef("race"))
    scores = Subquery(done.values(count=Func("pk", function="COUNT")))
    version = F("version") * SCORES_A_VERSION + scores
    rows = Regatta.objects.filter(code__in=codes).values_list("code", version, "status", "deadline")
    return [Stamp(row[0], row[1], row[2:]) for row in rows]


def board(code: str) -> Json:
    """Never call it inside a change, which may yet be rolled back. Do not change the answer."""
    for stamp in stamps([code]):
        return at_least(code, stamp.version)
    raise Refusal("not_found")


@lru_cache(maxsize=64)  # Everyone in a regatta asks at the same time.
def at_least(code: str, version: int) -> Json:
    while True:
        regatta = Regatta.objects.get(code=code)
        found = as_stored(regatta)
        if Regatta.objects.filter(code=code, version=regatta.version).exists():
            return found


def as_stored(regatta: Regatta) -> Json:
    """Not cached, and so safe inside a change."""
    return _board(regatta, list(regatta.entrants.order_by("pk")), sailed(regatta))


def sailed(regatta: Regatta) -> list[Sailed]:
    legs = Leg.objects.filter(entrant__regatta=regatta)
    legs = legs.annotate(done=ExpressionWrapper(DONE, BooleanField()), status=F("game__status"))
    return [Sailed(*row) for row in legs.values_list(*Sailed._fields)]


def _board(regatta: Regatta, entrants: list[Entrant], legs: list[Sailed]) -> Json:
    totals: dict[int, int] = defaultdict(int)
    for leg in legs:
        totals[leg.entrant] += leg.total
    current = {leg.entrant: leg for leg in legs if leg.race == regatta.race}
    # Ending a regatta early gives up everyone's game, and so says nothing of them.
    sailing = {at for at, leg in current.items() if leg.status != ABANDONED or regatta.ended_at}
    listed = [entrant for entrant in entrants if not entrant.removed]
    labels = dict(zip(listed, text.labels(tuple(e.name for e in listed)), strict=True))
    standings = {e: (e.left, e.pk not in totals, -totals.get(e.pk, 0)) for e in listed}
    listed.sort(key=standings.__getitem__)
    places = races.places([standings[entrant] for entrant in listed])
    programs = store.programs(regatta)
    rows = [
        {
            "id": entrant.public_id,
            "name": entrant.name,
            "label": labels[entrant],
            "bot": entrant.bot or None,
            "program": entrant.user_id in programs,
            "place": place,
            "total": totals.get(entrant.pk, 0),
            "done": entrant.pk in current and bool(current[entrant.pk].done),
            "sailing": entrant.pk in sailing,
            "left": entrant.left,
        }
        for entrant, place in zip(listed, places, strict=True)
    ]
    winners = [
        e.public_id
        for e, place in zip(listed, places, strict=True)
        if place == 1 and e.pk in totals and not e.left
    ]
    resumes_at = regatta.due_at if regatta.status != WAITING and not regatta.deadline else None
    return {
        "code": regatta.code,
        "status": regatta.status,
        "version": regatta.version * SCORES_A_VERSION
        + sum(bool(leg.done) for leg in current.values()),
        "organiser": regatta.organiser_id,
        **{name: getattr(regatta, name) for name in RegattaOptions.model_fields},
        "paused": regatta.paused,
        "race": regatta.race,
        "round": regatta.round,
        "rounds": regatta.rules.rounds,
        "deadline": moment(regatta.deadline) if regatta.deadline else None,
        "resumes_at": moment(resumes_at) if resumes_at else None,
        "entrants": rows,
        "winners": winners if regatta.status == FINISHED else [],
        "removed": [
            entrant.public_id for entrant in entrants if entrant.removed and not entrant.bot
        ],
        "last_round": _last_round(listed, current),
        "again": regatta.again_id,
    }


def _last_round(entrants: list[Entrant], legs: dict[int, Sailed]) -> list[Json]:
    """What each made of the last round that has closed, the most points first."""
    choices = defaultdict(list)
    for entrant in entrants:
        if entrant.pk in legs and (score := legs[entrant.pk].last_score):
            choices[score["points"], score["category"]].append(entrant.public_id)
    return [
        {"category": category, "points": points, "entrants": ids}
        for (points, category), ids in sorted(choices.items(), reverse=True)
    ]
