"""The highest ratings in each rule set."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models.ratings import PROVISIONAL_GAMES
from games.ratings import ladder
from games.results import filters
from games.rooms.protocol import variants
from games.scoring import CLASSIC
from games.web import visitors


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    variant = filters.read(request).cleaned_data["variant"] or CLASSIC.id
    user = visitors.cookie_user(request)
    own = ladder.of(user, variant) if user and user.is_ranked else None
    context = {
        "variants": variants.every(),
        "chosen": variant,
        "leaders": ladder.leaders(variant),
        "own": own,
        "own_place": own and not own.is_provisional and ladder.place(own),
        "needed": PROVISIONAL_GAMES,
        "missing": own and PROVISIONAL_GAMES - own.games,
    }
    return render(request, "ratings/leaderboard.html", context)
