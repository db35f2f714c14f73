from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management import BaseCommand

from yacht_site import startup


class Command(BaseCommand):
    help = "Migrates, then serves pages, static files and sockets, and runs clocks and bots."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="serve the whole home network")

    def handle(self, *args: Any, host: str, port: int, lan: bool, **options: Any) -> None:
        from yacht_site.server.run import YachtServer  # Importing it installs Twisted's reactor.

        listener = startup.bind("0.0.0.0" if lan else host, port)
        startup.migrate()
        startup.raise_open_file_limit()
        welcome = partial(print, startup.settle_addresses(listener), flush=True)
        YachtServer(listener, welcome, signals=True).run()
