"""Throw-away PostgreSQL and Redis on free loopback ports.

`python -m tests.backing COMMAND…` runs a command with DATABASE_URL and REDIS_URL set to them.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import uuid
from contextlib import contextmanager, suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.servers import PATIENCE, free_port, wait_until


def missing(what):
    """.ci/run installs everything, so there a test that would skip fails instead."""
    __tracebackhide__ = True
    if os.environ.get("NOTHING_MAY_BE_MISSING"):
        pytest.fail(f"needs {what}")
    pytest.skip(f"needs {what}", allow_module_level=True)


def needs(module):
    """A module that requirements.txt leaves out."""
    __tracebackhide__ = True
    package = module.partition(".")[0]
    if not find_spec(package):
        missing(f"{package}: pip install -r requirements-dev.txt")
    return import_module(module)


def program(name):
    """Its path. Debian keeps PostgreSQL's programs, and nginx, off a normal user's PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda p: -float(p.parent.name))
    folders = [*map(str, debian), os.environ["PATH"], "/usr/sbin"]
    return shutil.which(name, path=os.pathsep.join(folders)) or missing(name)


class Service:
    """`with Redis() as redis:`. It can be stopped and started again on the same port."""

    stop_signal = signal.SIGTERM
    user = None

    def __enter__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="yacht-service-"))
        self.process = None
        try:
            self.prepare()
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *error):
        if self.process:
            self.stop()
        shutil.rmtree(self.folder)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def prepare(self):
        pass

    def launch(self, command):
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(
                list(map(str, command)), cwd=self.folder, user=self.user, stdout=log, stderr=log
            )

    def start(self):
        self.process = self.launch(self.command())
        wait_until(self.is_running, f"{type(self).__name__} to start")
        return self

    def is_running(self):
        assert self.process.poll() is None, self.log
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False

    def stop(self, how=None):
        self.process.send_signal(how or self.stop_signal)
        self.process.wait(PATIENCE)


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def client(self):
        return needs("redis").Redis.from_url(self.url)

    def prepare(self):
        needs("channels_redis")

    def command(self):
        return [program("redis-server"), "--bind", "127.0.0.1", "--port", self.port, "--save", ""]


class Postgres(Service):
    stop_signal = signal.SIGINT  # A fast shutdown, which does not wait for clients.
    user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.

    @property
    def url(self):
        return f"postgres://yacht@127.0.0.1:{self.port}/postgres"

    def prepare(self):
        needs("psycopg")
        if self.user:
            shutil.chown(self.folder, self.user)
        options = ["--username=yacht", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8"]
        made = self.launch([program("initdb"), "--no-sync", *options, "data"])
        assert made.wait(PATIENCE) == 0, self.log

    def command(self):
        address = ["-h", "127.0.0.1", "-p", self.port, "-k", ""]
        return [program("postgres"), "-D", "data", *address, "-N", 200]

    def is_running(self):
        ready = [program("pg_isready"), "--quiet", "--dbname", self.url]
        return super().is_running() and subprocess.call(ready) == 0


@contextmanager
def fresh_database(url):
    """The address of a new, empty database on the PostgreSQL server at `url`."""
    name = f"yacht_{uuid.uuid4().hex}"
    sql(url, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(url)._replace(path=f"/{name}").geturl()
    finally:
        sql(url, f"DROP DATABASE {name} WITH (FORCE)")


def sql(url, statement):
    with needs("psycopg").connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def main(command):
    if not command:
        return __doc__
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with Postgres() as postgres, Redis() as redis, fresh_database(postgres.url) as database:
            variables = {"DATABASE_URL": database, "REDIS_URL": redis.url}
            return subprocess.call(command, env={**os.environ, **variables})
    except (pytest.skip.Exception, pytest.fail.Exception, FileNotFoundError) as error:
        return str(error)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
