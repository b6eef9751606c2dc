"""The page and rows of goals."""

from collections.abc import Sequence
from datetime import date

from ..plans.goals import is_active, is_late, is_slipping
from ..plans.records import Goal, LogEntry
from ..plans.steps import list_steps, with_steps
from ..services import Services
from ..text.wording import dot_join, long_day, relative_day, short_day
from .linked_titles import linked_title
from .page import Block, Fields, Heading, Page, Row, Rows, Span, meter, rows_section, section, split_title
from .todos import step_rows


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


def has_progress(goal: Goal) -> bool:
    """Whether there is anything for a bar to show."""
    return bool(goal.progress or goal.steps_total)


def format_progress(goal: Goal, cells: int = 5) -> str:
    """A bar with the count of steps, or with the percentage where the user set one. Empty where there is neither."""
    if not has_progress(goal):
        return ""
    count = f"{goal.steps_done} of {goal.steps_total}" if follows_steps(goal) else f"{goal.progress}%"
    return f"{meter(goal.progress, cells)} {count}"


def follows_steps(goal: Goal) -> bool:
    """Whether the ticks give its progress. Format 1 does not flag one set by hand, so the number is compared too."""
    ticked = goal.steps_total and goal.steps_done * 100 // goal.steps_total
    return bool(goal.steps_total) and not goal.manual_progress and goal.progress == ticked


def goal_page(muse: Services, goal: Goal, *, steps: bool = True) -> Page:
    """One goal with all its fields, its steps and its log, newest first."""
    goal, today = with_steps(muse.store, goal), muse.clock.today()
    deadline = Span(goal.deadline_text)
    if goal.deadline:
        late, slipping = is_late(goal, today), is_slipping(goal, today)
        state = "late" if late else "slipping" if slipping else ""
        words = dot_join(long_day(goal.deadline, today), is_active(goal) and relative_day(goal.deadline, today), state)
        deadline = Span(words, "bad" if late else "warn" if slipping else "plain")
    by_hand = f"set by hand; `edit {goal.id} --progress auto` follows the steps"
    facts = [
        ("Progress", Span(format_progress(goal, 10), "accent")),
        ("", Span(by_hand if goal.steps_total and not follows_steps(goal) else "", "dim")),
        ("Deadline", deadline),
        ("Unsure", goal.doubt or ""),
        ("Priority", "" if goal.priority == "normal" else goal.priority),
        ("Tags", ", ".join(goal.tags)),
        ("Kept", long_day(muse.clock.day(goal.created), today)),
        ("Closed", long_day(muse.clock.day(goal.closed), today) if goal.closed else ""),
    ]
    texts = [*section("Done when", goal.criteria), *section("About", goal.description), *section("Note", goal.note)]
    rows = step_rows(list_steps(muse.store, goal.id), muse.clock.now(), ids=False) if steps else []
    return Page(
        goal.title,
        [Fields(facts), *rows_section("Steps", rows), *texts, *_log_section(muse, goal)],
        dot_join(goal.id, goal.status),
    )


def _log_section(muse: Services, goal: Goal) -> list[Block]:
    today = muse.clock.today()
    lines = [(short_day(muse.clock.day(each.created), today), each.text) for each in muse.goals.list_log(goal.id)]
    return [Heading("Log"), Fields(lines[::-1])] if lines else []


def log_entry_page(muse: Services, entry: LogEntry) -> Page:
    """One dated line of a goal."""
    title, text = split_title(entry.text)
    day = long_day(muse.clock.day(entry.created), muse.clock.today())
    return Page(title, [*text, Fields([("Goal", linked_title(muse, Goal, entry.goal_id)), ("Logged", day)])], entry.id)


def goal_rows(goals: Sequence[Goal], today: date) -> Rows:
    """A table of goals, in which choosing one shows it."""
    rows = [
        Row(
            [
                Span(goal.id, "dim"),
                goal.title,
                Span(format_progress(goal), "accent") if is_active(goal) else goal.status,
                deadline_span(goal, today),
                Span(goal.next_step or "" if is_active(goal) else "", "dim"),
                Span(dot_join(goal.priority != "normal" and goal.priority, ", ".join(goal.tags)), "dim"),
            ],
            run=f"/muse show {goal.id}",
        )
        for goal in goals
    ]
    return Rows(rows, ("Id", "Goal", "Progress", "Deadline", "Next step", "Tags"), "No goals. `goal TITLE` keeps one.")
