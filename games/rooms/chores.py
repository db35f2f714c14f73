from games.realtime import admission
from games.rooms import absence, audiences, autoplay, catch_up, presence, solver_tables
from games.runtime.chores import TICK_SECONDS, Chore

CHORES = [
    Chore(autoplay.run_due),
    Chore(presence.share, every=TICK_SECONDS / 2),
    Chore(presence.settle, every=1),
    Chore(catch_up.resend_snapshots, every=0.9 * TICK_SECONDS),
    Chore(catch_up.resend_talk, every=2),
    Chore(admission.recheck_revoked, every=2),
    Chore(presence.forget_dead_processes, every=2),
    Chore(audiences.forget_old_polls, every=2),
    Chore(absence.replace_absent_hosts, every=2),
    Chore(absence.restore_hosts, every=1),
    Chore(solver_tables.build_all, every=3600, thread="tables"),
]
