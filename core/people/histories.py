"""What lists need from each person's notes, and a cached copy of it that spares a large store from decoding them."""

import zlib
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial

import msgspec

from ..errors import StoreError
from ..store import Store
from ..store.files import replace_file
from ..store.lock import hold_lock
from ..store.migrations import FORMAT
from ..store.storage import area_path, read_stamp
from .records import Note

UNDATED_PLAN_DAYS = 7
LONG_PAST = timedelta(UNDATED_PLAN_DAYS + 2)
"""An undated plan from this long before the last contact cannot come due, in any time zone."""
_NEVER = datetime.min.replace(tzinfo=UTC)
_FILE = "histories.msgpack"
_VERSION = (FORMAT, 1)  # raise the second when `build_histories` needs other notes
_LEAST_BYTES = 1_000_000
_MOST_ADDED = 1_000


class ContactHistory:
    """A summary of one person's notes: their count, the latest, and the plans that may yet be asked after."""

    __slots__ = ("count", "last", "last_talk", "plans", "talked")

    def __init__(self, first: Note) -> None:
        self.count = 0
        self.last = first
        self.last_talk: Note | None = None
        """The last note that is not a fact."""
        self.talked = _NEVER
        """Its time. No earlier note can be the last of any kind, which rules out most with one comparison."""
        self.plans: list[Note] = []


def build_histories(notes: Iterable[Note]) -> dict[str, ContactHistory]:
    """Each person's history, in one pass over notes that come in the order of their numbers."""
    histories: dict[str, ContactHistory] = {}
    for note in notes:
        for person_id in note.person_ids if note.with_ids else (note.person_id,):
            history = histories.get(person_id)
            if history is None:
                history = histories[person_id] = ContactHistory(note)
            history.count += 1
            if note.kind == "plan":
                history.plans.append(note)
            if (at := note.at) >= history.talked:
                if at >= history.last.at:
                    history.last = note
                if note.kind != "fact" and not note.in_group:
                    history.last_talk, history.talked = note, at
    for history in histories.values():
        if history.plans:
            history.plans = [plan for plan in history.plans if plan.day or history.talked - plan.at < LONG_PAST]
    return histories


class _SavedHistories(msgspec.Struct):
    """The notes that the histories hold. It stands for any table whose JSON starts with the same `size` bytes."""

    version: tuple[int, int]
    size: int
    checksum: int
    notes: list[Note]
    other_notes: dict[str, int]
    """How many more each person has."""


def read_histories(store: Store) -> dict[str, ContactHistory]:
    """Everyone's history: the very same object until a note changes."""
    return store.table(Note).cached_from_json(build_histories, partial(_load_or_build, store))


def _load_or_build(store: Store, text: memoryview, stamp: str) -> dict[str, ContactHistory]:
    if len(text) < _LEAST_BYTES:
        return store.table(Note).cached(build_histories)
    histories, added = _load(store, text) or (store.table(Note).cached(build_histories), _MOST_ADDED)
    if added >= _MOST_ADDED and store.session.transaction is None:
        _save(store, histories, text, stamp)
    return histories


def _load(store: Store, text: memoryview) -> tuple[dict[str, ContactHistory], int] | None:
    """The histories, and how many notes were added since they were saved. None if an earlier note has changed."""
    with suppress(OSError, ValueError, msgspec.DecodeError):
        saved = msgspec.msgpack.decode((store.cache / _FILE).read_bytes(), type=_SavedHistories)
        if saved.version == _VERSION and saved.size < len(text) and zlib.crc32(text[: saved.size]) == saved.checksum:
            added = msgspec.json.decode(b"{" + bytes(text[saved.size :]).removeprefix(b","), type=dict[str, Note])
            histories = build_histories([*saved.notes, *added.values()])
            for person_id, history in histories.items():
                history.count += saved.other_notes.get(person_id, 0)
            return histories, len(added)
    return None


def _save(store: Store, histories: dict[str, ContactHistory], text: memoryview, stamp: str) -> None:
    held = {note.id: note for each in histories.values() for note in (each.last, each.last_talk, *each.plans) if note}
    counts = Counter(person_id for note in held.values() for person_id in note.person_ids)
    other_notes = {person_id: history.count - counts[person_id] for person_id, history in histories.items()}
    notes = [held[number] for number in sorted(held)]
    data = msgspec.msgpack.encode(_SavedHistories(_VERSION, len(text) - 1, zlib.crc32(text[:-1]), notes, other_notes))
    # Under the lock, and only for the file as it is now: a note that was purged meanwhile must not reach the cache.
    with suppress(OSError, StoreError), hold_lock(store.home / "lock", 0):
        if read_stamp(area_path(store.home, Note.stored_as.area)) == stamp:
            replace_file(store.cache / _FILE, data, durable=False)
