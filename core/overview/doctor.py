"""The read-only health checks of `muse doctor`."""

from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from msgspec import Struct

from ..errors import MuseError
from ..platform import is_windows
from ..services import Services
from ..settings import read_settings
from ..store.backups import RESTORE, ROLLBACK
from ..store.storage import area_path, is_rolled_back, list_areas
from ..store.stray_files import list_stray_files
from ..text.wording import format_count
from .record_checks import find_record_faults

_MOST_NAMED = 20


class Check(Struct, frozen=True):
    """The result of one check."""

    name: str
    ok: bool
    detail: str


def check_home(muse: Services) -> list[Check]:
    """Check the settings, every record of every area, stray files, who can read the files, and the backups."""
    store = muse.store
    with store.reading():
        checks = [
            _check_settings(muse),
            *(_check_area(muse, area) for area in store.backups.areas()),
            *_check_rollbacks(muse),
            *_check_stray_files(muse),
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
    store, name, path = muse.store, f"{area}.json", area_path(muse.home, area)
    if not path.exists():
        return Check(name, False, "It is missing. `muse restore` brings it back.")
    try:
        store.open_and_validate(muse.home, area)
        count = sum(map(len, store.tables(area)))
    except MuseError as error:
        return Check(name, False, str(error))
    if is_rolled_back(muse.home, area):
        return Check(
            name,
            False,
            "It has gone back in time: its spare copy is newer. `muse restore` brings the newer one back. "
            "If you go on with this one, the newer becomes a backup.",
        )
    if faults := list(find_record_faults(store, area)):
        more = f" and {len(faults) - _MOST_NAMED:,} more" * (len(faults) > _MOST_NAMED)
        remedy = f"Correct these in {path}, forget them, or restore a backup."
        return Check(name, False, f"{'; '.join(faults[:_MOST_NAMED])}{more}. {remedy}")
    return Check(name, True, format_count(count, "record"))


def _check_rollbacks(muse: Services) -> Iterator[Check]:
    """The backups that hold what an older file replaced, until one is restored, deleted or ages out."""
    since_restore = takewhile(lambda backup: backup.reason != RESTORE, muse.store.backups.all())
    for backup in (each for each in since_restore if each.reason == ROLLBACK):
        yield Check(
            "rollback",
            False,
            f"A file went back in time, and has been changed since. `muse restore {backup.id}` returns to the newer "
            f"one, without the changes made since. To stay as you are, delete {backup.path}.",
        )


def _check_stray_files(muse: Services) -> Iterator[Check]:
    for path in list_stray_files(muse.store, muse.mind_names):
        yield Check(
            "stray file",
            False,
            f"{path.relative_to(muse.home)} is a copy that another program left. A purge cannot reach it. "
            "Delete it, or move it out of the home.",
        )


def _check_privacy(muse: Services) -> Check:
    if is_windows():
        return Check("privacy", True, "left to the user folder's own permissions")
    paths = filter(Path.exists, (area_path(muse.home, area) for area in list_areas(muse.home)))
    if exposed := [path for path in paths if path.stat().st_mode & 0o077 and muse.home.stat().st_mode & 0o077]:
        return Check("privacy", False, f"Others can read {exposed[0]}. Run `chmod -R go= {muse.home}`.")
    return Check("privacy", True, "only you can read the files")
