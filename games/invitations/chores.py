from games.invitations import invitations
from games.runtime.chores import Chore

CHORES = [Chore(invitations.forget_spent, every=600, thread="housekeeping")]
