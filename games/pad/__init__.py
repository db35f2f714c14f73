"""The score pad, for games with real dice. Its moves are in `games.rooms.writing`."""
