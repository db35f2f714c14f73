from games.moderation import reports
from games.runtime.chores import Chore

CHORES = [Chore(reports.forget_old, every=6 * 3600, thread="housekeeping")]
