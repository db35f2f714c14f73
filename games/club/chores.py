from games.club import backups
from games.runtime.chores import Chore

CHORES = [Chore(backups.keep_daily, every=15, thread="backups")]
