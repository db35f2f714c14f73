"""The list of those whom someone has blocked."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.blocks import blocklist
from games.web import visitors


@require_safe
@never_cache
@login_required
def blocked_players(request: HttpRequest) -> HttpResponse:
    players = blocklist.of(visitors.player(request))
    return render(request, "blocks/players.html", {"players": players})
