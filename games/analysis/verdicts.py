"""What the chances to win say of a game's moves."""

from collections.abc import Sequence

from games.solver.review import Decision
from games.solver.stakes import Stake

# In chance, for praise. An estimate cannot vouch for less than the first.
LEAST_GAIN, LEAST_EXACT_GAIN = 1e-4, 1e-6
LEAST_MISS = 0.02  # In chance, for blaming the move that was best for the average.


def raises_chance(stake: Stake) -> bool:
    """Against the move that is best for the average."""
    return stake.played - stake.for_average >= (LEAST_EXACT_GAIN if stake.exact else LEAST_GAIN)


def is_bold(made: Decision, stake: Stake) -> bool:
    """It gave up points for a better chance."""
    return bool(made.loss) and raises_chance(stake)


def is_timid(made: Decision, stake: Stake) -> bool:
    """It kept to the average, where another move had a clearly better chance."""
    return not made.loss and stake.to_win - stake.played >= LEAST_MISS


def turning_point(line: Sequence[float], rising: bool = True) -> int:
    """The `seq` of the move that raised a line the most, or else lowered it. A gain that was all
    given back later turned nothing."""
    values = [value if rising else -value for value in line]

    def merit(seq: int) -> tuple[bool, float]:
        return min(values[seq:]) > values[seq - 1], values[seq] - values[seq - 1]

    return max(range(1, len(values)), key=merit)
