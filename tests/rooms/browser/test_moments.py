"""What the table shows of the contest, and what it cheers."""

from tests.browser import (
    PHONE,
    assert_accessible,
    box,
    connected,
    die,
    expect,
    faces,
    points,
    press,
)
from tests.clients import Person, Table
from tests.rooms.loaded_dice import entropy_for
from tests.servers import wait_until

MOVING = {"reduced_motion": "no-preference"}


def cheers(page):
    """Gives a function that waits until a banner has been shown, however briefly."""
    page.evaluate(
        """() => {
            window.cheered = [];
            const note = ({addedNodes}) => addedNodes.forEach((n) => cheered.push(n.textContent));
            new MutationObserver((all) => all.forEach(note))
                .observe(document.querySelector(".moments"), {childList: true});
        }"""
    )

    def wait(words):
        wait_until(lambda: words in page.evaluate("cheered"), words)

    return wait


def scratch(table):
    options = table.roll()["turn"]["options"]
    table.score(min(options, key=options.get))


def test_five_alike_are_cheered_as_they_land_and_the_box_can_be_tapped_meanwhile(sit, server, ada):
    table = Table(ada, bots=["easy"])
    page = sit(ada, table.code, size=PHONE, has_touch=True, **MOVING)
    cheered = cheers(page)
    table.roll(entropy=entropy_for(server, table.code, lambda dice: len(set(dice)) == 1))
    cheered("Yacht!")
    assert table.game["players"][0]["card"] == {}
    assert page.evaluate(
        "getComputedStyle(document.querySelector('.moments')).pointerEvents == 'none'"
    )
    box(page, "yacht").tap()
    page.locator("#score").tap()
    expect(page.locator(".seat .total").first).to_have_text("50")


def test_a_bot_remarks_on_five_alike_below_the_top_bar(new_page, server, ada):
    table = Table(ada, bots=["easy"])
    page = new_page(person=ada, size=PHONE)
    page.clock.install()
    page.goto(f"/g/{table.code}/")
    connected(page).clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    table.roll(entropy=entropy_for(server, table.code, lambda dice: len(set(dice)) == 1))
    expect(page.locator("#bubble")).to_have_text("Ducky (bot) Wow! Teach me!")
    assert page.locator("#bubble").bounding_box()["y"] > page.locator("#card").bounding_box()["y"]


def test_a_straight_a_change_of_lead_and_the_last_round_are_cheered(sit, server, ada, bo, table):
    page = sit(ada, table.code)
    cheered = cheers(page)
    table.roll(entropy=entropy_for(server, table.code, lambda dice: sum(dice) < 15))
    table.score("choice")
    straight = entropy_for(server, table.code, lambda d: sorted(d) == [2, 3, 4, 5, 6], 1, round=2)
    table.roll(entropy=straight)
    table.score("ones")
    table.roll()
    table.score("ones")
    table.roll()
    cheered("Big straight!")
    table.score("big_straight")
    cheered("Bo takes the lead")
    while table.game["turn"]["round"] < 12:
        table.play_turn()
    cheered("Last round")


def test_a_phone_shows_both_cards_and_who_leads(sit, ada, bo, table):
    mine = sum(table.roll()["turn"]["dice"])
    table.score("choice")
    page = sit(bo, table.code, size=PHONE)
    expect(points(page, "choice", seat=0)).to_have_text(str(mine))
    expect(points(page, "choice", seat=0)).to_be_visible()
    expect(points(page, "choice", seat=1)).to_be_visible()
    expect(page.locator(".lead-by")).to_contain_text(f"Ada leads by {mine}")


def test_with_three_the_card_follows_the_turn_and_there_is_no_dead_button(sit, server, ada, bo):
    table = Table(ada, bo, Person(server, "Cy"))
    page = sit(ada, table.code, size=PHONE)
    for seat in (1, 2, 0):
        table.play_turn()
        expect(points(page, "ones", seat)).to_be_visible()
        expect(page.locator("#roll")).to_be_visible(visible=seat == 0)


def test_the_roll_button_counts_the_rolls_and_only_transform_and_opacity_move(sit, ada, table):
    page = sit(ada, table.code, **MOVING)
    expect(page.locator("#roll .left")).to_have_count(3)
    page.evaluate(
        """() => {
            window.moved = new Set();
            new MutationObserver(() => {
                for (const {effect} of dice.getAnimations({subtree: true}))
                    for (const frame of effect.getKeyframes())
                        Object.keys(frame).forEach((key) => moved.add(key));
            }).observe(dice, {subtree: true, attributes: true});
        }"""
    )
    press(page, "Roll")
    expect(die(page, 0)).to_have_attribute("data-motion", "settling")
    expect(page.locator("#roll .left")).to_have_count(2)
    assert faces(page) == table.game["turn"]["dice"]
    timing = {"offset", "computedOffset", "easing", "composite"}
    assert set(page.evaluate("[...moved]")) - timing == {"transform", "opacity", "scale"}


def test_a_page_can_hold_a_second_board_with_other_dice_and_boxes(sit, ada, table):
    page = sit(ada, table.code)
    page.evaluate(
        """async (game) => {
            const main = document.querySelector("[src$='main.js']").src;
            const {Board} = await import(new URL("board.js", main));
            const root = document.body.appendChild(board.cloneNode(true));
            root.querySelectorAll("[id]").forEach((node) => node.removeAttribute("id"));
            root.id = "second";
            const usual = JSON.parse(variant.textContent);
            const odd = {...usual, id: "odd", dice: 7, boxes: usual.boxes.slice(4, 8)};
            new Board(root, {variant: odd}).draw(game);
        }""",
        table.game,
    )
    counts = [
        page.locator(f"{board} {part}").count()
        for board in ("#board", "#second")
        for part in (".felt button", "[data-box]")
    ]
    assert counts == [5, 12, 7, 4]


def test_the_standings_say_what_was_luck_and_share_a_personal_best(sit, ada):
    poor = Table(ada)
    while poor.game["turn"]:
        scratch(poor)
    while (game := Table(ada).finish())["players"][0]["total"] <= poor.game["players"][0]["total"]:
        poor = Table(ada := Person(ada.site))
        poor.finish()
    summary = ada.get(f"/games/{game['code']}/summary")
    page = sit(ada, game["code"], permissions=["clipboard-read", "clipboard-write"])
    expect(page.locator("#verdict")).to_contain_text(f"your choices cost {summary['cost']}.")
    expect(page.locator("#verdict .badge")).to_have_text("New personal best")
    assert_accessible(page)
    press(page, "Share the result")
    shared = wait_until(lambda: page.evaluate("navigator.clipboard.readText()"))
    assert f"I scored {summary['total']} in Classic Yacht." in shared
    assert shared.endswith(f"/g/{game['code']}/?stay")


def test_alone_in_a_waiting_room_inviting_comes_before_starting(sit, ada, bo):
    page = sit(ada, code := ada.create(), size=PHONE)
    expect(page.locator("#lobby .primary:visible")).to_have_text(["Copy link"])
    bo.do(code, "join")
    expect(page.locator("#lobby .primary:visible")).to_have_text(["Start the game"])
