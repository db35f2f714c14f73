"""What the server does by itself. `games.sweeper` runs these."""
