"""What the mind screen lists: its shelves, each with its views and what its keys do."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...core.mind.consent_records import LEVELS, ConsentDecision
from ...core.mind.identity_records import Anchor, Core, Desire, Feeling, Loop, State, Vow
from ...core.mind.memories import by_time
from ...core.mind.records import Entity, Link, Memory, Relation
from ...core.mind.wake_records import Policy, Skill, Trigger, WakeLog
from ...core.mind.wake_records import Run as Wake
from ...core.mind.work_records import THE_USER, Agent, Context, Contract, Letter, Project, Task
from ...core.pages import Fields, Page, Paragraph
from ...core.store import Record
from ...core.thinking.consenting import PURPOSES
from ...core.thinking.mind import Mind
from ..intents import Run
from ..text import ACCENT, GOOD, MUTED
from .entries import Entry, Permission

Load = Callable[[Mind], Sequence[Any]]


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


def _completing(*, cancel: bool) -> Callable[[Record], Run | None]:
    def run(task: Record) -> Run | None:
        waits = isinstance(task, Task) and not task.is_closed
        return Run("mind complete", {"task": task.id, "cancel": cancel}) if waits else None

    return run


def _reading(letter: Letter) -> Run | None:
    """A letter to the mind stays unread, so that the mind still finds it."""
    return Run("mind read", {"letter": letter.id}) if letter.to == THE_USER and not letter.read else None


def _reviewing(decision: str, status: str) -> Callable[[Skill], Run | None]:
    return lambda each: Run("mind skill", {"skill": each.id, "decision": decision}) if each.status != status else None


def _permissions(mind: Mind) -> Sequence[Permission]:
    level = mind.consent.level()
    scale = " · ".join(f"[{each}]" if each == level else each for each in LEVELS)
    page = Page(
        f"You and {mind.name}", [Paragraph(scale), Paragraph("A domain needs a level as well as a grant.", "dim")]
    )
    rows = [Permission("level", Entry("level", f"You and {mind.name}: {level}", tone=ACCENT), page, "/mind level ")]
    for each in map(mind.consent.check, mind.consent.domains()):
        state, grant = "open" if each.allowed else "closed", (each.grant or "not granted").replace("_", " ")
        facts = [("Allows", PURPOSES.get(each.domain, "")), ("Needs", each.needs_level), ("Grant", grant)]
        page = Page(each.domain, [Fields([*facts, ("Now", f"{state} · {each.reason}")])])
        entry = Entry(state, each.domain, grant, GOOD if each.allowed else MUTED)
        rows.append(Permission(each.domain, entry, page, f"/mind grant {each.domain} ", each.grant is not None))
    return rows


def _consenting(verb: str, *, granted: bool) -> Callable[[Any], Run | None]:
    def run(row: object) -> Run | None:
        if isinstance(row, Permission) and row.granted is granted:
            return Run(f"mind {verb}", {"domain": row.id})
        return None

    return run


def _wakes(mind: Mind) -> Sequence[Record]:
    return sorted(_newest(Wake, WakeLog)(mind), key=lambda each: each.created, reverse=True)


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
    Shelf(
        "Tasks",
        (Task, Project, Agent, Context, Contract),
        {
            "open": lambda mind: mind.tasks.list(),
            "all": lambda mind: mind.tasks.list(closed=True),
            "projects": _newest(Project, Agent),
            "threads": _newest(Context, Contract),
        },
        "What the mind is to do when it next wakes.",
        11,
        "/mind task ",
        {"mind.done": ("done", _completing(cancel=False)), "mind.cancel": ("cancel", _completing(cancel=True))},
        lambda mind: mind.tasks.list(),
    ),
    Shelf(
        "Letters",
        (Letter,),
        {"all": lambda mind: mind.letters.received()},
        "Letters to this mind, and from it to you.",
        1,
        "/mind letter ",
        {"list.open": ("read", _reading)},
        lambda mind: mind.letters.received(unread_only=True),
    ),
    Shelf(
        "Skills",
        (Skill,),
        {"all": lambda mind: mind.skills.list()},
        "A run that succeeds leaves a skill here, for you to accept or retire.",
        9,
        "",
        {
            "mind.done": ("accept", _reviewing("accept", "accepted")),
            "mind.cancel": ("retire", _reviewing("retire", "retired")),
        },
        lambda mind: [skill for skill in mind.skills.list() if skill.status == "candidate"],
    ),
    Shelf(
        "Consent",
        (ConsentDecision,),
        {"now": _permissions, "log": _newest(ConsentDecision)},
        "What you allow this mind.",
        9,
        "",
        {
            "mind.done": ("grant", _consenting("grant", granted=False)),
            "mind.cancel": ("revoke", _consenting("revoke", granted=True)),
        },
    ),
    Shelf(
        "Wakes",
        (Wake, WakeLog, Trigger, Policy),
        {"recent": _wakes, "triggers": _newest(Policy, Trigger)},
        "Each time that the mind was woken, and what came of it.",
        9,
        "/mind run ",
    ),
)
