"""What the mind screen lists: its tabs, each with its views and what its keys do."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...core.mind.identity.consent_records import LEVELS, ConsentDecision
from ...core.mind.identity.records import Anchor, Core, Desire, Feeling, Loop, State, Vow
from ...core.mind.memory.fading import is_lasting
from ...core.mind.memory.memories import by_time
from ...core.mind.memory.records import Entity, Link, Memory, Relation
from ...core.mind.service import Mind
from ...core.mind.wakes.records import Policy, Skill, Trigger, WakeLog
from ...core.mind.wakes.records import WakeRun as Wake
from ...core.mind.work.records import THE_USER, Agent, Context, Contract, Letter, Project, Task
from ...core.store import Record
from ...core.views.mind.consent import describe_domain, describe_verdict
from ...core.views.page import Fields, Page, Paragraph
from ..intents import Run
from ..text import ACCENT, GOOD, MUTED
from .rows import ConsentRow, MindRow

Loader = Callable[[Mind], Sequence[Any]]


@dataclass(frozen=True)
class MindTab:
    """One tab of the mind screen."""

    id: str
    """The key that shows it has the id `mind.ID`."""
    name: str
    kinds: tuple[type[Record], ...]
    views: Mapping[str, Loader]
    """The first is the one that it opens on."""
    empty_text: str
    state_cells: int
    add_line: str = ""
    """The palette line that adds one."""
    actions: Mapping[str, tuple[str, Callable[[Any], Run | None]]] = field(default_factory=dict[str, Any])
    """By binding id: the footer's word, and the command for a record that it fits."""
    load_pending: Loader = lambda _: ()
    """What the number beside its name counts."""
    always_shown: bool = False

    def is_hidden(self, mind: Mind) -> bool:
        """Whether it is left out of the tab bar, for holding nothing. Its key still opens it."""
        stored = any(len(mind.store.table(kind, mind.name)) for kind in self.kinds)
        return not (self.always_shown or stored or self.load_pending(mind))


def _newest_loader(*kinds: type[Record]) -> Loader:
    return lambda mind: [each for kind in kinds for each in reversed(list(mind.store.table(kind, mind.name).all()))]


def _sort_newest_first(memories: Collection[Memory]) -> list[Memory]:
    return sorted(memories, key=by_time, reverse=True)


def _memory_loader(keep: Callable[[Memory], bool] | None = None) -> Loader:
    def load(mind: Mind) -> Sequence[Memory]:
        memories = mind.memories.table.cached(_sort_newest_first)
        return list(filter(keep, memories)) if keep else memories

    return load


def _load_subjects(mind: Mind) -> Sequence[Record]:
    return [each for each in _newest_loader(Entity, Relation)(mind) if not getattr(each, "person_id", "")]


def _load_identity(mind: Mind) -> Sequence[Record]:
    return [*mind.identity.cores(), *_newest_loader(Vow, Anchor, Desire, State, Feeling)(mind)]


def _revisit_memory(memory: Record) -> Run | None:
    return Run("mind process", {"memory": memory.id}) if isinstance(memory, Memory) else None


def _close_loop_action(*, abandon: bool) -> Callable[[Loop], Run | None]:
    return lambda loop: Run("mind resolve", {"loop": loop.id, "abandon": abandon}) if loop.is_open else None


def _complete_task_action(*, cancel: bool) -> Callable[[Record], Run | None]:
    def run(task: Record) -> Run | None:
        waits = isinstance(task, Task) and not task.is_closed
        return Run("mind complete", {"task": task.id, "cancel": cancel}) if waits else None

    return run


def _read_letter(letter: Letter) -> Run | None:
    """A letter to the mind stays unread, so that the mind still finds it."""
    return Run("mind read", {"letter": letter.id}) if letter.to == THE_USER and not letter.read else None


def _review_skill_action(decision: str, status: str) -> Callable[[Skill], Run | None]:
    return lambda each: Run("mind skill", {"skill": each.id, "decision": decision}) if each.status != status else None


def _load_consent_rows(mind: Mind) -> Sequence[ConsentRow]:
    level = mind.consent.level()
    scale = " · ".join(f"[{each}]" if each == level else each for each in LEVELS)
    why = "The closer you are, the more you can allow it. Coming closer allows nothing by itself."
    page = Page(f"You and {mind.name}", [Paragraph(scale), Paragraph(why, "dim")])
    closeness = MindRow("", f"How close you and {mind.name} are: {level}", tone=ACCENT)
    rows = [ConsentRow("level", closeness, page, "/mind level ")]
    for each in map(mind.consent.check, mind.consent.domains()):
        words, answer = describe_domain(each.domain), describe_verdict(each)
        facts = [("Now", answer), ("From the level", each.needs_level), ("In commands", each.domain)]
        entry = MindRow("yes" if each.allowed else "no", words, tone=GOOD if each.allowed else MUTED)
        if each.grant and not each.allowed:
            entry = entry._replace(state="asks first" if each.ask else "not yet")
        page = Page(words, [Fields(facts)])
        rows.append(ConsentRow(each.domain, entry, page, f"/mind grant {each.domain} ", each.grant is not None))
    return rows


def _consent_action(verb: str, *, granted: bool) -> Callable[[Any], Run | None]:
    def run(row: object) -> Run | None:
        if isinstance(row, ConsentRow) and row.granted is granted:
            return Run(f"mind {verb}", {"domain": row.id})
        return None

    return run


def _load_wakes(mind: Mind) -> Sequence[Record]:
    return sorted(_newest_loader(Wake, WakeLog)(mind), key=lambda each: each.created, reverse=True)


TABS = (
    MindTab(
        "memories",
        "Memories",
        (Memory, Link, Entity, Relation),
        {
            "all": _memory_loader(),
            "lasting": _memory_loader(is_lasting),
            "fading": _memory_loader(lambda each: each.vividness in ("fragmentary", "faded") or each.grip == "dormant"),
            "links": _newest_loader(Link),
            "subjects": _load_subjects,
        },
        "What you and your agents want to remember.",
        4,
        "/mind remember ",
        {"mind.return": ("revisit", _revisit_memory)},
        always_shown=True,
    ),
    MindTab(
        "loops",
        "Loops",
        (Loop,),
        {"open": lambda mind: mind.loops.list(), "all": lambda mind: mind.loops.list(closed=True)},
        "Unfinished things that should not be forgotten.",
        10,
        "/mind loop ",
        {
            "mind.done": ("resolve", _close_loop_action(abandon=False)),
            "mind.cancel": ("let go", _close_loop_action(abandon=True)),
        },
        lambda mind: mind.loops.list(),
    ),
    MindTab(
        "identity",
        "Identity",
        (Core, Vow, Anchor, Desire, State, Feeling),
        {"all": _load_identity},
        "Who this mind is: its cores, vows, anchors, desires and feelings.\nAn agent writes them.",
        7,
    ),
    MindTab(
        "tasks",
        "Tasks",
        (Task, Project, Agent, Context, Contract),
        {
            "open": lambda mind: mind.tasks.list(),
            "all": lambda mind: mind.tasks.list(closed=True),
            "projects": _newest_loader(Project, Agent),
            "threads": _newest_loader(Context, Contract),
        },
        "What the mind is to do when it next wakes.",
        11,
        "/mind task ",
        {
            "mind.done": ("done", _complete_task_action(cancel=False)),
            "mind.cancel": ("cancel", _complete_task_action(cancel=True)),
        },
        lambda mind: mind.tasks.list(),
    ),
    MindTab(
        "letters",
        "Letters",
        (Letter,),
        {"all": lambda mind: mind.letters.received()},
        "Letters to this mind, and from it to you.",
        1,
        "/mind letter ",
        {"list.open": ("read", _read_letter)},
        lambda mind: mind.letters.received(unread_only=True),
    ),
    MindTab(
        "skills",
        "Skills",
        (Skill,),
        {"all": lambda mind: mind.skills.list()},
        "A run that succeeds leaves a skill here, for you to accept or retire.",
        9,
        "",
        {
            "mind.done": ("accept", _review_skill_action("accept", "accepted")),
            "mind.cancel": ("retire", _review_skill_action("retire", "retired")),
        },
        lambda mind: [skill for skill in mind.skills.list() if skill.status == "candidate"],
    ),
    MindTab(
        "consent",
        "Consent",
        (ConsentDecision,),
        {"now": _load_consent_rows, "log": _newest_loader(ConsentDecision)},
        "What you allow this mind.",
        10,
        "",
        {
            "mind.done": ("allow", _consent_action("grant", granted=False)),
            "mind.cancel": ("take back", _consent_action("revoke", granted=True)),
        },
        always_shown=True,
    ),
    MindTab(
        "wakes",
        "Wakes",
        (Wake, WakeLog, Trigger, Policy),
        {"recent": _load_wakes, "triggers": _newest_loader(Policy, Trigger)},
        "Each time that the mind was woken, and what came of it.",
        9,
        "/mind run ",
    ),
)
