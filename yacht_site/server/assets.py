"""Serves static files from memory, compressed, with nothing to collect or build.

Their addresses hold a stamp of their content. Django's manifest storage would not version the
imports inside ES modules; a common prefix does.
"""

import gzip
import mimetypes
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

FOR_GOOD = "public, max-age=31536000, immutable"
# Windows may have these wrong in its registry, and browsers then refuse the modules.
TEXT_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@cache
def _files() -> dict[str, Path]:
    return {
        Path(name).as_posix(): Path(storage.path(name))
        for finder in get_finders()
        for name, storage in finder.list([])
    }


@cache
def _content(file: Path, compressed: bool) -> bytes:
    return gzip.compress(file.read_bytes()) if compressed else file.read_bytes()


@require_safe
def serve(request: HttpRequest, stamp: str, name: str) -> HttpResponse:
    if settings.DEBUG:
        _files.cache_clear()
        _content.cache_clear()
    if (file := _files().get(name)) is None:
        raise Http404
    text_type = TEXT_TYPES.get(file.suffix)
    compressed = bool(text_type) and "gzip" in request.headers.get("Accept-Encoding", "")
    kind = f"{text_type}; charset=utf-8" if text_type else mimetypes.guess_type(name)[0]
    is_current = stamp == settings.STATIC_STAMP and not settings.DEBUG
    headers = {"Cache-Control": FOR_GOOD if is_current else "no-cache", "Vary": "Accept-Encoding"}
    if compressed:
        headers["Content-Encoding"] = "gzip"
    return HttpResponse(_content(file, compressed), kind, headers=headers)
