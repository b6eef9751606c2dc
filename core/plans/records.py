"""The records of `plans.json`."""

from datetime import date, datetime
from typing import ClassVar, Literal

import msgspec

from ..errors import MuseError
from ..store import Kind, MergeRules, Record

GOAL_STATUSES = ("active", "done", "cancelled")
TODO_STATUSES = ("open", "done", "cancelled")
PRIORITIES = ("high", "normal", "low")
RESOLUTIONS = ("done", "dismissed", "stop", "snoozed")


def identity_stamp(record: Record) -> str:
    """A record's id and creation time, which identify it even after an import has reused its id."""
    return f"{record.id} {record.created.timestamp():.0f}"


class Goal(Record, frozen=True, kw_only=True):
    """Something that the user means to finish."""

    stored_as: ClassVar[Kind] = Kind(
        noun="goal",
        area="plans",
        table="goals",
        prefix="goal",
        derived=("steps_done", "steps_total", "next_step", "log"),
        hidden=("reviewed", "origin", "imported_as", "promoted_from", "manual_progress", "refiled_from"),
        unlisted=("log",),
        refers=("promoted_from", "refiled_from"),
        merge=MergeRules(
            same=("origin", "promoted_from", "refiled_from"),
            together=(("status", "closed"), ("deadline", "deadline_text"), ("progress", "manual_progress")),
            greatest=("reviewed",),
            automatic=("doubt",),
        ),
    )

    id: str = ""
    title: str
    status: Literal["active", "done", "cancelled"] = "active"
    criteria: str = ""
    description: str = ""
    deadline: date | None = None
    deadline_text: str = ""
    """An imported deadline that was words, such as `month-end`."""
    progress: int = 0
    """As stored, what the user set. As a service returns it, that or else the share of its steps that are done."""
    manual_progress: bool = False
    """Whether the user set `progress`, which tells a chosen 0 from none. Format 1 has only the number."""
    note: str = ""
    closed: datetime | None = None
    tags: tuple[str, ...] = ()
    priority: Literal["high", "normal", "low"] = "normal"
    doubt: str | None = None
    """What was unsure when its time was read from its words, until the words or the time are changed."""
    reviewed: datetime | None = None
    """When the weekly review last kept it as it is."""
    origin: str = ""
    """Its id in the imported source, so that a second import adds nothing."""
    imported_as: str = ""
    """A digest of its last imported state, to tell a change in the source from a local edit."""
    promoted_from: str = ""
    """The `identity_stamp` of its source idea or interest, so that a purge finds that in history and backups."""
    steps_done: int = 0
    steps_total: int = 0
    """Its to-dos and one-off reminders, without the cancelled ones."""
    next_step: str | None = None
    log: "tuple[LogEntry, ...]" = ()
    refiled_from: tuple[str, ...] = ()
    """The `identity_stamp` of each record that it was before `refile`, for a purge to find."""

    @property
    def label(self) -> str:
        return self.title

    def words(self) -> str:
        return "\n".join(filter(None, (self.criteria, self.description, self.note, *self.tags)))

    def find_fault(self) -> str:
        return super().find_fault() if 0 <= self.progress <= 100 else f"a progress of {self.progress} is not 0 to 100"


class LogEntry(Record, frozen=True, kw_only=True):
    """A dated line on a goal's page."""

    stored_as: ClassVar[Kind] = Kind(noun="log", area="plans", table="log", prefix="log", needs={"goal_id": Goal})

    id: str = ""
    goal_id: str
    text: str

    @property
    def label(self) -> str:
        return self.text


class Todo(Record, frozen=True, kw_only=True):
    """Something to tick off, loose or as a step of a goal. It is never said, even at its deadline."""

    stored_as: ClassVar[Kind] = Kind(
        noun="todo",
        area="plans",
        table="todos",
        prefix="todo",
        needs={"goal_id": Goal},
        hidden=("reviewed", "origin", "imported_as", "refiled_from"),
        refers=("refiled_from",),
        merge=MergeRules(
            same=("origin", "refiled_from"),
            together=(("status", "closed"),),
            greatest=("reviewed",),
            automatic=("position", "doubt"),
        ),
    )

    id: str = ""
    text: str
    status: Literal["open", "done", "cancelled"] = "open"
    deadline: date | None = None
    goal_id: str | None = None
    position: int = 0
    """Orders it among its goal's steps, or among the loose to-dos. There may be gaps."""
    note: str = ""
    tags: tuple[str, ...] = ()
    priority: Literal["high", "normal", "low"] = "normal"
    doubt: str | None = None
    """What was unsure when its time was read from its words, until the words or the time are changed."""
    closed: datetime | None = None
    reviewed: datetime | None = None
    """When the weekly review last kept it as it is."""
    origin: str = ""
    imported_as: str = ""
    refiled_from: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return self.text

    def words(self) -> str:
        return "\n".join(filter(None, (self.note, *self.tags)))


class Topic(Record, frozen=True, kw_only=True):
    """An interest: a passing topic, which expires unless it is mentioned again."""

    stored_as: ClassVar[Kind] = Kind(
        noun="topic",
        area="plans",
        table="topics",
        prefix="topic",
        hidden=("origin", "refiled_from"),
        refers=("refiled_from",),
        merge=MergeRules(same=("title",), greatest=("expires",)),
    )

    id: str = ""
    title: str
    rationale: str = ""
    expires: datetime
    origin: str = ""
    refiled_from: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return self.title

    def words(self) -> str:
        return self.rationale


class Idea(Record, frozen=True, kw_only=True):
    """A suggestion, never started work."""

    stored_as: ClassVar[Kind] = Kind(
        noun="idea",
        area="plans",
        table="ideas",
        prefix="idea",
        hidden=("origin", "refiled_from"),
        refers=("goal_id", "refiled_from"),
        merge=MergeRules(same=("origin", "refiled_from")),
    )

    id: str = ""
    title: str
    rationale: str = ""
    goal_id: str | None = None
    sources: tuple[str, ...] = ()
    origin: str = ""
    refiled_from: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return self.title

    def words(self) -> str:
        return self.rationale


class Turn(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """How one occurrence of a repeat ended."""

    due: datetime
    outcome: Literal["done", "skipped", "missed"]
    at: datetime | None = None
    """When it was done or skipped."""


def _rank_schedule(reminder: "Reminder", before: "Reminder | None") -> tuple[object, ...]:
    """A resolution beats a new rule, that a later occurrence or a new time, and that being said."""
    new_rule = before is not None and (reminder.every, reminder.start) != (before.every, before.start)
    moved = before is not None and reminder.due != before.due
    occurrence = reminder.due.timestamp() if reminder.every and not new_rule else moved
    return reminder.status == "resolved", new_rule, occurrence, reminder.status == "delivered"


class Reminder(Record, frozen=True, kw_only=True):
    """A text to deliver at a set time, once or on a repeat."""

    stored_as: ClassVar[Kind] = Kind(
        noun="reminder",
        area="plans",
        table="reminders",
        prefix="reminder",
        hidden=(
            "reviewed",
            "start",
            "following",
            "moved",
            "position",
            "todo_id",
            "origin",
            "imported_as",
            "refiled_from",
        ),
        refers=("goal_id", "todo_id", "refiled_from"),
        merge=MergeRules(
            same=("origin", "refiled_from"),
            together=(
                ("due", "every", "start", "status", "resolution", "delivered", "resolved", "following", "moved"),
            ),
            rank=_rank_schedule,
            greatest=("reviewed",),
            automatic=("delivered", "turns", "doubt"),
            keyed={"turns": "due"},
        ),
    )

    id: str = ""
    text: str
    due: datetime
    status: Literal["pending", "delivered", "resolved"] = "pending"
    resolution: str | None = None
    every: str | None = None
    goal_id: str | None = None
    delivered: datetime | None = None
    resolved: datetime | None = None
    start: datetime | None = None
    """A repeat's first occurrence, from which the others are counted."""
    following: datetime | None = None
    """The next regular occurrence of a repeat that has been said or snoozed."""
    moved: datetime | None = None
    """Where a snooze put one occurrence of a repeat, until that is said."""
    turns: tuple[Turn, ...] = ()
    """A repeat's last occurrences, oldest first."""
    position: int = 0
    """Orders a one-off among its goal's steps."""
    todo_id: str | None = None
    """The to-do that it is an alarm for. Finishing either one closes the other."""
    note: str = ""
    tags: tuple[str, ...] = ()
    priority: Literal["high", "normal", "low"] = "normal"
    doubt: str | None = None
    """What was unsure when its time was read from its words, until the words or the time are changed."""
    reviewed: datetime | None = None
    """When the weekly review last kept it as it is."""
    origin: str = ""
    imported_as: str = ""
    refiled_from: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return self.text

    def words(self) -> str:
        return "\n".join(filter(None, (self.note, *self.tags)))

    def find_fault(self) -> str:
        if self.every:
            from ..when import parse_stored_repeat

            try:
                parse_stored_repeat(self.every)
            except MuseError:
                return f"“{self.every[:40]}” is no repeat; write it like “every week on Monday”"
        return super().find_fault()
