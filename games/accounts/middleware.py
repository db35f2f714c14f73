"""Keeps sessions alive, and sockets in step with them."""

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.realtime import admission
from games.web.middleware import View


def remember_visitors(view: View) -> View:
    """Saves a session once a day, so that it lasts a year from the last visit, not the first."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = view(request)
        today = timezone.now().date().isoformat()
        session = request.session
        if response.status_code < 400 and session.accessed and not session.is_empty():  # noqa: SIM102
            if session.get("seen") != today and session.session_key:
                session["seen"] = today
        return response

    return middleware


def close_outlived_sockets(view: View) -> View:
    """A socket must not go on as someone whom its browser has stopped being, in whatever way."""

    def middleware(request: HttpRequest) -> HttpResponse:
        earlier = request.method == "POST" and request.session.get(SESSION_KEY)
        response = view(request)
        if earlier and request.session.get(SESSION_KEY) != earlier:
            admission.recheck_sockets(int(earlier))
        return response

    return middleware
