from games.matchmaking import queue
from games.runtime.chores import Chore

CHORES = [Chore(queue.forget_old_tickets, every=600, thread="slow")]
