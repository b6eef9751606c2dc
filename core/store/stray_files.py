"""Finding the copies of Muse's files that a syncing folder, an editor or a file manager left in a home."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from .files import list_names
from .records import MIND
from .storage import AREAS, SPARE, area_path, list_areas
from .store import Store

_COPY_OF_AREA = re.compile(rf"(?:{'|'.join(AREAS)}).*\.json", re.IGNORECASE)
_COPY_OF_FOLDER = re.compile(rf"(?:{MIND}|{SPARE}|history|backups|articles)\W.*")
_HISTORY_ENTRY = re.compile(r"\d+\.json")


def list_stray_files(store: Store, minds: Collection[str]) -> list[Path]:
    """Files such as `plans (conflicted copy).json`, which may hold records, and which Muse never reads or rewrites.

    `minds` are the names that the settings list.
    """
    home = store.home
    history = [name for name in list_names(home / "history") if ".json" in name and not _HISTORY_ENTRY.fullmatch(name)]
    return [
        *(home / name for name in list_names(home) if _COPY_OF_FOLDER.fullmatch(name) and (home / name).is_dir()),
        *(path for folder in (home, *store.backups.folders()) for path in _list_area_copies(folder)),
        *_list_copies_named_like_minds(store, minds),
        *(home / "history" / name for name in history),
    ]


def _list_area_copies(folder: Path) -> Iterator[Path]:
    areas = {area_path(folder, area) for area in list_areas(folder)}
    paths = [folder / name for name in list_names(folder) if _COPY_OF_AREA.search(name)]
    paths += [folder / MIND / name for name in list_names(folder / MIND) if ".json" in name]
    return (path for path in paths if path not in areas)


def _list_copies_named_like_minds(store: Store, minds: Collection[str]) -> Iterator[Path]:
    """OneDrive's `companion-LAPTOP.json` could name a mind. But no such mind is listed, and Muse never wrote one."""
    own = {*(f"{MIND}/{name}" for name in minds), *list_areas(store.backups.spare)}
    starts = tuple(f"{MIND}/{name}{joint}" for name in minds for joint in "-_")
    for folder in (store.home, *store.backups.folders()):
        yield from (
            area_path(folder, area) for area in list_areas(folder) if area not in own and area.startswith(starts)
        )
