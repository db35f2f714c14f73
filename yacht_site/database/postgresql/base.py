"""Django's PostgreSQL backend, quick to see that the server is down, and that it is back."""

from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError

from yacht_site.database.postgresql import watchdog


class DatabaseWrapper(base.DatabaseWrapper):
    """The pool alone has every caller wait out its timeout, hides the cause, and after a restart
    pauses between one dead connection and the next."""

    in_doubt = True  # For the whole process.
    pool: Any
    Database: Any

    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if pool := settings_dict["OPTIONS"].get("pool"):
            pool["connection_class"] = watchdog.Watched
        super().__init__(settings_dict, *args, **kwargs)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        try:
            if watchdog.stalled.is_set():
                raise OperationalError("PostgreSQL does not answer")
            if self.pool and DatabaseWrapper.in_doubt:
                self.Database.connect(**conn_params).close()
                self.pool.open()
                self.pool.check()
                DatabaseWrapper.in_doubt = False
            return super().get_new_connection(conn_params)
        except OperationalError:
            DatabaseWrapper.in_doubt = True
            raise

    def close(self) -> None:
        if self.connection is not None and self.connection.broken:
            DatabaseWrapper.in_doubt = True
        super().close()
