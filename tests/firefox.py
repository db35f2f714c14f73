"""The system's own Firefox, driven through WebDriver BiDi. Playwright drives only its own build."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.backing import missing
from tests.servers import PATIENCE, wait_until


class Firefox:
    def __init__(self, socket):
        self.socket, self.errors = socket, []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.tab = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv(PATIENCE)))["type"] == "event":
            if answer["params"]["level"] == "error":
                self.errors.append(answer["params"]["text"])
        return answer.get("result", {})

    def open(self, url, size):
        self.send("browsingContext.setViewport", context=self.tab, viewport=size)
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        """None while the page is changing, or where the expression fails."""
        script = {"expression": f"JSON.stringify({expression}) ?? 'null'", "awaitPromise": False}
        answer = self.send("script.evaluate", target={"context": self.tab}, **script)
        return json.loads(answer["result"]["value"]) if "result" in answer else None

    def click(self, selector):
        """With the mouse, once something matches and nothing covers it."""
        middle = f"""((node) => {{
            const {{x, y, width, height}} = node.getBoundingClientRect();
            const middle = [x + width / 2, y + height / 2].map(Math.round);
            return node.contains(document.elementFromPoint(...middle)) && middle;
        }})(document.querySelector({json.dumps(selector)}))"""
        x, y = wait_until(lambda: self.evaluate(middle), selector)
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.send("input.performActions", context=self.tab, actions=[mouse])


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or missing("Firefox")
    log = profile / "log"
    options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with log.open("w") as output:
        process = subprocess.Popen([program, *options], stdout=output, stderr=output)
    try:
        address = wait_until(lambda: re.search(r"ws://\S+", log.read_text()), "Firefox to start")
        with connect(f"{address[0]}/session", proxy=None, open_timeout=PATIENCE) as socket:
            yield Firefox(socket)
    finally:
        process.terminate()
        process.wait(PATIENCE)
