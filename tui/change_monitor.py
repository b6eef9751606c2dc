"""Notices what happens while the dashboard is open: other programs' writes, the settings, and the time."""

import threading
from collections.abc import Collection, Iterator
from concurrent.futures import Future
from contextlib import suppress
from datetime import datetime

from ..core.companion import Companion
from ..core.errors import MuseError
from ..core.plans.records import Reminder
from ..core.store.lock import BusyError

POLL_SECONDS = 0.3
SETTINGS = "settings"


class ChangeMonitor:
    """Each poll costs a few file stats. Nothing is read until something has changed."""

    def __init__(self, muse: Companion) -> None:
        self._muse = muse
        self._stamps = self._stamps_now()
        self._minute: int = self._minute_now()
        self._next_due: datetime | None = muse.clock.utc()
        self._saying: Future[list[Reminder]] | None = None

    def stale_areas(self) -> set[str]:
        """The areas to show again, because of a write or of the time, since the last poll."""
        stamps, before, minute = self._stamps_now(), self._stamps, self._minute_now()
        stale = {area for area in stamps.keys() | before.keys() if stamps.get(area) != before.get(area)}
        if minute != self._minute:
            stale.add("plans")
        # Every zone's midnight falls on a quarter of an hour.
        if minute // 15 != self._minute // 15:
            stale |= {"feed", "people"}
        if "plans" in stale:
            self._next_due = self._muse.clock.utc()
        self._stamps, self._minute = stamps, minute
        return stale

    def claim_due(self) -> Collection[Reminder]:
        """The reminders to say now. A held lock puts the claim off to the next poll, a refusal to the next minute."""
        if self._saying:
            return self._collect_said(self._saying)
        if self._next_due is None or self._muse.clock.utc() < self._next_due:
            return ()
        due, self._next_due = self._next_due, None
        if self._muse.store.peers.joined and self._muse.reminders.unsaid():
            self._saying = self._say_on_thread()
            return ()
        try:
            with self._muse.store.session.lock_timeout(0):
                said = self._muse.reminders.say()
        except BusyError:
            self._next_due = due
            return ()
        self._next_due = min(self._list_times(), default=None)
        return said

    def _list_times(self) -> Iterator[datetime]:
        reminders = self._muse.reminders.list()
        return filter(None, (each.due if each.status == "pending" else each.following for each in reminders))

    def _say_on_thread(self) -> Future[list[Reminder]]:
        """With sync, a claim asks the shared database, for which no key may wait."""
        saying = Future[list[Reminder]]()

        def say() -> None:
            try:
                saying.set_result(self._muse.reminders.say())
            except Exception as error:
                saying.set_exception(error)

        threading.Thread(target=say, name="say", daemon=True).start()
        return saying

    def _collect_said(self, saying: Future[list[Reminder]]) -> Collection[Reminder]:
        if not saying.done():
            return ()
        self._saying, now = None, self._muse.clock.utc()
        # One that another machine has claimed stays due here until a round tells that it was said.
        self._next_due = self._next_due or min((at for at in self._list_times() if at >= now), default=None)
        return saying.result()

    def is_said(self, reminder_id: str) -> bool:
        """Whether a reminder has been said and still waits to be resolved."""
        with suppress(MuseError):
            return self._muse.reminders.get(reminder_id).status == "delivered"
        return False

    def _minute_now(self) -> int:
        return int(self._muse.clock.utc().timestamp()) // 60

    def _stamps_now(self) -> dict[str, object]:
        stamps: dict[str, object] = {}
        with suppress(MuseError, OSError):  # the panes say what is wrong with the store
            stamps |= self._muse.store.stamps()
        session = self._muse.store.session
        stamps |= {name: area.file.stamp for name in session.pinned if (area := session.get_cached(name))}
        with suppress(OSError):
            status = self._muse.config_path.stat()
            stamps[SETTINGS] = (status.st_mtime_ns, status.st_size, status.st_ino)
        stamps["sync"] = self._muse.store.peers.read_problem()
        return stamps
