"""The site's keys. They are in the database, so every process and every backup has the same."""

from webpush.vapid import VAPID

from games.models import PushKey
from games.runtime.writer import writes


def pair() -> tuple[bytes, bytes]:
    """The private key and the public one."""
    key = PushKey.objects.first() or _make()
    return key.private.encode(), key.public.encode()


def for_browsers() -> str:
    return VAPID.get_application_server_key(VAPID(*pair()).public_key)


@writes
def _make() -> PushKey:
    """Of processes that race, all get the first one's."""
    private, public, _for_browsers = VAPID.generate_keys()
    made = {"private": private.decode(), "public": public.decode()}
    return PushKey.objects.get_or_create(pk=1, defaults=made)[0]
