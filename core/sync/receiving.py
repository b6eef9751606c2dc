"""The half of a round that takes in what the other machines wrote, as one commit."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path

import msgspec

from ..errors import StoreError
from ..people.records import MergeRedirect
from ..store import Record, Store
from ..store.history import PLACEHOLDER
from ..store.peers import Tombstone
from ..store.storage import AREAS, area_path, list_areas
from .merge import Merge
from .numbering import apply_moves, plan_moves, rename_body
from .replica import Place, Replica
from .rows import ReceivedRows
from .scrubbing import take_up_purges
from .state import INDEX, Manifest, SyncIndex


def mark_area(index: SyncIndex, name: str, *replicas: Replica) -> None:
    """Give an area's file the next mark, by which a later round knows that it is not an older one."""
    epoch, count = replicas[0].area(name).file.synced or ("", 0)
    index.marks[name] = max(index.marks.get(name, 0), count if epoch == index.epoch else 0) + 1
    for replica in replicas:
        replica.area(name).file.synced = index.epoch, index.marks[name]


class Receiver:
    """Merges rows into `local` and `base`, and commits both with the index. The caller holds the home's lock."""

    def __init__(self, store: Store, local: Replica, base: Replica, index: SyncIndex, seat: int) -> None:
        self._store = store
        self.local = local
        self.base = base
        self._index = index
        self._seat = seat
        self._texts: dict[str, str] = {}
        self._files: list[tuple[Path, bytes]] = []
        self._removals: list[Path] = [store.peers.sent, store.peers.purges_path]
        self.conflicts = 0
        self.renumbered = 0

    def run(self, rows: ReceivedRows, manifest: Manifest, changed_areas: list[str]) -> None:
        """Take in `rows`, which bring the database to `manifest`."""
        local, index = self.local, self._index
        take_up_purges(self._store, local, index)
        self._texts = dict(filter(None, rows.bodies.values()))
        for area, counters in manifest.counters.items():
            for name, value in counters.items():
                if value > index.manifest.counters.get(area, {}).get(name, 1):
                    local.raise_counter(area, name, value)
        ours = local.diff(self.base, changed_areas) if rows.records or index.joining else {}
        new = {place: record for place, record in ours.items() if record and place.name not in index.versions}
        moves = plan_moves(new, rows.records, local, index, manifest, self._seat)
        if moves:
            self._renumber(moves)
            ours = local.diff(self.base, local.list_areas())
        if moves or (index.joining and self._history_names(rows.records)):
            self._clear_history()
        self._index_rows(rows)
        merge = Merge(local, self.base, index, self._seat, self._store.clock.utc(), self._read_body)
        self.conflicts = merge.run(ours, rows.records)
        if index.joining:
            # Files in today's format make a Muse that knows nothing of seats refuse the home.
            local.changed.update(AREAS)
        index.manifest, index.joining, index.formerly_shared = manifest, False, []
        self._commit(moves)

    def _index_rows(self, rows: ReceivedRows) -> None:
        index, known = self._index, set(self._index.formerly_shared)
        for place, theirs in rows.records.items():
            name, owed = place.name, index.owed.get(place.name)
            if isinstance(theirs, Tombstone):
                index.tombstones[name] = theirs
                if theirs.purged and (not index.joining or name in known or self.local.get(place)):
                    index.unscrubbed.append(name)
                is_settled = theirs.purged or not (owed and owed.purged)
            else:
                index.tombstones.pop(name, None)
                is_settled = owed and not owed.purged and theirs.revision > owed.revision
            if owed and (is_settled or owed.created != theirs.created):
                del index.owed[name]
        for place, body in rows.bodies.items():
            index.bodies[place.name] = body[0] if body else ""
        index.versions |= rows.versions

    def _read_body(self, name: str) -> str:
        with suppress(StoreError):
            return self._texts[name] if name in self._texts else self._store.bodies.read(name)
        return ""

    def _renumber(self, moves: Mapping[Place, Place]) -> None:
        apply_moves(self.local, moves)
        self.renumbered = len(moves)
        targets = {str(old.id): new for old, new in moves.items()}
        for path in self._store.bodies.list_paths(set(targets)):
            self._texts[rename_body(path.name, targets[path.name.partition(".")[0]])] = self._read_body(path.name)
            self._removals += [] if path.name in self._texts else [path]
        self._removals.append(self._store.cache)

    def _renumber_backups(self, moves: Mapping[Place, Place]) -> Iterator[tuple[Path, bytes]]:
        """An id must mean the same in a backup, or a purge would miss its record there and hit another."""
        for backup in self._store.backups.all() if moves else ():
            copy = Replica(self._store, Path(backup.path))
            with suppress(StoreError):
                apply_moves(copy, {old: new for old, new in moves.items() if old.area in list_areas(copy.folder)})
                for place, _ in list(copy.list_records(["people"])):
                    if place.kind is MergeRedirect and not self.local.get(place):
                        copy.put(place, None)
                yield from [(area_path(copy.folder, name), copy.area(name).encode()) for name in copy.changed]

    def _history_names(self, records: Mapping[Place, Record | Tombstone]) -> bool:
        """Whether undo could take a record that is arriving for a forgotten one of this home's."""
        entries = self._store.history.entries()
        named = {f"{each.area}/{each.table}/{key}" for e in entries for each in e.edits() for key in each.keys()}  # noqa: SIM118
        return any(
            place.name in named and isinstance(theirs, Record) and not self.local.get(place)
            for place, theirs in records.items()
        )

    def _clear_history(self) -> None:
        if paths := [self._store.history.path(change_id) for change_id in self._store.history.ids()]:
            self._files.append((paths.pop(), PLACEHOLDER))
            self._removals += paths

    def _commit(self, moves: Mapping[Place, Place]) -> None:
        store, index, areas = self._store, self._index, self.local.changed | self.base.changed
        for name in areas:
            store.refuse_damaged(name)
            mark_area(index, name, self.local, self.base)
        contents = store.back_up_and_migrate() if areas else {}
        contents |= {name: self.local.area(name).encode() for name in areas}
        self._files += [(area_path(store.peers.base, name), self.base.area(name).encode()) for name in areas]
        self._files.append((store.peers.base / INDEX, msgspec.json.encode(index)))
        present = store.bodies.names() if self._texts else set[str]()
        with store.bodies.write_for_commit([each for each in self._texts.items() if each[0] not in present]):
            store.replace_areas(contents, chain(self._files, self._renumber_backups(moves)), self._removals)
        self.local.changed, self.base.changed = set(), set()
