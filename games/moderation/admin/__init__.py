from games.moderation.admin import chat, games, people, reports  # noqa: F401  They register themselves.
