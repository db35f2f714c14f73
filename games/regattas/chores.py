from games.regattas import rounds, watchers
from games.runtime.chores import Chore

CHORES = [Chore(rounds.run_due), Chore(watchers.tell)]
