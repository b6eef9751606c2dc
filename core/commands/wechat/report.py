"""The `report` command."""

from msgspec import structs

from ...companion import Companion
from ...overview.report import count_finished, list_goals_closed
from ...views.report import report_page
from ..declaration import Answer, command, word


@command("wechat report", word("days", required=False, number=True), remote=True)
def show_report(muse: Companion, days: int | None = None) -> Answer:
    """Show the last weeks on one page: notes by week and kind, who was seen, who is quiet, drafts and what was done."""
    report = muse.people.report(days)
    goals, done = list_goals_closed(muse, report.since), count_finished(muse, report.since)
    plans = {"goals_closed": goals, "todos_done": done.todos, "reminders_done": done.reminders}
    return Answer(structs.asdict(report) | plans, page=lambda: report_page(muse, report, goals, done), view="report")
