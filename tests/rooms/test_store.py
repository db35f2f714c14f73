from functools import partial

import pytest
from django.db import IntegrityError, transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games import scoring
from games.engine import turns
from games.engine.state import State
from games.models import FaceCount, Game, Move, Player, Scorecard
from games.rooms import play, store
from games.rooms.protocol import incoming
from games.rooms.store import queries
from games.runtime import writer
from games.web import bodies
from tests.clients import Table


def submitted(*move):
    return writer.submit(partial(play.move, *move))


@pytest.mark.slow
@settings(
    max_examples=8,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(variant=st.sampled_from(list(scoring.RULE_SETS)), random=st.randoms(use_true_random=True))
def test_replaying_the_stored_moves_gives_the_stored_cards(ada, bo, variant, random):
    room = store.read(Table(ada, bo, variant=variant).code)
    while turn := room.turn:
        if turn.dice and (not turn.rolls_left or random.random() < 0.4):
            move = {"type": "score", "category": random.choice(list(room.state.options()))}
        else:
            move = {
                "type": "roll",
                "hold": random.sample(range(5), random.randrange(5) if turn.dice else 0),
            }
        sent = bodies.parse(incoming.MOVE, {**move, "seq": room.seq})
        room = submitted(room.owners[turn.seat], room.code, sent).result().room
    state = State.opening(room.rules, 2)
    for played, _at in store.moves(room):
        state, again = turns.replay(state, played)
        assert again == played
    cards = Scorecard.objects.filter(player__game=room.pk).order_by("player__seat")
    stored = [(c.boxes, c.bonus, c.saved, tuple(c.jokers), c.total) for c in cards]
    assert stored == [(*sheet, sheet.total) for sheet in state.sheets]


def test_a_stale_cache_neither_refuses_a_good_move_nor_allows_a_bad_one(table, ada):
    before = store.read(table.code)
    table.roll()
    for seq, refused in [(0, True), (1, False)]:
        queries.remember(before)
        outcome = submitted(ada.id, table.code, incoming.RollMove(type="roll", seq=seq))
        assert bool(outcome.exception()) == refused
    assert Move.objects.count() == 2


def test_a_change_that_is_rolled_back_is_neither_cached_nor_told(
    table, ada, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks() as told, transaction.atomic():
        submitted(ada.id, table.code, incoming.RollMove(type="roll", seq=0)).result()
        transaction.set_rollback(True)
    assert (told, store.cached(table.code).seq) == ([], 0)


@pytest.mark.parametrize(
    "corrupt",
    [
        lambda: Player.objects.update(seat=0),
        lambda: Player.objects.update(bot="easy"),
        lambda: Player.objects.update(left=True, won=True),
        lambda: Move.objects.update(seq=1),
        lambda: Move.objects.filter(points__isnull=False).update(seat=0, category="ones"),
        lambda: Move.objects.update(points=50),
        lambda: Game.objects.update(turn_seat=None),
        lambda: Game.objects.update(status="finished"),
        lambda: Game.objects.update(rated=True),
    ],
)
def test_the_database_refuses_what_must_never_happen(table, corrupt):
    table.play_turn()
    table.play_turn()
    with pytest.raises(IntegrityError), transaction.atomic():
        corrupt()


def test_face_counts_take_in_the_rolled_dice_of_an_ended_game(ada):
    table = Table(ada)
    rolled = table.roll()["turn"]["dice"] + table.roll(hold=[0, 1])["turn"]["dice"][2:]
    ada.do(table.code, "leave")
    counts = dict(FaceCount.objects.values_list("face", "count"))
    assert counts == {face: rolled.count(face) for face in range(1, 7)}


def test_a_room_never_prints_its_seed(table):
    room = store.read(table.code)
    assert repr(room.seed) not in repr(room)
