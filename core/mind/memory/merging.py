"""Finding and merging duplicate memories."""

import re
from collections.abc import Hashable, Sequence
from typing import Any

from ...errors import MuseError
from ...store import Store
from ...text.strings import fold
from ..dependents import remove_with_dependents
from ..identity.records import Anchor, Loop
from ..list_fields import MAX_LIST_ITEMS
from .links import Links
from .memories import Memories
from .records import Engagement, Memory, Version
from .texture import GRIPS, PHASES, SALIENCES, VIVIDNESSES

_PUNCTUATION = re.compile(r"[\s,.!;:。、\"“”]+(?!\d)|\s+")
_FIGURES = re.compile(r"\d+")
_FIGURES_AND_NEGATIONS = re.compile(
    r"\d+|\b(?:not|no|never|cannot|without)\b|n['’]t\b|[不没未别无二两三四五六七八九十百千万]"
)


def normalize_content(memory: Memory) -> str:
    """A memory's words without case, spaces or the punctuation that changes no meaning."""
    return _PUNCTUATION.sub("", fold(memory.content))


def figures_and_negations(memory: Memory) -> list[str]:
    """The figures and negations in a memory. Two that differ in these state different facts, however alike."""
    return _FIGURES_AND_NEGATIONS.findall(fold(memory.content))


def content_without_figures(memory: Memory) -> str:
    """A memory's plain words without their figures: what the entries of a routine have in common."""
    return _FIGURES.sub("", normalize_content(memory))


def by_merge_priority(memory: Memory) -> tuple[int, int, int]:
    """The key that puts first the memory that a merge should keep: the firmest, then the earliest."""
    return GRIPS.index(memory.grip), SALIENCES.index(memory.salience), memory.number


class MemoryMerger:
    """Merges in one mind. A removed memory stays readable as a version of the one that is kept."""

    def __init__(self, store: Store, mind: str, memories: Memories, links: Links) -> None:
        self._store = store
        self._mind = mind
        self._memories = memories
        self._links = links

    def find_repeats(self) -> list[list[Memory]]:
        """Groups with the same words, entity and context, and for episodes the same day. The one to keep is first."""
        groups: dict[Hashable, list[Memory]] = {}
        # What was true, then was not, and is again, is no repeat.
        for memory in (each for each in self._memories.all() if not each.superseded_by):
            day = self._store.clock.day(memory.at) if memory.territory == "episodic" else None
            groups.setdefault((normalize_content(memory), memory.entity, memory.context, day), []).append(memory)
        return [sorted(group, key=by_merge_priority) for group in groups.values() if len(group) > 1]

    def merge(self, groups: Sequence[Sequence[Memory]]) -> list[Memory]:
        """Merge each group into its first memory, which gains their tags, charges, links and the firmer texture.

        A group of which any memory has changed since it was read is left alone.
        """
        if twice := next((group[0] for group in groups if group[0] in group[1:]), None):
            raise MuseError(f"Both are {twice.id}. A merge takes two different memories.")
        with self._store.change("merge"):
            groups = [group for group in groups if all(self._memories.table.get(each.id) == each for each in group)]
            self._repoint({memory.id: kept.id for kept, *removed in groups for memory in removed})
            for kept, *removed in groups:
                for memory in removed:
                    self._memories.save_version(memory, of=kept, reason="merged")
                    self._move_links(memory, kept)
            remove_with_dependents(self._store, self._mind, [memory for group in groups for memory in group[1:]])
            return [
                self._memories.table.update(self._memories.get(group[0].id), **self._combine_fields(group))
                for group in groups
            ]

    def _combine_fields(self, group: Sequence[Memory]) -> dict[str, Any]:
        return {
            "entity": next((memory.entity for memory in group if memory.entity), ""),
            "somatic": next((memory.somatic for memory in group if memory.somatic), ""),
            "tags": tuple(dict.fromkeys(tag for memory in group for tag in memory.tags))[:MAX_LIST_ITEMS],
            "charge": tuple(dict.fromkeys(word for memory in group for word in memory.charge))[:MAX_LIST_ITEMS],
            "grip": min((memory.grip_was or memory.grip for memory in group), key=GRIPS.index),
            "salience": min((memory.salience for memory in group), key=SALIENCES.index),
            "vividness": min((memory.vividness for memory in group), key=VIVIDNESSES.index),
            "phase": max((memory.phase for memory in group), key=PHASES.index),
            "engagements": sum(memory.engagements for memory in group),
            "touched": self._store.clock.utc(),
            "steps_faded": 0,
            "grip_was": None,
        }

    def _move_links(self, memory: Memory, kept: Memory) -> None:
        for link in self._links.list_for(memory.id):
            other = link.other(memory.id)
            if other != kept.id and not self._links.are_linked(kept.id, other):
                self._links.table.update(link, **{"source_id" if link.source_id == memory.id else "target_id": kept.id})

    def _repoint(self, moved: dict[str, str]) -> None:
        for kind, field in ((Version, "memory_id"), (Engagement, "memory_id"), (Anchor, "triggers_memory_id")):
            table = self._store.table(kind, self._mind)
            for record in table.all():
                if target := moved.get(getattr(record, field)):
                    # A purge of the removed memory must still find its earlier words.
                    origin = (
                        {"merged_from": record.merged_from or record.memory_id} if isinstance(record, Version) else {}
                    )
                    table.update(record, **{field: target}, **origin)
        for memory in self._memories.all():
            if (newer := moved.get(memory.superseded_by)) and newer != memory.id:
                self._memories.table.update(memory, superseded_by=newer)
        loops = self._store.table(Loop, self._mind)
        for loop in loops.all():
            ties = tuple(dict.fromkeys(moved.get(tie, tie) for tie in loop.linked_entity_ids))
            loops.update(loop, linked_entity_ids=ties, synthesis_id=moved.get(loop.synthesis_id, loop.synthesis_id))
