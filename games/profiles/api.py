"""What a finished game means for one of its players."""

from django.db.models import Max
from ninja import Router

from games.analysis import reviews
from games.models import Result
from games.profiles.figures import WHOLE, Profile
from games.refusals import Refusal
from games.rooms import lookup
from games.runtime import limits
from games.web import visitors
from games.web.answers import Json, Shape
from games.web.auth import PlayerRequest

router = Router(tags=["competition"])


class Summary(Shape):
    seat: int
    total: int
    par: int
    luck: int
    cost: int
    autoplay_cost: int
    personal_best: bool


@router.get("/games/{code}/summary", response=Summary)
def get_summary(request: PlayerRequest, code: str) -> Json:
    """The caller's review in whole points, and whether the total beats all their earlier ones."""
    room = lookup.for_player(request, code)
    limits.SOLVER_CALLS.spend(visitors.address(request))
    room.require_seats(request.auth.pk)
    seats = reviews.giving_way(room)
    if (result := Result.objects.filter(game=room.pk, user=request.auth).first()) is None:
        raise Refusal("not_seated")
    counted = Profile(request.auth, request.auth).counted().filter(WHOLE, variant=result.variant)
    before = counted.filter(pk__lt=result.pk).aggregate(best=Max("total"))["best"]
    is_best = before is not None and counted.filter(pk=result.pk, total__gt=before).exists()
    split = reviews.split(seats[result.seat])
    return {"seat": result.seat, "total": result.total, **split._asdict(), "personal_best": is_best}
