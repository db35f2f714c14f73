import pytest

from tests.browser import PHONE, assert_accessible, code_of, expect, press


@pytest.mark.smoke
def test_playing_the_computer_is_one_tap_from_the_home_page(new_page):
    page = new_page("/", size=PHONE)
    press(page, "Play the computer")
    expect(page.locator(".seat .name")).to_have_text(["Captain", "Medium bot"])
    expect(page.locator("#headline")).to_have_text("Your turn")


def test_the_home_page_offers_each_rule_set_and_each_bot_with_its_average(new_page):
    page = new_page("/")
    page.locator("[data-opens=setup]").click()
    expect(page.locator("[data-level=perfect]")).to_have_text("Perfect bot Averages 167")
    assert_accessible(page)
    page.get_by_label("The Nordic game").check()
    press(page, "Done")
    press(page, "Play alone")
    expect(page.locator("#table-name")).to_have_text("Yatzy")
    expect(page.locator("[data-box=bonus] td")).to_have_text("0/63")


def test_a_public_room_has_a_clock_and_appears_in_the_live_list(new_page, ada, server):
    visitor = new_page("/", person=ada, size=PHONE)
    host = new_page("/")
    host.get_by_label("Your nickname").fill("<b>Cy</b>")
    press(host, "Open a public room")
    code = code_of(host)
    room = visitor.locator(f"#rooms a[href*='{code}']")
    visitor.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(room).to_contain_text("<b>Cy</b>")
    expect(room).to_contain_text("1 minute a turn")
    room.click()
    press(visitor, "Join the game")
    expect(host.locator("#crew strong")).to_have_text(["<b>Cy</b>", "Ada"])


def test_the_home_page_lists_your_games_and_takes_a_code(new_page, ada, table):
    page = new_page("/", person=ada, size=PHONE)
    expect(page.locator("#own-games a")).to_contain_text("With Bo")
    expect(page.locator("#own-games .badge")).to_have_text("Your turn")
    assert_accessible(page)
    page.get_by_label("Have a room code?").fill(f" {table.code.lower()} ")
    page.keyboard.press("Enter")
    assert code_of(page) == table.code


def test_a_mistyped_code_is_refused_where_it_was_typed(new_page):
    page = new_page("/", size=PHONE, expected=["404"])
    page.get_by_label("Have a room code?").fill("zzzzzz")
    page.keyboard.press("Enter")
    expect(page.locator("#code-error")).to_have_text("There is no game with that code.")
    expect(page.get_by_label("Have a room code?")).to_have_value("zzzzzz")
