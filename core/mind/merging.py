"""Making one memory out of two that say the same."""

import re
from collections.abc import Hashable

from ..errors import MuseError
from ..store import Store
from ..text import fold
from .identity_records import Anchor, Loop
from .links import Links
from .memories import Memories
from .records import Engagement, Memory, Version
from .removal import forget
from .texture import GRIPS, PHASES, SALIENCES, VIVIDNESSES
from .words import MOST_IN_A_LIST

_MARKS = re.compile(r"[\s,.!;:。、\"“”]+(?!\d)|\s+")


def plain_words(memory: Memory) -> str:
    """A memory's words without case, spaces or the punctuation that changes no meaning."""
    return _MARKS.sub("", fold(memory.content))


def keeper_first(memory: Memory) -> tuple[int, int, int]:
    """The key that puts first the memory that a merge should keep: the firmest, then the earliest."""
    return GRIPS.index(memory.grip), SALIENCES.index(memory.salience), memory.number


class Merging:
    """Merges in one mind. The memory that goes stays readable as a version of the one that is kept."""

    def __init__(self, store: Store, mind: str, memories: Memories, links: Links) -> None:
        self._store = store
        self._mind = mind
        self._memories = memories
        self._links = links

    def repeats(self) -> list[list[Memory]]:
        """Groups with the same words, entity and context, the keeper first. An episode on another day is no repeat."""
        groups: dict[Hashable, list[Memory]] = {}
        for memory in self._memories.all():
            day = self._store.clock.day(memory.at) if memory.territory == "episodic" else None
            groups.setdefault((plain_words(memory), memory.entity, memory.context, day), []).append(memory)
        return [sorted(group, key=keeper_first) for group in groups.values() if len(group) > 1]

    def merge(self, into: str | int, *others: str | int) -> Memory:
        """Fold `others` into one memory, which gains their tags, charges, links and history, and the firmer texture."""
        with self._store.change("merge"):
            kept, going = self._memories.get(into), {(each := self._memories.get(one)).id: each for one in others}
            if kept.id in going:
                raise MuseError(f"Both are {kept.id}. A merge takes two different memories.")
            both = [kept, *going.values()]
            self._repoint(dict.fromkeys(going, kept.id))
            for memory in going.values():
                self._memories.keep_version(memory, of=kept, reason="merged")
                self._move_links(memory, kept)
            forget(self._store, self._mind, list(going.values()))
            return self._memories.table.update(
                kept,
                entity=next((memory.entity for memory in both if memory.entity), ""),
                somatic=next((memory.somatic for memory in both if memory.somatic), ""),
                tags=tuple(dict.fromkeys(tag for memory in both for tag in memory.tags))[:MOST_IN_A_LIST],
                charge=tuple(dict.fromkeys(word for memory in both for word in memory.charge))[:MOST_IN_A_LIST],
                drawn_from=tuple(dict.fromkeys(source for memory in both for source in memory.drawn_from)),
                grip=min((memory.grip_was or memory.grip for memory in both), key=GRIPS.index),
                salience=min((memory.salience for memory in both), key=SALIENCES.index),
                vividness=min((memory.vividness for memory in both), key=VIVIDNESSES.index),
                phase=max((memory.phase for memory in both), key=PHASES.index),
                engagements=sum(memory.engagements for memory in both),
                touched=self._store.clock.utc(),
                steps_faded=0,
                grip_was=None,
            )

    def _move_links(self, memory: Memory, kept: Memory) -> None:
        for link in self._links.touching(memory.id):
            other = link.other(memory.id)
            if other != kept.id and not self._links.joins(kept.id, other):
                self._links.table.update(link, **{"source_id" if link.source_id == memory.id else "target_id": kept.id})

    def _repoint(self, moved: dict[str, str]) -> None:
        for kind, field in ((Version, "memory_id"), (Engagement, "memory_id"), (Anchor, "triggers_memory_id")):
            table = self._store.table(kind, self._mind)
            for record in table.all():
                if target := moved.get(getattr(record, field)):
                    table.update(record, **{field: target})
        loops = self._store.table(Loop, self._mind)
        for loop in loops.all():
            ties = tuple(dict.fromkeys(moved.get(tie, tie) for tie in loop.linked_entity_ids))
            loops.update(loop, linked_entity_ids=ties, synthesis_id=moved.get(loop.synthesis_id, loop.synthesis_id))
