"""Reads a record's JSON as any program may have saved it, and names what is wrong with its form."""

import codecs
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

MAX_BYTES = 4 * 1024 * 1024  # The longest game, indented and in UTF-32, is under a quarter of it.
KINDS = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}

T = TypeVar("T")


class BadRecord(ValueError):
    """Its message is one line that names the first thing wrong."""


@dataclass(frozen=True)
class Fields:
    """A JSON object that knows its place in the record."""

    values: dict[str, Any]
    path: str = ""

    def get(self, name: str, kind: type[T]) -> T:
        if name not in self.values:
            raise BadRecord(f"{self.path}{name} is missing")
        return _checked(self.values[name], kind, self.path + name)

    def optional(self, name: str, kind: type[T]) -> T | None:
        return None if self.values.get(name) is None else self.get(name, kind)

    def numbers(self, name: str) -> list[int]:
        return [_checked(value, int, path) for path, value in self._items(name)]

    def object(self, name: str) -> "Fields":
        return Fields(self.get(name, dict), f"{self.path}{name}.")

    def objects(self, name: str) -> list["Fields"]:
        return [
            Fields(_checked(value, dict, path), f"{path}.") for path, value in self._items(name)
        ]

    def wrong(self, name: str, expected: str) -> BadRecord:
        return _wrong(self.path + name, self.values.get(name), expected)

    def _items(self, name: str) -> Iterator[tuple[str, Any]]:
        return ((f"{self.path}{name}[{at}]", item) for at, item in enumerate(self.get(name, list)))


def read(raw: bytes) -> Fields:
    if len(raw) > MAX_BYTES:
        raise BadRecord(f"the file is too large for a record: the limit is {MAX_BYTES >> 20} MiB")
    text = _decode(raw).strip("\ufeff\x1a \t\r\n")
    if not text:
        raise BadRecord("the file is empty")
    try:
        record = json.loads(text, object_pairs_hook=_object, parse_int=_whole, parse_float=_number)
    except RecursionError:
        raise BadRecord("the file is nested too deeply to be a record") from None
    except json.JSONDecodeError as error:
        if text.startswith("{") and text.count("{") > text.count("}") and _at_the_end(error):
            raise BadRecord("the file is cut short: it ends in the middle of the record") from None
        place = f"line {error.lineno}, column {error.colno}"
        raise BadRecord(f"the file is not valid JSON ({place}: {error.msg})") from None
    if not isinstance(record, dict):
        raise BadRecord("the file is not a record: it must hold one JSON object")
    return Fields(record)


def _decode(raw: bytes) -> str:
    encoding = json.detect_encoding(raw)
    try:
        # Not `final`: a file cut within a character is reported as cut.
        return codecs.getincrementaldecoder(encoding)().decode(raw)
    except UnicodeDecodeError as error:
        message = f"the file is not UTF-8, UTF-16 or UTF-32 text (byte {error.start})"
        raise BadRecord(f"{message}: it is damaged, or must be saved as UTF-8") from None


def _at_the_end(error: json.JSONDecodeError) -> bool:
    rest = error.doc[error.pos :]
    return error.msg.startswith("Unterminated") or not set(rest) & set(",}]")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Programs differ on which of two equal keys counts, so a forger could show each its own."""
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise BadRecord(f"the key {_shown(key)} stands twice in one object")
    return dict(pairs)


def _whole(digits: str) -> int:
    try:
        return int(digits)
    except ValueError:
        raise BadRecord(f"a number has {len(digits)} digits, which is too many") from None


def _number(digits: str) -> float:
    """JSON has one kind of number, and some programs write 3 as 3.0."""
    number = float(digits)
    return int(number) if number.is_integer() else number


def _checked(value: object, kind: type[T], path: str) -> T:
    if type(value) is not kind:
        raise _wrong(path, value, KINDS[kind])
    return value


def _wrong(path: str, value: object, expected: str) -> BadRecord:
    return BadRecord(f"{path} is {_shown(value)}, but must be {expected}")


def _shown(value: object) -> str:
    """Short, on one line, and safe for a terminal."""
    inner = value if isinstance(value, list) else [value]
    if any(isinstance(item, list | dict) for item in inner):
        return KINDS[type(value)]
    shown = json.dumps(value)
    return shown if len(shown) <= 40 else f"{shown[:37]}..."
