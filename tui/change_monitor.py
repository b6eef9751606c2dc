"""Notices what happens while the dashboard is open: other programs' writes, the settings, and the time."""

from collections.abc import Collection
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
        if self._next_due is None or self._muse.clock.utc() < self._next_due:
            return ()
        due, self._next_due = self._next_due, None
        try:
            with self._muse.store.session.lock_timeout(0):
                said = self._muse.reminders.say()
        except BusyError:
            self._next_due = due
            return ()
        times = (each.due if each.status == "pending" else each.following for each in self._muse.reminders.list())
        self._next_due = min(filter(None, times), default=None)
        return said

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
        with suppress(OSError):
            status = self._muse.config_path.stat()
            stamps[SETTINGS] = (status.st_mtime_ns, status.st_size, status.st_ino)
        return stamps
