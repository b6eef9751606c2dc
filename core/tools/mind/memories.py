"""The tools that keep and change memories: observe and edit."""

from typing import Annotated, Any, Literal

from ...companion import Companion
from ...errors import MuseError
from ...mind.memory.records import EntityType, Memory
from ...mind.memory.successors import choose_replaceable
from ...mind.memory.texture import Grip, Phase, Salience, Territory, Vividness
from ...mind.service import Mind
from ...text.strings import one_line
from ...views.mind.json_rows import memory_json
from ..declaration import Result, Tool, tool
from .arguments import EntityName, Strings, When, merge_memory_fields


@tool("mind_observe", "mind", aliases={"entity": "entity_name", "entity_id": "entity_name", "text": "content"})
def observe(
    muse: Companion,
    content: str,
    mode: Literal["observe", "journal", "whisper"] = "observe",
    at: When = "",
    context: Annotated[str, "The conversation or occasion. Recall reads neighbours in it together."] = "",
    entity_name: EntityName = "",
    entity_type: Annotated[EntityType | None, "For a new name. A person is started in People."] = None,
    tags: Strings | None = None,
    territory: Territory | None = None,
    salience: Salience | None = None,
    vividness: Vividness | None = None,
    grip: Grip | None = None,
    phase: Phase | None = None,
    charge: Annotated[Strings | None, "Feeling words"] = None,
    somatic: Annotated[str | None, "Where in the body"] = None,
    texture: Annotated[dict[str, Any] | None, "The texture fields, as one object"] = None,
    supersedes: Annotated[Strings, "Ids of the memories that this makes untrue"] = (),
) -> Result:
    """Keep a memory. Untouched, it fades, unless its grip is iron or it is foundational. A whisper starts dormant."""
    flat = {"content": content, "context": context or None, "at": at or None, "entity_name": entity_name or None}
    flat |= {"tags": tags, "territory": territory, "phase": phase}
    flat |= {"salience": salience, "vividness": vividness, "grip": grip, "charge": charge, "somatic": somatic}
    fields = merge_memory_fields(flat, texture, "texture")
    mind = muse.mind()
    memory = mind.observe(entity_type=entity_type, mode=mode, supersedes=supersedes, **fields)
    say, more = f"Kept {memory.id}.", dict[str, object]()
    if memory.entity.startswith("entity-") and (near := mind.subjects.find_near_people(fields.get("about", ""))):
        say += " If it is about one of `near_matches`, say so with mind_edit `content` and `entity_name`."
        more["near_matches"] = near
    if older := _find_replaceable(mind, memory) if mode != "journal" else []:
        say += f" If it makes one of `may_replace` untrue, call mind_edit `supersede` on that one, with by {memory.id}."
        more["may_replace"] = [{"id": each.id, "content": one_line(each.content, 200), "at": each.at} for each in older]
    return Result(memory_json(mind, memory, **more), say)


def _find_replaceable(mind: Mind, memory: Memory) -> list[Memory]:
    try:
        similar = mind.memory_search.similar(memory.id, mind=mind.name, limit=10)
    except MuseError:  # The memory is kept, so the call has not failed.
        return []
    likeness = {each.memory.id: each.likeness for each in similar}
    alike = [(each, likeness[each.id]) for each in mind.with_names(each.memory for each in similar)]
    return choose_replaceable(memory, alike, mind.memories.about([memory.entity]))


EDIT = Tool(
    "mind_edit",
    "Correct a memory. Every earlier version is kept, and mind_pull shows them.",
    "mind",
    aliases={
        "id": "observation_id",
        "memory_id": "observation_id",
        "new_content": "content",
        "entity": "entity_name",
        "texture": "fields",
    },
)


@EDIT.action("texture")
def edit_texture(
    muse: Companion,
    observation_id: str,
    territory: Territory | None = None,
    salience: Salience | None = None,
    vividness: Vividness | None = None,
    grip: Grip | None = None,
    phase: Phase | None = None,
    charge: Strings | None = None,
    somatic: str | None = None,
    tags: Strings | None = None,
    fields: Annotated[dict[str, Any] | None, "The same fields, as one object"] = None,
    reason: str = "",
    expected_revision: int | None = None,
) -> Result:
    """Change how a memory is held."""
    flat = {"territory": territory, "salience": salience, "vividness": vividness, "grip": grip, "phase": phase}
    given = merge_memory_fields(flat | {"charge": charge, "somatic": somatic, "tags": tags}, fields, "fields")
    return _edit(muse, observation_id, given, reason, expected_revision)


@EDIT.action("content")
def edit_content(
    muse: Companion,
    observation_id: str,
    content: str | None = None,
    at: When = "",
    context: str | None = None,
    entity_name: EntityName | None = None,
    tags: Strings | None = None,
    fields: dict[str, Any] | None = None,
    reason: str = "",
    expected_revision: int | None = None,
) -> Result:
    """Change what a memory says."""
    flat = {"content": content, "at": at or None, "context": context, "entity_name": entity_name, "tags": tags}
    return _edit(muse, observation_id, merge_memory_fields(flat, fields, "fields"), reason, expected_revision)


def _edit(muse: Companion, reference: str, given: dict[str, Any], reason: str, revision: int | None) -> Result:
    memory = muse.mind().edit(reference, reason=reason, expected_revision=revision, **given)
    return Result(memory, f"{memory.id} is at revision {memory.revision}.")


@EDIT.action("supersede", hint="the facts changed, and the memory `by` has them; an empty `by` takes that back")
def supersede(muse: Companion, observation_id: str, by: str) -> Result:
    """Mark a memory as replaced."""
    mind = muse.mind()
    (memory,) = mind.with_names([mind.memories.supersede(observation_id, by.strip())])
    return Result(memory, f"{memory.id} is {f'superseded by {memory.superseded_by}' if by.strip() else 'current'}.")


@EDIT.action("delete", "destroys", "with its links and versions; the user can undo it")
def delete(muse: Companion, observation_id: str) -> Result:
    """Forget a memory."""
    from ...mind.forgetting import forget

    mind = muse.mind()
    with muse.store.change("forget"):
        memory = mind.memories.get(observation_id)
        forget(mind, memory)
    return Result({"id": memory.id, "deleted": True}, f"Deleted {memory.id}.")
