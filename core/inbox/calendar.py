"""Keeping an iCalendar file current, for a phone's calendar to read."""

import os
from pathlib import Path

from ..companion import Companion
from ..errors import MuseError
from ..exchange.exporting import export_text
from ..store.files import disk_errors, replace_file

_AREAS = ("plans", "people")


class CalendarFile:
    """The file that `inbox.calendar` names."""

    def __init__(self, muse: Companion) -> None:
        self._muse = muse
        self._written: object = None

    def update(self) -> None:
        """Write it if its entries differ. An unchanged file is not touched, or the sync tool would send it again."""
        path = Path(os.path.realpath(os.path.expanduser(self._muse.settings.inbox.calendar)))
        stamps = self._muse.store.stamps()
        state = path, self._muse.clock.today(), self._muse.clock.country, [stamps.get(area) for area in _AREAS]
        if state == self._written and os.path.exists(path):
            return
        # Phones' calendars show events, and few show to-dos.
        data = export_text(self._muse, "ical-events").encode(errors="replace")
        with disk_errors(path):
            before = path.read_bytes() if path.exists() else b""
        if before.strip() and b"PRODID:-//Muse//" not in before:
            raise MuseError(f"{path} is not Muse's calendar, so it is left alone. Give inbox.calendar a new name.")
        if data != before:
            replace_file(path, data)
        self._written = state
