"""The answers' shapes, for the OpenAPI page. `protocol.outgoing` builds the answers, and a
test holds the two together."""

from datetime import date, datetime
from typing import Any, Literal

from django.http import HttpResponse
from pydantic import BaseModel, ConfigDict
from pydantic_core import to_json

from games.rooms.protocol import outgoing
from games.rooms.protocol.incoming import RoomOptions
from games.rooms.room import Room


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Person(Shape):
    id: int
    name: str


class Me(Shape):
    player: Person


class Guest(Me):
    token: str


class DeviceLink(Shape):
    url: str
    qr: str
    expires: datetime


class Player(Shape):
    seat: int
    id: int | None
    name: str
    label: str
    bot: str | None
    left: bool
    auto: bool
    ready: bool
    wins: int
    card: dict[str, int]
    upper: int
    bonus: int
    total: int


class Turn(Shape):
    seat: int
    round: int
    dice: list[int]
    held: list[int]
    rolls_left: int
    options: dict[str, int]
    deadline: datetime | None


class LastScore(Shape):
    seq: int
    seat: int
    category: str
    points: int
    dice: list[int]
    auto: bool


class Snapshot(RoomOptions):
    code: str
    status: Literal["waiting", "playing", "finished", "abandoned"]
    seq: int
    version: int
    host: int
    players: list[Player]
    turn: Turn | None
    last_score: LastScore | None
    winners: list[int]
    paused: bool
    daily: date | None
    rematch: str | None
    commitment: str


class Lobby(Shape):
    games: list[Snapshot]
    next: str | None


class Points(Shape):
    points: int


class Option(Shape):
    move: dict[str, Any]
    value: float


class Advice(Shape):
    options: list[Option]
    points: dict[str, int]


class Hint(Advice):
    seq: int


def answer(data: object, status: int = 200) -> HttpResponse:
    """Sends what is already in shape, without having Ninja check it again."""
    return HttpResponse(to_json(data), content_type="application/json", status=status)


def snapshot(room: Room, status: int = 200) -> HttpResponse:
    return answer(outgoing.snapshot(room), status)
