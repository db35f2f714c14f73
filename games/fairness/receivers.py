from typing import Any

from django.dispatch import receiver

from games import signals
from games.fairness import faces
from games.rooms.room import Room


@receiver(signals.game_ended)
def count_faces(room: Room, **kwargs: Any) -> None:
    if room.seq and room.kind.dice == "own":  # Shared dice would count once for every player.
        faces.count_faces(room)
