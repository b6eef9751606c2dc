"""The dialect's meanings for keeping, listing and changing memories, and for dreams."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated, Any

from .... import limits
from ....companion import Companion
from ....errors import UsageError
from ....mind.memory.filters import MemoryFilter, Order
from ....mind.memory.records import Engagement, Memory
from ....mind.memory.texture import GRIPS, Grip, Phase, Salience, Territory, Vividness
from ....mind.service import Mind
from ....text.strings import fold
from ....views.mind.json_rows import memory_json, recalled_rows
from ....when.instants import parse_time_range
from ...declaration import Result
from ...mind.arguments import EntityName, Fraction, Limit, Strings, When
from ...mind.feelings import RELATE
from ...schema import Between, read_arguments
from ..adapter import Call
from ..rows import Json, save_details, translate

_ORDERS: Mapping[str, Order] = {"pull": "grip", "access": "engagements"}
_LISTED = ("id", "territory", "essence", "charge", "grip", "created", "type", "entity_id")
_LISTED_IF_PRESENT = ("score", "confidence", "below_threshold", "superseded_by", "versions")
_TEXTURE = {name: name for name in ("salience", "vividness", "charge", "somatic", "grip")} | {"charge_phase": "phase"}


@dataclass(frozen=True, kw_only=True)
class _Filter(MemoryFilter):
    grips: Sequence[str] = GRIPS
    type: str = ""

    def passes(self, memory: Memory) -> bool:
        kind = (memory.details or {}).get("type", memory.mode)
        return memory.grip in self.grips and self.type in ("", kind) and super().passes(memory)


def list_memories(
    muse: Companion,
    query: str = "",
    days: Annotated[float, Between(0, 36_500)] = 0,
    hours: Annotated[float, Between(0, 876_000)] = 0,
    start_date: When = "",
    end_date: When = "",
    territory: Territory | None = None,
    grip: Annotated[Grip | None, "That grip or stronger"] = None,
    grip_filter: Grip | None = None,
    salience: Salience | None = None,
    vividness: Vividness | None = None,
    phase: Phase | None = None,
    charge: Strings = (),
    tags: Strings = (),
    entity: EntityName = "",
    project: str = "",
    context: str = "",
    type_: Annotated[str, "Such as journal, whisper or vow"] = "",
    sort_by: str = "",
    limit: Limit = 20,
    max_context_items: Limit | None = None,
    full: Annotated[bool, "Whole memories, not their essence"] = False,
    include_versions: bool = False,
    confidence_threshold: Fraction = 0.0,
    shadow_mode: bool = False,
    recency_boost: Annotated[float, Between(0, 10)] = 0.0,
) -> Result:
    """Every listing of memories: ranked where there is a query and no other order."""
    mind, limit = muse.mind(), min(limit, max_context_items or limit)
    since, before = parse_time_range(start_date, end_date, muse.clock)
    if span := timedelta(hours=hours) or timedelta(days):
        since = max(filter(None, (since, muse.clock.utc() - span)))
    subjects = [_find_subject_values(mind, each) for each in (entity, project) if each.strip()]
    wanted = _Filter(
        since=since,
        before=before,
        entities=subjects[0].intersection(*subjects) if subjects else None,
        territory=territory,
        grips=GRIPS[: GRIPS.index(grip or grip_filter or GRIPS[-1]) + 1],
        salience=salience,
        vividness=vividness,
        phase=phase,
        charge=charge,
        tags=tags,
        context=context,
        type={"observation": "observe"}.get(fold(type_), fold(type_)),
    )
    is_ranked, below = _is_ranked(query, sort_by), 0
    if wanted.type == "vow":
        rows = _list_vows(muse, wanted, query)
        total, rows = len(rows), rows[:limit]
    elif is_ranked:
        options = {"confidence_threshold": confidence_threshold, "shadow_mode": shadow_mode}
        narrowed = None if wanted == _Filter() else wanted
        recall = mind.recall(query, memory_filter=narrowed, limit=limit, recency_boost=recency_boost, **options)
        rows, total, below = recalled_rows(mind, recall.results), len(recall.results), recall.below_threshold
    else:
        order: Any = _ORDERS.get(fold(sort_by), fold(sort_by)) or None
        found = mind.query(wanted, query, order)
        shown = found[-limit:] if order == "oldest" and not since else found[:limit]
        rows, total = [memory_json(mind, each) for each in mind.with_names(shown)], len(found)
    for row in rows if include_versions and wanted.type != "vow" else ():
        row["versions"] = muse.to_json(mind.memories.versions(mind.memories.get(row["id"])))
    rows = [add_texture(row) if full else shorten(row) for row in translate(mind, rows)]
    confidence = {"threshold": confidence_threshold, "shadow_mode": shadow_mode, "below_threshold": below}
    mode = "ranked" if is_ranked else "filter"
    return Result({"rows": rows, "count": len(rows), "total": total, "search_mode": mode, "confidence": confidence})


def _is_ranked(query: str, sort_by: str) -> bool:
    return bool(query.strip()) and sort_by in ("", "relevance")


def _find_subject_values(mind: Mind, reference: str) -> set[str]:
    named = mind.projects.table.get(reference) or mind.agents.table.get(reference)
    return mind.subjects.filter_values(named.name if named else reference) or set()


def _list_vows(muse: Companion, wanted: _Filter, query: str) -> list[Json]:
    """In the dialect a vow is a memory, so it is filtered as one."""
    return [
        muse.to_json(vow)
        for vow in reversed(muse.mind().identity.vows())
        if all(word in fold(vow.content) for word in fold(query).split())
        and wanted.passes(
            Memory(
                content=vow.content,
                at=vow.created,
                territory=(vow.details or {}).get("territory", "self"),
                charge=tuple((vow.details or {}).get("charge", ())),
                grip=vow.grip,
                salience=vow.salience,
                details={"type": "vow"},
            )
        )
    ]


def shorten(row: Json) -> Json:
    """A memory as a listing shows it."""
    return {key: row[key] for key in (*_LISTED, *_LISTED_IF_PRESENT) if row.get(key) not in (None, "")}


def add_texture(row: Json) -> Json:
    """A memory with its texture as one object too."""
    return row | {"texture": {name: row.get(key) for name, key in _TEXTURE.items()}}


def describe_listing(call: Call) -> Json:
    """The listing, with the query and the filters that it answers."""
    asked = {name: value for name, value in call.values.items() if name not in ("query", "limit")}
    query = str(call.values.get("query", ""))
    if not _is_ranked(query, call.read().get("sort_by", "")):
        call.ignored += [name for name in ("confidence_threshold", "shadow_mode", "recency_boost") if name in asked]
    return call.run() | {"query": query, "normalized": fold(query), "filter": asked}


def search(call: Call) -> Json:
    """A search needs words."""
    if not str(call.values.get("query", "")).strip():
        raise UsageError("Add the required `query` (a string).")
    call.values.setdefault("limit", 10)
    return describe_listing(call)


def look_up(call: Call) -> Json:
    """Only the memories that hold the keyword."""
    call.values.setdefault("sort_by", "recency")
    return describe_listing(call)


def list_timeline(call: Call) -> Json:
    """The oldest first."""
    call.values = {"sort_by": "oldest", "limit": 100} | call.values
    return describe_listing(call)


def read_territory(call: Call, territory_action: str = "") -> Json:
    """One territory's memories, or the count of each."""
    if territory_action == "list" or not call.values.get("territory"):
        counts = call.mind.memories.count_by_territory()
        return {"territories": counts, "total": sum(counts.values())}
    territory, found = call.values["territory"], call.run()
    description = f"The memories in {territory}, newest first."
    return {"territory": territory, "description": description, "observations": found["rows"], "count": found["count"]}


def observe(call: Call, relation: Json | None = None) -> Json:
    """A whisper lies in `self`. A `relation` is a feeling too, which is about the memory's subject unless it says."""
    if fold(str(call.values.get("mode"))) == "whisper":
        call.values.setdefault("territory", "self")
    if not (relation and relation.get("feeling")):
        return call.run()
    named = (*map(relation.get, ("entity_name", "entity", "entity_id")), call.values.get("entity_name"))
    about = next(filter(None, named), None)
    call.values.setdefault("entity_name", about)
    memory, feel = call.run(), RELATE.actions["feel"]
    feeling = feel.run(call.muse, read_arguments(feel.arguments, relation | {"entity": about}, "relation.")).value
    if charges := relation.get("charges"):
        save_details(call.mind, call.muse.to_json(feeling), {"charges": charges})
    return memory


def pull(call: Call, context: str = "", charge: Sequence[str] = ()) -> Json:
    """A memory, a vow or a task. What the caller says on pulling a memory is kept as a note, processed or not."""
    mind, reference = call.mind, fold(str(call.values.get("id", "")))
    said = {name: value for name, value in (("context", context), ("charge", charge)) if value}
    if reference.startswith(("task-", "vow-")):
        call.ignored += [*said, *(name for name in call.values if name != "id")]
        vow = next((each for each in mind.identity.vows() if each.id == reference), None)
        row = call.muse.to_json(vow or mind.tasks.get(reference))
        return {"content": row.get("title")} | row | {"kind": "observation" if vow else "task"}
    asked = call.read()
    row, notes = call.run(), mind.store.table(Engagement, mind.name)
    if asked.get("process"):
        notes.update(mind.memories.engagements(mind.memories.get(row["id"]))[-1], details=said or None)
    elif said or asked.get("processing_note"):
        note = limits.check_text(asked.get("processing_note", ""), "note", required=False)
        notes.add(Engagement(memory_id=row["id"], note=note, details=said or None))
    call.say, memory = "", mind.memories.get(row["id"])
    history = [
        {"at": each.created, "note": each.note, **(each.details or {})} for each in mind.memories.engagements(memory)
    ]
    return add_texture(row) | call.muse.to_json(
        {"notes": history, "last_accessed": memory.touched, "kind": "observation"}
    )


def edit_texture(call: Call, charge_mode: str = "add") -> Json:
    """A charge is added to those that the memory has, unless it is to replace them."""
    asked = call.read()
    if charge_mode == "add" and "charge" in asked:
        call.values["charge"] = [*call.mind.memories.get(asked["observation_id"]).charge, *asked["charge"]]
    return add_texture(call.run())


def delete(call: Call) -> Json:
    """Also says where the memory was, and how many links went with it."""
    memory = call.mind.memories.get(call.read()["observation_id"])
    links = len(call.mind.links.list_for(memory.id))
    return call.run() | {"territory": memory.territory, "links": links}


def walk_links(call: Call) -> Json:
    """Also names the memory that the walk began at."""
    steps = call.run()
    start = call.mind.memories.get(str(call.values["id"])).id
    return {"start": start, "steps": steps, "depth": max((step["depth"] for step in steps), default=0)}


def imagine(call: Call, territory: str = "craft", mood: str = "") -> Json:
    """What is imagined is kept as a memory, in `territory`."""
    found = call.run()
    content, drawn_from = found["prompt"], [*filter(None, [found["seed_id"]]), *(each["id"] for each in found["steps"])]
    charges = sorted({charge for step in found["steps"] for charge in step["charge"]})
    if not content:
        raise UsageError("There is no memory to imagine from yet. Give some words as the `seed`.")
    kept = call.mind.memories.observe(content, mode="dream", territory=territory, drawn_from=drawn_from)
    details = {"type": "imagination"} | ({"mood": mood} if mood else {})
    row = save_details(call.mind, call.muse.to_json(kept), details)
    return row | {"fragments_used": len(found["steps"]), "charges": charges}
