"""A person's figures, games and opponents."""
