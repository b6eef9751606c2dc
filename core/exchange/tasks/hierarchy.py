"""Tasks with subtasks: their order, and which of them become goals."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from .task import ImportedTask


def nest_as_steps(tasks: Sequence[ImportedTask]) -> Iterator[ImportedTask]:
    """Give each task its kind and yield it, followed by its subtasks at any depth.

    One that has subtasks and no parent is a goal, and all those under it are its steps: Muse has one level of them.
    """
    by_key = {task.key: task for task in tasks}
    children: defaultdict[str, list[ImportedTask]] = defaultdict(list)
    for task in tasks:
        children[task.parent].append(task)
    placed: set[int] = set()
    # Tasks that are each other's parents have no root, so they come last and the first of them stands in.
    for root in sorted(tasks, key=lambda task: task.parent in by_key):
        waiting = [root]
        while waiting:
            if id(task := waiting.pop()) in placed:
                continue
            placed.add(id(task))
            below = children.pop(task.key, [])
            if task is root:
                task.kind = task.kind or ("goal" if below else "todo")
            else:
                task.kind = task.kind or "todo"
                if task.parent != root.key or root.repeat or root.kind != "goal":
                    task.notes.append(f"part of: {by_key[task.parent].title}")
                task.parent = root.key
            waiting += reversed(below)
            yield task


def flatten_as_goals(tasks: Sequence[ImportedTask]) -> Iterator[ImportedTask]:
    """Make a goal of each task that names no kind. A subtask keeps its parent only in words."""
    titles = {task.key: task.title for task in tasks}
    for task in tasks:
        if task.parent in titles and not task.kind:
            task.keep_in_notes("parent task", titles[task.parent])
        task.kind = task.kind or "goal"
        yield task
