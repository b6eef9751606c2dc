"""What the mind screen lists: its shelves, each with its views, and the line that stands for each record."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...core.mind.identity_records import Anchor, Core, Desire, Feeling, Loop, State, Vow
from ...core.mind.memories import by_time
from ...core.mind.records import Entity, Link, Memory, Relation
from ...core.minds.mind import Mind
from ...core.phrases import dotted, short_day
from ...core.store import Record
from ..intents import Run
from ..text import ACCENT, ERROR, FAINT, MUTED, WARNING

Load = Callable[[Mind], Sequence[Any]]

_GRIPS = {"iron": "●●●●", "strong": "●●●·", "present": "●●··", "loose": "●···", "dormant": "····"}
_TONES = {"burning": ERROR, "nagging": WARNING}


class Entry(NamedTuple):
    """The line of one record: a word or a symbol for its state, its words, and a remark at the right."""

    state: str
    words: str
    aside: str = ""
    tone: str = MUTED
    faded: bool = False
    about: str = ""
    """Shown before the remark, where there is room."""


@dataclass(frozen=True)
class Shelf:
    """One tab of the mind screen."""

    name: str
    kinds: tuple[type[Record], ...]
    views: Mapping[str, Load]
    """The first is the one that it opens on."""
    invitation: str
    state_cells: int
    adds: str = ""
    """The palette line that adds one."""
    verbs: Mapping[str, tuple[str, Callable[[Any], Run | None]]] = field(default_factory=dict[str, Any])
    """By binding id: the footer's word, and the command for a record that it fits."""
    waiting: Load = lambda _: ()
    """What the number beside its name counts."""


def _newest(*kinds: type[Record]) -> Load:
    return lambda mind: [each for kind in kinds for each in reversed(list(mind.store.table(kind, mind.name).all()))]


def _in_time(memories: Collection[Memory]) -> list[Memory]:
    return sorted(memories, key=by_time, reverse=True)


def _memories(keep: Callable[[Memory], bool] | None = None) -> Load:
    def load(mind: Mind) -> Sequence[Memory]:
        memories = mind.memories.table.memo(_in_time)
        return list(filter(keep, memories)) if keep else memories

    return load


def _subjects(mind: Mind) -> Sequence[Record]:
    return [each for each in _newest(Entity, Relation)(mind) if not getattr(each, "person_id", "")]


def _identity(mind: Mind) -> Sequence[Record]:
    return [*mind.identity.cores(), *_newest(Vow, Anchor, Desire, State, Feeling)(mind)]


def _process(memory: Record) -> Run | None:
    return Run("mind process", {"memory": memory.id}) if isinstance(memory, Memory) else None


def _closing(*, abandon: bool) -> Callable[[Loop], Run | None]:
    return lambda loop: Run("mind resolve", {"loop": loop.id, "abandon": abandon}) if loop.is_open else None


SHELVES = (
    Shelf(
        "Memories",
        (Memory, Link, Entity, Relation),
        {
            "all": _memories(),
            "lasting": _memories(lambda each: each.grip == "iron" or each.salience == "foundational"),
            "fading": _memories(lambda each: each.vividness in ("fragmentary", "faded") or each.grip == "dormant"),
            "links": _newest(Link),
            "subjects": _subjects,
        },
        "What you and your agents want to remember.",
        4,
        "/mind remember ",
        {"mind.return": ("revisit", _process)},
    ),
    Shelf(
        "Loops",
        (Loop,),
        {"open": lambda mind: mind.loops.list(), "all": lambda mind: mind.loops.list(closed=True)},
        "Unfinished things that should not be forgotten.",
        10,
        "/mind loop ",
        {"mind.done": ("resolve", _closing(abandon=False)), "mind.cancel": ("let go", _closing(abandon=True))},
        lambda mind: mind.loops.list(),
    ),
    Shelf(
        "Identity",
        (Core, Vow, Anchor, Desire, State, Feeling),
        {"all": _identity},
        "Who this mind is: its cores, vows, anchors, desires and feelings.\nAn agent writes them.",
        7,
    ),
)


def entry_of(mind: Mind, record: Record) -> Entry:
    """The line of `record`."""
    clock = mind.store.clock
    day = short_day(clock.day(record.at if isinstance(record, Memory) else record.created), clock.today())

    def name(subject: str) -> str:
        return mind.subjects.names([subject]).get(subject, ("",))[0] if subject else ""

    def words(memory_id: str) -> str:
        memory = mind.memories.table.get(memory_id)
        return memory.content[:40] if memory else memory_id

    match record:
        case Memory():
            tone = ACCENT if record.grip == "iron" else FAINT if record.grip in ("loose", "dormant") else MUTED
            faded = record.vividness in ("fragmentary", "faded")
            return Entry(_GRIPS[record.grip], record.content, day, tone, faded, name(record.entity))
        case Link():
            ends = f"{words(record.source_id)} {'↔' if record.bidirectional else '→'} {words(record.target_id)}"
            return Entry("link", ends, dotted(record.resonance_type, record.strength))
        case Entity():
            return Entry("", record.name, record.entity_type)
        case Relation():
            return Entry("", f"{name(record.from_entity_id)} → {name(record.to_entity_id)}", record.relation_type)
        case Loop():
            aside = dotted(record.mode == "paradox" and "paradox", day)
            return Entry(record.status, record.content, aside, _TONES.get(record.status, MUTED), not record.is_open)
        case Core():
            return Entry("core", f"{record.name}: {record.content}", f"weight {record.weight:g}", ACCENT)
        case Vow():
            return Entry("vow", record.content, record.to_whom and f"to {record.to_whom[:14]}", ACCENT)
        case Desire():
            return Entry("desire", record.want, record.intensity)
        case Feeling():
            return Entry("feeling", f"{record.feeling}, {record.direction} {name(record.entity)}", day)
        case _:
            return Entry(record.stored_as.noun, record.label or str(record.id), day)


class Sifter:
    """Narrows a view by words. It keeps the texts of the last list, which is the same object until a write."""

    def __init__(self) -> None:
        self._records: Sequence[Any] = ()
        self._texts: list[str] = []

    def matching(self, mind: Mind, records: Sequence[Any], typed: str) -> Sequence[Any]:
        """Those that hold every word typed: in their own words, their state or their subject's name."""
        if not typed.strip():
            return records
        if records is not self._records:
            names = mind.subjects.names({each.entity for each in records if isinstance(each, Memory)} - {""})
            self._records, self._texts = records, [_text_of(mind, each, names).casefold() for each in records]
        found: Sequence[int] = range(len(records))
        for word in typed.casefold().split():
            found = [index for index in found if word in self._texts[index]]
        return [records[index] for index in found]


def _text_of(mind: Mind, record: Any, names: Mapping[str, tuple[str, ...]]) -> str:
    if isinstance(record, Memory):
        about = " ".join(names.get(record.entity, ()))
        return f"{record.content} {record.words()} {record.id} {about} {record.grip} {record.territory}"
    entry = entry_of(mind, record)
    return f"{entry.state} {entry.words} {entry.aside} {record.id}"
