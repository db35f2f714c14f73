import re

import pytest

from tests.browser import (
    PHONE,
    assert_accessible,
    connected,
    die,
    expect,
    expect_held,
    faces,
    press,
    roll,
)
from tests.clients import Person, Table
from tests.servers import Server


@pytest.mark.smoke
def test_a_refresh_keeps_the_seat_the_dice_the_holds_and_the_rolls_left(sit, ada, table):
    page = sit(ada, table.code)
    roll(page)
    dice = faces(page)
    die(page, 1).click()
    die(page, 4).click()
    page.reload()
    expect_held(page, [1, 4])
    assert faces(page) == dice
    expect(page.locator("#headline")).to_have_text("Your turn")
    expect(page.locator("#rolls-left")).to_have_text("2 rolls left")


def test_a_phone_that_slept_on_a_dead_socket_catches_up(new_page, bo, table):
    page = new_page(person=bo, size=PHONE)
    lines = []

    def connect(socket):
        lines.append(socket.connect_to_server())

    page.route_web_socket(re.compile("/ws/"), connect)
    page.clock.install()
    page.goto(f"/g/{table.code}/")
    connected(page)
    lines[0].on_message(lambda message: None)
    table.play_turn()
    page.clock.fast_forward("02:00")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.clock.fast_forward("00:07")
    expect(page.locator("#headline")).to_have_text("Your turn")
    assert len(lines) > 1


def test_a_roll_made_while_the_server_is_down_is_played_once_when_it_is_back(sit, tmp_path):
    with Server(tmp_path) as site:
        table = Table(Person(site))
        page = sit(
            table.host, table.code, site=site, expected=["WebSocket connection", "ERR_CONNECTION"]
        )
        site.kill()
        expect(page.locator("#connection")).to_have_text("Reconnecting…")
        page.locator("#roll").click()
        expect(page.locator("[data-motion=tumbling]")).to_have_count(5)
        assert_accessible(page)
        site.start()
        page.evaluate("dispatchEvent(new Event('online'))")
        expect(page.locator("#rolls-left")).to_have_text("2 rolls left")
        expect(page.locator("#connection")).to_be_empty()
        assert table.game["seq"] == 1


def test_a_seat_moves_from_the_laptop_to_the_phone_without_an_account(sit, new_page, ada, table):
    laptop = sit(ada, table.code)
    roll(laptop)
    die(laptop, 2).click()
    press(laptop, "Menu")
    press(laptop, "Continue on another device")
    expect(laptop.locator("#device-qr img")).to_be_visible()
    assert_accessible(laptop)
    phone = new_page(laptop.locator("#device-url").input_value(), size=PHONE)
    assert_accessible(phone)
    press(phone, "Continue here")
    expect(phone.locator("#headline")).to_have_text("Your turn")
    expect_held(phone, [2])


def test_the_countdown_does_not_trust_the_devices_clock(new_page, ada):
    table = Table(ada, turn_seconds=300)
    page = new_page(person=ada)
    page.clock.set_fixed_time("2040-01-01T00:00:00Z")
    page.goto(f"/g/{table.code}/")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^4:\d\d$"))


def test_the_tab_says_when_it_is_your_turn_with_a_sound_unless_muted(new_page, bo, table):
    page = new_page(person=bo)
    page.add_init_script("window.notes = 0; OscillatorNode.prototype.start = () => notes++;")
    page.add_init_script("OscillatorNode.prototype.stop = () => {};")
    page.goto(f"/g/{table.code}/")
    expect(connected(page)).to_have_title("Ada’s turn · Yacht")
    press(page, "Mute sounds")
    page.reload()
    expect(connected(page).locator("#mute")).to_have_attribute("aria-pressed", "true")
    table.roll()
    expect(page.locator("#rolls-left")).to_have_text("2 rolls left")
    assert page.evaluate("notes") == 0

    press(page, "Mute sounds")
    page.evaluate("notes = 0; Object.defineProperty(document, 'hidden', {value: true})")
    table.score("choice")
    expect(page).to_have_title("● Your turn · Yacht")
    expect(page.locator("link[rel=icon]")).to_have_attribute("href", re.compile("icon-turn"))
    assert page.evaluate("notes") > 0


def test_an_absent_players_seat_is_handed_to_autoplay_and_taken_back(sit, impatient_server):
    site = impatient_server
    table = Table(ada := Person(site), bo := Person(site, "Bo"))
    waiting = sit(bo, table.code, site=site)
    press(waiting, "Let autoplay stand in for Ada")
    expect(waiting.locator("#last-move")).to_contain_text("Autoplay scored")
    press(sit(ada, table.code, site=site), "I’m back")
    expect(waiting.get_by_role("log")).to_contain_text("Ada is back.")
