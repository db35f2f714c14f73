"""Keeping away from a player."""
