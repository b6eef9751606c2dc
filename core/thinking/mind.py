"""One mind, with its services and what needs several of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from ..mind.anchors import Anchors
from ..mind.consent import EMOTIONAL_TRACKING, IDENTITY_OBSERVATION, Consent
from ..mind.dossiers import Dossiers
from ..mind.feelings import Feelings
from ..mind.identity import Identity
from ..mind.identity_records import Anchor, Direction, Feeling, Loop
from ..mind.links import Linked, Links
from ..mind.loops import Loops
from ..mind.memories import Memories
from ..mind.pairings import Pairings
from ..mind.records import ME, Engagement, Memory, Version
from ..mind.sieve import Order, Sieve, ordered
from ..mind.work_records import Agent, Project
from ..store.session import USER
from ..text import fold
from .moments import moment
from .subjects import Subjects

if TYPE_CHECKING:
    from ..companion import Companion
    from ..mind.ledger import Ledger
    from ..mind.letters import Letters
    from ..mind.merging import Merging
    from ..mind.pulse import Pulse
    from ..mind.skills import Skills
    from ..mind.tasks import Tasks
    from ..search.recall import Recall
    from .proposals import Proposals

_RANKED = 500  # how many of a query's best matches are put in another order


class MemoryDetail(msgspec.Struct, frozen=True, kw_only=True):
    """A memory with all that hangs on it."""

    memory: Memory
    links: list[Linked]
    versions: list[Version]
    notes: list[Engagement]
    anchors: list[Anchor]
    loops: list[Loop]


class Mind:
    """One tenant's long-term memory. Making one reads no file."""

    def __init__(self, muse: Companion, name: str) -> None:
        self.muse = muse
        self.name = name
        self.store = muse.store

    @cached_property
    def memories(self) -> Memories:
        """Memories as they are stored. `observe`, `edit` and `shown` here add names, dates and consent."""
        return Memories(self.store, self.name)

    @cached_property
    def links(self) -> Links:
        """Links between memories."""
        return Links(self.store, self.name, self.memories)

    @cached_property
    def subjects(self) -> Subjects:
        """The entities and people that memories are about."""
        return Subjects(self)

    @cached_property
    def identity(self) -> Identity:
        """Cores and vows."""
        return Identity(self.store, self.name)

    @cached_property
    def anchors(self) -> Anchors:
        """Phrases that call up a memory."""
        return Anchors(self.store, self.name, self.memories)

    @cached_property
    def loops(self) -> Loops:
        """Open loops and paradoxes."""
        return Loops(self.store, self.name, self.memories, self.identity)

    @cached_property
    def feelings(self) -> Feelings:
        """State, feelings and desires."""
        return Feelings(self.store, self.name)

    @cached_property
    def pairings(self) -> Pairings:
        """Which memories are recalled together."""
        return Pairings(self.store, self.name, self.memories)

    @cached_property
    def merging(self) -> Merging:
        """Finding and merging repeats."""
        from ..mind.merging import Merging

        return Merging(self.store, self.name, self.memories, self.links)

    @cached_property
    def proposals(self) -> Proposals:
        """This mind's share of the review queue."""
        from .proposals import Proposals

        return Proposals(self)

    @cached_property
    def tasks(self) -> Tasks:
        """Its own tasks, and those delegated to it."""
        from ..mind.tasks import Tasks

        return Tasks(self.store, self.name, self.muse.mind_names)

    @cached_property
    def letters(self) -> Letters:
        """Letters received and sent."""
        from ..mind.letters import Letters

        return Letters(self.store, self.name, self.muse.mind_names)

    @cached_property
    def projects(self) -> Dossiers[Project]:
        """Where longer pieces of work stand."""
        return Dossiers(self.store, self.name, Project)

    @cached_property
    def agents(self) -> Dossiers[Agent]:
        """What each agent can do."""
        return Dossiers(self.store, self.name, Agent)

    @cached_property
    def skills(self) -> Skills:
        """What successful runs have left."""
        from ..mind.skills import Skills

        return Skills(self.store, self.name)

    @cached_property
    def ledger(self) -> Ledger:
        """The policy and the runs."""
        from ..mind.ledger import Ledger

        return Ledger(self.store, self.name)

    def pulse(self) -> Pulse:
        """What it meant to do and has left waiting."""
        from ..mind.pulse import pulse

        return pulse(self.store, self.name, self.muse.mind_names)

    @property
    def consent(self) -> Consent:
        """What the user allows this mind."""
        return Consent(self.store, self.name, self.muse.settings.mind.consent_domains)

    @property
    def is_user(self) -> bool:
        """Whether the caller is the user, and no agent."""
        return self.store.actor == USER

    def reaches(self, area: str) -> bool:
        """Whether the caller may see `area`. The user sees all of them."""
        return self.is_user or area in self.muse.settings.server.areas

    def gate(self, domain: str, what: str) -> None:
        """Refuse an agent's act unless the user consents to `domain`.

        Call it before opening a change, since the error would take its log line back with the rest.
        """
        if not self.is_user:
            from .consenting import require

            require(self, domain, what)

    def shown(self, memories: Iterable[Memory]) -> list[Memory]:
        """`memories` for a reader: with their mind, and with the present id and name of what each is about."""
        listed = list(memories)
        about = self._about({memory.entity for memory in listed})
        return [replace(memory, mind=self.name, **about[memory.entity]) for memory in listed]

    def observe(
        self,
        content: str,
        *,
        about: str = "",
        entity_type: str | None = None,
        at: datetime | str | None = None,
        **fields: Any,
    ) -> Memory:
        """Keep a memory `about` a name or an id. `fields` are its mode, context, tags, territory and texture."""
        when = moment(at, self.store.clock)
        if fold(about) == ME:
            self.gate(IDENTITY_OBSERVATION, "a memory about the user")
        with self.store.change("remember"):
            entity = self.subjects.ensure(about, entity_type) if about.strip() else ""
            return self.shown([self.memories.observe(content, entity=entity, at=when, **fields)])[0]

    def edit(
        self, reference: str | int, *, about: str | None = None, at: datetime | str | None = None, **fields: Any
    ) -> Memory:
        """Change a memory and keep its old version. An empty `about` unties it from its entity."""
        when, memory = moment(at, self.store.clock), self.memories.get(reference)
        reworded = memory.entity == ME and fields.get("content") is not None
        if reworded or (about and fold(about) == ME):
            self.gate(IDENTITY_OBSERVATION, "a memory about the user")
        with self.store.change("edit"):
            entity = about and about.strip() and self.subjects.ensure(about)
            return self.shown([self.memories.edit(memory.id, entity=entity, at=when, **fields)])[0]

    def engage(self, reference: str | int, note: str = "") -> Memory:
        """Return to a memory on purpose. Three times advance its phase; two, if a burning paradox is tied to it."""
        with self.store.change("process"):
            memory = self.memories.get(reference)
            burning = any(loop.mode == "paradox" and loop.status == "burning" for loop in self.loops_of(memory))
            return self.shown([self.memories.engage(memory.id, note, needed=2 if burning else 3)])[0]

    def ties(self, references: Sequence[str]) -> list[str]:
        """The ids of the memories, cores, entities and people that a loop is to be tied to."""
        return [
            self.memories.get(each).id if fold(each).startswith("memory-") else self.subjects.get(each).id
            for each in references
        ]

    def loops_of(self, memory: Memory) -> list[Loop]:
        """The open loops that name `memory` or what it is about, or for whose cores it is evidence."""
        own = {memory.id, self.subjects.canonical(memory.entity)}
        loops = self.loops.list()
        return [loop for loop in loops if not own.isdisjoint(map(self.subjects.canonical, self.loops.ties(loop)))]

    def detail(self, reference: str | int) -> MemoryDetail:
        """One memory with its links, versions, notes, anchors and loops. Reading it changes nothing."""
        with self.store.reading():
            memory = self.memories.get(reference)
            return MemoryDetail(
                memory=self.shown([memory])[0],
                links=self.links.around(memory),
                versions=self.memories.versions(memory),
                notes=self.memories.engagements(memory),
                anchors=[anchor for anchor in self.anchors.list() if anchor.triggers_memory_id == memory.id],
                loops=self.loops_of(memory),
            )

    def recall(self, words: str, *, sieve: Sieve | None = None, **options: Any) -> Recall:
        """The memories that best answer `words`. `options` are those of `Search.recall`."""
        keep = sieve.passes if sieve and sieve != Sieve() else None
        recall = self.muse.search.recall(words, mind=self.name, keep=keep, **options)
        shown = self.shown(result.memory for result in recall.results)
        self.pairings.note([result.memory.id for result in recall.results if not result.below_threshold])
        results = [replace(result, memory=memory) for result, memory in zip(recall.results, shown, strict=True)]
        return replace(recall, results=results)

    def query(self, sieve: Sieve, words: str = "", order: Order | None = None) -> list[Memory]:
        """The stored memories that pass `sieve` and hold any of `words`: the best match or the newest first."""
        if not words.strip():
            return ordered(filter(sieve.passes, self.memories.all()), order or "recency")
        recall = self.muse.search.recall(words, mind=self.name, keep=sieve.passes, limit=_RANKED)
        found = [result.memory for result in recall.results if result.parts.get("words")]
        return found if order in (None, "relevance") else ordered(found, order)

    def feel(self, about: str, feeling: str, intensity: float, direction: Direction, context: str = "") -> Feeling:
        """Record a feeling. One that comes from the other side, or is shared, needs the user's consent."""
        if direction != "toward":
            self.gate(EMOTIONAL_TRACKING, f"a feeling with direction {direction}")
        with self.store.change("feel"):
            felt = self.feelings.feel(self.subjects.ensure(about), feeling, intensity, direction, context)
            return replace(felt, **self._about([felt.entity])[felt.entity])

    def felt(self, about: str = "") -> list[Feeling]:
        """The feelings about one subject, or about all, newest first."""
        found = self.feelings.toward(self.subjects.matching(about))
        named = self._about({feeling.entity for feeling in found})
        return [replace(feeling, **named[feeling.entity]) for feeling in found]

    def _about(self, values: Iterable[str]) -> dict[str, dict[str, str]]:
        with self.store.reading():
            ids = {value: self.subjects.canonical(value) for value in values}
            names = self.subjects.names(ids.values())
        return {value: {"entity": now, "entity_name": names.get(now, ("",))[0]} for value, now in ids.items()}
