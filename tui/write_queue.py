"""Runs quick writes in order, without freezing the screen while another program holds the home's lock.

They stay on the screen's thread, whose cache they keep warm: a second thread would read every file again.
"""

from collections import deque
from collections.abc import Callable
from time import monotonic
from typing import Any, NamedTuple

from textual.app import App

from ..core.store import Store
from ..core.store.lock import LOCK_TIMEOUT, BusyError

# Long enough for another program's usual write, after which keys typed ahead still land as meant.
_FIRST_WAIT_SECONDS = 0.2
_RETRY_SECONDS = 0.1


class _QueuedWrite(NamedTuple):
    work: Callable[[], object]
    then: Callable[[Any], None]
    deadline: float


class WriteQueue:
    """Does each piece of work at once if it can, and otherwise tries again until the lock timeout."""

    def __init__(self, app: App[Any], store: Store) -> None:
        self._app, self._store = app, store
        self._waiting: deque[_QueuedWrite] = deque()

    def submit(self, work: Callable[[], object], then: Callable[[Any], None]) -> bool:
        """Give `then` what `work` returns, which is a `BusyError` if it met the lock. Say whether that was at once."""
        self._waiting.append(write := _QueuedWrite(work, then, monotonic() + LOCK_TIMEOUT))
        if len(self._waiting) == 1:
            self._run_waiting(_FIRST_WAIT_SECONDS)
        return all(each is not write for each in self._waiting)

    def _run_waiting(self, seconds: float = 0) -> None:
        while self._waiting:
            write = self._waiting[0]
            with self._store.session.lock_timeout(seconds):
                outcome = write.work()
            if isinstance(outcome, BusyError) and monotonic() < write.deadline:
                self._app.set_timer(_RETRY_SECONDS, self._run_waiting)
                return
            self._waiting.popleft()
            write.then(outcome)
