"""The form of everything that clients send. It is checked here, once, for both databases."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from games import scoring, text
from games.engine.dice import ENTROPY_PATTERN
from games.engine.state import MAX_SEATS, ROLLS
from games.marking import gettext_noop as _
from games.refusals import Refusal
from games.rooms.room import MAX_TURN_SECONDS, MIN_TURN_SECONDS, Options
from games.solver.bots import LEVELS

MAX_BYTES = 64 * 1024
SURROGATE = re.compile("[\ud800-\udfff]")
DEFAULTS = Options()
T = TypeVar("T")


def _distinct(positions: list[int]) -> list[int]:
    if len(set(positions)) < len(positions):
        raise ValueError("a position is listed twice")
    return positions


def _level(written: str) -> str:
    if (level := written.strip().casefold()) in LEVELS:
        return level
    raise ValueError(f"use one of {', '.join(LEVELS)}")


Name = Annotated[str, AfterValidator(text.clean_name)]
Variant = Annotated[str, AfterValidator(lambda written: scoring.rule_set(written).id)]
Category = Annotated[str, Field(max_length=60)]
Entropy = Annotated[str, Field(pattern=ENTROPY_PATTERN)]
Seq = Annotated[int, Field(ge=0, lt=2**31)]
RetryId = Annotated[str, Field(pattern=r"^[ -~]{1,64}$")]
Positions = Annotated[
    list[Annotated[int, Field(ge=0, lt=scoring.DICE)]],
    Field(max_length=scoring.DICE),
    AfterValidator(_distinct),
]
FiveDice = Annotated[
    list[Annotated[int, Field(ge=1, le=6)]], Field(min_length=scoring.DICE, max_length=scoring.DICE)
]


class Form(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Named(Form):
    name: Name


class NewSession(Form):
    name: Name | None = None
    link: Annotated[str, Field(max_length=100)] | None = None


class RoomOptions(Form):
    variant: Variant = DEFAULTS.variant
    seats: Annotated[int, Field(ge=1, le=MAX_SEATS)] = DEFAULTS.seats
    public: bool = DEFAULTS.public
    turn_seconds: Annotated[int, Field(ge=MIN_TURN_SECONDS, le=MAX_TURN_SECONDS)] | None = None
    hints: bool = DEFAULTS.hints
    rated: bool = DEFAULTS.rated
    locked: bool = DEFAULTS.locked


class NewBot(Form):
    level: Annotated[str, AfterValidator(_level), Field(examples=list(LEVELS))]


class Start(Form):
    entropy: Entropy | None = None


class ScoreQuestion(Form):
    dice: FiveDice
    category: Category
    variant: Variant = DEFAULTS.variant


class AdviceQuestion(Form):
    variant: Variant = DEFAULTS.variant
    card: Annotated[dict[Category, int], Field(max_length=50)] = {}
    dice: FiveDice
    rolls_left: Annotated[int, Field(ge=0, lt=ROLLS)]


class Message(Form):
    id: RetryId | None = None


class RollMove(Message):
    type: Literal["roll"]
    seq: Seq
    hold: Positions = []
    entropy: Entropy | None = None


class ScoreMove(Message):
    type: Literal["score"]
    seq: Seq
    category: Category


class Hold(Message):
    type: Literal["hold"]
    seq: Seq
    hold: Positions


class Chat(Message):
    type: Literal["chat"]
    text: Annotated[str, AfterValidator(text.clean_chat)]


class React(Message):
    type: Literal["react"]
    reaction: Literal["clap", "wow", "laugh", "ouch", "luck", "thanks"]


class Ping(Message):
    type: Literal["ping"]


AnyMove = RollMove | ScoreMove
AnyMessage = AnyMove | Hold | Chat | React | Ping
MOVE: TypeAdapter[AnyMove] = TypeAdapter(Annotated[AnyMove, Field(discriminator="type")])
MESSAGE: TypeAdapter[AnyMessage] = TypeAdapter(Annotated[AnyMessage, Field(discriminator="type")])


def read_json(raw: bytes) -> dict[str, Any]:
    """Refuses broken text, lone surrogates, NaN and deep nesting, each with its cause."""
    if len(raw) > MAX_BYTES:
        raise Refusal("too_large")
    try:
        data = from_json(raw.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
    except ValueError as error:
        raise invalid(_broken_field(raw), str(error)) from None
    if not isinstance(data, dict):
        raise invalid("body", "a JSON object is expected")
    return data


def _broken_field(raw: bytes) -> str:
    """The field with a lone surrogate, which Python's own parser lets through."""
    with suppress(AttributeError, RecursionError, ValueError):
        for field, value in json.loads(raw).items():
            if field.isidentifier() and isinstance(value, str) and SURROGATE.search(value):
                return str(field)
    return "body"


def parse(form: TypeAdapter[T], data: dict[str, Any]) -> T:
    try:
        return form.validate_python(data)
    except ValidationError as error:
        problem = error.errors()[0]
        raise invalid_at(problem["loc"][1:] or ["type"], problem) from None


def invalid_at(path: Iterable[object], problem: Mapping[str, Any]) -> Refusal:
    return invalid(".".join(map(str, path)), problem["msg"].removeprefix("Value error, "))


def invalid(field: str, reason: str) -> Refusal:
    message = _("“%(field)s” is not valid: %(reason)s")
    return Refusal("invalid", message, field=field[:60], reason=reason[:300])


def category(rules: scoring.RuleSet, written: str) -> str:
    try:
        return rules.category(written)
    except ValueError as error:
        raise invalid("category", str(error)) from None
