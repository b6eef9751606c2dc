"""The read-only health checks of `muse doctor`."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct

from ..errors import MuseError
from ..services import Services
from ..settings import read_settings
from ..store import Table
from ..store.records import needed_ids
from ..store.storage import area_path, list_areas
from ..text.wording import format_count


class Check(Struct, frozen=True):
    """The result of one check."""

    name: str
    ok: bool
    detail: str


def check_home(muse: Services) -> list[Check]:
    """Check the settings, every record of every area, who can read the files, and the backups."""
    store = muse.store
    with store.reading():
        checks = [
            _check_settings(muse),
            *(_check_area(muse, area) for area in store.backups.areas()),
            _check_privacy(muse),
        ]
    return [*checks, _check_backups(muse), *([_check_sync(muse)] if store.peers.joined else [])]


def _check_backups(muse: Services) -> Check:
    """Only the newest is read: it is the one that `restore` takes."""
    backups = muse.store.backups.all()
    if not backups:
        return Check("backups", True, "none yet")
    newest, folder = backups[0].name, Path(backups[0].path)
    if bad := [f"{area}.json" for area in list_areas(folder) if not muse.store.is_readable(folder, area)]:
        return Check("backups", False, f"{newest} has a damaged {' and '.join(bad)}. Delete that backup's folder.")
    return Check("backups", True, f"{format_count(len(backups), 'backup')}, the newest {newest}")


def _check_sync(muse: Services) -> Check:
    """It asks no database. Being offline is no fault of the home's."""
    problem = muse.store.peers.read_problem()
    return Check("sync", problem.offline, problem.text) if problem else Check("sync", True, "the last round went well")


def _check_settings(muse: Services) -> Check:
    try:
        read_settings(muse.config_path)
    except MuseError as error:
        return Check("config.toml", False, str(error))
    return Check("config.toml", True, "valid" if muse.config_path.exists() else "none, so the defaults hold")


def _check_area(muse: Services, area: str) -> Check:
    name, tables = f"{area}.json", muse.store.tables(area)
    if not area_path(muse.home, area).exists():
        return Check(name, False, "It is missing. `muse restore` brings it back.")
    try:
        count = sum(map(len, tables))
    except MuseError as error:
        return Check(name, False, str(error))
    if faults := list(_find_broken_references(muse, tables)):
        more = f" and {len(faults) - 3:,} more" * (len(faults) > 3)
        return Check(name, False, f"{'; '.join(faults[:3])}{more}. Forget these, or restore a backup.")
    return Check(name, True, format_count(count, "record"))


def _find_broken_references(muse: Services, tables: list[Table[Any]]) -> Iterator[str]:
    by_kind = {table.kind: table for table in tables}
    for table in tables:
        for field, kind in table.kind.stored_as.needs.items():
            ids = {record.id for record in by_kind[kind].all()}
            for record in table.all():
                gone = (needed for needed in needed_ids(record, field) if needed not in ids)
                yield from (f"{record.stored_as.noun} {record.id} needs {needed}, which is gone" for needed in gone)
        if table.area == "feed" and "body" in table.kind.__struct_fields__:
            bodies = muse.store.bodies.names()
            yield from (f"the text of {each.id} is missing" for each in table.all() if each.body not in bodies)


def _check_privacy(muse: Services) -> Check:
    if os.name == "nt":
        return Check("privacy", True, "left to the user folder's own permissions")
    paths = filter(Path.exists, (area_path(muse.home, area) for area in list_areas(muse.home)))
    if exposed := [path for path in paths if path.stat().st_mode & 0o077 and muse.home.stat().st_mode & 0o077]:
        return Check("privacy", False, f"Others can read {exposed[0]}. Run `chmod -R go= {muse.home}`.")
    return Check("privacy", True, "only you can read the files")
