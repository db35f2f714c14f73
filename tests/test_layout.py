"""A feature has one name, in `games/` and wherever else it has files."""

import pytest

from games.features import FEATURES
from tests.servers import ROOT


def folders(path, pattern="*"):
    found = (ROOT / path).glob(f"*/**/{pattern}")
    return {file.relative_to(ROOT / path).parts[0] for file in found} - {"__pycache__"}


PACKAGES = folders("games", "*.py")


def test_the_tests_mirror_the_game():
    mirrored = PACKAGES - {"management", "migrations", "models"}
    assert folders("tests", "test_*.py") == mirrored | {"hosting", "released"}


@pytest.mark.parametrize(("path", "others"), [("templates", {"admin"}), ("static/js", set())])
def test_templates_and_scripts_go_by_the_same_names(path, others):
    assert folders(path) - PACKAGES == others


def test_no_folder_offers_something_that_the_site_does_not_pick_up():
    offering = (folders("games", f"{name}.py") for name in ("urls", "api", "receivers", "chores"))
    assert set().union(*offering) - {"runtime"} == set(FEATURES)
