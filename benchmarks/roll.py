"""How smooth a roll is on a slow phone, and how long a bot's turn takes.

python -m benchmarks.roll
"""

import json
import shutil
import statistics
import sys
import tempfile
import time

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.page_size import PHONE
from tests.browser import become
from tests.clients import Person, Table
from tests.servers import Server

SLOWDOWN = 4
LONGEST_TASK_MS = 50
LONGEST_TURN_SECONDS = 3
TURNS = 8


def longest_task_ms(browser: Browser, page: Page) -> float:
    """On the page's main thread, from a tap on Roll until the dice lie still."""
    button = page.locator("#roll").bounding_box()
    assert button
    browser.start_tracing(page=page, categories=["toplevel", "__metadata"])
    page.touchscreen.tap(button["x"] + 20, button["y"] + 20)
    page.wait_for_timeout(1200)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    threads = {
        (event["pid"], event["tid"])
        for event in events
        if event["name"] == "thread_name" and event["args"]["name"] == "CrRendererMain"
    }
    tasks = [event for event in events if (event["pid"], event["tid"]) in threads]
    return float(max(task.get("dur", 0) for task in tasks)) / 1000


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, YACHT_BOT_DELAY="") as server,
        sync_playwright() as playwright,
    ):
        table = Table(ada := Person(server), bots=["medium"], variant="yatzy")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = browser.new_context(viewport=PHONE, has_touch=True, base_url=server.url)
        become(context, ada)
        page = context.new_page()
        page.goto(f"/g/{table.code}/", wait_until="networkidle")
        throttle = context.new_cdp_session(page)
        tasks, turns = [], []
        for _ in range(TURNS):
            throttle.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            tasks += [longest_task_ms(browser, page) for _ in range(3)]
            throttle.send("Emulation.setCPUThrottlingRate", {"rate": 1})
            table.score(next(iter(table.game["turn"]["options"])))
            began = time.monotonic()
            page.wait_for_function("() => roll.hidden")
            page.wait_for_function("() => !roll.hidden")
            turns.append(time.monotonic() - began)
            page.wait_for_timeout(1000)
    print("longest task of each roll, in ms:", *(round(task) for task in tasks))
    print(f"median {statistics.median(tasks):.0f}, longest {max(tasks):.0f}")
    print(f"a bot's turn: median {statistics.median(turns):.1f} s, longest {max(turns):.1f} s")
    if max(tasks) > LONGEST_TASK_MS or max(turns) > LONGEST_TURN_SECONDS:
        sys.exit(f"Over {LONGEST_TASK_MS} ms a task, or {LONGEST_TURN_SECONDS} s a turn.")


if __name__ == "__main__":
    main()
