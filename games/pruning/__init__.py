"""Clearing out what nobody will miss."""
