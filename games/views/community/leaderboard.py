"""The highest ratings in each rule set."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import visitors
from games.models.ratings import PROVISIONAL_GAMES
from games.protocol import outgoing
from games.scoring import CLASSIC
from games.services.community import ratings
from games.views.community import filters


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    variant = filters.read(request).cleaned_data["variant"] or CLASSIC.id
    user = visitors.cookie_user(request)
    own = ratings.of(user, variant) if user and not user.banned else None
    context = {
        "variants": outgoing.variants(),
        "chosen": variant,
        "leaders": ratings.leaders(variant),
        "own": own,
        "own_place": own and not own.is_provisional and ratings.place(own),
        "needed": PROVISIONAL_GAMES,
        "missing": own and PROVISIONAL_GAMES - own.games,
    }
    return render(request, "community/leaderboard.html", context)
