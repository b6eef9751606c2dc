"""Storing, editing, engaging with and fading memories."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from tinydb import where

from ... import limits
from ...errors import MuseError
from ...store import Store
from ...store.lookup import check_revision, find
from ..list_fields import parse_word_list
from . import texture
from .fading import fade_changes, touch_changes
from .records import Engagement, Memory, Mode, Version
from .successors import follow_successors

_CHOICES = {
    "territory": texture.TERRITORIES,
    "salience": texture.SALIENCES,
    "vividness": texture.VIVIDNESSES,
    "grip": texture.GRIPS,
    "phase": texture.PHASES,
}
_VERSIONED = ("content", "at", "context", "entity", "tags", "charge", "somatic", *_CHOICES)
_FADE_BATCH = 4_000  # the home's lock is let go between batches


class FadedMemory(NamedTuple):
    """One memory before and after fading."""

    before: Memory
    changes: dict[str, Any]


def by_time(memory: Memory) -> tuple[datetime, int, str]:
    """The key that puts memories in time order, and those of one instant in the order that they were kept."""
    return memory.at, len(memory.id), memory.id


def _entity_of(memory: Memory) -> tuple[str, ...]:
    return (memory.entity,) if memory.entity else ()


def _count_territories(memories: Collection[Memory]) -> Counter[str]:
    return Counter(memory.territory for memory in memories)


class Memories:
    """One mind's memories."""

    def __init__(self, store: Store, mind: str) -> None:
        self._store = store
        self.table = store.table(Memory, mind)
        self._versions = store.table(Version, mind)
        self._engagements = store.table(Engagement, mind)

    def __len__(self) -> int:
        return len(self.table)

    def all(self) -> Collection[Memory]:
        """Every memory, in the order that they were kept."""
        return self.table.all()

    def get(self, reference: str | int) -> Memory:
        """One memory, by its id, its number or a piece of its words."""
        return find(self.table, reference, listing="mind recall WORDS")

    def recent(self, limit: int = 20) -> list[Memory]:
        """The latest memories, newest first."""
        return heapq.nlargest(limit, reversed(list(self.all())), key=by_time)

    def about(self, entities: Iterable[str]) -> list[Memory]:
        """The memories about any of `entities`, newest first."""
        found = (memory for entity in entities for memory in self.table.lookup(_entity_of, entity))
        return sorted(found, key=by_time, reverse=True)

    def count_by_entity(self) -> dict[str, int]:
        """How many memories each entity in use has."""
        return {entity: len(held) for entity, held in self.table.index(_entity_of).items()}

    def count_by_territory(self) -> dict[str, int]:
        """How many memories each of the eight territories holds."""
        counts = self.table.cached(_count_territories)
        return {territory: counts[territory] for territory in texture.TERRITORIES}

    def versions(self, memory: Memory) -> list[Version]:
        """What `memory` was before each edit, oldest first."""
        return self._versions.search(where("memory_id") == memory.id)

    def engagements(self, memory: Memory) -> list[Engagement]:
        """Each deliberate return to `memory`, oldest first."""
        return self._engagements.search(where("memory_id") == memory.id)

    def observe(self, content: str, *, mode: Mode = "observe", drawn_from: Iterable[str] = (), **fields: Any) -> Memory:
        """Keep a memory. `fields` are those of the record; one that is None takes its default."""
        given = _validate_fields(fields | {"content": content})
        if mode == "whisper":
            given.setdefault("grip", "dormant")
            given.setdefault("salience", "background")
        given.setdefault("at", self._store.clock.utc())
        with self._store.change("remember"):
            return self.table.add(Memory(mode=mode, drawn_from=tuple(drawn_from), **given))

    def edit(
        self, reference: str | int, *, reason: str = "", expected_revision: int | None = None, **fields: Any
    ) -> Memory:
        """Change the fields that are not None, keeping the memory as it was as a version."""
        given = _validate_fields(fields)
        if not given:
            raise MuseError(f"Nothing to change. Give one of: {', '.join(_VERSIONED)}.")
        with self._store.change("edit"):
            memory = self.get(reference)
            check_revision(memory, expected_revision)
            if all(getattr(memory, name) == value for name, value in given.items()):
                return memory
            self.save_version(memory, of=memory, reason=limits.check_title(reason, "reason", required=False))
            if given.get("phase", memory.phase) != memory.phase:
                given["toward_phase"] = 0
            return self.table.update(memory, **touch_changes(memory, self._store.clock.utc()) | given)

    def supersede(self, reference: str | int, by: str | int) -> Memory:
        """Mark a memory as replaced `by` another, or with an empty `by` as current again. Its words stay."""
        with self._store.change("supersede"):
            memory, newer = self.get(reference), self.get(by) if by else None
            if newer and memory.id in (each.id for each in (newer, *self.list_successors(newer))):
                raise MuseError(f"{newer.id} cannot supersede {memory.id}, which is itself or has taken its place.")
            return self.table.update(memory, superseded_by=newer.id if newer else "")

    def list_successors(self, memory: Memory) -> list[Memory]:
        """The memories that took the place of `memory`, one after the other."""
        return list(follow_successors(memory, self.table.get))

    def save_version(self, memory: Memory, *, of: Memory, reason: str) -> Version:
        """Keep `memory` as it is now among the versions of `of`, inside the open change."""
        fields = {name: getattr(memory, name) for name in (*_VERSIONED, "details")}
        merged_from = "" if memory.id == of.id else memory.id
        return self._versions.add(
            Version(memory_id=of.id, reason=reason, merged_from=merged_from, drawn_from=memory.drawn_from, **fields)
        )

    def engage(self, reference: str | int, note: str = "", *, needed: int = 3) -> Memory:
        """Log a deliberate return. It undoes fading, and `needed` of them advance the phase by one."""
        note = limits.check_text(note, "note", required=False)
        with self._store.change("process"):
            memory = self.get(reference)
            self._engagements.add(Engagement(memory_id=memory.id, note=note))
            phase, toward = memory.phase, memory.toward_phase + 1
            if toward >= needed:
                phase, toward = texture.PHASES[min(texture.PHASES.index(phase) + 1, len(texture.PHASES) - 1)], 0
            fields = touch_changes(memory, self._store.clock.utc())
            return self.table.update(
                memory, phase=phase, toward_phase=toward, engagements=memory.engagements + 1, **fields
            )

    def fade(self, *, dry_run: bool = False) -> list[FadedMemory]:
        """Let untouched memories fade as far as is due. Fading is not recorded in history."""
        now = self._store.clock.utc()
        due = [FadedMemory(memory, changes) for memory in self.all() if (changes := fade_changes(memory, now))]
        for start in range(0, 0 if dry_run else len(due), _FADE_BATCH):
            with self._store.unrecorded():
                for before, _ in due[start : start + _FADE_BATCH]:
                    # Someone may have touched it since the list was drawn up.
                    if memory := self.table.get(before.id):
                        self.table.update(memory, **fade_changes(memory, now))
        return due

    def raise_novelty(self, visited: Iterable[Memory]) -> list[Memory]:
        """Raise the novelty of memories that a dream visited, and return those that are still there."""
        with self._store.unrecorded():
            current = filter(None, (self.table.get(memory.id) for memory in visited))
            return [self.table.update(memory, novelty=min(round(memory.novelty + 0.1, 2), 1.0)) for memory in current]


def _validate_fields(fields: dict[str, Any]) -> dict[str, Any]:
    given = {name: value for name, value in fields.items() if value is not None}
    for name, value in given.items():
        if name in _CHOICES:
            given[name] = limits.check_choice(value, name, _CHOICES[name])
        elif name == "content":
            given[name] = limits.check_text(value, "memory")
        elif name in ("context", "somatic"):
            given[name] = limits.check_title(value, name, required=False)
        elif name in ("tags", "charge"):
            given[name] = parse_word_list(value, name.removesuffix("s"))
        elif name not in _VERSIONED:
            raise MuseError(f"A memory has no {name} to set. It has: {', '.join(_VERSIONED)}.")
    return given
