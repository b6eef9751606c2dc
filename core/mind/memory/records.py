"""Memories, their versions and links, and the entities that they are about."""

from datetime import datetime
from typing import ClassVar, Literal, get_args

from ...store import DetailedRecord, Kind, MergeRules, Record
from .texture import Grip, Phase, Resonance, Salience, Strength, Territory, Vividness

ME = "me"
"""The entity that is the user."""

Mode = Literal["observe", "journal", "whisper", "dream", "synthesis"]
EntityType = Literal["person", "project", "agent", "concept", "place", "organization"]
ENTITY_TYPES: tuple[EntityType, ...] = get_args(EntityType)


class Memory(DetailedRecord, frozen=True, kw_only=True):
    """Something that a mind keeps, with its texture."""

    stored_as: ClassVar[Kind] = Kind(
        noun="memory",
        area="mind",
        table="memories",
        prefix="memory",
        derived=("entity_name", "mind"),
        hidden=("touched", "steps_faded", "grip_was", "toward_phase"),
        refers=("entity", "drawn_from", "superseded_by"),
        merge=MergeRules(
            together=(("grip", "vividness", "grip_was", "steps_faded"), ("phase", "toward_phase")),
            greatest=("engagements", "novelty", "touched"),
            automatic=("grip", "vividness", "phase"),
        ),
    )

    id: str = ""
    content: str
    at: datetime
    context: str = ""
    """The conversation or occasion that it belongs to."""
    entity: str = ""
    """What it is about: the id of an entity, a person or an identity core, or `me`."""
    entity_name: str = ""
    mind: str = ""
    tags: tuple[str, ...] = ()
    mode: Mode = "observe"
    territory: Territory = "episodic"
    salience: Salience = "active"
    vividness: Vividness = "vivid"
    grip: Grip = "present"
    charge: tuple[str, ...] = ()
    somatic: str = ""
    phase: Phase = "fresh"
    engagements: int = 0
    novelty: float = 0.0
    """Rises each time that a dream visits it."""
    drawn_from: tuple[str, ...] = ()
    """The memories that a dream fragment quotes. Purging one of them purges the fragment."""
    superseded_by: str = ""
    """The memory that took its place when the facts changed."""
    touched: datetime | None = None
    """When it was last engaged with or edited. Fading counts from then, or from `created`."""
    steps_faded: int = 0
    grip_was: Grip | None = None
    """The grip that it had before it faded."""
    toward_phase: int = 0
    """Engagements since the phase last moved."""

    @property
    def label(self) -> str:
        return self.content

    def words(self) -> str:
        return " ".join((*self.tags, *self.charge, self.somatic))


class Version(DetailedRecord, frozen=True, kw_only=True):
    """A memory as it was before an edit, or another memory that was merged into it."""

    stored_as: ClassVar[Kind] = Kind(
        noun="version",
        area="mind",
        table="versions",
        prefix="version",
        needs={"memory_id": Memory},
        refers=("entity", "merged_from", "drawn_from"),
    )

    id: str = ""
    memory_id: str
    content: str
    at: datetime
    context: str = ""
    entity: str = ""
    tags: tuple[str, ...] = ()
    territory: Territory = "episodic"
    salience: Salience = "active"
    vividness: Vividness = "vivid"
    grip: Grip = "present"
    charge: tuple[str, ...] = ()
    somatic: str = ""
    phase: Phase = "fresh"
    reason: str = ""
    merged_from: str = ""
    drawn_from: tuple[str, ...] = ()


class Engagement(DetailedRecord, frozen=True, kw_only=True):
    """One deliberate return to a memory."""

    stored_as: ClassVar[Kind] = Kind(
        noun="engagement", area="mind", table="engagements", prefix="engagement", needs={"memory_id": Memory}
    )

    id: str = ""
    memory_id: str
    note: str = ""

    @property
    def label(self) -> str:
        return self.note


class Link(Record, frozen=True, kw_only=True):
    """How one memory leads to another."""

    stored_as: ClassVar[Kind] = Kind(
        noun="link",
        area="mind",
        table="links",
        prefix="link",
        needs={"source_id": Memory, "target_id": Memory},
        merge=MergeRules(same=("source_id", "target_id", "resonance_type"), automatic=("strength",)),
    )

    id: str = ""
    source_id: str
    target_id: str
    resonance_type: Resonance = "semantic"
    strength: Strength = "present"
    bidirectional: bool = True

    def other(self, memory_id: str) -> str:
        """The end that is not `memory_id`."""
        return self.target_id if self.source_id == memory_id else self.source_id


class Entity(DetailedRecord, frozen=True, kw_only=True):
    """A project, agent, concept, place or organization. People are kept in People."""

    stored_as: ClassVar[Kind] = Kind(
        noun="entity",
        area="mind",
        table="entities",
        prefix="entity",
        hidden=("guessed", "person_id"),
        refers=("person_id",),
        merge=MergeRules(same=("name",)),
    )

    id: str = ""
    name: str
    entity_type: EntityType = "concept"
    description: str = ""
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    guessed: bool = False
    """A memory named it and nobody said what it is, so it may turn out to be a person."""
    person_id: str = ""
    """The person that it turned out to be. From then on it only refers to them."""

    @property
    def label(self) -> str:
        return "" if self.person_id else self.name

    def words(self) -> str:
        return "" if self.person_id else " ".join((self.description, *self.aliases, *self.tags))


class Relation(DetailedRecord, frozen=True, kw_only=True):
    """How one entity or person stands to another."""

    stored_as: ClassVar[Kind] = Kind(
        noun="relation",
        area="mind",
        table="relations",
        prefix="relation",
        refers=("from_entity_id", "to_entity_id"),
        merge=MergeRules(same=("from_entity_id", "to_entity_id", "relation_type")),
    )

    id: str = ""
    from_entity_id: str
    to_entity_id: str
    relation_type: str
    description: str = ""


class Pairing(Record, frozen=True, kw_only=True):
    """How often two memories were recalled together."""

    stored_as: ClassVar[Kind] = Kind(
        noun="pairing",
        area="mind",
        table="pairings",
        prefix="pairing",
        refers=("memory_ids",),
        merge=MergeRules(same=("memory_ids",), greatest=("times",)),
    )

    id: str = ""
    memory_ids: tuple[str, str]
    times: int = 1


class Tuning(Record, frozen=True, kw_only=True):
    """How alike two memories must be for upkeep to propose a link. A mind has at most one."""

    stored_as: ClassVar[Kind] = Kind(
        noun="tuning",
        area="mind",
        table="tunings",
        prefix="tuning",
        merge=MergeRules(single=True, automatic=("threshold",)),
    )

    id: str = ""
    threshold: float
