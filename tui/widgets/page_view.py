"""A page that scrolls. Only the lines on screen are drawn, and a cursor moves among the rows that can be chosen."""

import time
from collections.abc import Callable, Iterator
from itertools import islice
from typing import ClassVar

from textual import events
from textual.binding import BindingType
from textual.content import Content
from textual.message import Message
from textual.strip import Strip
from textual.style import Style

from ...core.views.page import Row
from ..bindings import bind, declared_by
from ..intents import OpenLink, OpenPalette, RunLine
from ..text import FAINT, PRIMARY
from .line_widget import LineWidget, to_strip
from .page_line import BLANK, LINK, PageLine
from .row_list import RowList

Layout = Callable[[int], Iterator[PageLine]]

MARGINS = 4
_AHEAD = 150  # lines laid out past the screen, so that the thumb is true for all but very long pages
_WHEEL_LINES = 3
_END = 10**12
_TURN_SECONDS = 0.3
_PAUSE_SECONDS = 0.02


class PageView(LineWidget, can_focus=True):
    """Shows what `layout(width)` yields, in a column of at most `max_width` cells."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"rows--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        *(each for each in declared_by(RowList) if each.id != "list.open"),
        bind("page.on", "space", "page(1)", "read on"),
        bind("list.open", "enter", "choose", "open", show=True, help="run the row under the cursor"),
    ]

    class Scrolled(Message):
        """Other lines are on screen."""

    def __init__(self, *, max_width: int = 1000, ahead: int = _AHEAD, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.top = 0
        self.cursor: int | None = None
        self.auto_links = False
        self._max_width, self._ahead = max_width, ahead
        self._layout_of: Layout = lambda _: iter(())
        self._lines: list[PageLine] = []
        self._remaining: Iterator[PageLine] = iter(())
        self._width = 0
        self._seek_target = 0

    @property
    def row(self) -> Row | None:
        """The row under the cursor."""
        return None if self.cursor is None else self._lines[self.cursor].row

    @property
    def at(self) -> int:
        """How many characters of an article's body lie above the screen."""
        return self._seek_target if 0 < self._seek_target < _END or not self._lines else self._lines[self.top].at

    @property
    def seen_to(self) -> int | None:
        """How many characters of an article's body lie above the screen's foot; None once its end is in sight."""
        foot = self.top + self.size.height
        return self._lines[foot].at if foot < len(self._lines) else None

    def show(self, layout: Layout, *, keep_place: bool = False, at: int = 0) -> None:
        """Show another page from its top or from character `at`; or the same one anew, from where it is."""
        self._layout_of, self._seek_target = layout, self._seek_target if keep_place else at
        if not keep_place:
            self.top, self.cursor, self._lines = 0, None, []
        self._lay_out()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Enter is offered only on a row."""
        return action != "choose" or self.row is not None

    def on_resize(self) -> None:
        """Wrap again, and stay at the same words."""
        if self._column_width() != self._width:
            self._seek_target = self.at
            self._lay_out()
        else:
            self._scroll_to_line(self.top)

    def action_move(self, by: int) -> None:
        """Go to the next row if it is in sight or one line off, and otherwise scroll."""
        self._lay_out_until(self.top + self.size.height)
        edge = min(len(self._lines), self.top + self.size.height + 1) if by > 0 else max(0, self.top - 1) - 1
        if self.cursor is not None and self.has_focus:
            for index in range(self.cursor + by, edge, by):
                if (row := self._lines[index].row) and row is not self.row:
                    self._put_cursor(index)
                    return
        self._scroll_to_line(self.top + by)

    def action_page(self, pages: int) -> None:
        """Scroll by screens, keeping a line of the last one."""
        self._scroll_to_line(self.top + pages * max(1, self.size.height - 1))

    def action_first(self) -> None:
        """Go to the top."""
        self.cursor = None
        self._scroll_to_line(0)

    def action_last(self) -> None:
        """Go to the end."""
        self._seek(_END)

    def action_choose(self) -> None:
        """Run the row under the cursor."""
        if row := self.row:
            self.app.post_message(RunLine(row.run) if row.run else OpenPalette(row.prompt))

    def on_click(self, event: events.Click) -> None:
        """A click opens a link, or moves the cursor; a double click chooses."""
        offset = event.get_content_offset(self)
        if url := event.style.meta.get(LINK):
            self.app.post_message(OpenLink(url))
        elif offset is not None and (index := self.top + offset.y) in self._visible_rows():
            self._put_cursor(index)
            if event.chain == 2:
                self.action_choose()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        """Scroll."""
        event.stop()
        self._scroll_to_line(self.top + _WHEEL_LINES)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        """Scroll."""
        event.stop()
        self._scroll_to_line(self.top - _WHEEL_LINES)

    def render_line(self, y: int) -> Strip:
        """One line: the cursor's bar, the text, and the scroll thumb."""
        width, style, index = self.size.width, self.visual_style, self.top + y
        shown = self._lines[index] if index < len(self._lines) else BLANK
        highlighted = self.has_focus and shown.row is not None and shown.row is self.row
        if highlighted:
            style = Style(reverse=True) if self.app.no_color else self.get_visual_style("rows--cursor")
        left = max(1, (width - self._width) // 2)
        text = shown.content.truncate(max(1, width - left - 1), ellipsis=True, pad=True)
        edge, thumb = ("▌" if highlighted else " ", PRIMARY), ("▕" if self._on_thumb(y) else " ", FAINT)
        return to_strip(Content.assemble(edge, " " * (left - 1), text, thumb), width, style)

    def _column_width(self) -> int:
        return min(self._max_width, max(8, self.size.width - MARGINS)) if self.size.width else 0

    def _lay_out(self) -> None:
        same_width, self._width = self._width == self._column_width(), self._column_width()
        if not self._width:
            return
        was_on, self.cursor = self.row, None
        self._lines, self._remaining = [], self._layout_of(self._width)
        if self._seek_target:
            self._seek(self._seek_target)
        else:
            self._scroll_to_line(self.top)
        same = [index for index, each in enumerate(self._lines) if was_on and _is_same_row(each.row, was_on)]
        if same and same[0] in self._visible_rows():
            self.cursor = same[0]
        elif same and same_width and self.has_focus:
            self._put_cursor(same[0])

    def _seek(self, at: int) -> None:
        """Scroll to character `at`. Far into a long page that takes several steps, between which keys are handled."""
        deadline = time.monotonic() + _TURN_SECONDS
        for each in self._remaining:
            self._lines.append(each)
            if each.at >= at:
                break
            if time.monotonic() > deadline:
                self._scroll_to_line(len(self._lines) - 1 - self.size.height - self._ahead)
                self._seek_target = at
                self.set_timer(_PAUSE_SECONDS, lambda: self._seek(at) if self._seek_target == at else None)
                return
        self._scroll_to_line(len(self._lines) - 1)
        if at == _END and (rows := self._visible_rows()):
            self._put_cursor(rows[-1])

    def _lay_out_until(self, index: int) -> None:
        self._lines.extend(islice(self._remaining, max(0, index + 1 + self._ahead - len(self._lines))))

    def _visible_rows(self) -> list[int]:
        visible = range(self.top, min(len(self._lines), self.top + self.size.height))
        return [index for index in visible if self._lines[index].row]

    def _scroll_to_line(self, top: int) -> None:
        """Keys never act on a row out of sight, so the cursor comes along."""
        self._seek_target = 0
        self._lay_out_until(top + self.size.height)
        self.top = max(0, min(top, len(self._lines) - max(1, self.size.height)))
        if self.cursor not in (rows := self._visible_rows()):
            self.cursor = (rows[-1] if (self.cursor or 0) > rows[-1] else rows[0]) if rows else None
            self.refresh_bindings()
        self.refresh()
        self.post_message(self.Scrolled())

    def _put_cursor(self, index: int) -> None:
        """Show all the lines of the row at `index`, as far as they fit."""
        self._lay_out_until(index + self.size.height)
        row, first, last = self._lines[index].row, index, index
        while first and self._lines[first - 1].row is row:
            first -= 1
        while last + 1 < len(self._lines) and self._lines[last + 1].row is row:
            last += 1
        self.cursor = first
        self._scroll_to_line(min(first, max(self.top, last + 1 - self.size.height)))

    def _on_thumb(self, y: int) -> bool:
        height, hidden = self.size.height, len(self._lines) - self.size.height
        if hidden <= 0:
            return False
        length = max(1, height * height // len(self._lines))
        start = round((height - length) * self.top / hidden)
        return start <= y < start + length


def _is_same_row(row: Row | None, other: Row) -> bool:
    return row is not None and (row.run, row.prompt) == (other.run, other.prompt)
