"""Commands for goals."""

from typing import Any

from ...companion import Companion
from ...plans.records import PRIORITIES, Goal, Reminder
from ...store.lookup import look_up
from ...text.strings import fold, one_line
from ...text.wording import dot_join, long_day
from ...views.goals import goal_rows
from ...views.page import Page, meter
from ..declaration import LIMIT, Answer, command, option, switch, text, word

GOAL_ID = text("id", "ID", completes=("goal",))


def new_goal_answer(muse: Companion, goal: Goal) -> Answer:
    """The answer for a new goal."""
    by = goal.deadline and f"by {long_day(goal.deadline, muse.clock.today())}"
    title = one_line(goal.title)
    return Answer(goal, dot_join(f"Kept {goal.id}", title, by), preview=dot_join("Goal", by, title))


@command(
    "muse goal",
    text("title"),
    option("criteria", help="How you will know that it is done"),
    option("deadline", "WHEN", help="The day it is due"),
    option("description", help="More about it"),
    option("tags", flag="tag", many=True, phrase=False, help="A tag; give it again for more"),
    option("priority", choices=PRIORITIES, help="Where it sorts"),
    preview=True,
    example="muse goal Pick a bicycle by month-end",
)
def keep_goal(muse: Companion, title: str, **details: Any) -> Answer:
    """Keep a goal.

    A closing "by WHEN" or an opening "WHEN前" leaves the title and becomes the deadline.
    """
    return new_goal_answer(muse, muse.goals.add(title, **details))


@command("muse goals", switch("all", help="Closed ones too"), option("tag", help="Only this tag"), LIMIT)
def list_goals(muse: Companion, all: bool = False, tag: str = "", limit: int | None = None) -> Answer:
    """List the active goals, the most pressing first."""
    goals = muse.goals.list(all=all, tag=tag, limit=limit)
    return Answer(goals, page=lambda: Page("Goals", [goal_rows(goals, muse.clock.today())]))


def _find_goal_or_reminder(muse: Companion, reference: str) -> Goal | Reminder:
    """Goals and reminders share their numbers, so a bare one prefers what waits on the user now."""
    is_number = fold(reference).removeprefix("#").isdecimal()
    likely = ("active", "delivered") if is_number else ("active", "delivered", "pending")
    tables = [muse.store.table(Goal), muse.store.table(Reminder)]
    return look_up(tables, reference, lambda record: record.status in likely, "goals")


@command("muse done", word("id", completes=("goal", "reminder")), text("note", required=False), preview=True)
def done(muse: Companion, id: str, note: str = "") -> Answer:
    """Close a goal, with a note on how it went; or resolve a reminder."""
    with muse.store.change("done"):
        record = _find_goal_or_reminder(muse, id)
        if isinstance(record, Reminder):
            from .reminders import resolved_answer

            if note:
                muse.reminders.update(record.id, note="\n".join(filter(None, (record.note, note))))
            return resolved_answer(muse, muse.reminders.resolve(record.id), "done")
        return Answer(goal := muse.goals.done(record.id, note), dot_join("Done", one_line(goal.title)))


@command("muse cancel", word("id", completes=("goal",)), text("note", required=False), preview=True)
def cancel(muse: Companion, id: str, note: str = "") -> Answer:
    """Give a goal up."""
    return Answer(goal := muse.goals.cancel(id, note), dot_join("Cancelled", one_line(goal.title)))


@command("muse reopen", GOAL_ID, preview=True)
def reopen(muse: Companion, id: str) -> Answer:
    """Make a closed goal active again."""
    return Answer(goal := muse.goals.reopen(id), dot_join("Active again", one_line(goal.title)))


@command("muse progress", GOAL_ID, word("percent", "N", number=True), preview=True, example="muse progress bicycle 60")
def progress(muse: Companion, id: str, percent: int) -> Answer:
    """Say how far a goal is, from 0 to 100."""
    goal = muse.goals.update(id, progress=percent)
    return Answer(goal, dot_join(f"{meter(goal.progress)} {goal.progress}%", one_line(goal.title)))
