from django.contrib.auth.management.commands import createsuperuser
from django.db import connection

from yacht_site.database import preparation


class Command(createsuperuser.Command):
    help = "Makes an admin for /admin/."

    def check_migrations(self) -> None:
        if not connection.introspection.table_names():  # No server has been started yet.
            preparation.prepare()
        super().check_migrations()
