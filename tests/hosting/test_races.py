"""Ratings, quick match and the daily challenge, with two servers asked at the same moment."""

from functools import partial

import pytest

from tests.clients import Person, Table, at_once
from tests.hosting.conftest import shared_site
from tests.hosting.crowd import stored, via
from tests.servers import Server, wait_until

pytestmark = pytest.mark.services


@pytest.fixture(scope="module")
def pair(tmp_path_factory, postgres, redis):
    with (
        shared_site(postgres, redis) as site,
        Server(tmp_path_factory.mktemp("one"), **site) as one,
        Server(tmp_path_factory.mktemp("other"), **site) as other,
    ):
        yield one, other
    assert "Traceback" not in one.log + other.log


def accounts(pair, count):
    people = [Person(pair[at % 2], f"Player {at}") for at in range(count)]
    stored(pair, f"UPDATE games_user SET is_guest = false WHERE id >= {people[0].id}")
    return people


def everywhere(pair, people, path):
    """Each person asks both servers at once."""
    return at_once(*(partial(via(site, one).post, path) for one in people for site in pair))


def test_a_crowd_in_the_queue_gets_one_seat_each(pair):
    people = accounts(pair, 12)
    everywhere(pair, people, "/quick-match")
    wait_until(lambda: all(news["game"] for news in everywhere(pair, people, "/quick-match/poll")))
    seats = stored(pair, f"SELECT user_id FROM games_player WHERE user_id >= {people[0].id}")
    assert sorted(seats) == [(person.id,) for person in people]


def test_first_calls_at_both_servers_start_one_daily_each_with_one_seed(pair):
    games = everywhere(pair, accounts(pair, 4), "/daily")
    assert len({game["code"] for game in games}) == 4
    assert len({game["commitment"] for game in games}) == 1


def test_rated_games_that_end_together_each_count_once(pair):
    people = accounts(pair, 2)
    codes = [Table(*people[::way], rated=True, turn_seconds=600).code for way in (1, -1) * 4]
    at_once(*(partial(person.do, code, "leave") for code in codes for person in people))
    sums = """SELECT games, value - 1500, (SELECT sum(gain) FROM games_ratingchange
        JOIN games_result ON id = result_id WHERE user_id = r.user_id) FROM games_rating r"""
    ratings = stored(pair, sums)
    assert [games for games, _, _ in ratings] == [8, 8]
    assert all(moved == pytest.approx(gains) for _, moved, gains in ratings)
