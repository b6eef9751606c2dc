"""Tasks: a mind's own, and those that other minds have delegated to it."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace
from tinydb import where

from ... import limits
from ...errors import MuseError
from ...store import Store
from ...text.strings import one_line
from ..list_fields import parse_line_list
from ..shared_tables import SharedTable
from .letters import LETTER_CHARS, Letters
from .records import PRIORITIES, TASK_STATUSES, Letter, Task, TaskStatus

_NOTE_CHARS = LETTER_CHARS - 1_000  # so that a handoff holds the note, the title and the path
_DELEGATED_WORK = (
    (where("assigned_tenant") != "")
    & (where("review_of") == "")
    & (where("status") != "done")
    & (where("status") != "cancelled")
)

DelegationCheck = Callable[[set[str], set[str]], None]
"""Given the ids of the newly delegated tasks and of all unfinished delegated ones, raises if they are too many."""


class Tasks:
    """The tasks that one mind can see. Of those that it does not own it may claim and complete, and change no word."""

    def __init__(
        self, store: Store, mind: str, all_names: Sequence[str], check_delegations: DelegationCheck | None = None
    ) -> None:
        self._store = store
        self._mind = mind
        self._all_names = all_names
        self._check_delegations = check_delegations
        self._tasks = SharedTable(store, Task, mind, all_names)

    def visible(self) -> list[Task]:
        """This mind's own and those delegated to it, each saying what blocks it."""
        by_id = self._by_id()
        return [_with_blockers(task, by_id) for task in by_id.values() if self._mind in (task.owner, task.doer)]

    def get(self, reference: str | int) -> Task:
        """One task, by its id, its number or a piece of its title."""
        return self._tasks.find(self.visible(), reference)

    def reviewed_by(self, review: Task) -> Task | None:
        """The work that a review is of. The reviewer may see it."""
        work = self._by_id().get(review.review_of)
        return work if work and work.owner == review.owner else None

    def ready(self) -> list[Task]:
        """The open tasks that this mind is to do and nothing blocks: delegated ones first, then by priority and age."""
        found = (task for task in self.list("open") if task.doer == self._mind and not task.blocked)
        return sorted(found, key=lambda task: task.owner == self._mind)

    def create(self, title: str, *, status: str | None = None, recorded: bool = True, **fields: Any) -> Task:
        """Add a task. With `assigned_tenant` it is delegated; with a `scheduled_wake` ahead it waits until then."""
        with self._store.change("task") if recorded else self._store.unrecorded(), self._limit_delegations():
            task = self._add(title, **fields)
            return task if status in (None, "open", task.status) else self._update(task.id, status, {})

    def create_dual(self, title: str, reviewer: str = "", **fields: Any) -> tuple[Task, Task]:
        """Keep a task and a review that waits for it. By default the owner reviews what it delegates."""
        with self._store.change("task"), self._limit_delegations():
            work = self._add(title, **fields)
            others = [mind for mind in self._all_names if mind != self._mind]
            if not reviewer.strip():
                reviewer = self._mind if work.assigned_tenant else others[0] if len(others) == 1 else ""
            if not reviewer or self._tasks.parse_mind_name(reviewer) == work.doer == self._mind:
                choices = f"Set reviewer_tenant to one of: {', '.join(others)}." if others else ""
                raise MuseError(
                    f"A review needs another mind. {choices or 'The user lists them under [mind] tenants.'}"
                )
            review = self._add(
                f"Review: {work.title}"[: limits.TITLE_CHARS],
                review_of=work.id,
                assigned_tenant=reviewer,
                priority=work.priority,
                depends_on=[work.id],
            )
            return work, review

    def update(self, reference: str | int, *, status: str | None = None, **fields: Any) -> Task:
        """Change the fields that are not None. Setting the status to done completes the task."""
        with self._store.change("edit"), self._limit_delegations():
            return self._update(reference, status, fields)

    def complete(self, reference: str | int, note: str = "", artifact_path: str = "") -> Task:
        """Finish a task. If it was delegated to this mind, its owner gets a handoff letter."""
        given = self._validate_fields({"completion_note": note or None, "artifact_path": artifact_path or None})
        with self._store.change("complete"):
            task, now = self.get(reference), self._store.clock.utc()
            if task.is_closed:
                raise MuseError(f"{task.id} is {task.status} already. Its owner can set its status to open again.")
            self._refuse_blocked(task)
            if task.owner != self._mind:
                Letters(self._store, self._mind, self._all_names).send(_handoff_letter(replace(task, **given)))
            return self._write(task, status="done", completed=now, touched=now, **given)

    def move(self, task_id: str, before: TaskStatus, after: TaskStatus) -> None:
        """For a wake, inside its change: pick a task up or let it go, if it still has the status `before`."""
        if (task := self._by_id().get(task_id)) and (task.status, task.doer) == (before, self._mind):
            self._write(task, status=after)

    def open_due(self) -> int:
        """Open the scheduled tasks whose time has come, and return how many."""

        def find_due() -> list[Task]:
            now = self._store.clock.utc()
            return [task for task in self.list("scheduled") if not task.scheduled_wake or task.scheduled_wake <= now]

        if not find_due():
            return 0
        with self._store.unrecorded():
            return len([self._write(task, status="open") for task in find_due()])

    def _add(self, title: str, *, review_of: str = "", **fields: Any) -> Task:
        given = self._validate_fields(fields | {"title": title})
        status = self._waiting_status(given.get("scheduled_wake"))
        task = Task(owner=self._mind, status=status, review_of=review_of, touched=self._store.clock.utc(), **given)
        return _with_blockers(self._tasks.add(task, self._mind), self._by_id())

    def _update(self, reference: str | int, status: str | None, fields: dict[str, Any]) -> Task:
        wanted = status and limits.check_choice(status, "task status", TASK_STATUSES)
        task = self.get(reference)
        given = self._validate_fields(fields, task.owner)
        if not (given or wanted):
            raise MuseError("Nothing to change. Give a status, or a field such as title or priority.")
        self._check_rights(task, wanted, given)
        if "depends_on" in given:
            self._refuse_cycle(task, given["depends_on"])
        if wanted == "scheduled" or (not wanted and task.status in ("open", "scheduled", "deferred")):
            wanted = self._status_after_rescheduling(task, wanted, given)
        task = self._write(task, touched=self._store.clock.utc(), **given)
        if wanted == "done" and task.status != "done":
            return self.complete(task.id)
        if wanted == "in_progress":
            self._refuse_blocked(task)
        return self._write(task, status=wanted, completed=None) if wanted and wanted != task.status else task

    @contextmanager
    def _limit_delegations(self) -> Generator[None]:
        """Inside a change: raise, and so take it back, if the block delegates more than the limit allows."""
        before = self._delegated_ids()
        yield
        unfinished = self._delegated_ids()
        if self._check_delegations and unfinished - before:
            self._check_delegations(unfinished - before, unfinished)

    def _delegated_ids(self) -> set[str]:
        """Reviews do not count: one waits for its work, so it never runs beside it."""
        delegated = self._tasks.table(self._mind).search(_DELEGATED_WORK & (where("owner") == self._mind))
        return {task.id for task in delegated}

    def _by_id(self) -> dict[str, Task]:
        # Only a restore or an import can give two tasks one id. This mind's own then wins.
        return {task.id: task for task in reversed(self._tasks.all())}

    def _write(self, task: Task, **changes: Any) -> Task:
        return _with_blockers(self._tasks.table(task.owner).update(task, **changes), self._by_id())

    def _waiting_status(self, wake: Any) -> TaskStatus:
        return "scheduled" if wake and wake > self._store.clock.utc() else "open"

    def _status_after_rescheduling(self, task: Task, wanted: str | None, given: dict[str, Any]) -> str | None:
        wake = given.get("scheduled_wake", task.scheduled_wake)
        if wanted and not wake:
            raise MuseError("A scheduled task needs a time. Give scheduled_wake too.")
        return self._waiting_status(wake) if wanted or "scheduled_wake" in given else None

    def _check_rights(self, task: Task, status: str | None, given: dict[str, Any]) -> None:
        if task.owner == self._mind or self._store.is_user:
            return
        rewrites = any(
            getattr(task, name) != value
            for name, value in given.items()
            if name not in ("completion_note", "artifact_path")
        )
        if rewrites or task.is_closed or status not in (None, "in_progress", "open", "done"):
            raise MuseError(
                f"{task.id} is {task.owner}'s. An assignee may claim it (status in_progress), let it go (open) and "
                "complete it, and change nothing else. Write its owner a letter."
            )
        if status == "open" and task.status in ("scheduled", "deferred"):
            raise MuseError(f"{task.id} is {task.status}, and only {task.owner} can open it. Write them a letter.")

    def _refuse_blocked(self, task: Task) -> None:
        if task.blocked and not self._store.is_user:
            raise MuseError(f"{task.id} is blocked until {', '.join(task.blocked_by)} is done. Do another task first.")

    def _refuse_cycle(self, task: Task, depends_on: Iterable[str]) -> None:
        by_id, seen, to_visit = self._by_id(), set[str](), list(depends_on)
        while to_visit:
            if (each := to_visit.pop()) == task.id:
                raise MuseError(f"That would make {task.id} wait for itself, in a cycle. Drop one of the dependencies.")
            if each not in seen and each in by_id:
                seen.add(each)
                to_visit += by_id[each].depends_on

    def _validate_fields(self, fields: dict[str, Any], owner: str = "") -> dict[str, Any]:
        given = {name: value for name, value in fields.items() if value is not None}
        for name, value in given.items():
            if name in ("title", "artifact_path"):
                given[name] = limits.check_title(value, name.replace("_", " "), required=name == "title")
            elif name in ("description", "completion_note"):
                given[name] = limits.check_text(value, name.replace("_", " "), required=False)
            elif name == "priority":
                given[name] = limits.check_choice(value, "priority", PRIORITIES)
            elif name == "assigned_tenant":
                mind = value.strip() and self._tasks.parse_mind_name(value)
                given[name] = "" if mind == (owner or self._mind) else mind
            elif name == "depends_on":
                given[name] = tuple(dict.fromkeys(self.get(each).id for each in parse_line_list(value, "depends_on")))
            elif name == "scheduled_wake":
                given[name] = value or None
        return given

    def list(self, status: str | None = None, *, closed: bool = False) -> Sequence[Task]:
        """The unfinished tasks, the most pressing first; with `closed` all, and with `status` those that have it."""
        found = (task for task in self.visible() if (task.status == status if status else closed or not task.is_closed))
        return sorted(found, key=lambda t: (TASK_STATUSES.index(t.status), PRIORITIES.index(t.priority), t.number))


def _with_blockers(task: Task, by_id: Mapping[str, Task]) -> Task:
    """A dependency blocks until it is done. One that was forgotten does not."""
    waits = tuple(each for each in task.depends_on if each in by_id and by_id[each].status != "done")
    return replace(task, blocked=True, blocked_by=waits) if waits and not task.is_closed else task


def _handoff_letter(task: Task) -> Letter:
    note = task.completion_note[:_NOTE_CHARS] + "…" * (len(task.completion_note) > _NOTE_CHARS)
    artifact = task.artifact_path and f"Artifact: {one_line(task.artifact_path, 500)}"
    content = "\n".join(filter(None, (f"Done: {one_line(task.title, 400)} ({task.id})", note, artifact)))
    return Letter(sender=task.doer, to=task.owner, content=content, letter_type="handoff", task_id=task.id)
