"""An ended game, move by move."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_noop as _
from django.views.decorators.http import require_safe

from games.analysis import replays
from games.refusals import Refusal
from games.rooms import lookup, words
from games.rooms.protocol import outgoing
from games.rooms.room import Room
from games.runtime import limits
from games.web import visitors


@require_safe
def replay(request: HttpRequest, code: str) -> HttpResponse:
    room = lookup.for_visitor(request, code)
    limits.SOLVER_CALLS.spend(visitors.address(request))
    context = {
        "replay": replays.replay(room),
        "move": _move(request.GET.get("move", "").strip() or "0", room),
        "game": outgoing.snapshot(room),
        "variants": outgoing.variants(),
        "outcome": words.outcome(room),
        "totals": words.totals(room),
        "share_url": visitors.shared_url(request, reverse("replay", args=[room.code])),
    }
    return render(request, "analysis/replay.html", context)


def _move(written: str, room: Room) -> int:
    if written.isdecimal() and len(written) < 10 and int(written) <= room.seq:
        return int(written)
    message = _("The move in this address must be a number from 0 to %(last)d.")
    raise Refusal("invalid", message, last=room.seq)
