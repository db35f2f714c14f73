"""Asking a known person into a room."""
