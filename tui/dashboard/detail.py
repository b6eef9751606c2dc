"""The detail pane: the page of the record under the cursor. A second one shows Today in a large window."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, zip_longest

from textual import events
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip

from ..text import MUTED, STRONG, line
from ..widgets.frame import FramedWidget
from ..widgets.line_widget import to_strip

PageRenderer = Callable[[int], tuple[str, Iterable[Content]]]
"""Gives the title and the lines of a page at a width. Only as many are taken as are seen."""

_WHEEL_LINES = 3
_BLANK = Content()
_MORE = Content.styled("↓ more", MUTED)


class Detail(FramedWidget):
    """It changes with every cursor key, so it never asks for a layout and repaints only the lines that differ."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self._page: PageRenderer = lambda _: ("", ())
        self.subject: object = None
        self._source: Iterator[Content] = iter(())
        self._lines: list[Content] = []
        self._laid_out_size: tuple[int, int] | None = None
        self._width = 0
        self._top = 0
        self._title = _BLANK
        self._visible_lines: list[Content] = []

    def show(self, subject: object, page: PageRenderer) -> None:
        """Show a page. The place in it is kept while the subject stays the same."""
        if subject != self.subject:
            self.subject, self._top = subject, 0
        self._page, self._laid_out_size = page, None
        self.scroll_lines(0)

    def set_highlighted(self, highlighted: bool) -> None:
        """Highlight the border while the cursor keys scroll it."""
        if highlighted != self.highlighted:
            self.highlighted = highlighted
            self.refresh()

    def scroll_lines(self, by: int) -> None:
        """Move through the page."""
        if not (self.is_mounted and self.size):
            self.refresh()
            return
        before = self._visible_lines
        self._update_visible(self._top + by)
        pairs = enumerate(zip_longest(before, self._visible_lines, fillvalue=_BLANK))
        if rows := [y for y, (old, new) in pairs if not old.is_same(new)]:
            self.refresh(*(Region(0, y, self._width, 1) for y in rows))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        """The wheel scrolls."""
        event.stop()
        self.scroll_lines(_WHEEL_LINES)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        """The wheel scrolls."""
        event.stop()
        self.scroll_lines(-_WHEEL_LINES)

    def draw_lines(self, crop: Region) -> list[Strip]:
        """Catch up with a new size, or with a page that was given while it was out of sight."""
        self._update_visible(self._top)
        return super().draw_lines(crop)

    def render_line(self, y: int) -> Strip:
        """One line of the page."""
        return to_strip(
            self._visible_lines[y] if y < len(self._visible_lines) else _BLANK, self._width, self.visual_style
        )

    def _update_visible(self, top: int) -> None:
        self._width, height = self.size
        width = max(8, self._width)
        if (width, height) != self._laid_out_size:
            title, lines = self._page(width)
            self._source, self._lines, self._laid_out_size = iter(lines), [], (width, height)
            self._title = line(title, STRONG)
        self._lines += islice(self._source, max(0, top + height + 1 - len(self._lines)))
        self._top = max(0, min(top, len(self._lines) - height))
        self._visible_lines = self._lines[self._top : self._top + height]
        self.set_frame(
            self._title, _MORE if len(self._lines) > self._top + height else _BLANK, highlighted=self.highlighted
        )
