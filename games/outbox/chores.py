from games.outbox import notices
from games.runtime.chores import Chore

CHORES = [Chore(notices.send_mail, thread="outbox")]
