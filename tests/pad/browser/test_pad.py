from tests.browser import PHONE, assert_usable, code_of, connected, expect, points, press
from tests.pad.pads import Pad
from tests.servers import wait_until


def enter(page, seat, category, value):
    points(page, category, seat).click()
    page.locator("#entry-values").get_by_role("button", name=str(value), exact=True).click()


def cards(pad):
    return [player["card"] for player in pad.game["players"]]


def test_one_phone_sets_up_a_pad_and_an_entry_takes_two_taps(new_page, stranger):
    page = new_page("/", size=PHONE)
    page.get_by_role("link", name="We have real dice").click()
    page.get_by_label("Your nickname").fill("Ada")
    page.get_by_label("Player 2").fill("Kim")
    assert_usable(page)
    press(page, "Start the game")
    code = code_of(page)
    expect(connected(page).locator("#table-facts")).to_contain_text("Self-reported")
    page.locator("[data-box=fours] button").click()
    assert_usable(page)
    press(page, "12")
    expect(page.locator("#headline")).to_have_text("Next: Kim")
    expect(page.locator("#last-move")).to_have_text("Ada: 12 in Fours, written by Ada.")
    assert_usable(page)
    assert page.evaluate("document.body.scrollHeight") == 640
    press(page, "Undo")
    expect(page.locator("#last-move")).to_have_text("Ada: Fours erased by Ada.")
    assert stranger.look(code)["players"][0]["card"] == {}


def test_tapped_dice_show_what_every_box_pays(sit, ada, bo):
    pad = Pad(ada, bo)
    page = sit(bo, pad.code, size=PHONE)
    for face in "33355":
        page.locator(f"#faces [value='{face}']").click()
    expect(points(page, "threes")).to_contain_text("9")
    page.locator("[data-box=full_house].offered button").click()
    expect(page.locator("#last-move")).to_contain_text("Ada: 19 in Full house, written by Bo.")


def test_a_correction_is_seen_by_all_and_the_game_is_finished_by_hand(sit, ada, bo):
    pad = Pad(ada, bo)
    pad.fill(20, 10)
    mine, theirs = sit(ada, pad.code), sit(bo, pad.code)
    enter(theirs, 1, "choice", 30)
    expect(points(mine, "choice", 1)).to_have_text("30")
    press(mine, "Menu")
    press(mine, "Who wrote what")
    expect(mine.locator("#change-list li").nth(1)).to_contain_text("Bo: Choice erased by Bo.")
    press(theirs, "Finish the game")
    expect(theirs.locator("#outcome")).to_have_text("You win!")


def test_a_phone_that_was_offline_loses_nothing_and_is_told_of_a_clash(sit, ada, bo):
    pad = Pad(ada, bo)
    page = sit(ada, pad.code, expected=["ERR_", "409"])
    page.route("**/moves", lambda route: route.abort())
    enter(page, 0, "ones", 3)
    enter(page, 1, "twos", 4)
    enter(page, 0, "sixes", 18)
    expect(page.locator("#prompt")).to_contain_text("No connection")
    expect(page.locator("#last-move")).to_have_text("Ada: 18 in Sixes, not sent yet.")
    pad.write(1, "twos", 8, by=bo)
    page.reload()
    expect(points(page, "sixes")).to_have_text("18")
    page.unroute("**/moves")
    expect(page.locator("#overtaken")).to_contain_text("Bo: 4 in Twos was not written.")
    wait_until(lambda: cards(pad) == [{"ones": 3, "sixes": 18}, {"twos": 8}])


def test_undo_after_a_correction_brings_the_old_points_back(sit, ada):
    pad = Pad(ada)
    pad.write(0, "sixes", 18)
    page = sit(ada, pad.code)
    enter(page, 0, "sixes", 24)
    wait_until(lambda: cards(pad) == [{"sixes": 24}])
    press(page, "Undo")
    wait_until(lambda: cards(pad) == [{"sixes": 18}])


def test_dice_that_another_phone_has_entered_do_not_go_on_to_the_next_player(sit, ada, bo):
    pad = Pad(ada, bo)
    page = sit(ada, pad.code)
    page.keyboard.type("66612")
    expect(points(page, "sixes")).to_contain_text("18")
    pad.write(0, "sixes", 18, by=bo)
    expect(page.locator("#headline")).to_have_text("Next: Bo")
    expect(page.locator("#dice .idle")).to_have_count(5)
    expect(page.locator(".offered")).to_have_count(0)


def test_the_screen_is_kept_awake(new_page, ada):
    page = new_page(person=ada)
    page.add_init_script("navigator.wakeLock.request = async (kind) => { window.locked = kind }")
    page.goto(f"/g/{Pad(ada).code}/")
    assert connected(page).evaluate("window.locked") == "screen"
