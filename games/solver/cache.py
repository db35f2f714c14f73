"""Tables are built on first need, and kept in memory and in a folder."""

import logging
import secrets
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from games.scoring import RuleSet
from games.solver import files
from games.solver.child import solve_in_child
from games.solver.solve import solve
from games.solver.table import Table

log = logging.getLogger(__name__)


class Tables:
    def __init__(self, folder: Path):
        self.folder = folder
        self._tables: dict[RuleSet, Future[Table]] = {}
        self._lock = threading.Lock()

    def ready(self, rules: RuleSet) -> Table | None:
        """The table, or None while it is being built."""
        table = self._promise(rules)
        return table.result() if table.done() else None

    def wait(self, rules: RuleSet) -> Table:
        return self._promise(rules).result()

    def rebuild(self, rules: RuleSet) -> Table:
        """Solves anew, in this process."""
        table = solve(rules)
        self._write(table)
        with self._lock:
            self._tables[rules] = Future()
            self._tables[rules].set_result(table)
        return table

    def path(self, rules: RuleSet) -> Path:
        return self.folder / f"{rules.id}.table"

    def _promise(self, rules: RuleSet) -> Future[Table]:
        with self._lock:
            if rules not in self._tables:
                promise: Future[Table] = Future()
                if table := self._read(rules):
                    promise.set_result(table)
                else:
                    threading.Thread(target=self._keep, args=(rules, promise), daemon=True).start()
                self._tables[rules] = promise
            return self._tables[rules]

    def _keep(self, rules: RuleSet, promise: Future[Table]) -> None:
        try:
            promise.set_result(self._build(rules))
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
            return files.load(rules, self.path(rules).read_bytes())
        except OSError:
            return None

    def _write(self, table: Table) -> None:
        """Whole or not at all, so that other processes may read and write meanwhile."""
        path = self.path(table.rules)
        draft = path.with_suffix(f".{secrets.token_hex(8)}.draft")
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(files.dump(table))
            draft.replace(path)
        except OSError as error:
            log.warning("The solver table could not be saved as %s: %s", path, error.strerror)
            with suppress(OSError):
                draft.unlink()
