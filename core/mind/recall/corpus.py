"""In-memory indexes of one mind's memories: by context, by entity, by time and by length."""

from bisect import bisect_left, insort
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Generic, Protocol, TypeVar


class RankableMemory(Protocol):
    """What ranking reads of a memory."""

    @property
    def content(self) -> str: ...
    @property
    def at(self) -> datetime: ...
    @property
    def context(self) -> str: ...
    @property
    def entity(self) -> str: ...


M = TypeVar("M", bound=RankableMemory)

_MAX_INSERTIONS = 100


class Corpus(Generic[M]):
    """Kept in memory between searches and changed in place, so that one new memory costs almost nothing."""

    def __init__(self) -> None:
        self.memories: dict[int, M] = {}
        self.sizes: dict[int, int] = {}
        self.by_entity: dict[str, set[int]] = {}
        self.contexts: dict[str, list[int]] = {}
        self.context_of: dict[int, str] = {}
        self._positions: dict[int, int] = {}
        self._total = 0
        self._timeline: list[int] = []
        self._unsorted: set[int] = set()

    @property
    def mean_size(self) -> float:
        """The mean size of a memory in UTF-8 bytes, by which a Chinese character weighs about half an English word."""
        return self._total / len(self.sizes) if self._total else 1.0

    def update(self, fresh: Mapping[int, M], gone: Collection[int] = ()) -> None:
        """Take in new and changed memories, and drop those that are gone."""
        if gone or not self.memories.keys().isdisjoint(fresh):
            leaving = {*gone, *fresh}
            self._timeline = [doc for doc in self._timeline if doc not in leaving]
            self._unsorted -= leaving
        self._unsorted.update(fresh)
        joined: dict[str, list[int]] = {}
        for doc in (*gone, *fresh):
            if old := self.memories.pop(doc, None):
                self._total -= self.sizes.pop(doc)
                self.by_entity[old.entity].discard(doc)
                if self.context_of.pop(doc, None):
                    joined[old.context] = []
                    del self._positions[doc]
        for doc, memory in fresh.items():
            self.memories[doc] = memory
            self.sizes[doc] = size = len(memory.content.encode())
            self._total += size
            self.by_entity.setdefault(memory.entity, set()).add(doc)
            if memory.context:
                joined.setdefault(memory.context, []).append(doc)
        for context, docs in joined.items():
            members = [doc for doc in self.contexts.pop(context, ()) if doc in self.context_of and doc not in fresh]
            if members := sorted(members + docs, key=lambda doc: (self.memories[doc].at, doc)):
                self.contexts[context] = members
                self.context_of.update(dict.fromkeys(docs, context))
                self._positions.update(zip(members, range(len(members)), strict=True))

    def between(self, start: datetime, end: datetime) -> list[int]:
        """The memories from `start` up to `end`."""
        timeline = self._sort_by_time()
        return timeline[bisect_left(timeline, start, key=self._at) : bisect_left(timeline, end, key=self._at)]

    def years(self) -> range:
        """The years that the memories span, and one on either side for the sake of time zones."""
        timeline = self._sort_by_time()
        return range(self._at(timeline[0]).year - 1, self._at(timeline[-1]).year + 2) if timeline else range(0)

    def around(self, doc: int, count: int) -> tuple[list[int], list[int]]:
        """Up to `count` memories just before `doc` in its context, and as many just after it, each in order."""
        place = self._positions.get(doc)
        if place is None:
            return [], []
        members = self.contexts[self.context_of[doc]]
        return members[place - count if place > count else 0 : place], members[place + 1 : place + 1 + count]

    def is_first_in_context(self, doc: int) -> bool:
        """Whether `doc` is the first of several in its context."""
        return self._positions.get(doc) == 0 and len(self.contexts[self.context_of[doc]]) > 1

    def _at(self, doc: int) -> datetime:
        return self.memories[doc].at

    def _sort_by_time(self) -> list[int]:
        # Few questions name a time, so memories are put in order only when one does.
        if len(self._unsorted) > _MAX_INSERTIONS:
            self._timeline = sorted(self.memories, key=self._at)
        else:
            for doc in self._unsorted:
                insort(self._timeline, doc, key=self._at)
        self._unsorted.clear()
        return self._timeline
