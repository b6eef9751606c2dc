"""The records of `plans.json`."""

from datetime import date, datetime
from typing import ClassVar, Literal

from ..store import Kind, Record

GOAL_STATUSES = ("active", "done", "cancelled")
PRIORITIES = ("high", "normal", "low")
RESOLUTIONS = ("done", "dismissed", "stop", "snoozed")


def identity_stamp(record: Record) -> str:
    """A record's id and creation time, which identify it even after an import has reused its id."""
    return f"{record.id} {record.created.timestamp():.0f}"


class Goal(Record, frozen=True, kw_only=True):
    """Something that the user means to finish."""

    stored_as: ClassVar[Kind] = Kind(
        noun="goal", area="plans", table="goals", prefix="goal", hidden=("origin", "imported_as", "promoted_from")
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
    note: str = ""
    closed: datetime | None = None
    tags: tuple[str, ...] = ()
    priority: Literal["high", "normal", "low"] = "normal"
    origin: str = ""
    """Its id in the imported source, so that a second import adds nothing."""
    imported_as: str = ""
    """A digest of its last imported state, to tell a change in the source from a local edit."""
    promoted_from: str = ""
    """The `identity_stamp` of its source idea or interest, so that a purge finds that in history and backups."""

    @property
    def label(self) -> str:
        return self.title

    def words(self) -> str:
        return "\n".join(filter(None, (self.criteria, self.description, self.note, *self.tags)))


class Topic(Record, frozen=True, kw_only=True):
    """An interest: a passing topic, which expires unless it is mentioned again."""

    stored_as: ClassVar[Kind] = Kind(noun="topic", area="plans", table="topics", prefix="topic", hidden=("origin",))

    id: str = ""
    title: str
    rationale: str = ""
    expires: datetime
    origin: str = ""

    @property
    def label(self) -> str:
        return self.title

    def words(self) -> str:
        return self.rationale


class Idea(Record, frozen=True, kw_only=True):
    """A suggestion, never started work."""

    stored_as: ClassVar[Kind] = Kind(noun="idea", area="plans", table="ideas", prefix="idea", hidden=("origin",))

    id: str = ""
    title: str
    rationale: str = ""
    goal_id: str | None = None
    sources: tuple[str, ...] = ()
    origin: str = ""

    @property
    def label(self) -> str:
        return self.title

    def words(self) -> str:
        return self.rationale


class Reminder(Record, frozen=True, kw_only=True):
    """A text to deliver at a set time, once or on a repeat."""

    stored_as: ClassVar[Kind] = Kind(
        noun="reminder",
        area="plans",
        table="reminders",
        prefix="reminder",
        hidden=("start", "following", "moved", "origin", "imported_as"),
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
    note: str = ""
    tags: tuple[str, ...] = ()
    priority: Literal["high", "normal", "low"] = "normal"
    origin: str = ""
    imported_as: str = ""

    @property
    def label(self) -> str:
        return self.text

    def words(self) -> str:
        return "\n".join(filter(None, (self.note, *self.tags)))
