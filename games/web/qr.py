from io import BytesIO

import segno
from django.http import HttpResponse


def as_svg(url: str) -> HttpResponse:
    image = BytesIO()
    segno.make(url, micro=False).save(image, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")
