import pytest

from games.engine.needs import needs
from games.engine.state import Sheet, State, Turn
from games.scoring import AMERICAN, CLASSIC, YACHT_DICE


def sheet(rules, total, open_box=None, **points):
    card = {box: 0 for box in rules.boxes if box != open_box} | points
    return Sheet(card, total - sum(card.values()))


def last_round(rules, *sheets, left=()):
    return needs(State(rules, sheets, Turn(len(sheets) - 1, rules.rounds)), left)


def test_nobody_needs_anything_before_the_last_round_or_alone():
    assert needs(State.opening(CLASSIC, 2)) is None
    assert last_round(CLASSIC, sheet(CLASSIC, 100, "choice")) == [None]


@pytest.mark.parametrize(
    ("behind", "need"),
    [
        (27, ("win", 28)),
        (29, ("win", 30)),
        (30, ("tie", 30)),
        (31, ("none", 0)),
        (5, ("win", 6)),
        (4, ("win", 0)),  # Five dice come to 5 at the least.
        (-9, ("win", 0)),
    ],
)
def test_the_last_seat_knows_its_target(behind, need):
    sheets = sheet(CLASSIC, 100 + behind), sheet(CLASSIC, 100, "choice")
    assert last_round(CLASSIC, *sheets) == [None, need]


@pytest.mark.parametrize(
    ("behind", "need"),
    [(5, ("win", 6)), (27, ("win", 9)), (44, ("win", 12)), (50, ("tie", 15)), (51, ("none", 0))],
)
def test_fewer_points_will_do_where_they_bring_the_bonus(behind, need):
    mine = sheet(YACHT_DICE, 100, "threes", sixes=30, fives=25)
    assert last_round(YACHT_DICE, sheet(YACHT_DICE, 100 + behind), mine)[1] == need


def test_a_bonus_that_is_earned_is_not_counted_again():
    mine = sheet(YACHT_DICE, 100, "threes", sixes=30, fives=25, fours=8)
    assert last_round(YACHT_DICE, sheet(YACHT_DICE, 116), mine)[1] == ("none", 0)


@pytest.mark.parametrize(("yacht", "need"), [(50, ("win", 111)), (0, ("none", 0))])
def test_a_joker_keeps_the_win_in_reach(yacht, need):
    mine = sheet(AMERICAN, 100, "full_house", yacht=yacht)
    assert last_round(AMERICAN, sheet(AMERICAN, 210), mine)[1] == need


def test_while_an_opponent_can_still_catch_up_it_is_only_the_lead():
    sheets = sheet(CLASSIC, 100, "choice"), sheet(CLASSIC, 110, "ones")
    assert last_round(CLASSIC, *sheets) == [("lead", 11), ("lead", 0)]


def test_it_is_the_win_if_those_yet_to_play_cannot_reach_it():
    sheets = sheet(CLASSIC, 120), sheet(CLASSIC, 100, "choice"), sheet(CLASSIC, 110, "ones")
    assert last_round(CLASSIC, *sheets) == [None, ("win", 21), ("none", 0)]


def test_a_seat_that_left_is_nobody_to_beat():
    sheets = sheet(CLASSIC, 200, "ones"), sheet(CLASSIC, 110), sheet(CLASSIC, 100, "choice")
    assert last_round(CLASSIC, *sheets, left=[0]) == [None, None, ("win", 11)]
