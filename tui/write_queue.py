"""Quick writes, in order and without holding the screen while another program holds the home's lock.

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
    until: float


class WriteQueue:
    """Does each piece of work at once if it can, and otherwise tries again until the store's patience is over."""

    def __init__(self, app: App[Any], store: Store) -> None:
        self._app, self._store = app, store
        self._waiting: deque[_QueuedWrite] = deque()

    def take(self, work: Callable[[], object], then: Callable[[Any], None]) -> bool:
        """Give `then` what `work` returns, which is a `BusyError` if it met the lock. Say whether that was at once."""
        self._waiting.append(turn := _QueuedWrite(work, then, monotonic() + LOCK_TIMEOUT))
        if len(self._waiting) == 1:
            self._go_on(_FIRST_WAIT_SECONDS)
        return all(each is not turn for each in self._waiting)

    def _go_on(self, seconds: float = 0) -> None:
        while self._waiting:
            turn = self._waiting[0]
            with self._store.session.lock_timeout(seconds):
                outcome = turn.work()
            if isinstance(outcome, BusyError) and monotonic() < turn.until:
                self._app.set_timer(_RETRY_SECONDS, self._go_on)
                return
            self._waiting.popleft()
            turn.then(outcome)
