"""How well the bots play Maxi Yatzy by the estimate, and how long a decision takes.

python -m benchmarks.estimate [--games 2000]
"""

import argparse
import random
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.bots import SOLO_LEVELS
from games.engine.state import State
from games.engine.turns import play
from games.scoring import FACES, MAXI_YATZY
from games.solver.bots import choose
from games.solver.estimate import estimate

EXACT_WITHOUT_SAVED_ROLLS = 394.56
LEAST_SHARE = 0.95
SLOWEST_MS = 10


def measure(games: int, level: str, saved_rolls: bool) -> tuple[float, float, float, float]:
    """The average total, its standard error, and a decision's median and p99 in ms of CPU."""
    rules = MAXI_YATZY.with_house_rules({"saved_rolls": saved_rolls})
    forecast, rng, totals, times = estimate(rules), random.Random(level), [], []
    faces = iter(partial(rng.choice, FACES), None)
    for _ in range(games):
        state = State.opening(rules, 1)
        while turn := state.turn:
            began = time.process_time()
            move = choose(forecast, level, state.sheets[0].card, turn.dice, turn.rolls_left, rng)
            times += [1000 * (time.process_time() - began)] if turn.dice else []
            state, _ = play(state, move, lambda turn: faces)
        totals.append(state.sheets[0].total)
    error = statistics.stdev(totals) / games**0.5
    percentiles = statistics.quantiles(times, n=100)
    return statistics.fmean(totals), error, percentiles[49], percentiles[98]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    games = parser.parse_args().games
    cases = [("perfect", False), *((level, True) for level in SOLO_LEVELS)]
    with ProcessPoolExecutor() as pool:
        jobs = [pool.submit(measure, games, *case) for case in cases]
        for (level, saved), job in zip(cases, jobs, strict=True):
            mean, error, median, p99 = job.result()
            print(
                f"{level:8} {'with' if saved else 'without':7} saved rolls: {mean:.1f} ± "
                f"{error:.1f}; a decision takes {median:.1f} ms, p99 {p99:.1f}"
            )
    share = jobs[0].result()[0] / EXACT_WITHOUT_SAVED_ROLLS
    print(f"Without saved rolls that is {share:.1%} of exact play.")
    if share < LEAST_SHARE or max(job.result()[3] for job in jobs) >= SLOWEST_MS:
        sys.exit(f"Under {LEAST_SHARE:.0%}, or over {SLOWEST_MS} ms.")


if __name__ == "__main__":
    main()
