"""Turns the rows of MUSE Brain's store into a mind's records, with one function for each key."""

from collections.abc import Callable, Mapping
from typing import get_args

from msgspec.structs import replace

from ...errors import MuseError
from ...mind.identity.records import Anchor, Core, CoreEvidence, Desire, Evolution, Feeling, Loop, State, Vow
from ...mind.memory.records import ME, Engagement, Entity, Link, Memory, Mode, Relation, Version
from ...mind.wakes.records import AgentSession, Policy, Skill, Trigger, WakeLog, WakeRun
from ...mind.wakes.triggers import validate_config
from ...mind.work.records import Agent, Context, Letter, Project, Task
from ...store import Record
from ..json_values import as_object, as_string
from .brain_fields import UNDATED, Row, build_record, parse_time
from .brain_tenant import Tenant, ends, list_rows, without
from .writer import build_entity

Reader = Callable[[Tenant, Row], Record | None]
"""Returns the record to keep, or None where the row needs none."""

_MODES = {"imagination": "dream"} | {mode: mode for mode in get_args(Mode)}
_TEXTURE_NAMES = {"charge_phase": "phase"}


def _read_entity(tenant: Tenant, row: Row) -> None:
    read = build_record(Entity, row, {"primary_context": "description"}, entity_type="concept")
    more = {name: getattr(read, name) for name in ("created", "updated", "description", "aliases", "tags", "details")}
    # A name that a memory only mentioned is a concept there, and may be a person.
    guessed = row.get("entity_type") == "concept" and not read.description
    entity = build_entity(read.name, as_string(row.get("entity_type")), guessed=guessed, **more)
    tenant.ids[as_string(row.get("id"))] = tenant.writer.keep_entity(entity)
    tenant.entities[as_string(row.get("id"))] = row


def _read_observation(tenant: Tenant, row: Row) -> Record:
    is_vow, kind, row = row.get("is_vow"), as_string(row.get("type")), _flatten_texture(row)
    if is_vow:
        row = without(row, "summary", "links", "is_vow", "last_accessed", "processing_count", "entity_id")
        return build_record(Vow, row, {"context": "context_note"}, grip="iron", salience="foundational")
    return build_record(
        Memory,
        without(row, "summary", "links", "entity_id"),
        _TEXTURE_NAMES | {"last_accessed": "touched", "processing_count": "engagements"},
        at=parse_time(row.get("created")) or UNDATED,
        entity=tenant.find_id(row.get("entity_id")),
        mode=_MODES.get(kind, "observe"),
        details={"type": kind} if kind and kind not in get_args(Mode) else {},
    )


def _read_version(tenant: Tenant, row: Row) -> Record:
    memory = tenant.require_memory(row.get("observation_id"))
    same = {name: getattr(memory, name) for name in ("at", "context", "entity", "tags", "territory")}
    row = without(_flatten_texture(row), "observation_id")
    return build_record(Version, row, _TEXTURE_NAMES | {"change_reason": "reason"}, memory_id=memory.id, **same)


def _read_engagement(tenant: Tenant, row: Row) -> Record:
    memory_id = tenant.require_memory(row.get("observation_id")).id
    names = {"processing_note": "note", "charge_at_processing": "charge"}
    return build_record(Engagement, without(row, "observation_id"), names, memory_id=memory_id)


def _read_link(tenant: Tenant, row: Row) -> Record | None:
    """A link that runs both ways is two rows there."""
    source, target, kind = ends(row)
    back = tenant.links.get((target, source, kind))
    if back is not None and source > target:
        return None
    both = {"source_id": tenant.require_memory(source).id, "target_id": tenant.require_memory(target).id}
    return build_record(Link, row, None, bidirectional=back is not None, **both)


def _read_relation(tenant: Tenant, row: Row) -> Record:
    both = {name: tenant.find_id(row.get(name)) for name in ("from_entity_id", "to_entity_id")}
    if not all(both.values()):
        raise MuseError("one of its entities is missing")
    return build_record(Relation, row, {"context": "description"}, **both)


def _read_core(tenant: Tenant, row: Row) -> Record:
    made = parse_time(row.get("created")) or UNDATED
    reinforced = parse_time(row.get("last_reinforced")) or made
    evidence = [CoreEvidence(at=reinforced, memory_id=each) for each in tenant.find_ids(row.get("linked_observations"))]
    count = row["reinforcement_count"] if isinstance(row.get("reinforcement_count"), int) else 0
    evidence += [CoreEvidence(at=reinforced)] * (min(count, 1_000) - len(evidence))
    challenges = [
        CoreEvidence(at=parse_time(each.get("date")) or made, text=as_string(each.get("description")))
        for each in list_rows(row.get("challenges"))
    ]
    history = [
        Evolution(
            at=parse_time(each.get("date")) or made,
            name=as_string(each.get("from_name")),
            content=as_string(each.get("from_content")),
            reason=as_string(each.get("reason")),
        )
        for each in list_rows(row.get("evolution_history"))
    ]
    rest = ("last_reinforced", "reinforcement_count", "challenge_count", "evolution_history", "linked_observations")
    return build_record(
        Core,
        without(row, *rest),
        updated=max(made, *(each.at for each in (*evidence, *challenges, *history)), reinforced),
        evidence=tuple(evidence),
        challenges=tuple(challenges),
        history=tuple(history),
    )


def _read_anchor(tenant: Tenant, row: Row) -> Record:
    memory_id = tenant.find_id(row.get("triggers_memory_id"))
    return build_record(Anchor, row, triggers_memory_id=memory_id if memory_id.startswith("memory-") else "")


def _read_loop(tenant: Tenant, row: Row) -> Record:
    mode = as_string(row.get("mode"))
    return build_record(
        Loop,
        row,
        updated=parse_time(row.get("resolved")),
        mode="paradox" if mode == "paradox" else "standard",
        linked_entity_ids=tenant.find_ids(row.get("linked_entity_ids")),
        details={"mode": mode} if mode not in ("", "standard", "paradox") else {},
    )


def _read_desire(tenant: Tenant, row: Row) -> Record:
    names = {"last_felt": "felt", "times_surfaced": "returns"}
    return build_record(Desire, row, names, updated=parse_time(row.get("last_felt")))


def _read_feeling(tenant: Tenant, row: Row) -> Record:
    """Its history is the earlier feelings."""
    entity, now = tenant.writer.find_subject(as_string(row.get("entity"))), without(row, "history", "updated")
    for each in list_rows(row.get("history")):
        tenant.writer.keep(build_record(Feeling, {"direction": row.get("direction")} | each, entity=entity))
    return build_record(Feeling, now, entity=entity, created=parse_time(row.get("updated")))


def _read_state(tenant: Tenant, row: Row) -> Record:
    names = {"current_mood": "mood", "energy_level": "energy", "current_charges": "charges"}
    row = as_object(row.get("momentum")) | without(row, "momentum")
    return build_record(State, row, names | {"last_updated": "created"})


def _read_task(tenant: Tenant, row: Row) -> Record:
    linked = {
        name: [tenant.find_id(each) or each for each in row[name]]
        for name in ("linked_observation_ids", "linked_entity_ids")
        if row.get(name) and isinstance(row[name], list)
    }
    waits = tenant.find_ids(row.get("depends_on"))
    task = build_record(Task, row, {"completed_at": "completed"}, owner=tenant.mind, depends_on=waits, details=linked)
    return replace(task, touched=max(task.created, task.updated))


def _read_letter(tenant: Tenant, row: Row) -> Record:
    sender = as_string(row.get("from_context"))
    return build_record(Letter, row, to=tenant.mind, sender=sender if sender in tenant.writer.siblings else tenant.mind)


def _read_project(tenant: Tenant, row: Row) -> Record:
    entity = tenant.require_entity(row.get("project_entity_id"))
    shown = {name: entity.get(name) for name in ("name", "primary_context", "tags", "salience")}
    return build_record(Project, shown | without(row, "project_entity_id"))


def _read_agent(tenant: Tenant, row: Row) -> Record:
    entity = tenant.require_entity(row.get("agent_entity_id"))
    skills = [": ".join(str(value) for value in each.values() if value) for each in list_rows(row.get("skills"))]
    shown = {"name": entity.get("name"), "description": entity.get("primary_context")}
    return build_record(Agent, shown | without(row, "agent_entity_id"), skills=tuple(filter(None, skills)) or None)


def _read_context(tenant: Tenant, row: Row) -> Record:
    if row.get("recall_contracts"):
        tenant.result.skip(f"{tenant.mind}, recall contracts", "their words are kept, but they will not come due")
    return build_record(Context, row, {"recall_contracts": "imported_recall_contracts"})


def _read_trigger(tenant: Tenant, row: Row) -> Record:
    name = as_string(row.get("entity"))
    entity = tenant.writer.find_subject(name) if name.strip() else "" if row.get("type") == "time_window" else ME
    trigger = build_record(Trigger, row, entity=entity)
    return replace(trigger, config=validate_config(trigger.type, trigger.config))


def _read_policy(tenant: Tenant, row: Row) -> Record:
    return build_record(Policy, tenant.require_own(row))


def _read_session(tenant: Tenant, row: Row) -> Record:
    task_id = tenant.find_id(row.get("source_task_id"))
    return build_record(AgentSession, without(tenant.require_own(row), "source_task_id"), task_id=task_id)


def _read_run(tenant: Tenant, row: Row) -> Record:
    """One that was under way has no agent here."""
    status = row.get("status") if row.get("status") in ("succeeded", "failed", "deferred") else "died"
    return build_record(
        WakeRun,
        row,
        {"completed_at": "finished"},
        wake_kind="impulse" if as_object(row.get("metadata")).get("wake_kind") == "impulse" else "duty",
        status=status,
        spent=status != "deferred",
        task_id=tenant.find_id(row.get("task_id")),
    )


def _read_skill(tenant: Tenant, row: Row) -> Record:
    return build_record(
        Skill,
        without(row, "source_runtime_run_id", "source_task_id", "source_observation_id"),
        {"reviewed_at": "reviewed"},
        run_id=tenant.find_id(row.get("source_runtime_run_id")),
        task_id=tenant.find_id(row.get("source_task_id")),
        used=parse_time(row.get("updated_at")) or UNDATED,
    )


def _read_wake(tenant: Tenant, row: Row) -> Record:
    pulls = tenant.find_ids(row.get("iron_pulls"))
    return build_record(WakeLog, row | {"iron_pulls": list(pulls)})


def _flatten_texture(row: Row) -> Row:
    return as_object(row.get("texture")) | without(row, "texture")


READERS: Mapping[str, Reader] = {
    "entities": _read_entity,
    "observations": _read_observation,
    "observation_versions": _read_version,
    "processing_log": _read_engagement,
    "links": _read_link,
    "relations": _read_relation,
    "identity_cores": _read_core,
    "anchors": _read_anchor,
    "open_loops": _read_loop,
    "desires": _read_desire,
    "relational_states": _read_feeling,
    "brain_state": _read_state,
    "tasks": _read_task,
    "letters": _read_letter,
    "project_dossiers": _read_project,
    "agent_capability_manifests": _read_agent,
    "conversation_context": _read_context,
    "triggers": _read_trigger,
    "runtime_policies": _read_policy,
    "runtime_sessions": _read_session,
    "runtime_runs": _read_run,
    "captured_skills": _read_skill,
    "wake_log": _read_wake,
}
"""By key, each after those that it refers to."""
