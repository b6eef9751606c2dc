"""Runs quick writes in order, without freezing the screen while another program holds the home's lock.

They stay on the screen's thread, whose cache they keep warm. Only a change to a large People is just checked there,
and then made by `PeopleWorker`.
"""

from collections import deque
from collections.abc import Callable, Collection
from functools import partial
from time import monotonic
from typing import Any, NamedTuple

from textual.app import App

from ..core.store import Store
from ..core.store.lock import LOCK_TIMEOUT, BusyError
from ..core.store.session import DeferredCommit
from .people_worker import PeopleWorker

# Long enough for another program's usual write, after which keys typed ahead still land as meant.
_FIRST_WAIT_SECONDS = 0.2
_RETRY_SECONDS = 0.1


class _QueuedWrite(NamedTuple):
    work: Callable[[], object]
    then: Callable[[Any], None]
    on_saving: Callable[[], None]
    deadline: float


class WriteQueue:
    """Does each piece of work at once if it can, and otherwise tries again until the lock timeout."""

    def __init__(self, app: App[Any], store: Store, worker: PeopleWorker) -> None:
        self._app, self._session, self._worker = app, store.session, worker
        self._waiting: deque[_QueuedWrite] = deque()

    def submit(
        self, work: Callable[[], object], then: Callable[[Any], None], on_saving: Callable[[], None] = lambda: None
    ) -> bool:
        """Give `then` what `work` returns, which is a `BusyError` if it met the lock. False if it waits for the lock.

        `on_saving` is called if the work is valid and goes on in the background.
        """
        self._worker.wait_for_save()
        self._waiting.append(write := _QueuedWrite(work, then, on_saving, monotonic() + LOCK_TIMEOUT))
        if len(self._waiting) == 1:
            self._run_waiting(_FIRST_WAIT_SECONDS)
        return self._worker.is_saving or all(each is not write for each in self._waiting)

    def _run_waiting(self, seconds: float = 0) -> None:
        while self._waiting:
            write = self._waiting[0]
            try:
                outcome = self._run(write, seconds, self._worker.large_areas)
            except DeferredCommit:
                self._worker.save(partial(self._run, write, _FIRST_WAIT_SECONDS, ()), self._continue_after)
                write.on_saving()
                return
            if not self._settle(outcome):
                return

    def _run(self, write: _QueuedWrite, seconds: float, deferred: Collection[str]) -> object:
        self._session.deferred = deferred
        try:
            with self._session.lock_timeout(seconds):
                return write.work()
        finally:
            self._session.deferred = ()

    def _continue_after(self, outcome: object) -> None:
        if self._settle(outcome):
            self._run_waiting()

    def _settle(self, outcome: object) -> bool:
        """Report on the first write, or else have it tried again and return False."""
        if isinstance(outcome, BusyError) and monotonic() < self._waiting[0].deadline:
            self._app.set_timer(_RETRY_SECONDS, self._run_waiting)
            return False
        self._waiting.popleft().then(outcome)
        return True
