"""The agenda screen: the days ahead, beside a calendar."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Static

from ...core import limits
from ...core.companion import Companion
from ...core.overview.agenda import WEEK, AgendaItem, gather_agenda, list_busy_days, list_overdue
from ...core.text.wording import long_day
from ...core.when.fragments import month_start
from ..bindings import bind
from ..text import MUTED, PRIMARY, WARNING, line
from .calendar import MonthCalendar
from .item_screen import ItemScreen
from .rows import ItemRow, day_groups


class AgendaScreen(ItemScreen):
    """`days` days at a time, from today up to a year ahead."""

    heading = "Agenda"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("agenda.later", "],l,right", "shift(1)", "later", help="the days after these"),
        bind("agenda.earlier", "[,h,left", "shift(-1)", "earlier", help="the days before these, back to today"),
        bind("agenda.today", ".", "go_to_today", "today", help="back to today"),
        bind("agenda.older", "o", "run('muse catch-up')", "older", help="catch up on what is older than today"),
        bind("agenda.weekly", "W", "run('muse weekly')", "weekly", help="the weekly review"),
    ]

    def __init__(self, muse: Companion, days: int = WEEK) -> None:
        self._title, self._calendar = Static(classes="top"), MonthCalendar()
        super().__init__(muse, self._title, self._calendar)
        self._days, self._first = days, muse.clock.today()

    def load_groups(self) -> Iterable[Sequence[ItemRow]]:
        """The days, after a count of what is older."""
        today = self.muse.clock.today()
        first = self._first = max(today, self._first)
        last = first + timedelta(self._days - 1)
        self._calendar.show(today, first, last, list_busy_days(self.muse, today, month_start(first, 2)))
        span = long_day(first, today) + f" to {long_day(last, today)}" * (last > first)
        self._title.update(Content.assemble(("Agenda", f"bold {PRIMARY}"), "   ", line(span, MUTED)))
        groups = day_groups(gather_agenda(self.muse, self._days, first), first, self._days, today)
        if first == today and (older := len(list_overdue(self.muse))):
            groups.insert(
                1, [ItemRow(None, line(f"{older:,} older", WARNING), self.format_hints({"agenda.older": "catch up"}))]
            )
        return groups

    def list_keys(self, own: Mapping[str, str]) -> Mapping[str, str]:
        """The row's keys, then those that change the days."""
        back = {"agenda.earlier": "earlier"} if self._first > self.muse.clock.today() else {}
        opens = {"list.open": "open"} if self.rows.subject else {"app.capture": "capture"}
        return {**own, **opens, "agenda.later": "later", **back, "agenda.weekly": "weekly", "app.undo": "undo"}

    def follow_cursor(self) -> None:
        """The calendar follows it too."""
        super().follow_cursor()
        self._calendar.point_at(item.day if isinstance(item := self.rows.subject, AgendaItem) else self._first)

    def on_month_calendar_picked(self, event: MonthCalendar.Picked) -> None:
        """A click on a day starts the list there."""
        self._start_at(event.day)

    def action_shift(self, pages: int) -> None:
        """Show the next or the previous days."""
        self._start_at(self._first + timedelta(pages * self._days))

    def action_go_to_today(self) -> None:
        """Start at today again."""
        self._start_at(self.muse.clock.today())

    def _start_at(self, day: date) -> None:
        self._first = min(day, self.muse.clock.today() + timedelta(limits.AGENDA_DAYS - self._days))
        self.reload(keep_cursor=False)
