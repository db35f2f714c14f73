"""Reading the JSON that clients send, over HTTP or a socket, and saying what is wrong with it."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, TypeAdapter, ValidationError
from pydantic_core import from_json

from games import text
from games.marking import gettext_noop as _
from games.refusals import Refusal

MAX_BYTES = 64 * 1024
SURROGATE = re.compile("[\ud800-\udfff]")
T = TypeVar("T")
Name = Annotated[str, AfterValidator(text.clean_name)]


class Form(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Named(Form):
    name: Name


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
