"""Patterns in a mind's memories: recurring entities, memories recalled together, the mood and the orphans."""

from collections import Counter
from datetime import timedelta
from typing import Any

from ...text.strings import fold, one_line
from ..service import Mind
from .records import Memory
from .texture import GRIPS

_LISTED = 10
_RECENT = timedelta(days=30)
_MOOD_HALF_LIFE = timedelta(days=7)


def find_orphans(mind: Mind) -> list[Memory]:
    """The memories with no link, entity, anchor or loop, oldest first. Archived ones are left out."""
    referenced = {*mind.links.linked_ids(), *(anchor.triggers_memory_id for anchor in mind.anchors.list())}
    for loop in mind.loops.list(closed=True):
        referenced |= {*mind.loops.ties(loop), loop.synthesis_id}
    return [
        each for each in mind.memories.all() if not (each.entity or each.id in referenced or each.salience == "archive")
    ]


def find_patterns(mind: Mind) -> dict[str, Any]:
    """All four patterns."""
    with mind.store.reading():
        orphans = find_orphans(mind)
        return {
            "recurring_entities": _recurring_entities(mind),
            "recalled_together": _recalled_together(mind),
            "mood": _infer_mood(mind),
            "orphans": list(map(summarize_memory, orphans[:_LISTED])),
            "orphan_count": len(orphans),
        }


def summarize_memory(memory: Memory) -> dict[str, str]:
    """Enough of a memory to know it again."""
    return {"id": memory.id, "content": one_line(memory.content)}


def _recurring_entities(mind: Mind) -> list[dict[str, Any]]:
    since, counts, lately = mind.store.clock.utc() - _RECENT, mind.subjects.counts(), Counter[str]()
    for value, count in Counter(memory.entity for memory in mind.memories.all() if memory.at >= since).items():
        lately[mind.subjects.canonical(value)] += count
    names = mind.subjects.names(value for value, count in counts.items() if count > 1)
    first = sorted(names, key=lambda value: (-lately[value], -counts[value]))[:_LISTED]
    return [
        {"id": each, "name": names[each][0], "memory_count": counts[each], "lately": lately[each]} for each in first
    ]


def _recalled_together(mind: Mind) -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = []
    for pairing in mind.pairings.strongest()[:_LISTED]:
        pair = list(filter(None, map(mind.memories.table.get, pairing.memory_ids)))
        if len(pair) == 2:
            found.append({"memories": list(map(summarize_memory, pair)), "times": pairing.times})
    return found


def _infer_mood(mind: Mind) -> dict[str, Any] | None:
    """The charge that weighs most. A memory weighs by its grip, and half as much for each week before the latest."""
    charged = [memory for memory in mind.memories.all() if memory.charge]
    if not charged:
        return None
    latest, weights = max(memory.at for memory in charged), dict[str, float]()
    for memory in charged:
        weight = (len(GRIPS) - GRIPS.index(memory.grip)) * 0.5 ** ((latest - memory.at) / _MOOD_HALF_LIFE)
        for word in map(fold, memory.charge):
            weights[word] = weights.get(word, 0) + weight
    total, first = sum(weights.values()), sorted(weights, key=lambda word: -weights[word])[:5]
    return {"inferred": first[0], "charges": {word: round(weights[word] / total, 2) for word in first}, "as_of": latest}
