"""The `report` command."""

from msgspec import structs

from ...companion import Companion
from ...overview.report import list_goals_closed
from ...views.report import report_page
from ..declaration import Answer, command, word


@command("wechat report", word("days", required=False, number=True))
def show_report(muse: Companion, days: int | None = None) -> Answer:
    """Show the last weeks on one page: notes by week and kind, who was seen, who is quiet, drafts and goals closed."""
    report = muse.people.report(days)
    goals = list_goals_closed(muse, report.since)
    return Answer(
        structs.asdict(report) | {"goals_closed": goals}, page=lambda: report_page(muse, report, goals), view="report"
    )
