"""Real servers make their own backups."""

import pytest

from tests.clients import Person, Table
from tests.hosting.crowd import via
from tests.servers import Server, wait_until

DAYS_MADE = "print(Backup.objects.exclude(made_at=None).count())"


def daily_files(*servers):
    return [file for server in servers for file in server.data_dir.glob("backups/*.zip")]


def played_site(folder, **variables):
    """Stopped, with a game in it, and set to keep backups from its next start."""
    with Server(folder, **variables) as server:
        table = Table(Person(server))
        table.play_turn()
    return Server(folder, YACHT_KEEP_BACKUPS="3", **variables), table


def assert_restores(file, table, folder):
    copy = Server(folder)
    assert copy.manage("restore", file).returncode == 0
    with copy:
        assert via(copy, table.host).look(table.code)["seq"] == 2


@pytest.mark.services
def test_a_server_on_sqlite_makes_a_private_backup_that_restores(tmp_path):
    server, table = played_site(tmp_path / "site")
    with server:
        file = wait_until(lambda: daily_files(server), "a backup")[0]
    assert file.stat().st_mode & 0o777 == 0o600
    assert_restores(file, table, tmp_path / "copy")


@pytest.mark.services
def test_two_machines_on_postgresql_make_one_between_them(tmp_path, site):
    first, table = played_site(tmp_path / "first", **site)
    second = Server(tmp_path / "second", YACHT_KEEP_BACKUPS="3", **site)
    second.launch()
    try:
        with first:
            wait_until(second.is_healthy)
            wait_until(lambda: first.manage("shell", "-v0", "-c", DAYS_MADE).stdout.strip() != "0")
    finally:
        second.stop()
    files = daily_files(first, second)
    assert len(files) == len({file.name.split("-")[1] for file in files}) > 0  # One for a day.
    assert_restores(files[0], table, tmp_path / "copy")
    assert "Traceback" not in first.log + second.log


@pytest.mark.services
def test_play_goes_on_when_a_backup_fails(tmp_path):
    (tmp_path / "backups").touch()
    with Server(tmp_path, YACHT_KEEP_BACKUPS="3") as server:
        wait_until(lambda: "The daily backup failed" in server.log)
        assert Table(Person(server)).play_turn()["seq"] == 2
