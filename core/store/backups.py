"""Copies of the area files: one a day, one before anything large, and a spare of the newest commit."""

import os
import re
from datetime import date
from pathlib import Path

import msgspec

from ..clock import Clock
from ..errors import StoreError
from . import files
from .storage import AreaStorage, area_path, areas_in

KEPT = 14
_NAME = re.compile(r"(\d+)-(\d{4}-\d\d-\d\d)-(.+)")


class Backup(msgspec.Struct, frozen=True, kw_only=True):
    """A folder under `backups` with a copy of each area file."""

    id: int
    name: str
    day: date
    reason: str
    """`daily`, or the change that it was taken before."""
    path: str


class Backups:
    """The `backups` and `spare` folders of a home. Whoever takes a backup holds the lock."""

    def __init__(self, home: Path, clock: Clock) -> None:
        self._home = home
        self._clock = clock
        self._folder = home / "backups"
        self.spare = home / "spare"

    def all(self) -> list[Backup]:
        """Every backup, newest first. They are numbered, so a wrong clock cannot reorder them."""
        found = [
            Backup(id=int(m[1]), name=m[0], day=date.fromisoformat(m[2]), reason=m[3], path=str(self._folder / m[0]))
            for m in map(_NAME.fullmatch, files.names_in(self._folder))
            if m
        ]
        return sorted(found, key=lambda backup: -backup.id)

    def folders(self) -> list[Path]:
        """Everywhere that copies of area files are, newest first."""
        return [self.spare, *(Path(backup.path) for backup in self.all())]

    def take_before_write(self, reason: str = "") -> None:
        """Take a backup for `reason`, or the daily one if today has none."""
        backups, today = self.all(), self._clock.today()
        if not reason and any(backup.day == today for backup in backups):
            return
        areas = areas_in(self._home)
        if not areas:
            return
        draft = files.scratch(self._home)
        try:
            self._copy(areas, draft)
            files.make_folder(self._folder)
            os.replace(draft, self._folder / f"{backups[0].id + 1 if backups else 1:04}-{today}-{reason or 'daily'}")
        finally:
            files.remove(draft)
        files.sync(self._folder)
        for old in backups[KEPT - 1 :]:
            files.remove(Path(old.path))

    def _copy(self, areas: list[str], draft: Path) -> None:
        files.make_folder(draft)
        for area in areas:
            # A damaged area's last good copy is carried along, or it would age out while the others go on.
            paths = (area_path(folder, area) for folder in [self._home, *self.folders()])
            if source := next(filter(_is_whole, paths), None):
                target = area_path(draft, area)
                files.make_folder(target.parent)
                files.write_new(target, source.read_bytes())
                files.sync(target.parent)

    def keep_spare(self, area: str, data: bytes) -> None:
        """Keep a second copy of what was just committed, so that damage to the first loses nothing."""
        draft, target = files.scratch(self._home), area_path(self.spare, area)
        try:
            files.make_folder(target.parent)
            files.write_new(draft, data, durable=False)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def _is_whole(path: Path) -> bool:
    try:
        return bool(AreaStorage(path).stamp)
    except StoreError:
        return False
