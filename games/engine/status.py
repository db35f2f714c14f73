"""Where a game stands."""

from typing import Final

WAITING: Final = "waiting"
PLAYING: Final = "playing"
FINISHED: Final = "finished"
ABANDONED: Final = "abandoned"

STATUSES = [WAITING, PLAYING, FINISHED, ABANDONED]
