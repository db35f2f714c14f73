"""Checkable dice, scheme v1: every roll follows from a seed that was committed to in advance."""

import hashlib
import hmac
from collections.abc import Iterator
from itertools import count

from games.engine.state import Turn

SCHEME = "v1"
SEED_BYTES = 32
ENTROPY_PATTERN = r"^[A-Za-z0-9_-]{1,64}$"
UNBIASED_BELOW = 252  # The largest multiple of six that a byte can hold.


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def faces(seed: bytes, entropy: str, turn: Turn) -> Iterator[int]:
    """The faces that the unheld dice take, left to right, in this turn's next roll."""
    roll = turn.rolled + 1
    for block in count():
        text = f"{SCHEME}:{turn.seat}:{turn.round}:{roll}:{block}:{entropy}"
        # Not hmac.digest, which lets go of the interpreter lock in the middle of a move.
        for byte in hmac.new(seed, text.encode("ascii"), "sha256").digest():
            if byte < UNBIASED_BELOW:
                yield byte % 6 + 1
