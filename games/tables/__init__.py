"""Tables that last: a run of rematches with its name, its games and its standings."""
