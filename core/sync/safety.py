"""Which areas have changed since the last round, and the checks that keep a lost file from passing for deletions."""

from collections.abc import Iterable, Mapping

import msgspec

from ..errors import StoreError
from ..store import Store
from ..store.files import replace_file
from ..store.storage import area_path
from .errors import SyncStoppedError
from .replica import Replica
from .state import SyncIndex, read_state

STAMPS = "stamps.json"


def read_stamps(store: Store) -> dict[str, str]:
    """The stamp of each area when it last equalled the base. They only save work: without them, all is compared."""
    return read_state(store.peers.folder / STAMPS, dict[str, str]) or {}


def write_stamps(store: Store, stamps: Mapping[str, str]) -> None:
    """Note that the areas with these stamps hold nothing unsent."""
    if stamps != read_stamps(store):
        replace_file(store.peers.folder / STAMPS, msgspec.json.encode(stamps))


def list_changed_areas(store: Store, index: SyncIndex) -> list[str]:
    """The areas that may differ from the base, including those whose file is gone."""
    now, before = store.stamps(), {} if index.joining else read_stamps(store)
    return [area for area in {**now, **index.marks} if now.get(area, "") != before.get(area)]


def refuse_losses(store: Store, local: Replica, base: Replica, index: SyncIndex, areas: Iterable[str]) -> None:
    """Stop unless each area and its base are the files that the last round left, changed only by Muse."""
    for name in areas:
        path = area_path(store.home, name)
        if not path.exists():
            store.session.area(name)  # which names the remedy if there is a spare
        if name not in index.marks:
            continue
        if not _has_mark(local, name, index):
            raise SyncStoppedError(f"{path} was restored, replaced or deleted")
        if not _is_intact(store, base, name, index):
            raise SyncStoppedError(f"{area_path(base.folder, name)} is missing or damaged")
        if store.was_cut_by_hand(name):
            raise SyncStoppedError(f"another program took records out of {path}")


def _has_mark(replica: Replica, name: str, index: SyncIndex) -> bool:
    epoch, count = replica.area(name).file.synced or ("", 0)
    return epoch == index.epoch and count >= index.marks[name]


def _is_intact(store: Store, base: Replica, name: str, index: SyncIndex) -> bool:
    try:
        for table in store.tables(name):
            base.area(name).table_of(table.kind)
    except StoreError:
        return False
    return _has_mark(base, name, index)
