"""Tables are built on first need, one at a time, and kept in memory and in a folder. Those of
house rules are many, so only the ones used last are kept."""

import hashlib
import logging
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from games.refusals import Refusal
from games.scoring import RuleSet
from games.solver import files
from games.solver.child import solve_in_child
from games.solver.solve import is_solvable, solve
from games.solver.table import Table

log = logging.getLogger(__name__)

# For house rules.
MOST_IN_MEMORY = 8
MOST_ON_DISK = 32
MOST_WAITING = 8
BUILD_SECONDS = 15  # About what one takes.

Allow = Callable[[], object]  # Asked before a build is begun, and may raise Refusal.


class Tables:
    def __init__(self, folder: Path):
        self.folder = folder
        self._tables: dict[RuleSet, Future[Table]] = {}  # The one used last comes last.
        self._lock = threading.Lock()
        self._building = threading.Lock()

    def in_memory(self, rules: RuleSet) -> Table | None:
        """Never reads, builds or waits."""
        table = self._tables.get(rules)
        return table.result() if table and table.done() else None

    def ready(self, rules: RuleSet, allow: Allow = lambda: None) -> Table | None:
        """The table, or None while it is being built."""
        table = self._promise(rules, allow)
        return table.result() if table.done() else None

    def wait(self, rules: RuleSet, allow: Allow = lambda: None) -> Table:
        return self._promise(rules, allow).result()

    def rebuild(self, rules: RuleSet) -> Table:
        """Solves anew, in this process."""
        table = solve(rules)
        self._write(table)
        with self._lock:
            self._tables[rules] = Future()
            self._tables[rules].set_result(table)
        return table

    def path(self, rules: RuleSet) -> Path:
        if not rules.house_rules:
            return self.folder / f"{rules.id}.table"
        digest = hashlib.sha256(repr((rules.id, rules.house_rules)).encode()).hexdigest()
        return self.folder / f"house-{digest[:16]}.table"

    def _promise(self, rules: RuleSet, allow: Allow) -> Future[Table]:
        if not is_solvable(rules):
            raise Refusal("no_analysis")
        with self._lock:
            promise = self._tables.get(rules) or self._begin(rules, allow)
            if rules.house_rules:
                self._tables.pop(rules, None)
            self._tables[rules] = promise
            kept = [one for one, table in self._tables.items() if one.house_rules and table.done()]
            for oldest in kept[:-MOST_IN_MEMORY]:
                del self._tables[oldest]
            return promise

    def _begin(self, rules: RuleSet, allow: Allow) -> Future[Table]:
        promise: Future[Table] = Future()
        if table := self._read(rules):
            promise.set_result(table)
            return promise
        if rules.house_rules:
            if sum(not table.done() for table in self._tables.values()) >= MOST_WAITING:
                raise Refusal("rate_limited", retry_after=BUILD_SECONDS)
            allow()
        threading.Thread(target=self._keep, args=(rules, promise), daemon=True).start()
        return promise

    def _keep(self, rules: RuleSet, promise: Future[Table]) -> None:
        try:
            with self._building:
                # Another process may have built it meanwhile.
                promise.set_result(self._read(rules) or self._build(rules))
        except Exception as error:
            with self._lock:
                self._tables.pop(rules, None)  # The next to ask tries again.
            log.exception("The solver table for %s could not be built.", rules.id)
            promise.set_exception(error)

    def _build(self, rules: RuleSet) -> Table:
        log.info("Building the solver table for %s.", rules.id)
        table = None
        with suppress(OSError):
            table = solve_in_child(rules)
        if table is None:
            log.warning("No child process could solve %s; solving it in this one.", rules.id)
            table = solve(rules)
        self._write(table)
        return table

    def _read(self, rules: RuleSet) -> Table | None:
        try:
            raw = self.path(rules).read_bytes()
        except OSError:
            return None
        with suppress(OSError):
            self.path(rules).touch()
        return files.load(rules, raw)

    def _write(self, table: Table) -> None:
        """Whole or not at all, so that other processes may read and write meanwhile."""
        path = self.path(table.rules)
        draft = path.with_suffix(f".{secrets.token_hex(8)}.draft")
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(files.dump(table))
            draft.replace(path)
            stored = sorted(self.folder.glob("house-*.table"), key=lambda one: one.stat().st_mtime)
            for oldest in stored[:-MOST_ON_DISK]:
                oldest.unlink(missing_ok=True)
        except OSError as error:
            log.warning("The solver table could not be saved as %s: %s", path, error.strerror)
            with suppress(OSError):
                draft.unlink()
