"""Where consumers run sync code: lasting threads, each with its own SQLite connection."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from channels.db import DatabaseSyncToAsync

T = TypeVar("T")

# `database_sync_to_async` would have every socket in the process wait for one thread.
_threads = ThreadPoolExecutor(max_workers=32, thread_name_prefix="yacht-socket")


async def in_thread(work: Callable[..., T], *args: object) -> T:
    result: T = await DatabaseSyncToAsync(work, thread_sensitive=False, executor=_threads)(*args)
    return result
