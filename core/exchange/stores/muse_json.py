"""Muse's own export: every record of every area and mind in one JSON file, with article bodies and settings."""

import re
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from ...errors import MuseError, StoreError
from ...services import Services
from ...store.migrations import FORMAT as STORE_FORMAT
from ...store.migrations import migrate_document
from ..format import Confidence, Format, ImportJob
from ..json_xml import load_json
from ..source import ImportSource

if TYPE_CHECKING:
    from .importer import IncomingArea

# Left out are notification targets, which hold secrets, and whatever would run a program or use the network.
_PORTABLE = {
    "muse": None,
    "wechat": None,
    "dashboard": None,
    "keys": None,
    "server": ("areas",),
    "mind": ("tenants", "consent_domains"),
}


class _ExportFile(msgspec.Struct):
    muse_export: int
    """The storage format of its records."""
    areas: dict[str, dict[str, Any]]
    settings: dict[str, dict[str, Any]] = {}


def recognise(source: ImportSource) -> Confidence:
    """Recognise the export's first key or, where a tool has sorted the keys, the names of its areas."""
    marked = re.match(
        r'\s*\{\s*(?:"muse_export"\s*:|"areas"\s*:\s*\{\s*"(?:feed|mind/|people|plans|review))', source.head
    )
    return Confidence.SURE if marked else Confidence.NO


def export(muse: Services) -> str:
    """Records as they are stored, so that fields at their default are absent."""
    from ...feed.records import Article
    from ...settings import Settings

    store, areas = muse.store, dict[str, dict[str, Any]]()
    # Under the lock, no change lands between the reading of two areas.
    with ExitStack() as held_lock:
        with suppress(StoreError):  # a read-only home cannot be locked, and needs its export most
            held_lock.enter_context(store.session.lock())
        tables = {
            area: [(table, table.all(), table.first_unused_number()) for table in store.tables(area)]
            for area in store.stamps()
        }
    for area, area_tables in tables.items():
        counters = {table.kind.stored_as.prefix or "number": number for table, _, number in area_tables if number > 1}
        areas[area] = {"next": counters}
        for table, records, _ in area_tables:
            if table.kind is Article:
                records = [
                    replace(each, content=store.bodies.read(each.body) if each.body else "", body="")
                    for each in records
                ]
            if records:
                areas[area][table.kind.stored_as.table] = list(records)
    defaults, settings = msgspec.to_builtins(Settings()), _portable_settings(msgspec.to_builtins(muse.settings))
    changed = {name: {k: v for k, v in keys.items() if v != defaults[name].get(k)} for name, keys in settings.items()}
    whole = {
        "muse_export": STORE_FORMAT,
        "exported": muse.clock.now(),
        "settings": {name: keys for name, keys in changed.items() if keys},
        "areas": areas,
    }
    return msgspec.json.format(msgspec.json.encode(whole), indent=1).decode() + "\n"


def _portable_settings(settings: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    return {
        name: {key: value for key, value in settings.get(name, {}).items() if keys is None or key in keys}
        for name, keys in _PORTABLE.items()
    }


def prepare(job: ImportJob) -> Callable[[], None]:
    """Read and check every record. One that is damaged is reported, and the rest come in."""
    from .importer import prepare_merge

    try:
        file = msgspec.convert(load_json(job.source), _ExportFile)
    except msgspec.ValidationError as error:
        raise MuseError(f"{job.source.name} is not a whole Muse export: {error}. Export it again.") from None
    if file.muse_export > STORE_FORMAT:
        raise MuseError(f"{job.source.name} was written by a newer Muse. Upgrade Muse to import it.")
    # Minds and proposals refer to the other areas, whose ids must be settled first.
    areas = sorted(file.areas, key=lambda area: (area == "review", area.startswith("mind/")))
    incoming_areas = [
        incoming for area in areas if (incoming := _read_area(job, area, file.areas[area], file.muse_export))
    ]
    _import_settings(job, {name: keys for name, keys in _portable_settings(file.settings).items() if keys})
    return prepare_merge(job, incoming_areas)


def _read_area(job: ImportJob, area: str, content: dict[str, Any], version: int) -> "IncomingArea | None":
    from .importer import IncomingArea, parse_counters, validate_record

    tables = job.muse.store.tables(area) if re.fullmatch(r"(?!mind$)[a-z]+|mind/[\w-]{1,64}", area) else []
    if not tables:
        job.result.skip(area[:80], "this Muse has no such area")
        return None
    kinds = {table.kind.stored_as.table: table.kind for table in tables}
    incoming = IncomingArea(area, counters=parse_counters(content.pop("next", None)))
    for name, rows in content.items():
        if name not in kinds or not isinstance(rows, list):
            job.result.skip(f"{area}, {name[:80]}", "this Muse has no such list of records")
            continue
        for place, row in enumerate(msgspec.convert(rows, list[Any]), 1):
            try:
                validate_record(record := msgspec.convert(migrate_document(row, version, area, name), kinds[name]))
                incoming.records.append(record)
            except (msgspec.ValidationError, MuseError) as error:
                job.result.skip(f"{area}, {name}, entry {place}", str(error))
    return incoming


def _import_settings(job: ImportJob, settings: dict[str, dict[str, Any]]) -> None:
    from ...settings import Settings
    from ...store.files import replace_file

    path = job.muse.config_path
    if not settings:
        return
    if path.exists():
        job.result.remarks.append("This home has its own config.toml, so the settings in the export were not applied.")
        return
    import tomlkit

    try:
        checked = msgspec.convert(settings, Settings)
        text = tomlkit.dumps(settings)  # pyright: ignore[reportUnknownMemberType]
        if not set(checked.server.areas) <= set(Settings().server.areas):
            raise ValueError("server.areas names an unknown area")
    except (msgspec.ValidationError, ValueError, TypeError) as error:
        job.result.skip("settings", str(error))
        return
    job.batch.after_commit.append(lambda: replace_file(path, text.encode()))


FORMAT = Format(
    "json", "Muse's own export", recognise, export=export, suffixes=(".json",), aliases=("muse",), prepare=prepare
)
