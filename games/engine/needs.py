"""What each seat needs from its last turn."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from games.engine.state import Sheet, State
from games.scoring import FACES, RuleSet

Totals = dict[int, int]  # A final total, by the last turn's points with what a joker earns.


class Need(NamedTuple):
    # A `lead` beats every total so far, but someone who is yet to play may catch up.
    goal: Literal["win", "lead", "tie", "none"]
    points: int = 0  # In the last box, with what a joker earns. The upper bonus is allowed for.


def needs(state: State, left: Collection[int] = ()) -> list[Need | None] | None:
    """By seat, in the last round. None for a seat that has played, has left or has no opponent."""
    rules = state.rules
    if state.turn is None or state.turn.round < rules.rounds:
        return None
    staying = {seat: sheet for seat, sheet in enumerate(state.sheets) if seat not in left}
    totals = {seat: _totals(rules, sheet) for seat, sheet in staying.items()}
    found: list[Need | None] = [None] * len(state.sheets)
    for seat, sheet in staying.items():
        rivals = staying.keys() - {seat}
        if rivals and len(sheet.card) < rules.rounds:
            so_far = max(staying[rival].total for rival in rivals)
            at_most = max(max(totals[rival].values()) for rival in rivals)
            found[seat] = _need(sheet.total, totals[seat], so_far, at_most)
    return found


def _need(total: int, totals: Totals, rivals_so_far: int, rivals_at_most: int) -> Need:
    if max(totals.values()) < rivals_so_far:
        return Need("none")
    target = min(rivals_so_far + 1, max(totals.values()))
    enough = min(points for points, reached in totals.items() if reached >= target)
    # Fewer points than the gap will do where they bring the upper bonus.
    points = 0 if enough == min(totals) else min(enough, target - total)
    if target == rivals_so_far:
        return Need("tie", points)
    return Need("win" if totals[enough] > rivals_at_most else "lead", points)


def _totals(rules: RuleSet, sheet: Sheet) -> Totals:
    card = sheet.card
    if len(card) == rules.rounds:
        return {0: sheet.total}
    (box,) = rules.open_boxes(card)
    endings = [(points, 0) for points in rules.payable(box)]
    if rules.joker_bonus:
        alike = [(face,) * rules.dice for face in FACES]
        endings += [(rules.options(card, d)[box], rules.joker_bonus_for(card, d)) for d in alike]
    banked = sheet.total - rules.upper_bonus_for(card)
    return {
        points + beside: banked + points + beside + rules.upper_bonus_for({**card, box: points})
        for points, beside in endings
    }
