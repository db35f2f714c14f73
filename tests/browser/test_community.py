import uuid

import pytest
from playwright.sync_api import expect

from tests.accounts.people import PASSWORD, account
from tests.browser.pages import (
    PHONE,
    PLAIN_HOST,
    assert_accessible,
    assert_fits,
    become_over_plain_http,
    code_of,
    press,
)
from tests.clients import Person, Table
from tests.community.people import play_daily
from tests.servers import wait_until

pytestmark = pytest.mark.browser


def check(page):
    assert_accessible(page)
    assert_fits(page)


def test_a_newcomer_is_matched_with_whoever_waits(new_page, server):
    page, bo = new_page("/quick-match/", size=PHONE), Person(server, "Bo")
    check(page)
    page.get_by_label("Your nickname").fill("Ada")
    press(page, "Find an opponent")
    expect(page.locator("#search")).to_be_focused()
    bo.post("/quick-match")
    game = wait_until(lambda: bo.post("/quick-match/poll")["game"])
    assert code_of(page) == game["code"]


def test_someone_waiting_for_other_rules_is_one_tap_away(new_page, ada, bo):
    page = new_page("/quick-match/", person=ada, size=PHONE)
    press(page, "Find an opponent")
    bo.post("/quick-match", variant="yatzy")
    offer = page.get_by_text("Someone is waiting for other rules: Yatzy.")
    wait_until(lambda: bo.post("/quick-match/poll") and offer.is_visible())
    press(page, "Switch to those")
    game = wait_until(lambda: bo.post("/quick-match/poll")["game"])
    assert (code_of(page), game["variant"]) == (game["code"], "yatzy")


def test_someone_alone_can_stop_looking_or_take_the_bot(new_page, server):
    ada = Person(server)
    page = new_page("/quick-match/", person=ada, size=PHONE)
    press(page, "Find an opponent")
    press(page, "Stop looking")
    expect(page.locator("#seek")).to_be_visible()
    assert ada.post("/quick-match/poll")["status"] == "idle"

    # The server's real answer, as it would be fifteen seconds on.
    page.route("**/poll", lambda poll: poll.fulfill(json=poll.fetch().json() | {"offer_bot": True}))
    press(page, "Find an opponent")
    expect(page.locator("#bot")).to_be_visible()
    check(page)
    press(page, "Play against Medium bot")
    assert ada.look(code_of(page))["players"][1]["bot"] == "medium"


def test_the_daily_is_entered_from_its_page_and_the_result_copied_over_plain_http(new_page, server):
    ada = Person(server)
    page = new_page(base_url=f"http://{PLAIN_HOST}:{server.port}", size=PHONE)
    become_over_plain_http(page, ada)
    page.goto("/daily/")
    press(page, "Play today’s dice")
    assert code_of(page) == (game := play_daily(ada))["code"]
    page.get_by_role("link", name="See the day’s table").click()
    press(page, "Copy your result")
    check(page)
    page.evaluate("document.body.append(document.createElement('textarea'))")
    page.locator("textarea").press("ControlOrMeta+V")
    assert f"\n🎲 {game['players'][0]['total']} points\n" in page.locator("textarea").input_value()


def test_a_profile_and_the_leaderboard_are_accessible_on_a_phone(new_page, server):
    cy, di = (account(uuid.uuid4().hex, server) for _ in range(2))
    Table(cy, di, rated=True, turn_seconds=60).finish()
    path = f"/players/{cy.id}/"
    wait_until(lambda: "Luck, in points" in server.http.get(path).text, "the review")
    page = new_page(path, size=PHONE)
    expect(page.get_by_role("figure")).to_have_count(3)
    check(page)
    for address in (f"{path}games/", f"{path}opponents/", "/leaderboard/"):
        page.goto(address)
        check(page)


def test_ticking_rated_turns_hints_off(sit, server):
    host = account(uuid.uuid4().hex, server)
    page = sit(host, host.create(hints=True))
    press(page, "Change the options")
    page.locator("[name=rated]").check()
    expect(page.locator("#option-badges")).to_contain_text("Rated")
    expect(page.locator("[name=hints]")).not_to_be_checked()


def test_a_rated_game_is_agreed_to_and_ends_with_the_new_ratings(sit, server):
    cy, di = (account(uuid.uuid4().hex, server) for _ in range(2))
    di.do(code := cy.create(), "join")
    page = sit(di, code, size=PHONE)
    cy.call("PATCH", f"/games/{code}", rated=True, turn_seconds=300)
    expect(page.locator("#lobby-status")).to_contain_text("This game is rated")
    press(page, "Agree to these options")
    expect(page.locator("#lobby-status")).to_contain_text("to start the game")
    cy.do(code, "start")
    cy.do(code, "leave")
    di.do(code, "leave")
    expect(page.locator("#standings li")).to_contain_text(["1450 (−50)", "1550 (+50)"])
    check(page)


def test_a_visitor_to_a_rated_room_signs_up_and_comes_back_to_join(sit, server):
    host = account(uuid.uuid4().hex, server)
    page = sit(None, code := host.create(rated=True, turn_seconds=300), size=PHONE)
    expect(page.locator("#join")).to_be_hidden()
    check(page)
    page.get_by_role("link", name="Sign up").click()
    page.locator("[name=username]").fill(uuid.uuid4().hex)
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    press(page, "Sign up")
    press(page, "Join the game")
    expect(page.locator("#crew li")).to_have_count(2)
    assert code_of(page) == code
