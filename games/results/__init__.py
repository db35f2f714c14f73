"""How each player did in each ended game."""
