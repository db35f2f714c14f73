import hmac
from collections import Counter
from itertools import islice

from games.engine import dice
from games.engine.state import Roll, State, Turn
from games.engine.turns import play
from games.scoring import CLASSIC
from tests.engine.games import SEED


def test_the_documented_example_holds():
    state = State.opening(CLASSIC, 2)._replace(turn=Turn(seat=1, round=1))
    state, first = play(state, Roll(), lambda turn: dice.faces(SEED, "gull", turn))
    state, second = play(state, Roll((0, 3)), lambda turn: dice.faces(SEED, "gull", turn))
    assert dice.commitment(SEED).startswith("630dcd2966c43366")
    assert (first.dice, second.dice) == ((2, 5, 5, 2, 2), (2, 1, 6, 2, 4))


def test_bytes_from_252_are_skipped_and_blocks_follow_each_other():
    stream = b"".join(hmac.digest(SEED, b"v1:0:1:1:%d:" % block, "sha256") for block in range(20))
    faces = [byte % 6 + 1 for byte in stream if byte < 252]
    assert len(faces) < len(stream)
    assert list(islice(dice.faces(SEED, "", Turn(0, 1)), len(faces))) == faces


def test_seed_entropy_seat_round_and_roll_each_change_the_dice():
    cups = [
        (SEED, "", Turn(0, 1)),
        (SEED[::-1], "", Turn(0, 1)),
        (SEED, "x", Turn(0, 1)),
        (SEED, "", Turn(1, 1)),
        (SEED, "", Turn(0, 2)),
        (SEED, "", Turn(0, 1, rolls_left=2)),
    ]
    assert len({tuple(islice(dice.faces(*cup), 20)) for cup in cups}) == len(cups)


def test_the_faces_come_up_equally_often():
    counts = Counter(islice(dice.faces(SEED, "", Turn(0, 1)), 60_000))
    chi_squared = sum((counts[face] - 10_000) ** 2 / 10_000 for face in range(1, 7))
    assert chi_squared < 20.5  # Fair dice stay below this 999 times in 1,000.
