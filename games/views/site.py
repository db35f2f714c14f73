"""Small pages that belong to no game."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.services import uptime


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
    app = {"name": "Yacht", "start_url": reverse("home"), "display": "standalone"}
    return JsonResponse(app, content_type="application/manifest+json")
