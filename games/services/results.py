"""What follows from a game's end. It shares the last change's transaction, so it happens once."""

from collections import Counter

from django.db.models import Case, F, When

from games.models import FaceCount, Move
from games.room import Room
from games.scoring import FACES


def settle(room: Room) -> None:
    if room.seq and not room.daily:
        _count_faces(room)


def _count_faces(room: Room) -> None:
    rolls = Move.objects.filter(game_id=room.pk, category="").values_list("hold", "dice")
    counts = Counter(
        int(face) for hold, dice in rolls for at, face in enumerate(dice) if str(at) not in hold
    )
    gain = Case(*(When(face=face, then=count) for face, count in counts.items()), default=0)
    FaceCount.objects.bulk_create((FaceCount(face) for face in FACES), ignore_conflicts=True)
    FaceCount.objects.update(count=F("count") + gain)
