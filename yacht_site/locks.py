"""Has the processes that share a data folder take turns."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from yacht_site.configuration import environment


@contextmanager
def file_lock(name: str, *, shared: bool = False, wait: bool = True) -> Iterator[None]:
    try:
        holder = (settings.DATA_DIR / name).open("a+")
    except OSError as error:
        raise environment.unwritable(settings.DATA_DIR, error) from None
    with holder:
        try:
            import fcntl

            kind = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
            fcntl.flock(holder, kind if wait else kind | fcntl.LOCK_NB)
        except BlockingIOError:
            raise
        except (ImportError, OSError):
            pass  # Windows, or a file system without locks.
        yield
