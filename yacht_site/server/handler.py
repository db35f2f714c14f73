"""Django's ASGI handler, with one thread hop for a request.

The views are sync. Django would start a thread for each request, and hop to it and back twice for
each middleware.
"""

from io import BytesIO
from typing import Any, cast

from django.conf import settings
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase, JsonResponse
from django.urls import set_script_prefix

from games.refusals import Refusal
from games.runtime.threads import in_thread
from games.web import answers


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        response: HttpResponseBase
        try:
            body = await _read_capped(receive)
        except RequestAborted:
            return
        except Refusal as refusal:
            response = JsonResponse({"error": answers.error(refusal)}, status=refusal.status)
        else:
            response = await in_thread(self._respond, scope, body)
        await self.send_response(response, send)

    def _respond(self, scope: dict[str, Any], body: BytesIO) -> HttpResponseBase:
        set_script_prefix(scope["root_path"])
        request, response = self.create_request(scope, body)
        answer = self.get_response(request) if request else cast(HttpResponseBase, response)
        answer.close()
        return answer


async def _read_capped(receive: Any) -> BytesIO:
    """Under a server that streams bodies, Django would spool any size."""
    body = BytesIO()
    while (message := await receive())["type"] != "http.disconnect":
        body.write(message.get("body", b""))
        if body.tell() > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise Refusal("too_large")
        if not message.get("more_body"):
            body.seek(0)
            return body
    raise RequestAborted
