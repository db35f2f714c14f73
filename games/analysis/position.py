"""A calculator position as it stands in an address:
`?variant=yatzy&dice=33355&rolls_left=1&card=ones:3,sixes:18`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext_noop as _

from games import scoring, text
from games.engine.state import ROLLS
from games.refusals import Refusal
from games.scoring import Card, Dice, RuleSet
from games.solver.advice import check_card

MAX_FIELD = 500


class Position(NamedTuple):
    rules: RuleSet = scoring.CLASSIC
    dice: Dice = (2, 3, 4, 5, 5)
    rolls_left: int = ROLLS - 1
    card: Card = {}

    @property
    def query(self) -> str:
        fields = {
            "variant": self.rules.id,
            "dice": "".join(map(str, self.dice)),
            "rolls_left": self.rolls_left,
            "card": ",".join(f"{category}:{points}" for category, points in self.card.items()),
        }
        return urlencode({name: v for name, v in fields.items() if v != ""}, safe=":,")


def read(query: Mapping[str, object]) -> tuple[Position, list[Refusal]]:
    """What is left out or wrong keeps its default, and each wrong value gives a refusal. Other
    fields, which chat apps add, are ignored."""
    position, problems = Position(), []

    @contextmanager
    def noting_refusal() -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            problems.append(refusal)

    with noting_refusal():
        if variant := _field(query, "variant"):
            position = position._replace(rules=_rules(variant))
    with noting_refusal():
        if dice := _field(query, "dice"):
            position = position._replace(dice=_dice(dice))
    with noting_refusal():
        if rolls_left := _field(query, "rolls_left"):
            position = position._replace(rolls_left=_rolls_left(rolls_left))
    with noting_refusal():
        for entry in filter(str.strip, _field(query, "card").split(",")):
            with noting_refusal():
                position = position._replace(card=_with_box(position, entry))
    return position, problems


def _field(query: Mapping[str, object], name: str) -> str:
    written = str(query.get(name, ""))
    if len(written) > MAX_FIELD:
        message = _("The field %(field)s is longer than %(limit)d characters.")
        raise Refusal("invalid", message, field=name, limit=MAX_FIELD)
    return text.unpunctuated(written)


def _rules(variant: str) -> RuleSet:
    try:
        return scoring.rule_set(variant)
    except ValueError:
        message = _("There is no rule set %(variant)s. Use one of these: %(known)s.")
        known = ", ".join(scoring.RULE_SETS)
        raise Refusal("invalid", message, variant=f"{variant!r:.40}", known=known) from None


def _dice(written: str) -> Dice:
    if not re.fullmatch("[1-6]{5}", dice := text.compact(written)):
        raise Refusal("invalid", _("The dice must be five faces from 1 to 6, such as 33355."))
    return tuple(map(int, dice))


def _rolls_left(written: str) -> int:
    if written not in map(str, range(ROLLS)):
        raise Refusal("invalid", _("The rolls left must be 0, 1 or 2."))
    return int(written)


def _with_box(position: Position, entry: str) -> Card:
    box, _colon, points = (part.strip() for part in entry.partition(":"))
    if not points.isdecimal():
        message = _("The card must list boxes with their points, such as ones:3,sixes:18.")
        raise Refusal("invalid", message)
    if box in position.card:
        raise Refusal("invalid", _("The card has the box %(box)s twice."), box=box[:40])
    return check_card(position.rules, {**position.card, box: int(points)})
