from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.refusals import Refusal
from games.web import errors

View = Callable[[HttpRequest], HttpResponse]


class Refusals:
    """Turns what a view refuses, and a database that is down, into the right answer."""

    def __init__(self, view: View) -> None:
        self.view = view

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if refusal := getattr(request, "scope", {}).get("refusal"):  # Its lane is full.
            return errors.refused(request, refusal)
        response = self.view(request)
        if response.status_code == 405 and errors.is_api(request):
            allowed = response["Allow"]
            response = errors.refused(request, Refusal("method_not_allowed"))
            response["Allow"] = allowed
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return errors.answer(request, error)


def stamp_answers(view: View) -> View:
    """By this an open page learns that the site has been upgraded."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = view(request)
        response["Yacht-Stamp"] = settings.STATIC_STAMP
        return response

    return middleware
