"""Records as the dialect shows them, and the details that keep what it says beyond Muse's fields."""

import re
from collections.abc import Mapping
from typing import Any, cast

from ...errors import MuseError
from ...mind.memory.records import Entity
from ...mind.service import Mind
from ...mind.work.records import THE_USER
from ...store import DetailedRecord, Table
from ...text.strings import one_line
from .arguments import ACCUMULATED

Json = dict[str, Any]

ESSENCE_CHARS = 120
_ID = re.compile(r"([a-z]+)-\d+")
_TIMES = {"created_at": "created", "updated_at": "updated"}
_ENTITY = {"primary_context": "description"}

_NAMES_BY_PREFIX: Mapping[str, Mapping[str, str]] = {
    "memory": {"created": "at", "entity_id": "entity", "access_count": "engagements", "type": "mode"},
    "entity": _ENTITY,
    "person": _ENTITY,
    "relation": _TIMES | {"context": "description"},
    "task": _TIMES | {"tenant_id": "owner", "completed_at": "completed"},
    "project": _TIMES | {"entity_id": "id", "project_entity_id": "id"},
    "agent": _TIMES | {"entity_id": "id", "agent_entity_id": "id"},
    "letter": {"from_context": "sender", "timestamp": "created"},
    "wake": {"timestamp": "created"},
    "desire": {"times_surfaced": "returns", "last_felt": "felt"},
    "run": _TIMES | {"started_at": "created", "completed_at": "finished"},
    "session": _TIMES | {"source_task_id": "task_id"},
    "skill": _TIMES | {"source_runtime_run_id": "run_id", "source_task_id": "task_id"},
}
"""The dialect's names for fields of a record, by the prefix of its id. Muse's own names stay beside them."""

_DEFAULTS_BY_PREFIX: Mapping[str, Json] = {
    "entity": {"salience": "active"},
    "person": {"salience": "active"},
    "loop": {"territory": "self"},
    "vow": {"territory": "self", "type": "vow", "charge": []},
    "skill": {"layer": "captured"},
    "task": {"linked_observation_ids": [], "linked_entity_ids": []},
}
_CALLERS_OWN = ("details", "metadata", "config", "arguments")


def translate(mind: Mind, value: Any, *, keep_details: bool = True) -> Any:
    """`value` with each record in it under the dialect's names too, and with its details as fields.

    With `keep_details` they also stay where they were, so that the result can be translated again.
    """
    if isinstance(value, list):
        return [translate(mind, each, keep_details=keep_details) for each in cast("list[Any]", value)]
    if not isinstance(value, dict):
        return value
    row = {
        key: each if key in _CALLERS_OWN else translate(mind, each, keep_details=keep_details)
        for key, each in cast(Json, value).items()
    }
    if not (prefix := _parse_prefix(row)):
        return row
    details: Json = row.get("details", {}) if keep_details else row.pop("details", {})
    if "memory_count" in row and (entity := _find_entity(mind, row["id"])):
        details = entity.details or {}
    named = {name: row[key] for name, key in _NAMES_BY_PREFIX.get(prefix, {}).items() if key in row}
    if prefix in ("memory", "vow") and "content" in row:
        named["essence"] = one_line(row["content"], ESSENCE_CHARS)
    if prefix in ("run", "session", "skill"):
        named["agent_tenant"] = mind.name
    return _DEFAULTS_BY_PREFIX.get(prefix, {}) | row | named | details


def save_details(mind: Mind, row: Json, details: Json) -> Json:
    """Add `details` to the record that `row` shows, and return the row with them."""
    is_subject = "memory_count" in row
    table: Table[Any] = mind.subjects.entities.table if is_subject else _find_table(mind, row)
    if is_subject and _parse_prefix(row) not in ("entity", "person"):
        raise MuseError(f"{row['id']} is no entity, so it has no {', '.join(details)}.")
    # Inside an undoable change this is a part of it; a run's details stay out of history, as the run does.
    transaction = mind.store.session.transaction
    with mind.store.change("edit") if transaction and transaction.recording else mind.store.unrecorded():
        record = (_find_entity(mind, row["id"]) or _add_entity_for(mind, row)) if is_subject else table.get(row["id"])
        assert record, "the action has just answered with it"
        kept = record.details or {}
        added = {name: [*kept.get(name, ()), each] if name in ACCUMULATED else each for name, each in details.items()}
        return row | {"details": table.update(record, details=kept | added).details}


def _parse_prefix(row: Json) -> str:
    found = _ID.fullmatch(str(row.get("id")))
    return found[1] if found else ""


def _find_table(mind: Mind, row: Json) -> Table[DetailedRecord]:
    """A letter lies with its addressee, and every other record with this mind."""
    prefix, holder = _parse_prefix(row), row.get("to", THE_USER)
    tables = mind.store.tables(f"mind/{holder if prefix == 'letter' and holder != THE_USER else mind.name}")
    return next(table for table in tables if table.kind.stored_as.prefix == prefix)


def _person_of(entity: Entity) -> tuple[str, ...]:
    return (entity.person_id,) if entity.person_id else ()


def _find_entity(mind: Mind, subject_id: str) -> Entity | None:
    table = mind.subjects.entities.table
    return table.get(subject_id) or next(iter(table.lookup(_person_of, subject_id)), None)


def _add_entity_for(mind: Mind, person: Json) -> Entity:
    """What a mind says of a person is the mind's, so it is kept on an entity that refers to them, not in People."""
    return mind.subjects.entities.table.add(Entity(name=person["name"], entity_type="person", person_id=person["id"]))
