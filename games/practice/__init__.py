"""Your own costliest mistakes, and instructive ones of bots, to be tried one at a time."""
