"""TinyDB's storage for one area file: versioned, checked, typed on first use, and written only by a commit."""

import os
from collections.abc import Collection, Generator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import Any, cast

import msgspec
import tinydb
from msgspec.structs import asdict
from tinydb.table import Document

from ..errors import Remedy, StoreError
from .files import list_names, new_token
from .migrations import FORMAT, find_migrations, migrate_document
from .records import MIND, Record
from .table_parts import TablePart, decode_table, encode_table

AREAS = ("plans", "feed", "people", "review")
SPARE = "spare"
_META = "_meta"


class DamagedError(StoreError):
    """An area file cannot be read. It is left as it is."""

    def __init__(self, path: Path, place: object) -> None:
        super().__init__(
            f"{path} is damaged ({place}). Muse has left it alone.",
            Remedy("muse restore", "to bring back the newest good copy; the damaged file is kept", lead="Run"),
        )


class _Meta(msgspec.Struct):
    token: str
    format: int
    next: dict[str, int] = {}
    synced: tuple[str, int] | msgspec.UnsetType = msgspec.UNSET
    generation: int = 0


def area_path(folder: Path, area: str) -> Path:
    """The file of `area` in a home or a backup."""
    return folder / f"{area}.json"


def is_mind_name(name: str) -> bool:
    """Whether a mind can have this name."""
    return name.replace("-", "").replace("_", "").isalnum() and len(name) <= 64


def list_areas(folder: Path) -> list[str]:
    """The areas that have a file in a home or a backup."""
    names = (name.removesuffix(".json") for name in list_names(folder / MIND) if name.endswith(".json"))
    minds = [f"{MIND}/{name}" for name in names if is_mind_name(name)]
    return [area for area in AREAS if area_path(folder, area).exists()] + minds


def read_stamp(path: Path) -> str:
    """A value that differs after any write to `path`; empty where there is no file.

    The token at the file's start tells Muse's own writes apart. Size and time catch other programs'.
    """
    try:
        with open(path, "rb", buffering=0) as file:
            return _make_stamp(file.read(48), os.fstat(file.fileno()))
    except FileNotFoundError:
        return ""
    except OSError as error:
        return f"unreadable {error.errno}"


def _make_stamp(start: bytes, status: os.stat_result) -> str:
    return f"{start[:48].hex()}:{status.st_size}:{status.st_mtime_ns}"


def is_rolled_back(home: Path, area: str) -> bool:
    """Whether the area's file has gone back in time: an older copy was put over it, and its spare is newer."""
    with suppress(StoreError):
        spare = _read_differing_spare(home, area, read_stamp(area_path(home, area)))
        # The file is read last: a commit by another program writes it first.
        return spare is not None and AreaStorage(home, area).is_older_than(spare)
    return False


def _read_differing_spare(home: Path, area: str, stamp: str) -> "AreaStorage | None":
    """The area's spare, if it can be read and does not start as the file with this `stamp` does."""
    start = read_stamp(area_path(home / SPARE, area)).partition(":")[0]
    with suppress(StoreError):
        return AreaStorage(home / SPARE, area) if start and stamp and not stamp.startswith(start) else None
    return None


class AreaStorage(tinydb.Storage):
    """The tables of one file, in TinyDB's layout. A table stays raw JSON until its records are asked for."""

    def __init__(self, folder: Path, area: str) -> None:
        self.area = area
        self.path = path = area_path(folder, area)
        self.stamp = ""
        self.format = FORMAT
        """The format of the file on the disk. What is in memory is migrated as it is used."""
        self.counters: dict[str, int] = {}
        self.token = ""
        """That of the commit which wrote the file."""
        self.synced: tuple[str, int] | None = None
        """The mark that the last round of sync left in it."""
        self.generation = 0
        """Rises with each commit."""
        self._written: tuple[int, dict[str, int]] = (0, {})
        self.parts: dict[str, list[TablePart]] = {}
        """Each table as it was last decoded or encoded, here or by an earlier reading of the file."""
        self._data: dict[str, Any] = {}
        self._kinds: dict[str, type[Record]] = {}
        self._unmigrated: set[str] = set()
        try:
            with open(path, "rb") as file:
                data = file.read()
                self.stamp = _make_stamp(data, os.fstat(file.fileno()))
        except FileNotFoundError:
            return
        except OSError as error:
            raise StoreError(f"Cannot read {path}: {error.strerror}. Check its permissions, or use --home.") from None
        self._parse(data)
        if spare := _read_differing_spare(folder, area, self.stamp):
            self.continue_from(spare)

    def copy(self) -> "AreaStorage":
        """A storage that another thread may change. Records and tables are shared, since no write alters one."""
        from copy import copy

        other = copy(self)
        for name in ("counters", "parts", "_data", "_kinds", "_unmigrated"):
            setattr(other, name, getattr(self, name).copy())
        return other

    def continue_from(self, other: "AreaStorage") -> None:
        """Count on from another copy of the area, so that no id that it gave out is used again."""
        self.generation = max(self.generation, other.generation)
        for name, value in other.counters.items():
            self.counters[name] = max(value, self.counters.get(name, 1))

    def is_older_than(self, other: "AreaStorage") -> bool:
        """Whether the file of `other` has seen commits that this one has not. Format 1 shows only those that add."""
        (generation, counters), (other_generation, other_counters) = self._written, other._written
        lacks_ids = any(value > counters.get(name, 1) for name, value in other_counters.items())
        return self.token not in ("", other.token) and (generation < other_generation or lacks_ids)

    def _parse(self, data: bytes) -> None:
        if not data:
            raise DamagedError(self.path, "it is empty: 0 bytes")
        try:
            self._data = msgspec.json.decode(data, type=dict[str, msgspec.Raw])
            meta = msgspec.json.decode(self._data.pop(_META), type=dict[str, _Meta])["1"]
        except KeyError:
            raise DamagedError(self.path, f"it has no {_META} table") from None
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            place = f"it is cut short at byte {len(data):,}" if "truncated" in str(error) else error
            raise DamagedError(self.path, place) from None
        if meta.format > FORMAT:
            raise StoreError(
                f"{self.path} was written by a newer Muse (format {meta.format}; this one reads {FORMAT}). "
                "It is untouched. Upgrade Muse to open it."
            )
        self.counters, self.format = meta.next, meta.format
        self.token, self.synced = meta.token, meta.synced or None
        self.generation, self._written = meta.generation, (meta.generation, dict(meta.next))
        self._unmigrated = {name for name in self._data if find_migrations(meta.format, self.area, name)}

    def _migrate(self, name: str) -> None:
        try:
            documents = msgspec.json.decode(self._data[name], type=dict[str, dict[str, Any]])
            for document in documents.values():
                migrate_document(document, self.format, self.area, name)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise DamagedError(self.path, f"in {name}: {error}") from None
        self._data[name] = msgspec.Raw(msgspec.json.encode(documents))
        self._unmigrated.remove(name)

    def get_undecoded(self, kind: type[Record]) -> memoryview | None:
        """The JSON of `kind`'s table, unless that is decoded, missing or in an older format."""
        table = self._data.get(name := kind.stored_as.table)
        return memoryview(table) if isinstance(table, msgspec.Raw) and name not in self._unmigrated else None

    def decode(self, kind: type[Record]) -> None:
        """Turn the documents of `kind`'s table into typed records."""
        name = kind.stored_as.table
        if name in self._unmigrated:
            self._migrate(name)
        self._kinds[name] = kind
        table = self._data.setdefault(name, {})
        if isinstance(table, msgspec.Raw):
            try:
                table, self.parts[name] = decode_table(table, kind, self.parts.get(name, ()))
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
                raise DamagedError(self.path, f"in {name}: {error}") from None
            if "" in table or not "".join(["0", *table]).isdecimal():
                raise DamagedError(self.path, f"in {name}: a record's key is not a number")
            self._data[name] = table

    def check_ids(self, kind: type[Record]) -> None:
        """Refuse a decoded table in which a record's id is not its key's, since a change would land on another."""
        stored_as = kind.stored_as
        for key, record in self._data[stored_as.table].items():
            if record.id != (expected := stored_as.id_of(int(key))) or key != str(int(key)):
                place = f"the {stored_as.noun} under the key {key} has the id {str(record.id)[:40]!r}, not {expected}"
                raise DamagedError(self.path, place)

    def read(self) -> dict[str, dict[str, Any]]:
        """The tables, with the changes of the open transaction."""
        return self._data

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        """Hold the tables for the commit."""
        self._data = data

    @contextmanager
    def edit_documents(self, name: str, keys: Collection[str]) -> Generator[None]:
        """Show TinyDB only these documents of one table, as mutable dicts, and merge what it writes.

        Each of its writes rebuilds all that it is shown, twice. For a whole table that costs a heavy write a quarter
        more. The merge makes a new table, so readers of the old one are not disturbed, and an error changes nothing.
        """
        tables, kind = self._data, self._kinds[name]
        table = dict(tables[name])
        self._data = {name: {key: Document(asdict(table[key]), cast(Any, key)) for key in keys if key in table}}
        try:
            yield
            written = self._data[name]
        finally:
            self._data = tables
        highest, in_order = int(next(reversed(table), 0)), True
        for key in sorted(keys, key=int):
            if key in written:
                in_order &= key in table or int(key) > highest  # an undo or an import may fill a gap
                table[key] = kind(**written.pop(key))
            else:
                table.pop(key, None)
        tables[name] = table if in_order else {key: table[key] for key in sorted(table, key=int)}

    def encode(self) -> bytes:
        """The file's next content: in the current format, under a new token."""
        for name in list(self._unmigrated):
            self._migrate(name)
        self.generation += 1
        meta = _Meta(new_token(), FORMAT, self.counters, self.synced or msgspec.UNSET, self.generation)
        content = BytesIO()
        content.write(msgspec.json.encode({_META: {"1": meta}})[:-1])
        for name, table in self._data.items():
            content.write(b",%b:" % msgspec.json.encode(name))
            if isinstance(table, msgspec.Raw):
                content.write(memoryview(table))
                continue
            self.parts[name] = parts = encode_table(table, self.parts.get(name, ()))
            content.write(b"{")
            for number, part in enumerate(parts):
                content.writelines((b"," if number else b"", part.text))
            content.write(b"}")
        content.write(b"}")
        return content.getvalue()
