"""Finding damaged area files, and restoring areas from a spare or a backup."""

from contextlib import suppress
from pathlib import Path

import msgspec

from ..errors import AmbiguousError, MuseError, NotFoundError, Remedy
from . import files
from .backups import RESTORE, Backup
from .description import ChangeDescription
from .storage import AreaStorage, DamagedError, area_path, is_rolled_back, list_areas
from .store import Store


class RestoreResult(msgspec.Struct, frozen=True):
    """What a restore did."""

    sources: dict[str, str]
    """For each area, the copy that it came from."""
    kept: list[str]
    """Where the files that it replaced are."""


def find_damaged_areas(store: Store) -> list[str]:
    """The areas whose file is damaged, has gone back in time, or is missing though it was written."""
    present = list_areas(store.home)
    damaged = [name for name in list_areas(store.backups.spare) if name not in present]
    for name in present:
        try:
            store.open_and_validate(store.home, name)
        except DamagedError:
            damaged.append(name)
        else:
            damaged += [name] if is_rolled_back(store.home, name) else []
    return damaged


def restore(store: Store, backup: str = "") -> RestoreResult:
    """Bring back the named backup. With no name, replace only the damaged areas; if none is, take the newest backup."""
    with store.session.lock():
        damaged = find_damaged_areas(store)
        sources = (
            _find_good_copies(store, damaged)
            if damaged and not backup
            else _list_backup_areas(store, _choose_backup(store, backup))
        )
        contents = {name: _read_copy(store, folder, name) for name, folder in sources.items()}
        kept = [
            (store.home / "damaged" / f"{name.replace('/', '-')}.{files.new_token()[:6]}.json", path.read_bytes())
            for name in damaged
            if (path := area_path(store.home, name)).exists()
        ]
        contents = store.back_up_and_migrate(RESTORE) | contents
        names = {name: folder.name for name, folder in sources.items()}
        entry = store.new_history_entry(ChangeDescription("restore", ", ".join(sorted(set(names.values())))), [])
        entry.restored = list(sources)
        extra, removals = [*kept, store.history.encode(entry)], [store.cache, *store.history.list_expired()]
        store.replace_areas(contents, extra, removals, keep_newer=False)  # the backup above has it
        store.session.recheck_files()
        return RestoreResult(names, [str(path) for path, _ in kept] or [each.path for each in store.backups.all()[:1]])


def _find_good_copies(store: Store, damaged: list[str]) -> dict[str, Path]:
    sources: dict[str, Path] = {}
    for name in damaged:
        folder = next((folder for folder in store.backups.folders() if store.is_readable(folder, name)), None)
        if folder is None:
            raise MuseError(
                f"There is no good copy of {area_path(store.home, name)}. It is plain JSON: "
                f"mend it in an editor, or move it and {area_path(store.backups.spare, name)} away to start afresh."
            )
        sources[name] = folder
    return sources


def _list_backup_areas(store: Store, backup: Backup) -> dict[str, Path]:
    folder = Path(backup.path)
    if not list_areas(folder):
        raise MuseError(f"The backup {folder.name} holds no files.", Remedy("backups", "lists the others"))
    return dict.fromkeys([*store.backups.areas(), *list_areas(folder)], folder)


def _choose_backup(store: Store, name: str) -> Backup:
    backups = store.backups.all()
    if name:
        exact = [each for each in backups if name in (each.name, str(each.id), each.path)]
        found = exact or [each for each in backups if name in each.name]
        if len(found) > 1:
            raise AmbiguousError(f"Several backups fit “{name}”. Name one:", [each.name for each in found])
        if not found:
            raise NotFoundError(f"There is no backup “{name}”.", Remedy("backups", "lists them"))
        return found[0]
    for backup in backups:
        folder = Path(backup.path)
        if (areas := list_areas(folder)) and all(store.is_readable(folder, area) for area in areas):
            return backup
    raise NotFoundError("There is no good backup yet. Muse takes one before the first change of each day.")


def _read_copy(store: Store, folder: Path, name: str) -> bytes:
    """The copy's content, with counters that keep the ids given out since from being used again."""
    try:
        area = store.open_and_validate(folder, name)
    except DamagedError:
        raise MuseError(f"The backup {folder.name} is damaged.", Remedy("backups", "lists the others")) from None
    counters = area.file.counters
    for other in (store.home, store.backups.spare):
        with suppress(DamagedError):
            area.file.continue_from(AreaStorage(other, name))
    counter_of = {table.kind.stored_as.table: table.kind.stored_as.counter for table in store.tables(name)}
    for edits in (edits for entry in store.history.entries() for edits in entry.edits() if edits.area == name):
        if counter := counter_of.get(edits.table):
            counters[counter] = max([counters.get(counter, 1), *(int(key) + 1 for key in edits.added)])
    return area.encode()
