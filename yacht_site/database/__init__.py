"""The database and Redis: getting them ready, connecting, and backups."""
