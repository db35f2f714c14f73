from games.results import accuracy
from games.runtime.chores import Chore

CHORES = [Chore(accuracy.review_due, thread="slow")]
