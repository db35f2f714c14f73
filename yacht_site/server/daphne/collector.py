"""Keeps Python's garbage collector from holding up every room.

A full collection takes most of a second at 10,000 sockets. Python starts one whenever enough
objects have grown old, which every move's do, although they are freed later without its help.
"""

import asyncio
import gc
import sys

NEVER = 2**30
YOUNG_OBJECTS = 300  # Net of those freed, so thousands may be waiting by then.
GROWTH = 1.2
CHECK_SECONDS = 2


def take_over() -> asyncio.Task[None]:
    """Call it once everything that lives for good has been imported."""
    gc.collect()
    gc.freeze()
    if sys.getallocatedblocks():  # Under another allocator Python cannot tell.
        gc.set_threshold(YOUNG_OBJECTS, 0, NEVER)
    return asyncio.ensure_future(_watch())


def collect_if_grown(blocks: int) -> int:
    """Given the memory in use after the last full collection, gives the same for the next call."""
    in_use = sys.getallocatedblocks()
    if in_use <= GROWTH * blocks:
        return min(blocks, in_use)
    gc.collect()
    return sys.getallocatedblocks()


async def _watch() -> None:
    blocks = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        blocks = collect_if_grown(blocks)
