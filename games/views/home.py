"""The home page, and the way from a typed code to its table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games import visitors
from games.protocol import outgoing
from games.services import finding
from games.solver.bots import LEVELS
from games.views.table import PUBLIC_CLOCK


@require_safe
@ensure_csrf_cookie
def home(request: HttpRequest) -> HttpResponse:
    user = visitors.cookie_user(request)
    context = {
        "games": [outgoing.snapshot(room) for room in finding.unfinished(user.pk)] if user else [],
        "variants": outgoing.variants(),
        "levels": list(LEVELS),
        "public_clock": PUBLIC_CLOCK,
    }
    return render(request, "home.html", context)


@require_safe
def join(request: HttpRequest) -> HttpResponse:
    return redirect("table", visitors.find_room(request, request.GET.get("code", "")).code)
