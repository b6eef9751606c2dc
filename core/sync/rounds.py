"""One round: read what is new, merge it, and write what changed here unless another machine wrote meanwhile.

The home's lock is never held across the network, and a kill between any two steps is harmless.
"""

import msgspec
from msgspec.structs import replace

from ..errors import MuseError
from ..store import Store
from .cipher import Cipher
from .database import SealedRow, SharedDatabase
from .errors import SyncStoppedError
from .receiving import Receiver
from .replica import Replica
from .results import RoundResult
from .rows import BODY, ReceivedRows, decrypt_manifest, decrypt_rows, encrypt_manifest, encrypt_row, refuse_altered
from .safety import list_changed_areas, refuse_losses, write_stamps
from .scrubbing import PurgeRecord, scrub, take_up_purges
from .sending import confirm_sent, has_arrived, keep_sent, list_rows, raise_counters, read_sent
from .state import INDEX, Manifest, Membership, SyncIndex, identify_machine, require_state

_ATTEMPTS = 20


class SyncRound:
    """The caller holds the lock that admits one round at a time. With `without`, that machine is taken out."""

    def __init__(self, store: Store, database: SharedDatabase, purge_record: PurgeRecord, without: str = "") -> None:
        self._store = store
        self._database = database
        self._purge_record = purge_record
        self._without = without
        self._me = require_state(store.peers.membership_path, Membership)
        self._cipher = Cipher(self._me.secret)
        self._result = RoundResult()
        self.version = 0
        """That of the database when the round ended."""

    def run(self) -> RoundResult:
        """Run the round, and count what it did."""
        if self._me.machine != identify_machine(self._store.peers):
            raise SyncStoppedError("this home is a copy, or was moved to another disk")
        for _ in range(_ATTEMPTS):
            if self._attempt():
                return self._result
        raise MuseError("Other machines kept writing to the shared store. Nothing is lost: try again.")

    def _attempt(self) -> bool:
        store = self._store
        index, sealed_manifest, manifest, rows = self._pull()
        with store.bodies.prewrite(body[1] for body in rows.bodies.values() if body), store.session.lock():
            local, base = Replica(store, store.home), Replica(store, store.peers.base)
            areas = list_changed_areas(store, index)
            touched = {*areas, *(place.area for place in rows.records), *_list_raised(index.manifest, manifest)}
            refuse_losses(store, local, base, index, touched)
            if manifest != index.manifest or index.joining or index.unscrubbed or store.peers.purges_path.exists():
                local, base = self._receive(Receiver(store, local, base, index, self._me.seat), rows, manifest, index)
                areas = list_changed_areas(store, index)
            prepared = self._prepare(local, base, areas, index)
            stamps = store.stamps()
        if prepared is not None:
            new_manifest = encrypt_manifest(self._cipher, index.manifest)
            if not self._database.push(sealed_manifest, new_manifest, index.manifest.version, prepared[0]):
                return False
            confirm_sent(store)
            self._count(sent=prepared[1])
        write_stamps(store, stamps)
        self.version = index.manifest.version
        return True

    def _pull(self) -> tuple[SyncIndex, bytes, Manifest, ReceivedRows]:
        """Read what is new, and refuse it unless it continues what this machine has seen."""
        me, sent = self._me, read_sent(self._store)
        index = require_state(self._store.peers.base / INDEX, SyncIndex)
        if sent:
            self._database.wait_for_writes()
        header, sealed = self._database.pull(me.machine, index.manifest.version)
        if header is None or header.key != me.salt:
            raise SyncStoppedError("the database was emptied, or holds another store")
        if (manifest := decrypt_manifest(self._cipher, header.body)) is None:
            raise refuse_altered("the manifest")
        if sent and has_arrived(sent, manifest, me.machine):
            confirm_sent(self._store)
            index = sent
        elif sent:
            index.own_tokens = sent.own_tokens
        if not manifest.follows(index.manifest):
            raise SyncStoppedError("the database was put back to an older state")
        if me.machine not in manifest.members:
            raise SyncStoppedError("this machine was taken out of the shared store")
        if manifest.members[me.machine].token not in index.own_tokens:
            raise SyncStoppedError("a copy of this home has synced in its name, or this one was put back")
        unseen = (row for row in sealed if row.version > index.manifest.version)
        rows = decrypt_rows(self._cipher, unseen, Replica(self._store, self._store.home))
        if index.digest_with(rows.versions) != manifest.digest:
            if not index.versions:
                raise refuse_altered("a row")
            raise SyncStoppedError("rows of the database are missing, or were put back to an older state")
        return index, header.body, manifest, rows

    def _receive(
        self, receiver: Receiver, rows: ReceivedRows, manifest: Manifest, index: SyncIndex
    ) -> tuple[Replica, Replica]:
        """Take in the rows and the purges, and return the home and the base as they are then."""
        store = self._store
        receiver.run(rows, manifest, list_changed_areas(store, index))
        self._count(received=len(rows.records), conflicts=receiver.conflicts, renumbered=receiver.renumbered)
        if not index.unscrubbed:
            return receiver.local, receiver.base
        scrub(store, index, self._purge_record)
        # That may have purged more, such as a proposal that quotes one of them.
        take_up_purges(store, local := Replica(store, store.home), index)
        index.unscrubbed = []
        store.replace_areas({}, [(store.peers.base / INDEX, msgspec.json.encode(index))], [store.peers.purges_path])
        return local, Replica(store, store.peers.base)

    def _prepare(
        self, local: Replica, base: Replica, areas: list[str], index: SyncIndex
    ) -> tuple[list[SealedRow], int] | None:
        """The rows to write and how many records they are, with `index` advanced; None if there is nothing to say."""
        changes = local.diff(base, areas)
        manifest = raise_counters(index.manifest, local, areas)
        manifest = replace(manifest, members={k: v for k, v in manifest.members.items() if k != self._without})
        if not (changes or index.owed or manifest != index.manifest):
            return None
        manifest = manifest.advance(self._me.machine)
        rows: list[SealedRow] = []
        versions: dict[str, int] = {}
        for content in list_rows(self._store, changes, base, index):
            rows.append(encrypt_row(self._cipher, content, manifest.version))
            versions[content.name] = manifest.version
        index.manifest = replace(manifest, digest=index.digest_with(versions))
        index.versions |= versions
        keep_sent(self._store, local, {place.area for place in changes}, index)
        return rows, sum(not name.endswith(BODY) for name in versions)

    def _count(self, **counts: int) -> None:
        self._result = replace(self._result, **{name: getattr(self._result, name) + n for name, n in counts.items()})


def _list_raised(before: Manifest, after: Manifest) -> list[str]:
    return [area for area, counters in after.counters.items() if counters != before.counters.get(area)]
