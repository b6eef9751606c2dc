"""A notification, and the queue of those that wait for `muse watch`."""

import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

import msgspec

from ..settings import NotifySection
from ..store import Store
from ..store.files import list_names, read_json, replace_file
from ..when.hours import parse_hours

TITLE = "Muse"
TELEGRAM = "telegram"
"""The key of the bot's channel, which only `muse watch` has."""
_MOST_QUEUED, _LONGEST_QUEUED = 50, timedelta(days=3)


class Notice(msgspec.Struct, frozen=True):
    """One notification."""

    body: str
    title: str = TITLE
    kind: Literal["reminder", "digest", "mind", "other"] = "other"
    about: str = ""
    """Names it in the log: a reminder's id, `the digest`, or the mind that it comes from."""
    turn: datetime | None = None
    """Which occurrence of the reminder."""


class QueuedNotice(msgspec.Struct, frozen=True):
    """A notification that some channels have not had."""

    notice: Notice
    channels: tuple[str, ...]
    queued: datetime

    def left_for(self, channels: tuple[str, ...]) -> "QueuedNotice":
        """The same, with only `channels` still to have it."""
        return QueuedNotice(self.notice, channels, self.queued)


def find_quiet_start(settings: NotifySection, now: datetime) -> datetime | None:
    """When the quiet hours began, if the local time `now` is within them."""
    hours = parse_hours(settings.quiet_hours)
    return hours and hours.began(now)


class NoticeQueue:
    """One file a notification. They hold words, so they lie in the cache, which a purge empties."""

    def __init__(self, store: Store) -> None:
        self._folder = store.cache / "notices"
        self._clock = store.clock

    def add(self, notice: Notice, channels: list[str]) -> None:
        """Keep `notice` for these channels. The oldest goes if too many wait."""
        for name in list_names(self._folder)[: 1 - _MOST_QUEUED]:
            (self._folder / name).unlink(missing_ok=True)
        self.update(self._folder / f"{time.time_ns()}.json", QueuedNotice(notice, tuple(channels), self._clock.utc()))

    def read(self) -> Iterator[tuple[Path, QueuedNotice]]:
        """Those that wait, oldest first. One that has waited too long is dropped."""
        for path in (self._folder / name for name in list_names(self._folder) if name.endswith(".json")):
            queued = read_json(path, QueuedNotice)
            if queued and self._clock.utc() - queued.queued < _LONGEST_QUEUED:
                yield path, queued
            else:
                path.unlink(missing_ok=True)

    def update(self, path: Path, queued: QueuedNotice) -> None:
        """Store which channels are left, or remove a notification that has none."""
        if queued.channels:
            replace_file(path, msgspec.json.encode(queued))
        else:
            path.unlink(missing_ok=True)
