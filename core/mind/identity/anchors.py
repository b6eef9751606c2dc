"""Anchors: phrases that call up a memory."""

from collections.abc import Collection

from tinydb import where

from ... import limits
from ...store import Store
from ...text.strings import fold
from ..memory.memories import Memories
from ..memory.records import Memory
from ..text_matching import PhraseMatcher
from .records import Anchor


def _build_matcher(anchors: Collection[Anchor]) -> PhraseMatcher:
    return PhraseMatcher({anchor.id: [anchor.content] for anchor in anchors}, nested=True)


class Anchors:
    """One mind's anchors."""

    def __init__(self, store: Store, mind: str, memories: Memories) -> None:
        self._store = store
        self._memories = memories
        self.table = store.table(Anchor, mind)

    def create(self, content: str, anchor_type: str = "", memory: str | int = "") -> Anchor:
        """Keep an anchor, for `memory` if one is named. The same one twice is kept once."""
        content = limits.check_title(content, "anchor")
        anchor_type = fold(limits.check_title(anchor_type, "anchor type", required=False)) or "lexical"
        with self._store.change("anchor"):
            memory_id = self._memories.get(memory).id if memory else ""
            for known in self.list(anchor_type):
                if (fold(known.content), known.triggers_memory_id) == (fold(content), memory_id):
                    return known
            return self.table.add(Anchor(content=content, anchor_type=anchor_type, triggers_memory_id=memory_id))

    def check(self, text: str) -> list[tuple[Anchor, Memory | None]]:
        """The anchors that occur in `text`, in its order, each with the memory that it calls up."""
        found = filter(None, map(self.table.get, self.table.cached(_build_matcher).find(text)))
        return [(anchor, self._memories.table.get(anchor.triggers_memory_id)) for anchor in found]

    def list(self, anchor_type: str = "") -> list[Anchor]:
        """The anchors, or those of one type."""
        return (
            self.table.search(where("anchor_type") == wanted) if (wanted := fold(anchor_type)) else [*self.table.all()]
        )
