"""What the chances to win say of a game's moves."""

from collections.abc import Sequence

from games.solver.review import Decision
from games.solver.stakes import Stake

# In chance, for praise. An estimate can vouch for the first, or for the second where that doubles
# the chance.
LEAST_GAIN, LEAST_HOPE, LEAST_EXACT_GAIN = 0.002, 1e-4, 1e-6
LEAST_MISS = 0.02  # In chance, for saying that another move was better to win.


def raises_chance(stake: Stake) -> bool:
    """Against the move that is best for the average."""
    gain = stake.played - stake.for_average
    if stake.exact:
        return gain >= LEAST_EXACT_GAIN
    return gain >= (LEAST_HOPE if gain > stake.played / 2 else LEAST_GAIN)


def misses_chance(stake: Stake) -> bool:
    return stake.to_win - stake.played >= LEAST_MISS


def is_for_the_win(stake: Stake) -> bool:
    """Whether the average was the wrong thing to play for, whatever was played."""
    return stake.to_win - stake.for_average >= LEAST_MISS


def is_bold(made: Decision, stake: Stake) -> bool:
    """It gave up points for a better chance, and got most of what was to be had."""
    is_token = misses_chance(stake) and stake.played < (stake.for_average + stake.to_win) / 2
    return bool(made.loss) and raises_chance(stake) and not is_token


def is_timid(made: Decision, stake: Stake) -> bool:
    """It was a time to play for the win, and another move had a clearly better chance."""
    return is_for_the_win(stake) and misses_chance(stake) and not is_bold(made, stake)


def turning_point(line: Sequence[float], rising: bool = True) -> int:
    """The `seq` of the move that raised a line the most, or else lowered it. A gain that was all
    given back later turned nothing."""
    values = [value if rising else -value for value in line]

    def merit(seq: int) -> tuple[bool, float]:
        return min(values[seq:]) > values[seq - 1], values[seq] - values[seq - 1]

    return max(range(1, len(values)), key=merit)
