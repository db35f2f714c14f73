import pytest

from games.models import Result
from tests.clients import Person, Table, refusal


@pytest.fixture
def ended(ada, bo):
    table = Table(ada, bo, variant="yacht-dice", hints=True)
    table.finish()
    return table


def test_a_rematch_has_the_same_people_and_options_and_the_next_player_starts(ended, ada, bo):
    offered = ada.do(ended.code, "rematch")
    game = bo.do(ended.code, "rematch")
    assert (offered["status"], game["status"]) == ("waiting", "playing")
    assert game["code"] == offered["code"] == ended.game["rematch"] != ended.code
    assert game["commitment"] != ended.game["commitment"]
    assert (game["variant"], game["hints"]) == ("yacht-dice", True)
    assert [(p["name"], p["card"]) for p in game["players"]] == [("Bo", {}), ("Ada", {})]


def test_the_table_keeps_its_tally_of_wins(ended, ada):
    won = [int(seat in ended.game["winners"]) for seat in (1, 0)]
    assert [player["wins"] for player in ada.do(ended.code, "rematch")["players"]] == won


def test_the_old_link_leads_to_the_newest_game_while_the_api_stays_put(ada, client):
    table = Table(ada)
    first = table.code
    for _ in range(2):
        table.finish()
        table.code = ada.do(table.code, "rematch")["code"]
    assert client.get(f"/g/{first}/").url == f"/g/{table.code}/"
    assert ada.look(first)["status"] == "finished"


def test_a_rematch_starts_when_the_last_undecided_player_leaves(ada, bo):
    table = Table(ada, bo, cy := Person(name="Cy"))
    table.finish()
    ada.do(table.code, "rematch")
    code = bo.do(table.code, "rematch")["code"]
    assert cy.do(code, "leave")["status"] == "playing"


def test_a_rematch_that_everyone_left_can_be_asked_for_again(ended, ada, bo):
    dropped = ada.do(ended.code, "rematch")["code"]
    ada.do(dropped, "leave")
    bo.do(dropped, "leave")
    assert bo.do(ended.code, "rematch")["code"] != dropped


def test_a_rematch_is_for_the_players_of_an_ended_game(table, ada):
    assert refusal(ada.do, table.code, "rematch") == "not_finished"
    assert refusal(Person(name="Cy").do, table.code, "rematch") == "not_seated"


@pytest.mark.parametrize("comes_back", [False, True])
def test_a_rematch_counts_only_for_those_who_agree_or_move(ended, ada, bo, comes_back):
    ended.code = ada.do(ended.code, "rematch")["code"]
    ada.do(ended.code, "start")
    if comes_back:
        ended.roll()
    bo.do(ended.code, "leave")
    ada.do(ended.code, "leave")
    counted = Result.objects.filter(game__code=ended.code).values_list("user", flat=True)
    assert set(counted) == ({ada.id, bo.id} if comes_back else {ada.id})
