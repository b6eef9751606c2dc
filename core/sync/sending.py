"""The half of a round that turns this machine's changes into rows, and remembers them until they have arrived."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from ..errors import StoreError
from ..feed.records import Article
from ..store import Record, Store
from ..store.migrations import FORMAT
from ..store.peers import Tombstone
from ..store.storage import area_path, list_areas
from .receiving import mark_area
from .replica import Place, Replica
from .rows import BODY, RowContent
from .state import INDEX, Manifest, SyncIndex, read_state

_TOKENS_KEPT = 20


def list_rows(
    store: Store, changes: Mapping[Place, Record | None], base: Replica, index: SyncIndex
) -> Iterator[RowContent]:
    """The rows to write for `changes` and for the deletions that are owed. `index` is brought up to date with them."""
    deleted = {place.name: Tombstone.of(old) for place, new in changes.items() if not new and (old := base.get(place))}
    for place, record in changes.items():
        if record:
            index.tombstones.pop(name := place.name, None)
            index.owed.pop(name, None)
            yield RowContent(name, FORMAT, record)
        if isinstance(record, Article) and record.body != index.bodies.get(place.name, ""):
            with suppress(StoreError):  # a lost file must not replace the text that the others have
                yield RowContent(place.name + BODY, FORMAT, body=(record.body, store.bodies.read(record.body)))
                index.bodies[place.name] = record.body
    for name, tombstone in (deleted | index.owed).items():
        index.tombstones[name] = tombstone
        yield RowContent(name, FORMAT, tombstone=tombstone)
        if index.bodies.pop(name, ""):
            yield RowContent(name + BODY, FORMAT)
    index.owed = {}


def raise_counters(manifest: Manifest, local: Replica, areas: list[str]) -> Manifest:
    """`manifest` with the numbers that these areas have given out, even to records that are gone again."""
    counters = dict(manifest.counters)
    for area in areas:
        known = counters.get(area, {})
        if higher := {
            name: value for name, value in local.area(area).file.counters.items() if value > known.get(name, 1)
        }:
            counters[area] = known | higher
    return replace(manifest, counters=counters)


def keep_sent(store: Store, local: Replica, areas: set[str], index: SyncIndex) -> None:
    """Commit what the base will be if the write arrives. The caller holds the home's lock."""
    sent = store.peers.sent
    index.own_tokens = [index.manifest.tokens[0], *index.own_tokens[: _TOKENS_KEPT - 1]]
    for name in areas:
        mark_area(index, name, local)
    contents = {name: local.area(name).encode() for name in areas}
    copies = [(area_path(sent, name), data) for name, data in contents.items()]
    stale = [area_path(sent, name) for name in list_areas(sent) if name not in areas]
    store.replace_areas(contents, [*copies, (sent / INDEX, msgspec.json.encode(index))], stale)


def read_sent(store: Store) -> SyncIndex | None:
    """The index of a write that may not have arrived."""
    with store.session.lock():  # which first finishes the commit of a round that was killed
        return read_state(store.peers.sent / INDEX, SyncIndex)


def has_arrived(sent: SyncIndex, manifest: Manifest, machine: str) -> bool:
    """Whether that write is the last that the shared store has from this machine."""
    member = manifest.members.get(machine)
    return member is not None and member.token == sent.manifest.tokens[0]


def confirm_sent(store: Store) -> None:
    """Make what was sent the base, now that it has arrived."""
    base, sent = store.peers.base, store.peers.sent
    with store.session.lock():
        paths = [sent / INDEX, *(area_path(sent, name) for name in list_areas(sent))]
        store.replace_areas({}, ((base / path.relative_to(sent), path.read_bytes()) for path in paths), [sent])
