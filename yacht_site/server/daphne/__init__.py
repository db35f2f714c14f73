"""Daphne, with the limits and the clean stop that it lacks, on uvloop."""

import asyncio
from contextlib import suppress

# Daphne makes its event loop when it is first imported.
with suppress(ImportError):
    import uvloop

    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

import daphne.server  # noqa: F401  It must install its reactor before Twisted picks another.
