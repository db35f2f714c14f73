from games.runtime import damage
from games.runtime.chores import Chore

CHORES = [Chore(damage.look_for, every=6 * 3600, thread="housekeeping")]
