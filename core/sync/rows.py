"""Records and the manifest as the encrypted rows of the database, and back."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec

from ..errors import MuseError
from ..feed.records import Article
from ..store import Record
from ..store.migrations import FORMAT, migrate_document
from ..store.peers import Tombstone
from .cipher import Cipher
from .database import SealedRow
from .replica import Place, Replica
from .state import Manifest

BODY = "#body"
"""Ends the name of the row that holds an article's body, so that reading an article does not send its text again."""


class RowContent(msgspec.Struct, omit_defaults=True):
    """What one row holds: a record, a tombstone, or a body's name and text."""

    name: str
    format: int
    record: Any = None
    tombstone: Tombstone | None = None
    body: tuple[str, str] | None = None


class ReceivedRows(NamedTuple):
    """The rows of one round, decrypted."""

    versions: dict[str, int]
    records: dict[Place, Record | Tombstone]
    bodies: dict[Place, tuple[str, str] | None]


def _refuse_newer() -> MuseError:
    return MuseError(
        "Sync has stopped, and nothing is lost: another machine runs a newer Muse, whose records this one would cut "
        "short. Upgrade Muse here."
    )


def refuse_altered(what: str) -> MuseError:
    """The error for a database whose content is not as the machines wrote it."""
    return MuseError(
        f"Sync has stopped, and nothing was taken in: {what} in the database was altered, swapped or removed. Put the "
        "database right; or drop its muse_ tables, and run `muse sync join` on each machine."
    )


def encrypt_manifest(cipher: Cipher, manifest: Manifest) -> bytes:
    """The manifest as the database holds it."""
    return cipher.encrypt(msgspec.json.encode(manifest))


def decrypt_manifest(cipher: Cipher, data: bytes) -> Manifest | None:
    """The manifest; None if it was altered or the key is wrong."""
    if (plain := cipher.decrypt(data)) is None:
        return None
    fields = msgspec.json.decode(plain, type=dict[str, Any])
    if fields["format"] > FORMAT or fields.keys() - set(Manifest.__struct_fields__):
        raise _refuse_newer()
    return msgspec.convert(fields, Manifest)


def encrypt_row(cipher: Cipher, content: RowContent, version: int) -> SealedRow:
    """One row to write."""
    key = cipher.hide(content.name)
    return SealedRow(key, version, cipher.encrypt(msgspec.json.encode(content), key, version))


def decrypt_rows(cipher: Cipher, rows: Iterable[SealedRow], places: Replica) -> ReceivedRows:
    """Read every row, or refuse them all."""
    received, decoder = ReceivedRows({}, {}, {}), msgspec.json.Decoder(RowContent)
    for key, version, body in rows:
        if (plain := cipher.decrypt(body, key, version)) is None:
            raise refuse_altered("a row")
        content = decoder.decode(plain)
        if (place := places.find_place(content.name.removesuffix(BODY))) is None:
            raise _refuse_newer()
        received.versions[content.name] = version
        if place.kind is Article and content.name.endswith(BODY):
            received.bodies[place] = content.body
        else:
            received.records[place] = content.tombstone or _to_record(content, place)
    return received


def _to_record(content: RowContent, place: Place) -> Record:
    try:
        fields = migrate_document(content.record, content.format, place.area, place.kind.stored_as.table)
        record = msgspec.convert(fields, place.kind)
    except msgspec.ValidationError:
        raise _refuse_newer() from None
    if fields.keys() - set(place.kind.__struct_fields__):
        raise _refuse_newer()
    return record
