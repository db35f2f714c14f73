"""Regattas: everyone plays a one-seat game at once, under one parent."""
