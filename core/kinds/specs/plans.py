"""The specs of goals, to-dos, interests, ideas and reminders."""

from msgspec.structs import replace
from tinydb import where

from ...plans.records import Goal, Idea, LogEntry, Reminder, Todo, Topic, identity_stamp
from ...plans.steps import with_steps
from ...services import Services
from ...store import Selection
from ...views.goals import goal_page, log_entry_page
from ...views.interests import idea_page, interest_page
from ...views.reminders import reminder_page
from ...views.todos import todo_page
from ..edit_flags import parse_edit_flags
from ..spec import KindSpec


def _select_goal_dependents(muse: Services, goal: Goal) -> list[Selection]:
    table = muse.store.table
    return [
        *(table(kind).select(lambda each: identity_stamp(each) == goal.promoted_from) for kind in (Idea, Topic)),
        *(table(kind).select(lambda each: each.goal_id == goal.id) for kind in (Todo, LogEntry)),
        *_select_alarms(muse, *table(Todo).search(where("goal_id") == goal.id)),
    ]


def _select_alarms(muse: Services, *todos: Todo) -> list[Selection]:
    ids = {todo.id for todo in todos}
    return [muse.store.table(Reminder).select(lambda reminder: reminder.todo_id in ids)]


def _forget_todo(muse: Services, todo: Todo) -> None:
    for alarm in muse.store.table(Reminder).search(where("todo_id") == todo.id):
        muse.store.table(Reminder).remove(alarm)
    muse.store.table(Todo).remove(todo)


def _forget_goal(muse: Services, goal: Goal) -> None:
    """Its to-dos and its log go with it. Its reminders stay, since they were promised for a time."""
    for todo in muse.store.table(Todo).search(where("goal_id") == goal.id):
        _forget_todo(muse, todo)
    for entry in muse.goals.list_log(goal.id):
        muse.store.table(LogEntry).remove(entry)
    muse.store.table(Goal).remove(goal)


GOALS = KindSpec(
    Goal,
    goal_page,
    with_derived=lambda muse, goal: replace(with_steps(muse.store, goal), log=tuple(muse.goals.list_log(goal.id))),
    editable=("title", "criteria", "description", "deadline", "progress", "status", "note", "tag", "tags", "priority"),
    edit=lambda muse, goal, changes: muse.goals.update(goal.id, **parse_edit_flags(changes)),
    forget=_forget_goal,
    dependents=_select_goal_dependents,
)


LOG_ENTRIES = KindSpec(
    LogEntry,
    log_entry_page,
    editable=("text",),
    edit=lambda muse, entry, changes: muse.goals.edit_log(entry.id, changes["text"][-1]),
)


TODOS = KindSpec(
    Todo,
    todo_page,
    editable=("text", "by", "deadline", "goal", "goal_id", "position", "status", "note", "tag", "tags", "priority"),
    edit=lambda muse, todo, changes: muse.todos.update(todo.id, **parse_edit_flags(changes)),
    forget=_forget_todo,
    dependents=_select_alarms,
)


TOPICS = KindSpec(
    Topic,
    interest_page,
    editable=("title", "why", "rationale", "days", "expires"),
    edit=lambda muse, topic, changes: muse.interests.update(topic.id, **parse_edit_flags(changes)),
)


IDEAS = KindSpec(
    Idea,
    idea_page,
    editable=("title", "why", "rationale", "goal", "goal_id", "source", "sources"),
    edit=lambda muse, idea, changes: muse.ideas.update(idea.id, **parse_edit_flags(changes)),
)


REMINDERS = KindSpec(
    Reminder,
    reminder_page,
    editable=("text", "due", "every", "goal", "goal_id", "position", "note", "tag", "tags", "priority"),
    edit=lambda muse, reminder, changes: muse.reminders.update(reminder.id, **parse_edit_flags(changes)),
)
