"""The records of a mind's identity: cores, vows, anchors, loops, state, feelings and desires."""

from datetime import datetime
from typing import ClassVar, Literal, get_args

import msgspec

from ...store import DetailedRecord, Kind, MergeRules

LoopStatus = Literal["burning", "nagging", "background", "resolved", "abandoned"]
LoopMode = Literal["standard", "paradox"]
Direction = Literal["toward", "from", "mutual"]
DesireIntensity = Literal["burning", "persistent", "dreaming", "dormant", "fulfilled"]

LOOP_STATUSES: tuple[LoopStatus, ...] = get_args(LoopStatus)
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
DESIRE_INTENSITIES: tuple[DesireIntensity, ...] = get_args(DesireIntensity)


class CoreEvidence(msgspec.Struct, frozen=True, kw_only=True):
    """Evidence for or against a core."""

    at: datetime
    text: str = ""
    memory_id: str = ""


class Evolution(msgspec.Struct, frozen=True, kw_only=True):
    """What a core said until it evolved, and why it did."""

    at: datetime
    name: str
    content: str
    reason: str = ""


class Core(DetailedRecord, frozen=True, kw_only=True):
    """One part of a mind's identity. No tool overwrites or deletes it."""

    stored_as: ClassVar[Kind] = Kind(
        noun="core",
        area="mind",
        table="cores",
        prefix="core",
        refers=("evidence", "challenges"),
        merge=MergeRules(same=("name",), greatest=("weight",)),
    )

    id: str = ""
    name: str
    content: str
    category: str = "self"
    weight: float = 1.0
    evidence: tuple[CoreEvidence, ...] = ()
    challenges: tuple[CoreEvidence, ...] = ()
    history: tuple[Evolution, ...] = ()

    @property
    def label(self) -> str:
        return self.name

    def words(self) -> str:
        return f"{self.content} {self.category}"


class Vow(DetailedRecord, frozen=True, kw_only=True):
    """A promise. It never fades, and no tool overwrites or deletes it."""

    stored_as: ClassVar[Kind] = Kind(
        noun="vow",
        area="mind",
        table="vows",
        prefix="vow",
        merge=MergeRules(same=("content", "to_whom"), greatest=("reinforcements", "reinforced")),
    )

    id: str = ""
    content: str
    to_whom: str = ""
    grip: Literal["iron"] = "iron"
    salience: Literal["foundational"] = "foundational"
    reinforcements: int = 0
    reinforced: datetime | None = None

    @property
    def label(self) -> str:
        return self.content

    def words(self) -> str:
        return self.to_whom


class Anchor(DetailedRecord, frozen=True, kw_only=True):
    """A phrase that calls up a memory whenever it occurs."""

    stored_as: ClassVar[Kind] = Kind(
        noun="anchor",
        area="mind",
        table="anchors",
        prefix="anchor",
        refers=("triggers_memory_id",),
        merge=MergeRules(same=("content", "triggers_memory_id")),
    )

    id: str = ""
    content: str
    anchor_type: str = "lexical"
    triggers_memory_id: str = ""

    @property
    def label(self) -> str:
        return self.content


class Loop(DetailedRecord, frozen=True, kw_only=True):
    """Something unfinished. As a paradox, the tension between two cores."""

    stored_as: ClassVar[Kind] = Kind(
        noun="loop",
        area="mind",
        table="loops",
        prefix="loop",
        refers=("linked_entity_ids", "synthesis_id"),
        merge=MergeRules(together=(("status", "resolved", "synthesis_id"),)),
    )

    id: str = ""
    content: str
    status: LoopStatus = "nagging"
    mode: LoopMode = "standard"
    linked_entity_ids: tuple[str, ...] = ()
    """The cores, entities, people and memories that it is tied to."""
    resolution_note: str = ""
    resolved: datetime | None = None
    synthesis_id: str = ""
    """The memory that a resolved paradox left."""

    @property
    def is_open(self) -> bool:
        """Whether it is neither resolved nor abandoned."""
        return self.status not in ("resolved", "abandoned")

    @property
    def label(self) -> str:
        return self.content

    def words(self) -> str:
        return self.resolution_note


class State(DetailedRecord, frozen=True, kw_only=True):
    """How a mind is at present. It has at most one."""

    stored_as: ClassVar[Kind] = Kind(
        noun="state",
        area="mind",
        table="states",
        prefix="state",
        merge=MergeRules(single=True, automatic=("mood", "energy")),
    )

    id: str = ""
    mood: str = ""
    energy: float | str | None = None
    """From 0 to 1, or a word."""
    charges: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return self.mood


class Feeling(DetailedRecord, frozen=True, kw_only=True):
    """A feeling between the mind and someone, at one moment. The earlier ones are its history."""

    stored_as: ClassVar[Kind] = Kind(
        noun="feeling", area="mind", table="feelings", prefix="feeling", derived=("entity_name",), refers=("entity",)
    )

    id: str = ""
    entity: str
    entity_name: str = ""
    feeling: str
    intensity: float = 0.5
    direction: Direction = "toward"
    context: str = ""

    @property
    def label(self) -> str:
        return self.feeling

    def words(self) -> str:
        return self.context


class Desire(DetailedRecord, frozen=True, kw_only=True):
    """Something that a mind wants."""

    stored_as: ClassVar[Kind] = Kind(
        noun="desire",
        area="mind",
        table="desires",
        prefix="desire",
        merge=MergeRules(same=("want",), greatest=("returns", "felt")),
    )

    id: str = ""
    want: str
    category: str = ""
    intensity: DesireIntensity = "persistent"
    returns: int = 0
    """How often it came back."""
    felt: datetime | None = None

    @property
    def label(self) -> str:
        return self.want
