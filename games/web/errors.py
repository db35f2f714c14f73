"""Every refusal, as JSON under the API and as a page elsewhere."""

import sys

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext_noop as _
from django.views import defaults

from games.refusals import Refusal
from games.web import answers, visitors

CSRF_FAILED = _("This page is out of date, or from another site. Reload it.")


def is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    error = answers.error(refusal)
    response: HttpResponse
    if is_api(request):
        response = JsonResponse({"error": error}, status=refusal.status)
    else:
        if refusal.code == "unavailable":
            request.user = AnonymousUser()  # Finding out who it is would need the database.
        context = {"refusal_message": error["message"], "status": refusal.status}
        response = render(
            request, [f"{refusal.status}.html", "web/refused.html"], context, status=refusal.status
        )
    if refusal.retry_after:
        response["Retry-After"] = refusal.retry_after
    return response


def answer(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """The response to an error that is not a bug."""
    too_large = isinstance(error, RequestDataTooBig)
    refusal = Refusal("too_large") if too_large else visitors.as_refusal(error)
    return refused(request, refusal) if refusal else None


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refused(request, Refusal("forbidden"))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refused(request, Refusal("forbidden", CSRF_FAILED))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refused(request, Refusal("not_found", _("There is nothing at this address.")))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not is_api(request):
        return defaults.bad_request(request, exception)
    return answer(request, exception) or refused(request, Refusal("invalid"))


def server_error(request: HttpRequest) -> HttpResponse:
    return answer(request, sys.exception()) or defaults.server_error(request)
