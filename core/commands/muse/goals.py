"""Commands for goals, and those that close or reopen a goal, a to-do or a reminder."""

import re
from typing import Any

from ...companion import Companion
from ...errors import NotFoundError, Remedy
from ...plans.goals import is_active
from ...plans.records import PRIORITIES, Goal, Reminder, Todo
from ...plans.steps import Step
from ...store.lookup import look_up
from ...text.strings import fold, one_line
from ...text.wording import dot_join, long_day
from ...views.goals import goal_rows
from ...views.page import Page, meter
from ...when.almanac import describe_lunar_day
from ..declaration import LIMIT, Answer, command, option, switch, text, word

GOAL_ID = text("id", "ID", completes=("goal",))
_CLOSABLE = ("goal", "todo", "reminder")
_IDS = r"(?i)(?:(?:goal|todo|reminder)-\d+[, ]*)+"


def new_goal_answer(muse: Companion, goal: Goal) -> Answer:
    """The answer for a new goal."""
    by = goal.deadline and f"by {long_day(goal.deadline, muse.clock.today())}"
    title = one_line(goal.title)
    preview = dot_join("Goal", by, goal.deadline and describe_lunar_day(goal.deadline, muse.clock.country), title)
    return Answer(goal, dot_join(f"Kept {goal.id}", title, by), preview=preview, warning=goal.doubt)


@command(
    "muse goal",
    text("title"),
    option("criteria", help="How you will know that it is done"),
    option("deadline", "WHEN", help="The day it is due"),
    option("description", help="More about it"),
    option("tags", flag="tag", many=True, phrase=False, help="A tag; give it again for more"),
    option("priority", choices=PRIORITIES, help="Where it sorts"),
    preview=True,
    remote=True,
    example="muse goal Pick a bicycle by month-end",
)
def keep_goal(muse: Companion, title: str, **details: Any) -> Answer:
    """Keep a goal.

    "By WHEN", "before June", "this year" or WHEN前 leaves the title and becomes the deadline.
    """
    return new_goal_answer(muse, muse.goals.add(title, **details))


@command("muse goals", switch("all", help="Closed ones too"), option("tag", help="Only this tag"), LIMIT, remote=True)
def list_goals(muse: Companion, all: bool = False, tag: str = "", limit: int | None = None) -> Answer:
    """List the active goals, the most pressing first."""
    goals = muse.goals.list(all=all, tag=tag, limit=limit)
    return Answer(goals, page=lambda: Page("Goals", [goal_rows(goals, muse.clock.today())]))


def _find_closable(muse: Companion, reference: str, *, closed: bool = False, reminders: bool = True) -> Goal | Step:
    """Goals, to-dos and reminders share their numbers, so a bare one prefers what waits on the user now.

    Without `reminders`, only its id names a reminder.
    """
    is_number = fold(reference).removeprefix("#").isdecimal()
    likely = ("active", "open", "delivered") if is_number else ("active", "open", "delivered", "pending")
    kinds = (Goal, Todo, Reminder) if reminders or fold(reference).startswith("reminder-") else (Goal, Todo)
    tables = [muse.store.table(kind) for kind in kinds]

    def is_likely(record: Goal | Step) -> bool:
        is_alarm = isinstance(record, Reminder) and record.todo_id  # its to-do has the same words
        return (record.status in likely) != closed and (is_number or not is_alarm)

    return look_up(tables, reference, is_likely, "goals")


def _step_answer(muse: Companion, verb: str, step: Step) -> Answer:
    """The answer for a to-do or a reminder that was closed or reopened, with how far its goal now is."""
    goal = muse.goals.get(step.goal_id) if step.goal_id and muse.store.table(Goal).get(step.goal_id) else None
    count = goal and goal.steps_total and f"{goal.steps_done} of {goal.steps_total}"
    reached = goal and count and is_active(goal) and not goal.next_step and f"`done {goal.id}` closes the goal"
    return Answer(step, dot_join(verb, one_line(step.text), count, reached))


def _resolve_reminder(muse: Companion, reminder: Reminder, how: str, note: str) -> Answer:
    from .reminders import resolved_answer

    if note:
        muse.reminders.update(reminder.id, note="\n".join(filter(None, (reminder.note, note))))
    reminder = muse.reminders.resolve(reminder.id, how)
    if reminder.goal_id and not reminder.every:
        return _step_answer(muse, how.capitalize(), reminder)
    return resolved_answer(muse, reminder, how)


@command("muse done", word("id", completes=_CLOSABLE), text("note", required=False), preview=True, remote=True)
def done(muse: Companion, id: str, note: str = "") -> Answer:
    """Tick a to-do, resolve a reminder or close a goal, with a note on how it went.

    Several ids are ticked as one change.
    """
    with muse.store.change("done"):
        if not re.fullmatch(_IDS, note):
            return _tick(muse, id, note)
        answers = [_tick(muse, each, "") for each in dict.fromkeys([id.rstrip(","), *re.findall(r"[\w-]+", note)])]
        return Answer([each.value for each in answers], "\n".join(each.say for each in answers))


def _tick(muse: Companion, reference: str, note: str) -> Answer:
    record = _find_closable(muse, reference)
    if isinstance(record, Reminder):
        return _resolve_reminder(muse, record, "done", note)
    if isinstance(record, Todo):
        return _step_answer(muse, "Done", muse.todos.done(record.id, note))
    return Answer(goal := muse.goals.done(record.id, note), dot_join("Done", one_line(goal.title)))


@command("muse cancel", word("id", completes=("goal", "todo")), text("note", required=False), preview=True, remote=True)
def cancel(muse: Companion, id: str, note: str = "") -> Answer:
    """Give up a goal or a to-do. Given a reminder's id, it ends that."""
    with muse.store.change("cancel"):
        record = _find_closable(muse, id, reminders=False)
        if isinstance(record, Reminder):
            return _resolve_reminder(muse, record, "stop" if record.every else "dismissed", note)
        if isinstance(record, Todo):
            return _step_answer(muse, "Cancelled", muse.todos.cancel(record.id, note))
        return Answer(goal := muse.goals.cancel(record.id, note), dot_join("Cancelled", one_line(goal.title)))


def _refuse_forgotten(muse: Companion, id: str) -> None:
    """A forgotten record comes back by undoing that one change, which may be days old."""
    for change in muse.history() if re.fullmatch(_IDS, id) else ():
        if change.summary.startswith(f"forget {id} ") and not change.undone:
            raise NotFoundError(f"{id} was forgotten.", Remedy("undo", "brings it back", arguments=str(change.id)))


@command("muse reopen", text("id", "ID", completes=("goal", "todo")), preview=True, remote=True)
def reopen(muse: Companion, id: str) -> Answer:
    """Open a closed goal or to-do again; or, given its id, a resolved reminder."""
    _refuse_forgotten(muse, fold(id))
    with muse.store.change("reopen"):
        record = _find_closable(muse, id, closed=True, reminders=False)
        if isinstance(record, Goal):
            return Answer(goal := muse.goals.reopen(record.id), dot_join("Active again", one_line(goal.title)))
        service = muse.todos if isinstance(record, Todo) else muse.reminders
        return _step_answer(muse, "Open again", service.reopen(record.id))


@command(
    "muse log",
    word("id", completes=("goal",)),
    text("text"),
    preview=True,
    remote=True,
    example="muse log move got three quotes for the van",
)
def log(muse: Companion, id: str, text: str) -> Answer:
    """Add a dated line to a goal. Its page shows them."""
    entry = muse.goals.log(id, text)
    facts = one_line(muse.goals.get(entry.goal_id).title, 40), one_line(entry.text, 80)
    return Answer(entry, dot_join(f"Logged {entry.id}", *facts), preview=dot_join("Log", *facts))


@command(
    "muse progress",
    GOAL_ID,
    word("percent", "N", number=True),
    preview=True,
    remote=True,
    example="muse progress bicycle 60",
)
def progress(muse: Companion, id: str, percent: int) -> Answer:
    """Say how far a goal is, from 0 to 100.

    Its progress then stops following its steps, until `edit ID --progress auto`.
    """
    goal = muse.goals.update(id, progress=percent)
    return Answer(goal, dot_join(f"{meter(goal.progress)} {goal.progress}%", one_line(goal.title)))
