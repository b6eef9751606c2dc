"""A list of agenda items and people under headings, which the cursor steps over."""

from collections.abc import Hashable, Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from textual.content import Content

from ...core.clock import Clock
from ...core.overview.agenda import AgendaItem
from ...core.overview.people_to_contact import PersonToContact
from ...core.text.wording import short_day
from ...core.views.agenda import format_day_heading
from ..text import (
    ACCENT,
    FAINT,
    GOOD,
    MUTED,
    PRIMARY,
    SECONDARY,
    STRONG,
    WARNING,
    cell,
    line,
    name_column,
    spread,
    with_aside,
)
from ..widgets.row_list import RowList

Subject = AgendaItem | PersonToContact

_MARKS = {"reminder": "·", "todo": "☐", "goal": "○", "birthday": "*", "date": "*", "plan": "→"}


class ItemRow(NamedTuple):
    """One line: a subject, or else a heading or a gap."""

    subject: Subject | None = None
    heading: Content = Content()
    aside: Content = Content()
    dated: bool = False
    """Whether it starts with its day in place of its time."""
    done: bool = False


def group_rows(
    heading: Content, subjects: Sequence[Subject], hint: Content | None = None, *, dated: bool = False
) -> list[ItemRow]:
    """A heading, with `hint` at its right, and the rows under it; nothing where there are none."""
    rows = [ItemRow(each, dated=dated) for each in subjects]
    return [ItemRow(None, heading, hint or Content()), *rows] if rows else []


def day_groups(items: Iterable[AgendaItem], first: date, days: int, today: date) -> list[list[ItemRow]]:
    """A group for each day. One with nothing on it is a faint heading."""
    by_day: dict[date, list[AgendaItem]] = {first + timedelta(n): [] for n in range(days)}
    for item in items:
        by_day[item.day].append(item)
    return [
        group_rows(line(format_day_heading(day, today), f"bold {PRIMARY}" if day == today else STRONG), found)
        or [ItemRow(None, line(format_day_heading(day, today), FAINT))]
        for day, found in by_day.items()
    ]


def _key_of(row: ItemRow) -> Hashable:
    if isinstance(row.subject, AgendaItem):
        return row.subject.id, row.subject.day, row.subject.at
    return row.subject.id if row.subject else None


class GroupedList(RowList[ItemRow]):
    """Groups of rows. They are set apart by empty lines where all of them still fit."""

    def __init__(self, clock: Clock) -> None:
        super().__init__(self._draw_row, key=_key_of, classes="frame")
        self._clock = clock
        self._groups: Sequence[Sequence[ItemRow]] = ()
        self._day_cells = 0

    @property
    def subject(self) -> Subject | None:
        """What the cursor is on."""
        return self.current.subject if self.current else None

    @property
    def shows_cursor(self) -> bool:
        """A list of headings alone has no cursor."""
        return self.subject is not None

    def show_groups(self, groups: Iterable[Sequence[ItemRow]], *, keep_cursor: bool = True) -> None:
        """Replace the rows. The cursor follows its subject or, if that has gone, takes the next."""
        self._groups = [group for group in groups if group]
        spaced = sum(len(group) + 1 for group in self._groups) - 1 <= self.size.height
        rows = [row for group in self._groups for row in (*group, *[ItemRow()] * spaced)]
        today, place = self._clock.today(), sum(row.subject is not None for row in self.items[: self.index])
        days = {row.subject.day for row in rows if row.dated and isinstance(row.subject, AgendaItem)}
        self._day_cells = max((len(short_day(day, today)) for day in days), default=0)
        before = self.current if keep_cursor and self.subject else None
        self.show(rows[:-1] if spaced else rows, keep_cursor=bool(before))
        if not (before and self.go_to(_key_of(before))) and (stops := self._list_stops()):
            self.move_to(stops[min(place, len(stops) - 1) if before else 0])

    def move_to(self, index: int) -> None:
        """Put the cursor on the nearest subject at or beyond `index`, in the direction of travel."""
        if stops := self._list_stops():
            if index >= self.index:
                super().move_to(next((stop for stop in stops if stop >= index), stops[-1]))
            else:
                super().move_to(next((stop for stop in reversed(stops) if stop <= index), stops[0]))

    def on_resize(self) -> None:
        """Add or drop the empty lines."""
        self.show_groups(self._groups)

    def _list_stops(self) -> list[int]:
        return [index for index, row in enumerate(self.items) if row.subject]

    def _scroll_to_cursor(self) -> None:
        """The headings above the cursor come into view with it, and so do those that end the list."""
        above = next((n + 1 for n in reversed(range(self.index)) if self.items[n].subject), 0)
        if not any(row.subject for row in self.items[self.index + 1 :]):
            self._top = len(self.items)
        self._top = min(self._top, above)
        super()._scroll_to_cursor()

    def _draw_row(self, row: ItemRow, width: int) -> Content:
        item, now = row.subject, self._clock.now()
        if item is None:
            fits = row.heading.cell_length + row.aside.cell_length < width
            return spread(row.heading, row.aside, width) if fits else row.heading
        if isinstance(item, PersonToContact):
            names = (each.subject.name for each in self.items if isinstance(each.subject, PersonToContact))
            return Content.assemble(" ", cell(item.name, name_column(names, width)), "  ", line(item.why, MUTED))
        cells = max(5, self._day_cells)
        if row.dated:
            when = cell(
                "today" if item.day == now.date() else short_day(item.day, now.date()), cells, MUTED, right=True
            )
        else:
            due = item.at is not None and item.at <= now
            hour = f"{item.at:%H:%M}" if item.at else ""
            when = cell(hour, cells, WARNING if due else MUTED, right=True)
        important = item.priority == "high" and not row.done
        mark = "✓" if row.done else "▲" if important else "↻" if item.repeats else _MARKS[item.kind]
        tone = GOOD if row.done else ACCENT if important else SECONDARY if item.person_id else MUTED
        text = Content.assemble(" ", when, " ", (mark, tone), " ", line(item.title, STRONG if important else ""))
        return with_aside(text, line(item.detail, FAINT), width)
