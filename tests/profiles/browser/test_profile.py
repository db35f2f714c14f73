import uuid

from tests.accounts.people import account
from tests.browser import (
    PHONE,
    assert_usable,
    expect,
)
from tests.clients import Table
from tests.servers import wait_until


def test_a_profile_and_the_leaderboard_are_accessible_on_a_phone(new_page, server):
    cy, di = (account(uuid.uuid4().hex, server) for _ in range(2))
    for _ in range(2):  # One game makes no chart.
        Table(cy, di, rated=True, turn_seconds=60).finish()
    path = f"/players/{cy.id}/"
    wait_until(lambda: "Luck, in points" in server.http.get(path).text, "the review")
    page = new_page(path, size=PHONE)
    expect(page.get_by_role("figure")).to_have_count(3)
    assert_usable(page)
    for address in (f"{path}games/", f"{path}opponents/", "/leaderboard/"):
        page.goto(address)
        assert_usable(page)
