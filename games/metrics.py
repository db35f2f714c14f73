"""What this process counts for Prometheus."""

from prometheus_client import Counter, Histogram

MOVES = Counter("yacht_moves", "Moves stored, by people, bots and clocks")
REFUSALS = Counter("yacht_refusals", "Requests and messages refused", ["code"])
MOVE_SECONDS = Histogram(
    "yacht_move_seconds",
    "From a person's move arriving to its answer, with the sync to disk",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
