"""The report, with its notes charted by week and kind together."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from itertools import dropwhile, zip_longest
from typing import Any, ClassVar, cast

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from ...core.commands import Answer, run
from ...core.companion import Companion
from ...core.errors import MuseError
from ...core.people.summaries import Week
from ...core.text.wording import short_day
from ...core.views.page import Bars, Fields, Heading, Page
from ..bindings import bind
from ..text import ACCENT, FAINT, GOOD, MUTED, PRIMARY, line, safe
from ..widgets.page_layout import block_lines
from ..widgets.page_line import BLANK, HEADING, PageLine
from ..widgets.page_view import PageView
from ..widgets.tab_bar import TabBar
from ..widgets.wrapping import wrap
from .overlay import Overlay

Period = tuple[str, Counter[str]]

_DAY_COUNTS = (7, 30, 90, 365)
_MOST_BARS = 14
_SIDE_BY_SIDE = 72
_GUTTER = 4
# Each part of a bar has its own fill as well as its own colour.
_NOTE_FILLS = {
    "said": ("█", PRIMARY),
    "plan": ("▓", ACCENT),
    "met": ("▒", GOOD),
    "fact": ("░", "$text-secondary"),
    "other": ("·", MUTED),
}
_GOAL_FILLS = {"done": ("█", GOOD), "cancelled": ("░", MUTED)}


class ReportScreen(Overlay):
    """The last weeks, over a number of days that can be changed."""

    heading = "Report"
    AUTO_FOCUS = "PageView"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("pane.next_view", "]", "cycle_view(1)", "longer", show=True, help="a longer window"),
        bind("pane.previous_view", "[", "cycle_view(-1)", "shorter", show=True, help="a shorter window"),
    ]

    def __init__(self, muse: Companion, answer: Answer) -> None:
        super().__init__(muse)
        self._answer = answer
        self._days: int = self._report["days"]
        self._day_counts = sorted({*_DAY_COUNTS, self._days})
        self._tabs, self._view = TabBar("Report"), PageView(max_width=140, classes="frame")

    @property
    def _report(self) -> Mapping[str, Any]:
        return cast(Mapping[str, Any], self._answer.value)

    def compose(self) -> ComposeResult:
        """The periods above the page."""
        yield self._tabs
        yield self._view
        yield self.keys

    def on_mount(self) -> None:
        """Draw the report that was asked for."""
        self._show()

    def reload(self) -> None:
        """Ask for the report again."""
        try:
            self._answer = run(self.muse, "wechat report", days=self._days)
        except MuseError as error:
            self.notify(str(error), severity="error")
        else:
            self._show()

    def on_tab_bar_chosen(self, event: TabBar.Chosen) -> None:
        """A period was clicked."""
        self.action_cycle_view(event.index - self._day_counts.index(self._days))

    def action_cycle_view(self, by: int) -> None:
        """Show a longer or a shorter period."""
        self._days = self._day_counts[(self._day_counts.index(self._days) + by) % len(self._day_counts)]
        self.reload()
        self._view.action_first()

    def _show(self) -> None:
        page = self._answer.page() if self._answer.page else Page("", [])
        self._tabs.show([(f"{days:,} days", None) for days in self._day_counts], self._day_counts.index(self._days))
        self._view.border_title = line(page.title)
        self._view.show(lambda width: self._lay_out_report(page, width), keep_place=True)

    def _lay_out_report(self, page: Page, width: int) -> Iterator[PageLine]:
        yield from map(PageLine, wrap(safe(page.subtitle, MUTED), width))
        yield BLANK
        yield from map(PageLine, self._draw_charts(width))
        # The page's own charts are for the shell.
        lists = dropwhile(lambda block: not (isinstance(block, Heading) and block.key == "seen"), page.blocks)
        yield from block_lines(
            [block for block in lists if not isinstance(block, Bars | Fields)], width, leading_blank=True
        )

    def _draw_charts(self, width: int) -> Iterator[Content]:
        clock, weeks = self.muse.clock, cast(Sequence[Week], self._report["weeks"])
        closed: dict[date, Counter[str]] = {week.monday: Counter() for week in weeks}
        for goal in self._report["goals_closed"]:
            day = clock.day(goal.closed)
            closed.get(day - timedelta(day.weekday()), closed[weeks[-1].monday])[goal.status] += 1
        notes = _group_weeks({week.monday: Counter(week.kinds) for week in weeks}, clock.today())
        goals = _group_weeks(closed, clock.today())
        title = "Notes by week" if len(weeks) <= _MOST_BARS else "Notes over time"
        if width < _SIDE_BY_SIDE:
            yield from (*_draw_chart(title, notes, _NOTE_FILLS, width), Content())
            yield from _draw_chart("Goals closed", goals, _GOAL_FILLS, width)
            return
        left = width * 3 // 5
        both = (
            _draw_chart(title, notes, _NOTE_FILLS, left),
            _draw_chart("Goals closed", goals, _GOAL_FILLS, width - left - _GUTTER),
        )
        for first, second in zip_longest(*both, fillvalue=Content()):
            yield first.truncate(left + _GUTTER, pad=True) + second


def _group_weeks(weeks: Mapping[date, Counter[str]], today: date) -> list[Period]:
    """A period for each week, or for each run of weeks where there are too many, named by its first day."""
    mondays, step = list(weeks), -(-len(weeks) // _MOST_BARS)
    runs = (mondays[start : start + step] for start in range(0, len(mondays), step))
    return [(short_day(each[0], today), sum((weeks[monday] for monday in each), Counter[str]())) for each in runs]


def _draw_chart(
    title: str, periods: Sequence[Period], fills: Mapping[str, tuple[str, str]], width: int
) -> Iterator[Content]:
    yield safe(title, HEADING)
    totals = sum((counts for _, counts in periods), Counter[str]())
    if not totals:
        yield safe("None in this window.", MUTED)
        return
    top, names = max(counts.total() for _, counts in periods), max(len(name) for name, _ in periods)
    digits = len(f"{top:,}")
    scale = min(8, (width - names - digits - 4 - len(fills)) / top)
    for name, counts in periods:
        parts = [
            (fill * max(1, round(counts[kind] * scale)), tone) for kind, (fill, tone) in fills.items() if counts[kind]
        ]
        count = (f"{counts.total():>{digits + 2},}  ", "" if parts else FAINT)
        yield Content.assemble((name.rjust(names), MUTED), count, *parts)
    legend = [
        Content.assemble(fills[kind], (f"\u00a0{kind}\u00a0{totals[kind]:,}", MUTED)) for kind in fills if totals[kind]
    ]
    yield Content()
    yield from wrap(Content("  ").join(legend), width)
