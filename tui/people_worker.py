"""Saves a large People file, and reads it again, on another thread, so that keys are answered meanwhile."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from textual.app import App

from ..core.companion import Companion
from ..core.store.handover import AreaHandover
from ..core.store.storage import AREAS, area_path, read_stamp

LARGE_BYTES = 8_000_000
"""Up to this size, a change and its redrawing take about a tenth of a second."""
_AREA = "people"


class PeopleWorker:
    """Does one job at a time. Until that ends, the screen's thread reads People as it was."""

    def __init__(self, app: App[Any], muse: Companion) -> None:
        self._app, self._muse, self._session = app, muse, muse.store.session
        self._path = area_path(muse.home, _AREA)
        self._job: tuple[threading.Thread, AreaHandover] | None = None
        self._afterwards: list[Callable[[], object]] = []
        self._is_prepared = False
        self.is_saving = False

    @property
    def large_areas(self) -> tuple[str, ...]:
        """People, if its file is large."""
        with suppress(OSError):
            return (_AREA,) if self._path.stat().st_size > LARGE_BYTES else ()
        return ()

    def refresh(self, then: Callable[[], object]) -> bool:
        """Read a large People if that is not done yet, or another thread wrote it. If so, `then` is called after."""
        if not self._job:
            is_launch = not self._session.pinned  # its first frame may not have reached the terminal yet
            self._session.pinned, area = self.large_areas, self._session.get_cached(_AREA)
            if not (self._session.pinned and area):
                return False
            if (self._is_prepared or is_launch) and area.file.stamp == read_stamp(self._path):
                return False
            self._start(lambda: None)
        if then not in self._afterwards:
            self._afterwards.append(then)
        return True

    def save(self, work: Callable[[], object], then: Callable[[object], None]) -> None:
        """Run `work`, which changes People and raises nothing, and give `then` what it returns."""
        while self._job:
            self._finish(self._job[0])
        outcomes: list[object] = []
        # A read of any area would wait for the lock while the commit's marker is there.
        self._session.pinned, self.is_saving = AREAS, True
        self._afterwards.append(lambda: then(outcomes[0]))
        self._start(lambda: outcomes.append(work()))

    def wait_for_save(self) -> None:
        """Hold the screen's thread until no change is being saved."""
        while self._job and self.is_saving:
            self._finish(self._job[0])

    def must_wait(self, key: str) -> bool:
        """Whether `key` acts on a row that the change being saved may move. Moving about and typing do not."""
        screen = self._app.screen
        if not self.is_saving or getattr(screen, "takes_text", False):
            return False
        active = screen.active_bindings.get(key)
        if not active or (active.binding.id or "").startswith(("list.", "app.")):
            return False
        return _AREA in getattr(screen.focused, "areas", AREAS)

    def _start(self, work: Callable[[], object]) -> None:
        muse, mind, handover = self._muse, self._muse.mind_name, AreaHandover(self._session, _AREA)

        self._is_prepared = True

        def prepare() -> None:
            """The launch needed only a summary of the notes. A cursor in People needs each person's."""
            for person in islice(muse.people.roster.people.all(), 1):
                muse.people.roster.notes_of(person)
            muse.people.attention()

        def run() -> None:
            try:
                with handover.working(prepare), muse.acting_as(muse.store.actor, mind=mind):
                    work()
            finally:
                self._app.call_later(partial(self._finish, thread))

        # A change that the user has seen accepted is saved however the dashboard ends.
        thread = threading.Thread(target=run, name="command", daemon=not self.is_saving)
        self._job = thread, handover
        thread.start()

    def _finish(self, thread: threading.Thread) -> None:
        if not self._job or self._job[0] is not thread:  # it was waited for
            return
        thread.join()
        self._job[1].take_back()
        callbacks, self._afterwards = self._afterwards, []
        self._job, self.is_saving, self._session.pinned = None, False, self.large_areas
        for callback in callbacks:
            callback()
