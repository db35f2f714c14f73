from collections.abc import Callable

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.accounts import identity
from games.refusals import Refusal
from games.web import errors

View = Callable[[HttpRequest], HttpResponse]


class Refusals:
    """Turns what a view refuses, and a database that is down, into the right answer."""

    def __init__(self, view: View) -> None:
        self.view = view

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.view(request)
        if response.status_code == 405 and errors.is_api(request):
            allowed = response["Allow"]
            response = errors.refused(request, Refusal("method_not_allowed"))
            response["Allow"] = allowed
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return errors.answer(request, error)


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
    """A socket must not go on as someone whom its browser has stopped being, by whatever door."""

    def middleware(request: HttpRequest) -> HttpResponse:
        earlier = request.method == "POST" and request.session.get(SESSION_KEY)
        response = view(request)
        if earlier and request.session.get(SESSION_KEY) != earlier:
            identity.recheck_sockets(int(earlier))
        return response

    return middleware
