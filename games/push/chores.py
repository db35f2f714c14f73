from games.push import messages, subscriptions, transport
from games.runtime.chores import Chore

CHORES = [
    Chore(messages.REMINDERS.post_due, every=2, thread="slow"),
    Chore(subscriptions.clear_outlived, every=24 * 3600, thread="slow"),
    Chore(transport.send_pushes, thread="push"),
]
