"""The /muse panel."""

from ...companion import Companion
from ...text.strings import one_line
from ...text.wording import dot_join, format_count
from ...views.page import Page, Row, Rows
from ..declaration import Answer, command


def panel_answer(title: str, summary: str, rows: list[Row], **counts: int) -> Answer:
    """The answer of a group's panel: a summary, and rows that run when chosen."""
    listed = [{"label": row.cells[0], "line": row.run or row.prompt} for row in rows]
    return Answer({"summary": summary, **counts, "rows": listed}, page=lambda: Page(title, [Rows(rows)], summary))


@command("muse panel")
def muse_panel(muse: Companion) -> Answer:
    """Show what is due and the quickest things to do."""
    now, goals = muse.clock.utc(), muse.goals.list()
    due = sum(reminder.due <= now for reminder in muse.reminders.list())
    newest = sorted(goals, key=lambda goal: (goal.created, goal.number), reverse=True)[:5]
    rows = [
        *(Row([f"Done: {one_line(goal.title)}"], f"/muse done {goal.id}") for goal in newest),
        *(Row([f"Read: {one_line(article.title)}"], f"/muse read {article.id}") for article in muse.feed.list()[:3]),
        Row(["Keep a goal"], prompt="/muse goal "),
        Row(["Remind me"], prompt="/muse remind "),
    ]
    summary = dot_join(f"{format_count(due, 'reminder')} due", f"{format_count(len(goals), 'goal')} active")
    return panel_answer("Muse", summary, rows, reminders_due=due, goals_active=len(goals))
