"""Starting a shared store or taking a seat in one. The round that follows merges the records."""

import os
import socket
from collections.abc import Callable
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from .. import limits
from ..errors import MuseError, Remedy
from ..store import Store
from ..store.files import new_token
from ..store.peers import SEATS
from ..store.storage import area_path, list_areas
from ..text.strings import fold, one_line
from .cipher import SALT_BYTES, Cipher, derive_key
from .database import SharedDatabase, StoreHeader
from .errors import SyncStoppedError
from .replica import Replica
from .rows import decrypt_manifest, decrypt_rows, encrypt_manifest, refuse_altered
from .safety import STAMPS, refuse_losses
from .sending import confirm_sent, has_arrived, read_sent
from .state import INDEX, Manifest, Member, Membership, SyncIndex, identify_machine, read_state

AskPassphrase = Callable[[bool], str]
"""Gets the passphrase. It is told whether this is a new one."""


def unlock_store(
    store: Store, database: SharedDatabase, passphrase: str, ask: AskPassphrase, key_megabytes: int
) -> tuple[bytes, bytes, bool]:
    """The salt and secret of the shared store, and whether it had to be started. A wrong passphrase is refused."""
    header, before = database.read_header(), read_state(store.peers.membership_path, Membership)
    if header and before and before.salt == header.salt and not passphrase:
        return header.salt, before.secret, False
    passphrase = passphrase or ask(header is None)
    if not passphrase.strip():
        raise MuseError("The passphrase is empty. Choose a few unrelated words, and keep them safe.")
    if header is None:
        salt = os.urandom(SALT_BYTES)
        secret = derive_key(passphrase, salt, key_megabytes)
        database.create_tables()
        database.start_store(StoreHeader(salt, key_megabytes, encrypt_manifest(Cipher(secret), Manifest())))
        if (header := database.read_header()) and header.salt == salt:
            return salt, secret, True
    if not (header and len(header.salt) == SALT_BYTES and 0 < header.key_megabytes <= limits.SYNC_KEY_MEGABYTES):
        raise refuse_altered("the header")
    secret = derive_key(passphrase, header.salt, header.key_megabytes)
    if decrypt_manifest(Cipher(secret), header.manifest) is None:
        raise MuseError("That is not the passphrase of this shared store. Nothing was changed.")
    return header.salt, secret, False


def take_seat(store: Store, database: SharedDatabase, salt: bytes, secret: bytes, name: str) -> str:
    """List this machine in the manifest, back the home up and make it a member. Return the machine's name."""
    peers, cipher = store.peers, Cipher(secret)
    before = read_state(peers.membership_path, Membership)
    database.create_tables()
    while True:
        header = database.read_header()
        if header is None or (manifest := decrypt_manifest(cipher, header.manifest)) is None:
            raise refuse_altered("the manifest")
        index = _read_index(store, before, manifest)
        machine = identify_machine(peers)
        if index and (member := manifest.members.get(machine)) and not _wrote(index, member, manifest):
            machine = identify_machine(peers, anew=True)  # a clone of this disk has the same id
        member = _choose_member(manifest, machine, name, before, index)
        joined = replace(manifest, members=manifest.members | {machine: member}).advance(machine)
        if database.push(header.manifest, encrypt_manifest(cipher, joined), joined.version):
            break
    continues = index and before and before.salt == salt and _continues(store, database, cipher, index, machine)
    index = index if index and continues else _start_index(index)
    index.own_tokens = [joined.tokens[0], *index.own_tokens]
    membership = Membership(machine, member.seat, salt, secret)
    files = {peers.membership_path: membership, peers.base / INDEX: index}
    stale = [] if continues else [area_path(peers.base, area) for area in list_areas(peers.base)]
    with store.session.lock():
        store.replace_areas(
            store.back_up_and_migrate("join"),
            [(path, msgspec.json.encode(value)) for path, value in files.items()],
            [*stale, peers.sent, peers.folder / STAMPS],
        )
    return member.name


def _read_index(store: Store, before: Membership | None, manifest: Manifest) -> SyncIndex | None:
    """The index of an earlier membership, with a write that arrived unconfirmed."""
    sent = read_sent(store)
    if sent and before and has_arrived(sent, manifest, before.machine):
        confirm_sent(store)
    return read_state(store.peers.base / INDEX, SyncIndex)


def _wrote(index: SyncIndex, member: Member, manifest: Manifest) -> bool:
    """Whether the member's last write can have been this home's."""
    return member.token in index.own_tokens or not manifest.follows(index.manifest)


def _continues(store: Store, database: SharedDatabase, cipher: Cipher, index: SyncIndex, machine: str) -> bool:
    """Whether the base still holds, so that the next round can tell exactly what each side has changed."""
    header, sealed = database.pull(machine, index.manifest.version)
    manifest = header and decrypt_manifest(cipher, header.body)
    local, base = Replica(store, store.home), Replica(store, store.peers.base)
    has_bodies = set(filter(None, index.bodies.values())) <= store.bodies.names()
    if manifest and manifest.follows(index.manifest) and has_bodies:
        with suppress(SyncStoppedError), store.session.lock():
            refuse_losses(store, local, base, index, index.marks)
            return index.digest_with(decrypt_rows(cipher, sealed, local).versions) == manifest.digest
    return False


def _start_index(old: SyncIndex | None) -> SyncIndex:
    """An index that knows no row. What an earlier one knew to be forgotten stays so."""
    index = SyncIndex(new_token(), joining=True)
    if old:
        index.formerly_shared = [*old.versions, *old.formerly_shared]
        index.owed, index.absorbed, index.unscrubbed = old.tombstones | old.owed, old.absorbed, old.unscrubbed
    return index


def _choose_member(
    manifest: Manifest, machine: str, name: str, before: Membership | None, index: SyncIndex | None
) -> Member:
    others = [member for key, member in manifest.members.items() if key != machine]
    names, seats = {fold(each.name) for each in others}, {each.seat for each in others}
    former = manifest.members.get(machine) or (index and before and index.manifest.members.get(before.machine))
    leave = Remedy("muse sync leave", "on another machine takes one out", arguments="NAME")
    if fold(name) in names:
        raise MuseError(f"A machine is called “{one_line(name, 60)}” already. Give another --name.", leave)
    if not name:
        host = socket.gethostname().partition(".")[0] or "machine"
        choices = (former.name if former else host, host, *(f"{host}-{n}" for n in range(2, SEATS + 3)))
        name = next(each for each in choices if fold(each) not in names)
    wanted = [each.seat for each in (former, before) if each] + [(n + 1) % SEATS for n in range(SEATS)]
    if (seat := next((each for each in wanted if each not in seats), None)) is None:
        raise MuseError(f"A shared store has at most {SEATS} machines.", leave)
    return Member(name, seat)
