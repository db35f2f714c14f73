"""What a move does to a position."""

from collections.abc import Callable, Iterator

from games.engine.state import Move, Played, Roll, Score, Sheet, State, Turn
from games.marking import gettext_noop as _
from games.refusals import Refusal
from games.scoring import RuleSet

Cup = Callable[[Turn], Iterator[int]]  # Yields the faces for a turn's next roll.


def play(state: State, move: Move, cup: Cup) -> tuple[State, Played]:
    """The position after a move by the seat in turn. An illegal move raises Refusal."""
    if state.turn is None:
        raise Refusal("not_playing")
    if isinstance(move, Roll):
        return _roll(state, state.turn, move, cup)
    return _score(state, state.turn, move)


def replay(state: State, played: Played) -> tuple[State, Played]:
    """Plays a stored move again, with the dice that it had."""
    hold = played.move.hold if isinstance(played.move, Roll) else ()
    fresh = (face for position, face in enumerate(played.dice) if position not in hold)
    state, again = play(state, played.move, lambda turn: fresh)
    return state, again._replace(auto=played.auto)


def _roll(state: State, turn: Turn, move: Roll, cup: Cup) -> tuple[State, Played]:
    held = tuple(sorted(set(move.hold)))
    if not turn.rolls_left:
        raise Refusal("no_rolls_left")
    if held and not turn.dice:
        raise Refusal("roll_first")
    if len(held) >= state.rules.dice:
        raise Refusal("nothing_to_roll")
    faces = cup(turn)
    dice = tuple(turn.dice[at] if at in held else next(faces) for at in range(state.rules.dice))
    rolled = Turn(turn.seat, turn.round, dice, held, turn.rolls_left - 1, turn.rolls)
    after = State(state.rules, state.sheets, rolled, state.seq + 1)
    return after, Played(after.seq, turn.seat, Roll(held), dice)


def _score(state: State, turn: Turn, move: Score) -> tuple[State, Played]:
    rules, sheet = state.rules, state.sheets[turn.seat]
    if not turn.dice:
        raise Refusal("roll_first")
    if move.category in sheet.card:
        raise Refusal("box_filled")
    points = state.options().get(move.category)
    if points is None and rules.order == "forced":
        raise Refusal("box_not_allowed", _("In this game the boxes are filled in order."))
    if points is None:
        raise Refusal("box_not_allowed")
    card = {**sheet.card, move.category: points}
    earned = rules.upper_bonus_for(card) - rules.upper_bonus_for(sheet.card)
    earned += rules.joker_bonus_for(sheet.card, turn.dice)
    sheets = list(state.sheets)
    sheets[turn.seat] = Sheet(card, sheet.bonus + earned, turn.rolls_left * rules.saved_rolls)
    after = State(rules, tuple(sheets), _next_turn(rules, sheets, turn), state.seq + 1)
    return after, Played(after.seq, turn.seat, move, turn.dice, points)


def _next_turn(rules: RuleSet, sheets: list[Sheet], turn: Turn) -> Turn | None:
    seat = (turn.seat + 1) % len(sheets)
    round_ = turn.round + (seat == 0)
    rolls = rules.rolls + sheets[seat].saved
    return Turn.opening(seat, round_, rolls) if round_ <= rules.rounds else None
