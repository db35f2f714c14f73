"""The home page, and the way from a typed code to its table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games import scoring, visitors
from games.protocol import outgoing
from games.services import finding, solving


@require_safe
@ensure_csrf_cookie
def home(request: HttpRequest) -> HttpResponse:
    user = visitors.cookie_user(request)
    context = {
        "games": [outgoing.snapshot(room) for room in finding.unfinished(user.pk)] if user else [],
        "variants": outgoing.variants(),
        "bots": solving.bot_levels(solving.table_if_ready(scoring.CLASSIC)),
    }
    return render(request, "home.html", context)


@require_safe
def join(request: HttpRequest) -> HttpResponse:
    return redirect("table", visitors.find_room(request, request.GET.get("code", "")).code)
