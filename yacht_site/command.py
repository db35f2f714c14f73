"""The `yacht` command, which is also `manage.py`."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

from yacht_site import databases


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yacht_site.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018  Django would hide a wrong setting until later.
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(databases.unusable(error))
