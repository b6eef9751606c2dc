"""Syncing while a program stays open: at each change here, at word of one elsewhere, and rarely when idle."""

import threading
import time
from collections.abc import Generator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from ..companion import Companion
from ..errors import MuseError
from ..log import log_error
from ..store.peers import SyncProblem
from .sync_process import sync_in_background

if TYPE_CHECKING:
    from ..sync.database import SharedDatabase

_TICK_SECONDS = 0.2
_OFF_SECONDS = 1
_LONGEST_RETRY_SECONDS = 60
IDLE_POLL_SECONDS = 1800


def choose_poll_seconds(idle_seconds: float) -> float:
    """The time between looks for changes, where the database cannot announce them. The last lets it sleep."""
    return 0.8 if idle_seconds < 120 else 10 if idle_seconds < 300 else IDLE_POLL_SECONDS


@contextmanager
def keep_synced(muse: Companion) -> Generator[None]:
    """Sync on a thread, from whenever the home has joined. What is unsent at the end is left to a process."""
    stop = threading.Event()
    threading.Thread(target=Syncer(muse).run, args=(stop,), name="sync", daemon=True).start()
    try:
        yield
    finally:
        stop.set()
        if muse.store.peers.joined:
            sync_in_background(muse)


class Syncer:
    """Runs rounds over one connection, which it keeps while that is of use."""

    def __init__(self, muse: Companion) -> None:
        # A facade of its own, so that it reads the settings when it needs to.
        self._muse = Companion(muse.store, muse.config_path, muse.settings)
        self._database: SharedDatabase | None = None
        self._stamps: object = None
        self._used = self._ticked = time.time()
        self._polled = self._retry_at = self._retry_seconds = 0.0

    def run(self, stop: threading.Event) -> None:
        """Loop until `stop` is set. The first wait leaves the launch to the program itself."""
        seconds = _OFF_SECONDS
        while not stop.wait(seconds):
            seconds = _OFF_SECONDS
            try:
                if self._is_on():
                    self.tick()
                    seconds = _TICK_SECONDS
                else:
                    self._disconnect()
            except Exception as error:
                if not isinstance(error, MuseError):  # a round keeps its refusal for the top line
                    log_error(self._muse.home, error)
                self._disconnect()
                self._retry_seconds = min(self._retry_seconds * 2 or 1, _LONGEST_RETRY_SECONDS)
                problem = self._muse.store.peers.read_problem()
                needs_user = choose_poll_seconds(time.time() - self._used) if problem and not problem.offline else 0
                self._retry_at = time.time() + max(self._retry_seconds, needs_user)
        self._disconnect()

    def tick(self) -> None:
        """Run a round if there is reason to."""
        now, peers, stamps = time.time(), self._muse.store.peers, self._read_stamps()
        if abs(now - self._ticked) > _LONGEST_RETRY_SECONDS:  # the machine slept, and its connection is dead
            self._disconnect()
            self._polled = self._retry_at = 0
        self._ticked = now
        if peers.used:
            self._used, peers.used = now, False
            self._retry_at = min(self._retry_at, now + self._retry_seconds)
        if now < self._retry_at and peers.read_problem():
            return
        if stamps != self._stamps:
            self._used = now
        if stamps != self._stamps or self._retry_seconds or self._has_news(now):
            self._run_round()

    def _is_on(self) -> bool:
        if not self._muse.store.peers.joined:
            return False
        with suppress(MuseError):
            self._muse.reload_settings()
        return self._muse.settings.sync.auto

    def _read_stamps(self) -> object:
        return self._muse.store.stamps(), self._muse.store.peers.purges_path.exists()

    def _has_news(self, now: float) -> bool:
        database, version = self._database, self._muse.sync.version
        if database and database.listening:
            return database.read_announced_version() > version or now - self._polled > IDLE_POLL_SECONDS
        seconds = choose_poll_seconds(now - self._used)
        if seconds == IDLE_POLL_SECONDS:
            self._disconnect()
        if now - self._polled < seconds:
            return False
        self._polled = now
        with suppress(MuseError):  # the round tries a new connection, and says what is wrong
            return not (self._database and self._database.is_open) or self._database.read_version() != version
        return True

    def _run_round(self) -> None:
        sync = self._muse.sync
        if self._database is None or self._database.url != sync.url:
            self._disconnect()
            try:
                self._database = sync.connect()
            except MuseError as error:
                self._muse.store.peers.note_problem(SyncProblem(str(error), offline=False))
                raise
        database = self._database
        sync.run_round(database, on_start=None if database.is_open else database.listen)
        self._stamps, self._polled, self._retry_seconds = (sync.read_synced_stamps(), False), time.time(), 0

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
        self._database = None
