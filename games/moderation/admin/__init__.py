from games.moderation.admin import chat, games, people  # noqa: F401  They register themselves.
