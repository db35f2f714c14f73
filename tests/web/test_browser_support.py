"""`make lint` runs the check on the site. This shows that it can fail."""

import subprocess

import pytest

from tests.backing import missing, program
from tests.servers import ROOT

pytestmark = pytest.mark.services

TOO_NEW = {
    "light-dark()": ("a.css", "a { color: light-dark(red, blue); }"),
    'nested "b"': ("b.css", "a { b { color: red; } }"),
    "user-select": ("c.css", "a { user-select: none; }"),
    "@starting-style": ("d.css", "@starting-style { a { opacity: 0; } }"),
    ":popover-open": ("e.css", "a:popover-open { opacity: 0; }"),
    "Object.groupBy": ("a.js", "Object.groupBy([], String);"),
    "HTMLElement.showPopover": ("b.js", "document.body.showPopover();"),
    "AbortSignal.any": ("c.js", "AbortSignal.any([]);"),
    "requestIdleCallback": ("d.js", "requestIdleCallback(() => {});"),
}


def test_what_safari_16_lacks_is_found(tmp_path):
    if not (ROOT / "node_modules" / "@mdn").exists():
        missing("the compatibility data: make node_modules")
    for name, source in TOO_NEW.values():
        (tmp_path / name).write_text(source)
    command = [program("node"), ROOT / "tests/web/browser_support.js", tmp_path]
    check = subprocess.run(command, capture_output=True, text=True, check=False)
    assert check.returncode == 1
    assert [feature for feature in TOO_NEW if f": {feature} " not in check.stdout] == []
