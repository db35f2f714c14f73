"""The core: a room, its seats, its moves, its clocks and its chat. It imports no feature."""
