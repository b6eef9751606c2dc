"""Copies of the area files: one a day, one before anything large, and a spare of the newest commit."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from pathlib import Path

import msgspec

from ..clock import Clock
from ..platform import delete_file, flush_path, replace_path
from . import files
from .storage import SPARE, area_path, is_rolled_back, list_areas, read_stamp

MAX_BACKUPS = 14
UPGRADE = "upgrade"
ROLLBACK = "rollback"
RESTORE = "restore"
_NAME = re.compile(r"(\d+)-(\d{4}-\d\d-\d\d)-(.+)")


class Backup(msgspec.Struct, frozen=True, kw_only=True):
    """A folder under `backups` with a copy of each area file."""

    id: int
    name: str
    day: date
    reason: str
    """`daily`, `upgrade`, `rollback`, or the change that it was taken before."""
    path: str


class Backups:
    """The `backups` and `spare` folders of a home. Whoever takes a backup holds the lock."""

    def __init__(self, home: Path, clock: Clock, can_copy: Callable[[Path, str], bool]) -> None:
        self._home = home
        self._can_copy = can_copy
        self._clock = clock
        self._folder = home / "backups"
        self.spare = home / SPARE
        self.draft = self._folder / ".draft"
        """A backup being taken. It is beside the others, since their folder may be a link to another disk."""

    def all(self) -> list[Backup]:
        """Every backup, newest first. They are numbered, so a wrong clock cannot reorder them."""
        found: list[Backup] = []
        for match in filter(None, map(_NAME.fullmatch, files.list_names(self._folder))):
            name, number, day, reason = match[0], *match.groups()
            with suppress(ValueError):  # no such day, so no backup of ours
                path = str(self._folder / name)
                found.append(Backup(id=int(number), name=name, day=date.fromisoformat(day), reason=reason, path=path))
        return sorted(found, key=lambda backup: -backup.id)

    def folders(self) -> list[Path]:
        """Everywhere that copies of area files are, newest first."""
        return [self.spare, *(Path(backup.path) for backup in self.all())]

    def areas(self) -> list[str]:
        """Every area that was ever written, even if its file has gone missing."""
        return list(dict.fromkeys([*list_areas(self._home), *list_areas(self.spare)]))

    def take_before_write(self, reason: str = "") -> None:
        """Take a backup for `reason`, or the daily one if today has none."""
        backups, today = self.all(), self._clock.today()
        if not reason and any(backup.day == today for backup in backups):
            return
        areas = self.areas()
        if not areas:
            return
        # An upgrade that fails is tried again at every write, which must not push the older backups out.
        if reason == UPGRADE and backups and backups[0].reason == UPGRADE and self._is_up_to_date(backups[0]):
            return
        name = f"{backups[0].id + 1 if backups else 1:04}-{today}-{reason or 'daily'}"
        try:
            files.remove(self.draft)
            self._copy(areas)
            replace_path(self.draft, self._folder / name)
        finally:
            files.remove(self.draft)
        flush_path(self._folder)
        for old in backups[MAX_BACKUPS - 1 :]:
            files.remove(Path(old.path))

    def keep_newer_spares(self, areas: Iterable[str]) -> None:
        """Take a backup if one of these areas has gone back in time, since writing it replaces its newer spare."""
        if any(is_rolled_back(self._home, area) for area in areas):
            self.take_before_write(ROLLBACK)

    def _is_up_to_date(self, backup: Backup) -> bool:
        """Whether `backup` holds every readable area exactly as it is now."""
        folder = Path(backup.path)
        areas = [area for area in list_areas(self._home) if self._can_copy(self._home, area)]
        return set(areas) <= set(list_areas(folder)) and all(
            area_path(folder, area).read_bytes() == area_path(self._home, area).read_bytes() for area in areas
        )

    def _copy(self, areas: list[str]) -> None:
        files.make_folder(self.draft)
        for area in areas:
            folders = self.folders() if is_rolled_back(self._home, area) else [self._home, *self.folders()]
            # A damaged area's last good copy is carried along, or it would age out while the others go on.
            if source := next((each for each in folders if self._can_copy(each, area)), None):
                target = area_path(self.draft, area)
                files.make_folder(target.parent)
                files.write_new(target, area_path(source, area).read_bytes())
                flush_path(target.parent)

    def keep_spare(self, area: str, data: bytes) -> None:
        """Keep a second copy of what was just committed, so that damage to the first loses nothing."""
        draft, target = files.make_scratch_path(self._home), area_path(self.spare, area)
        try:
            files.write_new(draft, data, durable=False)
            delete_file(target)  # a rename over a file makes ext4 flush the new one first
            files.move(draft, target)
        finally:
            draft.unlink(missing_ok=True)
        written = area_path(self._home, area).stat()
        os.utime(target, ns=(written.st_atime_ns, written.st_mtime_ns))

    def matches_spare(self, area: str) -> bool:
        """Whether the area's file has its spare's stamp, and so no other program has written it since a commit."""
        return read_stamp(area_path(self._home, area)) == read_stamp(area_path(self.spare, area))
