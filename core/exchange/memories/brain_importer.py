"""Imports every tenant of MUSE Brain's store, and reports what has no place in Muse."""

from collections.abc import Mapping
from typing import Any

from ...errors import MuseError
from ...mind.wakes.runs import RUNS_KEPT
from ...mind.work.records import Task
from ...text.wording import format_count
from ..format import ImportJob
from ..json_values import as_object, as_string
from .brain_fields import parse_time
from .brain_readers import READERS, Reader
from .brain_tenant import Tenant, list_rows
from .writer import MindWriter

_DERIVED = ("retrieval_hints", "iron_grip_index", "subconscious", "memory_cascade")


def import_tenants(job: ImportJob, tenants: Mapping[str, Mapping[str, Any]]) -> None:
    """Import each tenant into the mind of its name. A row that cannot be read is reported."""
    ids: dict[str, str] = {}
    opened = [Tenant(MindWriter(job, name, list(tenants)), tenants[name], ids) for name in tenants]
    # Key by key, since a run or a task may refer to another tenant's task.
    for key, read in READERS.items():
        for tenant in opened:
            _import_collection(tenant, key, read)
    for tenant in opened:
        _link_tasks(tenant)
        _report_rest(tenant)
    if any("observations" in collections for collections in tenants.values()):
        job.result.remarks.append(
            "Counts of access and novelty, summaries and indexes are left out: Muse makes its own."
        )


def _import_collection(tenant: Tenant, key: str, read: Reader) -> None:
    rows = tenant.rows(key)
    if key == "runtime_runs" and len(rows) > RUNS_KEPT:
        tenant.result.skip(f"{tenant.mind}, {len(rows) - RUNS_KEPT:,} runs", f"Muse keeps the last {RUNS_KEPT}")
        rows = rows[-RUNS_KEPT:]
    for place, row in enumerate(rows, 1):
        old_id = as_string(row.get("id"))
        try:
            if record := read(tenant, row):
                (tenant.task_ids if key == "tasks" else tenant.ids)[old_id] = str(tenant.writer.keep(record).id)
        except MuseError as error:
            tenant.result.skip(f"{tenant.mind}, {key}, {old_id[:60] or f'entry {place}'}", str(error))


def _link_tasks(tenant: Tenant) -> None:
    """A task may wait for one that comes later in the file."""
    table = tenant.writer.store.table(Task, tenant.mind)
    for row in tenant.rows("tasks"):
        task = table.get(tenant.find_id(row.get("id")))
        if task and task.revision == 1 and task.updated == (parse_time(row.get("updated_at")) or task.updated):
            table.update(task, depends_on=tenant.find_ids(row.get("depends_on")))


def _report_rest(tenant: Tenant) -> None:
    for key, value in tenant.collections.items():
        if value and key not in (*READERS, *_DERIVED, "consent"):
            tenant.result.skip(f"{tenant.mind}, {key[:80]}", "Muse has no such records")
    if count := sum(bool(row.get("embedding")) for row in tenant.rows("observations")):
        tenant.result.skip(f"{tenant.mind}, {format_count(count, 'embedding')}", "Muse computes its own")
    if consent := as_object(tenant.collections.get("consent")):
        granted = [as_string(row.get("domain")) for row in list_rows(consent.get("user_consent"))]
        had = ", ".join(filter(None, (as_string(consent.get("relationship_level")), *granted)))[:200]
        tenant.result.skip(
            f"{tenant.mind}, consent ({had})",
            "only you can give it here, with `muse mind level` and `grant`; its log is left out",
        )
