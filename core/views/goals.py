"""The page and rows of goals."""

from collections.abc import Sequence
from datetime import date

from ..plans.goals import is_active, is_late, is_slipping
from ..plans.records import Goal
from ..services import Services
from ..text.wording import dot_join, long_day, relative_day, short_day
from .page import Fields, Page, Row, Rows, Span, meter, section


def deadline_span(goal: Goal, today: date) -> Span:
    """The deadline in a few cells: `20d`, `2d late`, `today`, or the imported words."""
    if goal.deadline is None:
        return Span(goal.deadline_text, "dim")
    days = (goal.deadline - today).days
    if not is_active(goal):
        return Span(short_day(goal.deadline, today), "dim")
    if days < 0:
        return Span(f"{-days}d late", "bad")
    return Span(f"{days}d" if days else "today", "warn" if is_slipping(goal, today) else "dim")


def goal_page(muse: Services, goal: Goal) -> Page:
    """One goal with all its fields."""
    today = muse.clock.today()
    deadline = Span(goal.deadline_text)
    if goal.deadline:
        late, slipping = is_late(goal, today), is_slipping(goal, today)
        state = "late" if late else "slipping" if slipping else ""
        words = dot_join(long_day(goal.deadline, today), is_active(goal) and relative_day(goal.deadline, today), state)
        deadline = Span(words, "bad" if late else "warn" if slipping else "plain")
    facts = [
        ("Progress", Span(f"{meter(goal.progress, 10)} {goal.progress}%", "accent")),
        ("Deadline", deadline),
        ("Priority", "" if goal.priority == "normal" else goal.priority),
        ("Tags", ", ".join(goal.tags)),
        ("Kept", long_day(muse.clock.day(goal.created), today)),
        ("Closed", long_day(muse.clock.day(goal.closed), today) if goal.closed else ""),
    ]
    texts = [*section("Done when", goal.criteria), *section("About", goal.description), *section("Note", goal.note)]
    return Page(goal.title, [Fields(facts), *texts], dot_join(goal.id, goal.status))


def goal_rows(goals: Sequence[Goal], today: date) -> Rows:
    """A table of goals, in which choosing one shows it."""
    rows = [
        Row(
            [
                Span(goal.id, "dim"),
                goal.title,
                Span(f"{meter(goal.progress)} {goal.progress}%", "accent") if is_active(goal) else goal.status,
                deadline_span(goal, today),
                Span(dot_join(goal.priority != "normal" and goal.priority, ", ".join(goal.tags)), "dim"),
            ],
            run=f"/muse show {goal.id}",
        )
        for goal in goals
    ]
    return Rows(rows, ("Id", "Goal", "Progress", "Deadline", "Tags"), "No goals. `goal TITLE` keeps one.")
