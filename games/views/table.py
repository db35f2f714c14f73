"""A room's page and its QR code."""

from io import BytesIO

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games import visitors
from games.protocol import outgoing
from games.services import rematch


@require_safe
@never_cache
@ensure_csrf_cookie
def table(request: HttpRequest, code: str) -> HttpResponse:
    room = visitors.find_room(request, code)
    if "stay" not in request.GET and (newest := rematch.newest_code(room)) != room.code:
        return redirect("table", newest)
    context = {
        "game": outgoing.snapshot(room),
        "variants": outgoing.variants(),
        "share_url": visitors.shared_url(request, reverse("table", args=[room.code])),
        "link_is_local": visitors.links_are_local(request),
    }
    return render(request, "table.html", context)


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    room = visitors.find_room(request, code)
    url = visitors.shared_url(request, reverse("table", args=[room.code]))
    image = BytesIO()
    segno.make(url, micro=False).save(image, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")
