"""Players' reports, and what staff do to games and people, in the admin site."""
