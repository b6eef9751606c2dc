"""The page of the report: notes by week and kind, people seen and quiet, open drafts and what was finished."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

from ..services import Services
from ..text.strings import one_line
from ..text.wording import dot_join, format_count, short_day
from .drafts import draft_rows
from .page import Bars, Block, Fields, Heading, Page, Paragraph, Row, Rows, Span, spark
from .people import brief_command, last_contact_cell, quiet_rows

if TYPE_CHECKING:
    from ..overview.finished import Finished
    from ..people.summaries import Report
    from ..plans.records import Goal

_ROWS = 15
_BARS = 16


def report_page(muse: Services, report: "Report", goals: "Sequence[Goal]", done: "Finished") -> Page:
    """The report with its charts. Long lists show their first rows and say where the rest are."""
    clock, today = muse.clock, muse.clock.today()
    blocks: list[Block] = []
    if report.notes:
        blocks += _note_charts(report, today)
    seen = [
        Row([one_line(p.name, 40), last_contact_cell(p), p.subject], brief_command(p.id)) for p in report.seen[:_ROWS]
    ]
    blocks += _list_section("Seen", Rows(seen, empty="Nobody."), len(report.seen), "wechat contacts", key="seen")
    blocks += _list_section("Gone quiet", quiet_rows(report.quiet[:_ROWS]), len(report.quiet), "wechat quiet")
    drafts = draft_rows(report.drafts[:_ROWS], empty="None.")
    blocks += _list_section("Drafts not sent", drafts, len(report.drafts), "wechat drafts")
    if done.counts:
        blocks += [Heading("Finished"), Paragraph(dot_join(*done.counts), "good")]
    if goals:
        rows = [
            Row(
                [
                    Span(short_day(clock.day(goal.closed or goal.updated), today), "dim"),
                    Span(goal.status, "good" if goal.status == "done" else "dim"),
                    one_line(goal.title),
                ],
                f"/muse show {goal.id}",
            )
            for goal in goals[:_ROWS]
        ]
        blocks += _list_section("Goals closed", Rows(rows), len(goals), "goals --all")
        mondays = Counter(_monday(clock.day(goal.closed or goal.updated)) for goal in goals)
        periods = _by_period([(week.monday, mondays[week.monday]) for week in report.weeks], today)
        blocks.append(Fields([(f"From {periods[0][0]}", Span(spark([count for _, count in periods]), "good"))]))
    summary = dot_join(
        f"since {short_day(report.since, today)}",
        format_count(report.notes, "note"),
        f"{len(report.seen):,} seen",
        f"{len(report.quiet):,} quiet",
        f"{format_count(len(report.drafts), 'draft')} open",
        (finished := done.goals + done.todos + done.reminders) and f"{finished:,} finished",
    )
    return Page(f"The last {format_count(report.days, 'day')}", blocks, summary)


def _note_charts(report: "Report", today: date) -> list[Block]:
    def series(*kinds: str) -> list[tuple[str, int]]:
        return _by_period([(week.monday, sum(week.kinds[kind] for kind in kinds)) for week in report.weeks], today)

    kinds = [
        Row([kind, f"{count:,}", Span(spark([value for _, value in series(kind)]), "accent")])
        for kind, count in report.kinds.items()
        if count
    ]
    over_time = "Notes by week" if len(report.weeks) <= _BARS else "Notes over time"
    return [Heading(over_time), Bars(series(*report.kinds)), Heading("Notes by kind"), Rows(kinds)]


def _by_period(weeks: Sequence[tuple[date, int]], today: date) -> list[tuple[str, int]]:
    """A bar for each week, or for each run of weeks where there are too many, labelled with its first day."""
    step = -(-len(weeks) // _BARS)
    runs = [weeks[start : start + step] for start in range(0, len(weeks), step)]
    return [(short_day(run[0][0], today), sum(count for _, count in run)) for run in runs]


def _monday(day: date) -> date:
    return date.fromordinal(day.toordinal() - day.weekday())


def _list_section(title: str, rows: Rows, total: int, listing: str, key: str = "") -> list[Block]:
    more = total - len(rows.rows)
    return [Heading(title, key), rows, *([Paragraph(f"and {more:,} more: `{listing}`", "dim")] if more else [])]
