"""The detail pane: the page of the record under the cursor."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from textual import events
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from ..text import MUTED, STRONG, line
from ..widgets.lines import strip_of
from .floor import DETAIL

Lines = Callable[[int], tuple[str, Iterable[Content]]]
"""Gives the title and the lines of a page at a width. Only as many are taken as are seen."""

_WHEEL_LINES = 3


class Detail(Widget):
    """Builds a page only when it is drawn, so a held cursor key skips the pages in between."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__(id=DETAIL, classes="pane")
        self.auto_links = False
        self._page: Lines = lambda _: ("", ())
        self._source: Iterator[Content] | None = None
        self._lines: list[Content] = []
        self._top = 0
        self._subject: object = None

    def show(self, subject: object, page: Lines) -> None:
        """Show a page. The place in it is kept while the subject stays the same."""
        if subject != self._subject:
            self._subject, self._top = subject, 0
        self._page, self._source = page, None
        self.refresh()

    def scroll_lines(self, by: int) -> None:
        """Move through the page."""
        height, top = self.size.height, max(0, self._top + by)
        top = max(0, min(top, len(self._taken(top + height)) - height))
        if top != self._top:
            self._top = top
            self.refresh()

    def on_resize(self) -> None:
        """Wrap again."""
        self._source = None

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        """The wheel scrolls."""
        event.stop()
        self.scroll_lines(_WHEEL_LINES)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        """The wheel scrolls."""
        event.stop()
        self.scroll_lines(-_WHEEL_LINES)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Take the lines in sight, and one more to know whether the page goes on."""
        height = self.size.height
        self._top = max(0, min(self._top, len(self._taken(self._top + height + 1)) - height))
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        """One line of the page; the last says so if there is more."""
        width, index = self.size.width, self._top + y
        if index >= len(self._lines):
            return Strip.blank(width, self.visual_style.rich_style)
        more = y and y == self.size.height - 1 and index + 1 < len(self._lines)
        return strip_of(Content.styled("↓ more", MUTED) if more else self._lines[index], width, self.visual_style)

    def _taken(self, count: int) -> list[Content]:
        if self._source is None:
            title, lines = self._page(max(8, self.size.width))
            self._source, self._lines = iter(lines), []
            # Set as the line is drawn: the property would ask for yet another repaint.
            self._border_title = line(title, STRONG) if title else None
        self._lines += islice(self._source, max(0, count - len(self._lines)))
        return self._lines
