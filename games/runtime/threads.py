"""Where the event loop runs sync code: lasting threads, each with its own SQLite connection."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from channels.db import DatabaseSyncToAsync

T = TypeVar("T")

# Enough that those waiting for a solver table or a password hash leave some for moves.
_threads = ThreadPoolExecutor(max_workers=64, thread_name_prefix="yacht-request")


async def in_thread(work: Callable[..., T], *args: object) -> T:
    result: T = await DatabaseSyncToAsync(work, thread_sensitive=False, executor=_threads)(*args)
    return result
