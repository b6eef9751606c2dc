"""Picking memories by their fields, and the orders that they are listed in."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from ...text.strings import fold
from .memories import by_time
from .records import Memory
from .texture import GRIPS, SALIENCES, VIVIDNESSES

Order = Literal["recency", "oldest", "grip", "salience", "vividness", "novelty", "engagements", "relevance"]

_SORT_KEYS: dict[Order, Callable[[Memory], Any]] = {
    "grip": lambda memory: GRIPS.index(memory.grip),
    "salience": lambda memory: SALIENCES.index(memory.salience),
    "vividness": lambda memory: VIVIDNESSES.index(memory.vividness),
    "novelty": lambda memory: -memory.novelty,
    "engagements": lambda memory: -memory.engagements,
}


@dataclass(frozen=True, kw_only=True)
class MemoryFilter:
    """What a memory must be. A field that is None or empty lets every memory through."""

    since: datetime | None = None
    before: datetime | None = None
    entities: Collection[str] | None = None
    territory: str | None = None
    grip: str | None = None
    salience: str | None = None
    vividness: str | None = None
    phase: str | None = None
    context: str | None = None
    charge: Sequence[str] = ()
    """Any one of these."""
    tags: Sequence[str] = ()
    """All of these."""

    def passes(self, memory: Memory) -> bool:
        """Whether `memory` is all that is asked."""
        return (
            (self.entities is None or memory.entity in self.entities)
            and (self.since is None or memory.at >= self.since)
            and (self.before is None or memory.at < self.before)
            and self.territory in (None, memory.territory)
            and self.grip in (None, memory.grip)
            and self.salience in (None, memory.salience)
            and self.vividness in (None, memory.vividness)
            and self.phase in (None, memory.phase)
            and (not self.context or self.context == memory.context)
            and (not self.charge or not _fold_all(self.charge).isdisjoint(_fold_all(memory.charge)))
            and (not self.tags or _fold_all(self.tags) <= _fold_all(memory.tags))
        )


def sort_memories(memories: Iterable[Memory], order: Order) -> list[Memory]:
    """`memories` in `order`, the newest first among equals. With no query to rank by, relevance is recency."""
    listed = sorted(memories, key=by_time, reverse=order != "oldest")
    return sorted(listed, key=_SORT_KEYS[order]) if order in _SORT_KEYS else listed


def _fold_all(words: Iterable[str]) -> set[str]:
    return set(map(fold, words))
