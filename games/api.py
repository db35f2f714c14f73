"""The HTTP API."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation
from ninja.parser import Parser

from games import features
from games.refusals import Refusal
from games.runtime import slices
from games.web import bodies, errors
from games.web.auth import PlayerAuth
from games.web.visitors import OUTAGES

INTRODUCTION = """
Get a token from `POST /guests`, or from your account's settings, and send it as
`Authorization: Bearer TOKEN`. Then make a room, add a bot, start it and post moves.

An error is always `{"error": {"code", "message"}}`, and nothing has changed.

The WebSocket at `/ws/games/{code}/` takes the same header and the same moves, and sends
`{"type": "state", "game": snapshot}` after every change. `docs/api.md`, in the source, lists every
message and error code. [Back to the site](../../)
"""
SECTIONS = {
    "people": "people",
    "games": "rooms",
    "competition": "competition",
    "regattas": "regattas",
    "scoring and advice": "solver",
}


class StrictParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        return bodies.read_json(request.body)


class Api(NinjaAPI):
    schemas: dict[str, OpenAPISchema] = {}

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        prefix = options.get("path_prefix") or self.get_root_path({})
        if prefix not in self.schemas:  # Ninja would spend a tenth of a second on every request.
            with slices.giving_way():
                self.schemas[prefix] = super().get_openapi_schema(path_prefix=prefix)
        return self.schemas[prefix]

    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients name their methods by this, so it must not follow a module's path."""
        assert operation.tags
        return f"games_api_{SECTIONS[operation.tags[0]]}_{operation.view_func.__name__}"


api = Api(
    title="Yacht",
    version="1",
    description=INTRODUCTION,
    urls_namespace="api",
    auth=PlayerAuth(),
    parser=StrictParser(),
    docs=Swagger(settings={"validatorUrl": None}),
)
for routes in features.modules("api"):
    api.add_router("", routes.router)


def answer_error(request: HttpRequest, error: Any) -> HttpResponse:
    if isinstance(error, ValidationError):
        problem = error.errors[0]
        source, name, *path = problem["loc"]
        error = bodies.invalid_at((path or [source]) if source == "body" else [name], problem)
    elif isinstance(error, HttpError):  # Ninja wraps whatever reading the body raised.
        error = error.__cause__
    return errors.answer(request, error) or errors.refused(request, Refusal("invalid"))


for kind in (Refusal, ValidationError, HttpError, *OUTAGES):
    api.add_exception_handler(kind, answer_error)
