"""The intention pulse: the tasks, loops and projects that have waited too long. It reads no memory."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

import msgspec
from tinydb import where

from ...store import Store
from ...text.strings import one_line
from ..identity.records import Loop
from .records import Project, Task
from .tasks import Tasks

_TASK_WAITS = timedelta(hours=24)
_PROJECT_IDLES = timedelta(hours=72)


class Pulse(msgspec.Struct, frozen=True):
    """Burning or high tasks untouched for 24 hours, burning and nagging loops, and projects idle for 72 hours."""

    tasks: list[Task]
    loops: list[Loop]
    projects: list[Project]

    def lines(self) -> Iterator[str]:
        """One line for each."""
        yield from (f"{task.id} is {task.priority} and untouched: {one_line(task.title)}" for task in self.tasks)
        yield from (f"{loop.id} is {loop.status}: {one_line(loop.content)}" for loop in self.loops)
        yield from (f"{project.id} is idle: {one_line(project.name)}" for project in self.projects)


def read_pulse(store: Store, mind: str, all_names: Sequence[str]) -> Pulse:
    """The pulse of one mind. A delegated task is on the pulse of the mind that is to do it."""
    now = store.clock.utc()
    tasks = [
        task
        for task in Tasks(store, mind, all_names).list()
        if task.doer == mind and task.priority in ("burning", "high") and task.status in ("open", "in_progress")
        if now - max(task.touched, min(task.scheduled_wake or task.touched, now)) >= _TASK_WAITS
    ]
    loops = [
        loop for status in ("burning", "nagging") for loop in store.table(Loop, mind).search(where("status") == status)
    ]
    active = store.table(Project, mind).search(where("lifecycle_status") == "active")
    return Pulse(tasks, loops, [project for project in active if now - project.updated >= _PROJECT_IDLES])
