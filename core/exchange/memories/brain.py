"""MUSE Brain's SQLite file: one table, `kv_store`, with a JSON collection for each tenant and key."""

import json
import re
import shutil
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from ... import limits
from ...errors import MuseError
from ..format import Confidence, Format, ImportJob
from ..source import ImportSource
from .brain_importer import import_tenants

_SQLITE = b"SQLite format 3\0"
_SCHEMA_BYTES = 1 << 18


def recognise(source: ImportSource) -> Confidence:
    """Recognise the table's name. In a young store it is only in the write-ahead log so far."""
    if _read_start(source, len(_SQLITE)) != _SQLITE:
        return Confidence.NO
    named = any(b"kv_store" in _read_start(each, _SCHEMA_BYTES) for each in (source, _find_log(source)) if each)
    return Confidence.SURE if named else Confidence.NO


def _read_start(source: ImportSource, size: int) -> bytes:
    with source.open() as stream:
        return stream.read(size)


def _find_log(source: ImportSource) -> ImportSource | None:
    return source.find_sibling(f"{PurePosixPath(source.name).name}-wal")


def prepare(job: ImportJob) -> Callable[[], None]:
    """Read every tenant's collections. One that is damaged is reported, and the rest come in."""
    tenants: dict[str, dict[str, Any]] = {}
    for tenant, key, value in _read_rows(job.source):
        where = f"{tenant[:64]}, {key[:80]}"
        if not re.fullmatch(r"[\w-]{1,64}", tenant):
            job.result.skip(where, "a mind's name has only letters, digits, - and _")
            continue
        try:
            collection = json.loads(value)
        except (ValueError, RecursionError):
            job.result.skip(where, "it is not whole JSON")
            continue
        if limits.nests_too_deep(collection):
            job.result.skip(where, f"it nests deeper than {limits.NESTING} levels")
        else:
            tenants.setdefault(tenant, {})[key] = collection
    if new := [tenant for tenant in tenants if tenant not in job.muse.mind_names]:
        job.result.remarks.append(f"Each tenant is a mind. New under [mind] tenants: {', '.join(new)}.")
        job.batch.after_commit.append(partial(_list_minds, job, new))
    return partial(import_tenants, job, tenants)


def _list_minds(job: ImportJob, new: list[str]) -> None:
    listed = list(dict.fromkeys([*job.muse.settings.mind.tenants, *new]))
    job.muse.configure("mind.tenants", json.dumps(listed, ensure_ascii=False))


def _read_rows(source: ImportSource) -> list[tuple[str, str, str]]:
    """From a copy, with the log that holds the latest writes: even a reader changes the files of a WAL database."""
    import sqlite3
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        for part, name in ((source, "store"), (_find_log(source), "store-wal")):
            if part:
                with part.open() as stream, Path(folder, name).open("wb") as copy:
                    shutil.copyfileobj(stream, copy)
        try:
            with closing(sqlite3.connect(Path(folder, "store"))) as database:
                database.text_factory = partial(str, errors="replace")
                if not database.execute(
                    "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = 'kv_store'"
                ).fetchall():
                    raise sqlite3.DatabaseError("it has no table kv_store")
                columns = ", ".join(f"coalesce(CAST({name} AS TEXT), '')" for name in ("tenant_id", "key", "value"))
                return database.execute(f"SELECT {columns} FROM kv_store").fetchall()
        except sqlite3.Error as error:
            raise MuseError(
                f"{source.name} cannot be read as MUSE Brain's store: {error}. Stop MUSE Brain, and copy the file "
                "again with its -wal file."
            ) from None


FORMAT = Format("brain", "MUSE Brain's store", recognise, prepare=prepare, is_binary=True)
