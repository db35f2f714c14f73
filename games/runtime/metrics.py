"""What this process counts for Prometheus."""

import os

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram
from prometheus_client.multiprocess import MultiProcessCollector

# Where this variable names a folder, the client library counts in files there.
SHARED_DIR = "PROMETHEUS_MULTIPROC_DIR"

SOCKETS = Gauge("yacht_sockets", "Open WebSockets", multiprocess_mode="livesum")
MOVES = Counter("yacht_moves", "Moves stored, by people, bots and clocks")
REFUSALS = Counter("yacht_refusals", "Requests and messages refused", ["code"])
MOVE_SECONDS = Histogram(
    "yacht_move_seconds",
    "From a person's move arriving to its answer, with the sync to disk",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)


def of_all_workers() -> CollectorRegistry:
    if SHARED_DIR not in os.environ:
        return REGISTRY
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return registry
