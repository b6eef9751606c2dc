"""The small month calendar beside the agenda."""

from calendar import Calendar
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date

from textual import events
from textual.content import Content
from textual.message import Message
from textual.strip import Strip

from ...core.when.fragments import month_start
from ..text import FAINT, MUTED, PRIMARY, STRONG
from ..widgets.line_widget import LineWidget, to_strip

_MONTH_CELLS = 21
_MONTH_LINES = 9
_GAP = 3


class MonthCalendar(LineWidget):
    """Two months, side by side where they fit. A day with more than repeats on it is underlined."""

    @dataclass
    class Picked(Message):
        """A day was clicked."""

        day: date

    def __init__(self) -> None:
        super().__init__(classes="frame")
        self._today = self._first = self._last = self._cursor = date.min
        self._busy: Collection[date] = ()

    def show(self, today: date, first: date, last: date, busy: Collection[date]) -> None:
        """Show the month of `first` and the next. The days from `first` to `last` stand out."""
        self._today, self._first, self._last, self._busy = today, first, last, busy
        self.refresh()

    def point_at(self, day: date) -> None:
        """Mark the day that the list's cursor is on."""
        if day != self._cursor:
            self._cursor = day
            self.refresh()

    def on_click(self, event: events.Click) -> None:
        """Pick the day under the pointer."""
        if offset := event.get_content_offset(self):
            for x, month, row in self._list_parts(offset.y):
                week = _list_week(month, row)
                if 0 <= (column := (offset.x - x) // 3) < len(week) and week[column].month == month.month:
                    self.post_message(self.Picked(week[column]))

    def render_line(self, y: int) -> Strip:
        """One line of one month, or of both."""
        text = Content()
        for x, month, row in self._list_parts(y):
            text = text.pad_right(x - text.cell_length) + self._draw_month_line(month, row)
        return to_strip(text, self.size.width, self.visual_style)

    def _list_parts(self, y: int) -> Iterator[tuple[int, date, int]]:
        """The column, the month and the month's own line number, for each month on line `y`."""
        months = month_start(self._first), month_start(self._first, 1)
        if self.size.width > 2 * _MONTH_CELLS + _GAP:
            yield from ((1 + n * (_MONTH_CELLS + _GAP), month, y) for n, month in enumerate(months))
        elif (index := y // _MONTH_LINES) < len(months):
            yield 1, months[index], y % _MONTH_LINES

    def _draw_month_line(self, month: date, row: int) -> Content:
        if row == 0:
            return Content.styled(f"{month:%B %Y}".center(_MONTH_CELLS - 1), STRONG)
        if row == 1:
            return Content.styled("Mo Tu We Th Fr Sa Su", MUTED)
        days = (self._draw_day(day) if day.month == month.month else "   " for day in _list_week(month, row))
        return Content.assemble(*days)

    def _draw_day(self, day: date) -> Content:
        style = "" if self._first <= day <= self._last else FAINT if day < self._today else MUTED
        if day == self._cursor:
            return Content.assemble((f"{day.day:2}", f"bold reverse {PRIMARY}"), " ")
        if day == self._today:
            style = f"bold {PRIMARY}"
        if day in self._busy:
            style = f"underline {style}".rstrip()
        return Content.assemble(" " * (day.day < 10), (str(day.day), style), " ")


def _list_week(month: date, row: int) -> list[date]:
    """The days on a month's line. Its first two lines are its name and the weekdays."""
    weeks = Calendar().monthdatescalendar(month.year, month.month)
    return weeks[row - 2] if 0 <= row - 2 < len(weeks) else []
