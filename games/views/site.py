"""Small pages that belong to no game."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext, pgettext
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.services.upkeep import uptime


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    uptime.beat()
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
@ensure_csrf_cookie
def device_link(request: HttpRequest) -> HttpResponse:
    return render(request, "device_link.html")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """What a phone needs to put the site on its home screen."""
    app = {
        "name": pgettext("the site's name", "Yacht"),
        "description": gettext("Yacht, the dice game"),
        "start_url": reverse("home"),
        "scope": reverse("home"),
        "display": "standalone",
        "background_color": "#10506a",
        "theme_color": "#10506a",
        "icons": [
            {
                "src": static(f"img/icon-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": "any maskable",
            }
            for size in (192, 512)
        ],
    }
    return JsonResponse(app, content_type="application/manifest+json")
