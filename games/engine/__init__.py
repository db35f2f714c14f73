"""The rules of a turn and of a game. Pure: no Django, clock or I/O."""
