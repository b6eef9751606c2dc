"""What minds work on and say to each other: tasks, letters, projects, agents and the conversation to resume."""

from datetime import datetime
from typing import ClassVar, Literal, get_args

from ...store import EPOCH, DetailedRecord, Kind, MergeRules, Record

THE_USER = "user"
"""The user, as the sender or the addressee of a letter."""

TaskStatus = Literal["in_progress", "open", "scheduled", "deferred", "done", "cancelled"]
Priority = Literal["burning", "high", "normal", "low", "someday"]
LetterType = Literal["personal", "handoff", "proposal"]
Lifecycle = Literal["active", "paused", "done", "archived"]
Scope = Literal["task", "proposal"]

TASK_STATUSES: tuple[TaskStatus, ...] = get_args(TaskStatus)
PRIORITIES: tuple[Priority, ...] = get_args(Priority)
LIFECYCLES: tuple[Lifecycle, ...] = get_args(Lifecycle)


class Task(DetailedRecord, frozen=True, kw_only=True):
    """Something for a mind to do. It is stored in its owner's file, under a number that no other mind's task has."""

    stored_as: ClassVar[Kind] = Kind(
        noun="task",
        area="mind",
        table="tasks",
        prefix="task",
        derived=("blocked", "blocked_by"),
        hidden=("touched",),
        across_minds=True,
        refers=("depends_on", "review_of", "details"),
        merge=MergeRules(together=(("status", "completed"),), greatest=("touched",)),
    )

    id: str = ""
    title: str
    description: str = ""
    owner: str
    assigned_tenant: str = ""
    """The other mind that it is delegated to."""
    status: TaskStatus = "open"
    priority: Priority = "normal"
    scheduled_wake: datetime | None = None
    depends_on: tuple[str, ...] = ()
    blocked: bool = False
    blocked_by: tuple[str, ...] = ()
    review_of: str = ""
    completion_note: str = ""
    artifact_path: str = ""
    """Only ever text: Muse never opens it."""
    completed: datetime | None = None
    touched: datetime = EPOCH
    """When someone last changed it. A wake that only picks it up, or lets it go, does not count."""

    @property
    def doer(self) -> str:
        """The mind that is to do it."""
        return self.assigned_tenant or self.owner

    @property
    def is_closed(self) -> bool:
        """Whether it is done or cancelled."""
        return self.status in ("done", "cancelled")

    @property
    def label(self) -> str:
        return self.title

    def words(self) -> str:
        return f"{self.description} {self.completion_note} {self.artifact_path}"


class Letter(DetailedRecord, frozen=True, kw_only=True):
    """A message. It is stored in its addressee's file (one to the user, in its sender's), under a number of its own."""

    stored_as: ClassVar[Kind] = Kind(
        noun="letter",
        area="mind",
        table="letters",
        prefix="letter",
        across_minds=True,
        refers=("task_id",),
        merge=MergeRules(automatic=("read",)),
    )

    id: str = ""
    sender: str
    to: str
    content: str
    letter_type: LetterType = "personal"
    read: bool = False
    task_id: str = ""
    """The task that a handoff reports on."""

    @property
    def label(self) -> str:
        return self.content


class Project(DetailedRecord, frozen=True, kw_only=True):
    """Where a longer piece of work stands."""

    stored_as: ClassVar[Kind] = Kind(
        noun="project",
        area="mind",
        table="projects",
        prefix="project",
        refers=("goals",),
        merge=MergeRules(same=("name",)),
    )

    id: str = ""
    name: str
    summary: str = ""
    goals: tuple[str, ...] = ()
    """Words, or the ids of the user's goals."""
    constraints: tuple[str, ...] = ()
    decisions: tuple[str, ...] = ()
    open_questions: tuple[str, ...] = ()
    next_actions: tuple[str, ...] = ()
    lifecycle_status: Lifecycle = "active"

    @property
    def label(self) -> str:
        return self.name

    def words(self) -> str:
        lists = (self.goals, self.constraints, self.decisions, self.open_questions, self.next_actions)
        return "\n".join([self.summary, *(line for lines in lists for line in lines)])


class Agent(DetailedRecord, frozen=True, kw_only=True):
    """What one agent can do, and how work is handed to it."""

    stored_as: ClassVar[Kind] = Kind(
        noun="agent", area="mind", table="agents", prefix="agent", merge=MergeRules(same=("name",))
    )

    id: str = ""
    name: str
    description: str = ""
    delegation_mode: str = "explicit"
    protocols: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return self.name

    def words(self) -> str:
        return "\n".join((self.description, *self.protocols, *self.skills))


class Context(DetailedRecord, frozen=True, kw_only=True):
    """Where a conversation stood, so that the next one can take it up."""

    stored_as: ClassVar[Kind] = Kind(noun="context", area="mind", table="contexts", prefix="context")

    id: str = ""
    summary: str
    partner: str = ""
    key_points: tuple[str, ...] = ()
    open_threads: tuple[str, ...] = ()
    emotional_state: str = ""

    @property
    def label(self) -> str:
        return self.summary

    def words(self) -> str:
        return "\n".join((self.partner, *self.key_points, *self.open_threads))


class Contract(Record, frozen=True, kw_only=True):
    """Something to be brought back once, as a task or as a proposal."""

    stored_as: ClassVar[Kind] = Kind(
        noun="contract", area="mind", table="contracts", prefix="contract", merge=MergeRules(greatest=("returned",))
    )

    id: str = ""
    title: str
    note: str = ""
    due: datetime
    scope: Scope = "task"
    priority: Priority = "normal"
    returned: datetime | None = None

    @property
    def label(self) -> str:
        return self.title
