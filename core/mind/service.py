"""`Mind`: one mind's services, and the operations that need several of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from ..text.strings import fold
from ..when.instants import parse_instant
from .access import AreaAccess
from .identity.anchors import Anchors
from .identity.consent import EMOTIONAL_TRACKING, IDENTITY_OBSERVATION, Consent
from .identity.cores import Identity
from .identity.feelings import Feelings
from .identity.loops import Loops
from .identity.records import Direction, Feeling, Loop
from .memory.filters import MemoryFilter, Order, sort_memories
from .memory.links import Links
from .memory.memories import Memories
from .memory.pairings import Pairings
from .memory.records import ME, Memory
from .memory.subjects import Subjects
from .work.projects import NamedRecords
from .work.records import Agent, Project

if TYPE_CHECKING:
    from ..people.service import People
    from ..review.service import Review
    from ..settings import Settings
    from ..store import Store
    from .detail import MemoryDetail
    from .identity.consent_requests import ConsentRequests
    from .memory.merging import MemoryMerger
    from .proposals import MindProposals
    from .recall.retriever import RecallResult
    from .recall.service import MemorySearch
    from .wakes.run_limits import RunLimits
    from .wakes.runs import RunLog
    from .wakes.skills import Skills
    from .work.letters import Letters
    from .work.pulse import Pulse
    from .work.tasks import Tasks

_MAX_RANKED = 500  # how many of a query's best matches are put in another order


class Mind:
    """One tenant's long-term memory. Making one reads no file."""

    def __init__(
        self,
        store: Store,
        settings: Settings,
        name: str,
        *,
        all_names: Sequence[str],
        open_mind: Callable[[str], Mind],
        people: Callable[[], People],
        review: Callable[[], Review],
        memory_search: Callable[[], MemorySearch],
    ) -> None:
        """The other areas' services come as functions, so that each is loaded only if it is used."""
        self.store = store
        self.settings = settings
        self.name = name
        self.all_names = all_names
        self.open_mind = open_mind
        self._people = people
        self._review = review
        self._memory_search = memory_search
        self._access = AreaAccess(store, settings.server.areas)

    @property
    def people(self) -> People:
        """The user's People."""
        return self._people()

    @property
    def review(self) -> Review:
        """The whole review queue. `proposals` is this mind's part of it."""
        return self._review()

    @property
    def memory_search(self) -> MemorySearch:
        """Recall, similar memories and embeddings."""
        return self._memory_search()

    @cached_property
    def memories(self) -> Memories:
        """Memories as they are stored. `observe`, `edit` and `with_names` here add names, dates and consent."""
        return Memories(self.store, self.name)

    @cached_property
    def links(self) -> Links:
        """Links between memories."""
        return Links(self.store, self.name, self.memories)

    @cached_property
    def subjects(self) -> Subjects:
        """The entities and people that memories are about."""
        return Subjects(self.store, self.name, self._access, self.memories, self.identity, self._people)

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
    def merging(self) -> MemoryMerger:
        """Finding and merging repeats."""
        from .memory.merging import MemoryMerger

        return MemoryMerger(self.store, self.name, self.memories, self.links)

    @cached_property
    def proposals(self) -> MindProposals:
        """This mind's part of the review queue."""
        from .proposals import MindProposals

        return MindProposals(self.store, self.name, self._access, self._review)

    @cached_property
    def tasks(self) -> Tasks:
        """Its own tasks, and those delegated to it."""
        from .work.tasks import Tasks

        return Tasks(self.store, self.name, self.all_names, self.run_limits.check_delegations)

    @cached_property
    def letters(self) -> Letters:
        """Letters received and sent."""
        from .work.letters import Letters

        return Letters(self.store, self.name, self.all_names)

    @cached_property
    def projects(self) -> NamedRecords[Project]:
        """Where longer pieces of work stand."""
        return NamedRecords(self.store, self.name, Project)

    @cached_property
    def agents(self) -> NamedRecords[Agent]:
        """What each agent can do."""
        return NamedRecords(self.store, self.name, Agent)

    @cached_property
    def skills(self) -> Skills:
        """Skills learned from successful runs."""
        from .wakes.skills import Skills

        return Skills(self.store, self.name)

    @cached_property
    def run_log(self) -> RunLog:
        """The policy and the runs."""
        from .wakes.runs import RunLog

        return RunLog(self.store, self.name)

    @cached_property
    def run_limits(self) -> RunLimits:
        """The limits on the run that this process belongs to, if any."""
        from .wakes.run_limits import RunLimits

        return RunLimits(self.store, self.name, self.run_log)

    def pulse(self) -> Pulse:
        """The tasks, loops and projects that have waited too long."""
        from .work.pulse import read_pulse

        return read_pulse(self.store, self.name, self.all_names)

    @cached_property
    def consent(self) -> Consent:
        """What the user allows this mind."""
        return Consent(self.store, self.name, self.settings.mind.consent_domains)

    @cached_property
    def consent_requests(self) -> ConsentRequests:
        """Asking the user for consent through the review queue."""
        from .identity.consent_requests import ConsentRequests

        return ConsentRequests(self.store, self.name, self.consent, self.proposals, self._review)

    @property
    def is_user(self) -> bool:
        """Whether the caller has the user's role, and not an agent's."""
        return self.store.is_user

    def can_access(self, area: str) -> bool:
        """Whether the caller may see `area`. The user sees all of them."""
        return self._access.allows(area)

    def require_consent(self, domain: str, what: str) -> None:
        """Refuse an agent's act unless the user consents to `domain`.

        Call it before opening a change, since the error would take its log line back with the rest.
        """
        if not self.is_user:
            self.consent_requests.require(domain, what)

    def with_names(self, memories: Iterable[Memory]) -> list[Memory]:
        """`memories` for a reader: with their mind, and with the present id and name of what each is about."""
        listed = list(memories)
        about = self._subject_fields({memory.entity for memory in listed})
        return [replace(memory, mind=self.name, **about[memory.entity]) for memory in listed]

    def observe(
        self,
        content: str,
        *,
        about: str | None = None,
        entity_type: str | None = None,
        at: datetime | str | None = None,
        supersedes: Sequence[str] = (),
        **fields: Any,
    ) -> Memory:
        """Keep a memory `about` a name or an id. `fields` are its mode, context, tags, territory and texture.

        Without `about`, it is about the one known person whom it names, or else the subject of what it `supersedes`.
        """
        when, replaced = parse_instant(at, self.store.clock), [self.memories.get(each) for each in supersedes]
        inherited = next((each.entity for each in replaced if each.entity), "")
        implied = (self.subjects.find_named_person(content) or inherited) if about is None else ""
        about = about or ""
        if ME in (fold(about), implied):
            self.require_consent(IDENTITY_OBSERVATION, "a memory about the user")
        with self.store.change("remember"):
            entity = self.subjects.ensure(about, entity_type) if about.strip() else implied
            memory = self.memories.observe(content, entity=entity, at=when, **fields)
            for each in replaced:
                self.memories.supersede(each.id, memory.id)
            return self.with_names([memory])[0]

    def edit(
        self, reference: str | int, *, about: str | None = None, at: datetime | str | None = None, **fields: Any
    ) -> Memory:
        """Change a memory and keep its old version. An empty `about` clears its entity."""
        when, memory = parse_instant(at, self.store.clock), self.memories.get(reference)
        changes_user_memory = memory.entity == ME and fields.get("content") is not None
        if changes_user_memory or (about and fold(about) == ME):
            self.require_consent(IDENTITY_OBSERVATION, "a memory about the user")
        with self.store.change("edit"):
            entity = about and about.strip() and self.subjects.ensure(about)
            return self.with_names([self.memories.edit(memory.id, entity=entity, at=when, **fields)])[0]

    def engage(self, reference: str | int, note: str = "") -> Memory:
        """Return to a memory on purpose. Three times advance its phase; two, if a burning paradox is tied to it."""
        with self.store.change("process"):
            memory = self.memories.get(reference)
            burning = any(loop.mode == "paradox" and loop.status == "burning" for loop in self.loops_of(memory))
            return self.with_names([self.memories.engage(memory.id, note, needed=2 if burning else 3)])[0]

    def resolve_ties(self, references: Sequence[str]) -> list[str]:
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
        from .detail import MemoryDetail

        with self.store.reading():
            memory = self.memories.get(reference)
            return MemoryDetail(
                memory=self.with_names([memory])[0],
                links=self.links.list_neighbours(memory),
                versions=self.memories.versions(memory),
                notes=self.memories.engagements(memory),
                anchors=[anchor for anchor in self.anchors.list() if anchor.triggers_memory_id == memory.id],
                loops=self.loops_of(memory),
            )

    def recall(self, words: str, *, memory_filter: MemoryFilter | None = None, **options: Any) -> RecallResult:
        """The memories that best answer `words`. `options` are those of `MemorySearch.recall`."""
        keep = memory_filter.passes if memory_filter and memory_filter != MemoryFilter() else None
        recall = self.memory_search.recall(words, mind=self.name, keep=keep, **options)
        named = self.with_names(result.memory for result in recall.results)
        self.pairings.log_recall([result.memory.id for result in recall.results if not result.below_threshold])
        results = [replace(result, memory=memory) for result, memory in zip(recall.results, named, strict=True)]
        return replace(recall, results=results)

    def query(self, memory_filter: MemoryFilter, words: str = "", order: Order | None = None) -> list[Memory]:
        """The stored memories that pass `memory_filter` and hold any of `words`: the best match or the newest first."""
        if not words.strip():
            return sort_memories(filter(memory_filter.passes, self.memories.all()), order or "recency")
        recall = self.memory_search.recall(words, mind=self.name, keep=memory_filter.passes, limit=_MAX_RANKED)
        found = [
            result.memory for result in recall.results if result.parts.get("words") or result.parts.get("supersedes")
        ]
        return found if order in (None, "relevance") else sort_memories(found, order)

    def feel(self, about: str, feeling: str, intensity: float, direction: Direction, context: str = "") -> Feeling:
        """Record a feeling. One that comes from the other side, or is shared, needs the user's consent."""
        if direction != "toward":
            self.require_consent(EMOTIONAL_TRACKING, f"a feeling with direction {direction}")
        with self.store.change("feel"):
            stored = self.feelings.feel(self.subjects.ensure(about), feeling, intensity, direction, context)
            return replace(stored, **self._subject_fields([stored.entity])[stored.entity])

    def list_feelings(self, about: str = "") -> list[Feeling]:
        """The feelings about one subject, or about all, newest first."""
        found = self.feelings.list_about(self.subjects.filter_values(about))
        named = self._subject_fields({feeling.entity for feeling in found})
        return [replace(feeling, **named[feeling.entity]) for feeling in found]

    def _subject_fields(self, values: Iterable[str]) -> dict[str, dict[str, str]]:
        with self.store.reading():
            ids = {value: self.subjects.canonical(value) for value in values}
            names = self.subjects.names(ids.values())
        return {value: {"entity": now, "entity_name": names.get(now, ("",))[0]} for value, now in ids.items()}
