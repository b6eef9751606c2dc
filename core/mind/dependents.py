"""The records that depend on a memory or an entity, and are removed with it."""

from collections.abc import Collection, Sequence
from typing import Any

from ..store import Record, Selection, Store, Table
from .identity.records import Anchor, Feeling, Loop
from .memory.records import Engagement, Entity, Link, Memory, Pairing, Relation, Version
from .wakes.records import Trigger


def select_dependents(store: Store, mind: str, ids: Collection[str]) -> list[Selection]:
    """The records that mean nothing without the memories or entities in `ids`."""
    return [
        store.table(Version, mind).select(lambda version: version.memory_id in ids),
        store.table(Engagement, mind).select(lambda engagement: engagement.memory_id in ids),
        store.table(Link, mind).select(lambda link: link.source_id in ids or link.target_id in ids),
        store.table(Pairing, mind).select(lambda pairing: any(each in ids for each in pairing.memory_ids)),
        store.table(Anchor, mind).select(lambda anchor: anchor.triggers_memory_id in ids),
        store.table(Relation, mind).select(lambda each: each.from_entity_id in ids or each.to_entity_id in ids),
        store.table(Feeling, mind).select(lambda feeling: feeling.entity in ids),
        store.table(Trigger, mind).select(lambda trigger: trigger.entity in ids),
    ]


def remove_with_dependents(store: Store, mind: str, records: Sequence[Record]) -> None:
    """Remove `records` with their dependents, and clear the references to them. One undo brings it all back."""
    ids = {str(record.id) for record in records}
    with store.change("forget"):
        for table, test in select_dependents(store, mind, ids):
            for dependent in filter(test, table.all()):
                table.remove(dependent)
        clear_references(store, mind, ids)
        for record in records:
            store.table(type(record), mind).remove(record)


def clear_references(store: Store, mind: str, gone: Collection[str]) -> int:
    """Take the ids in `gone` out of the loops and memories that name them. Return how many records that changed."""
    changes: list[tuple[Table[Any], Record, dict[str, Any]]] = []
    loops, memories = store.table(Loop, mind), store.table(Memory, mind)
    for loop in loops.all():
        ties = tuple(tie for tie in loop.linked_entity_ids if tie not in gone)
        synthesis_id = "" if loop.synthesis_id in gone else loop.synthesis_id
        if (ties, synthesis_id) != (loop.linked_entity_ids, loop.synthesis_id):
            changes.append((loops, loop, {"linked_entity_ids": ties, "synthesis_id": synthesis_id}))
    if not all(each.startswith("memory-") for each in gone):
        changes += [(memories, memory, {"entity": ""}) for memory in memories.all() if memory.entity in gone]
    changes += [(memories, memory, {"superseded_by": ""}) for memory in memories.all() if memory.superseded_by in gone]
    for table, record, fields in changes:
        table.update(table.get(record.id) or record, **fields)
    return len(changes)


def select_for_purge(store: Store, mind: str, ids: set[str], *, with_memories: bool) -> list[Selection]:
    """What a purge of `ids` takes; `with_memories`, also the memories and loops about them.

    Some of those may be left only in a backup or in history, so `ids` grows as the purge meets them. It must run the
    selections in this order.
    """

    def is_purged(memory: Memory) -> bool:
        if (with_memories and memory.entity in ids) or not ids.isdisjoint(memory.drawn_from):
            ids.add(memory.id)
        return memory.id in ids

    def is_purged_version(version: Version) -> bool:
        if version.merged_from and version.memory_id in ids:
            ids.add(version.merged_from)
        quotes = not ids.isdisjoint((version.merged_from, *version.drawn_from))
        return quotes or (with_memories and version.entity in ids)

    def is_purged_loop(loop: Loop) -> bool:
        # A paradox's resolution is the words of its synthesis.
        subjects = (tie for tie in loop.linked_entity_ids if not tie.startswith("memory-"))
        return loop.synthesis_id in ids or (with_memories and not ids.isdisjoint(subjects))

    memories, versions = store.table(Memory, mind), store.table(Version, mind)
    for memory in memories.all():
        is_purged(memory)
    for version in versions.all():
        is_purged_version(version)
    return [
        memories.select(is_purged),
        versions.select(is_purged_version),
        *select_dependents(store, mind, ids),
        store.table(Entity, mind).select(lambda entity: entity.id in ids or entity.person_id in ids),
        store.table(Loop, mind).select(is_purged_loop),
    ]
