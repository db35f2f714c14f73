"""What a first visit to a table transfers, and how far its layout shifts while it loads.

python -m benchmarks.page_size
"""

import shutil
import sys
import tempfile

from playwright.sync_api import Browser, ViewportSize, sync_playwright

from tests.clients import Person, Table
from tests.servers import Server

BUDGET_BYTES = 100_000
SCREENS: dict[str, ViewportSize] = {
    "phone": {"width": 360, "height": 640},
    "desktop": {"width": 1280, "height": 800},
}
WATCH_SHIFTS = """
    window.shift = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((entry) => (shift += entry.value)))
        .observe({type: "layout-shift", buffered: true});
"""


def visit(browser: Browser, url: str, screen: ViewportSize) -> tuple[int, int, float]:
    """Requests, bytes with their headers, and cumulative layout shift, with an empty cache."""
    with browser.new_context(viewport=screen) as context:
        page = context.new_page()
        page.add_init_script(WATCH_SHIFTS)
        sizes: list[int] = []
        network = context.new_cdp_session(page)
        network.on("Network.loadingFinished", lambda sent: sizes.append(sent["encodedDataLength"]))
        network.on(
            "Network.webSocketFrameReceived",
            lambda frame: sizes.append(len(frame["response"]["payloadData"].encode())),
        )
        network.send("Network.enable")
        page.goto(url, wait_until="networkidle")
        # The last thing to arrive is the presence that counts this visitor.
        page.locator("#table-facts", has_text="watching").wait_for()
        return len(sizes), sum(sizes), page.evaluate("shift")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as playwright,
    ):
        people = [Person(server, f"Player {number}") for number in range(8)]
        table = Table(*people, variant="yatzy", turn_seconds=300)
        table.roll()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        largest = 0
        for name, code in {"waiting room": people[0].create(), "game of eight": table.code}.items():
            for screen, size in SCREENS.items():
                count, total, shift = visit(browser, f"{server.url}/g/{code}/", size)
                largest = max(largest, total)
                print(
                    f"{name:14} {screen:8} {total / 1000:5.1f} KB in {count} transfers, "
                    f"layout shift {shift:.4f}"
                )
    if largest >= BUDGET_BYTES:
        sys.exit(f"A first visit is over the budget of {BUDGET_BYTES // 1000} KB.")


if __name__ == "__main__":
    main()
