import json

import pytest

from games.models import Token, User
from games.runtime import limits
from tests.clients import Person, refusal

pytestmark = pytest.mark.django_db

BROKEN = [
    b"{",
    b"[]",
    b"null",
    b"\xff\xfe\x00",
    b'{"name": NaN}',
    b'{"name": 1e999}',
    b'{"name": ' + b"9" * 9000 + b"}",
    b'{"name": ' + b"[" * 20000 + b"]" * 20000 + b"}",
    b'{"name": "\\ud800"}',
    b'{"\\ud800": 1}',
    b'{"name": "a\\u0000b"}',
    b'{"name": {"a": 1}}',
]


@pytest.mark.parametrize("body", BROKEN, ids=lambda body: ascii(body[:20]))
def test_a_broken_body_is_invalid_on_every_route(ada, body):
    room = f"/games/{ada.create()}"
    actions = [f"{room}/{action}" for action in ("seats", "bots", "start", "moves")]
    for path in ["/guests", "/games", "/score", "/advice", *actions]:
        response = ada.send("POST", path, body)
        assert (response.status_code, response.json()["error"]["code"]) == (400, "invalid"), path


def test_a_lone_surrogate_is_refused_by_the_name_of_its_field():
    answer = Person(name=None).send("POST", "/guests", b'{"name": "Ada\\ud83c"}')
    assert answer.json()["error"]["message"].startswith("“name” is not valid")


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/games", "variant"),
        ("/score", "category"),
        ("/{room}/bots", "level"),
        ("/{room}/start", "entropy"),
        ("/{room}/moves", "type"),
        ("/{room}/moves", "id"),
    ],
)
def test_no_field_lets_a_lone_surrogate_in(ada, path, field):
    usual = {"/score": {"dice": [1] * 5}, "/{room}/moves": {"type": "roll", "seq": 0}}
    body = json.dumps({**usual.get(path, {}), field: "\ud800"})
    error = ada.send("POST", path.format(room=f"games/{ada.create()}"), body).json()["error"]
    assert (error["code"], error["message"].startswith(f"“{field}”")) == ("invalid", True)


def test_a_body_with_a_bom_works_like_one_without(ada):
    assert ada.send("POST", "/guests", b'\xef\xbb\xbf{"name": "Bo"}').status_code == 201


def test_a_body_past_64_kib_is_too_large(ada):
    assert refusal(ada.post, "/guests", name="x" * 65536) == "too_large"


@pytest.mark.parametrize("name", ["민준", "さくら", "Åsa", "محمد", "👩‍👩‍👧", "<b>&", "x" * 40])
def test_names_in_any_script_are_kept_and_trimmed(name):
    assert Person(name=None).post("/guests", name=f"\ufeff {name}\u3000")["player"]["name"] == name


@pytest.mark.parametrize(
    "name", ["", "  ", "\u200b\u200d", "\u3164", "\u2800", "\u0301", "a\nb", "a\u202eb", "x" * 41]
)
def test_an_empty_invisible_or_overlong_name_is_refused(name):
    assert refusal(Person, name=name) == "invalid"
    assert not User.objects.exists()


@pytest.mark.parametrize("code", ["ZZZZZZ", "x", "%00AAAAA", "é" * 6, "A" * 5000])
def test_an_unknown_code_is_not_found(ada, client, code):
    assert refusal(ada.look, code) == "not_found"
    assert client.get(f"/g/{code}/").status_code == 404


def test_unknown_routes_and_methods_get_the_usual_error(ada):
    assert refusal(ada.get, "/nothing") == "not_found"
    assert refusal(ada.call, "PUT", "/games") == "method_not_allowed"
    assert refusal(ada.get, f"/games?before={2**70}") == "invalid"


def test_tokens_are_stored_hashed(ada):
    assert ada.token not in json.dumps(list(Token.objects.values()), default=str)
    assert refusal(Person(token=Token.objects.get().digest).create) == "unauthenticated"


def test_score_needs_no_token_and_takes_boxes_as_people_write_them():
    ask = {"dice": [6, 6, 6, 6, 4], "category": "Four of a Kind"}
    assert Person(name=None).post("/score", **ask) == {"points": 24}
    assert Person(name=None).post("/score", **ask, variant="yacht-dice") == {"points": 28}


@pytest.mark.parametrize("wrong", [{"category": ""}, {"dice": [1] * 4}, {"dice": [True] * 5}])
def test_score_names_the_wrong_field(ada, wrong):
    with pytest.raises(Exception, match=next(iter(wrong))):
        ada.post("/score", **{"dice": [1] * 5, "category": "ones", **wrong})


@pytest.fixture
def tighten(monkeypatch):
    """Lowers a limit, in a window so long that it cannot turn over during the test."""
    return lambda name, most: monkeypatch.setattr(limits, name, limits.Limit(name, most, 10**10))


def test_new_guests_are_limited_with_a_time_to_retry(tighten):
    tighten("GUESTS", 1)
    response = Person().send("POST", "/guests", b'{"name": "Bo"}')
    assert (response.status_code, int(response["Retry-After"]) > 0) == (429, True)


def test_new_rooms_are_limited(ada, tighten):
    tighten("ROOMS", 1)
    ada.create()
    assert refusal(ada.create) == "rate_limited"


def test_advice_is_limited(ada, tighten):
    tighten("SOLVER_CALLS", 0)
    assert refusal(ada.post, "/advice", dice=[1] * 5, rolls_left=0) == "rate_limited"


def test_guessing_codes_blinds_the_guesser_but_not_those_seated(table, ada, client, tighten):
    tighten("WRONG_CODES", 2)
    guesser = Person(name=None)
    assert refusal(guesser.look, "ZZZZZZ") == "not_found"
    assert client.get("/g/ZZZZZZ/").status_code == 404
    assert refusal(guesser.look, table.code) == "rate_limited"
    assert client.get(f"/g/{table.code}/").status_code == 429
    assert table.roll()["seq"] == 1


def test_limits_can_be_switched_off(settings, tighten):
    tighten("GUESTS", 0)
    settings.RATE_LIMITS = False
    assert Person().token


def test_an_ipv6_customer_counts_as_one_address():
    assert limits.network("2001:db8::1") == limits.network("2001:db8::2")
    assert limits.network("::ffff:192.0.2.1") != limits.network("::ffff:192.0.2.2")
