"""The table's WebSocket."""

from games.consumers.table import TableConsumer

__all__ = ["TableConsumer"]
