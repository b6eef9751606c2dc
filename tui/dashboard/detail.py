"""The detail pane: the page of the record under the cursor."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, zip_longest

from textual import events
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip

from ..text import MUTED, STRONG, line
from ..widgets.frame import Framed
from ..widgets.line_widget import to_strip
from .layout import DETAIL

PageRenderer = Callable[[int], tuple[str, Iterable[Content]]]
"""Gives the title and the lines of a page at a width. Only as many are taken as are seen."""

_WHEEL_LINES = 3
_BLANK = Content()
_MORE = Content.styled("↓ more", MUTED)


class Detail(Framed):
    """It changes with every cursor key, so it never asks for a layout and repaints only the lines that differ."""

    def __init__(self) -> None:
        super().__init__(id=DETAIL)
        self.auto_links = False
        self._page: PageRenderer = lambda _: ("", ())
        self.subject: object = None
        self._source: Iterator[Content] = iter(())
        self._taken: list[Content] = []
        self._made_for: tuple[int, int] | None = None
        self._width = 0
        self._top = 0
        self._title = _BLANK
        self._in_sight: list[Content] = []

    def show(self, subject: object, page: PageRenderer) -> None:
        """Show a page. The place in it is kept while the subject stays the same."""
        if subject != self.subject:
            self.subject, self._top = subject, 0
        self._page, self._made_for = page, None
        self.scroll_lines(0)

    def light(self, lit: bool) -> None:
        """Stand out while the cursor keys scroll it."""
        if lit != self.lit:
            self.lit = lit
            self.refresh()

    def scroll_lines(self, by: int) -> None:
        """Move through the page."""
        if not (self.is_mounted and self.size):
            self.refresh()
            return
        before = self._in_sight
        self._look(self._top + by)
        pairs = enumerate(zip_longest(before, self._in_sight, fillvalue=_BLANK))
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
        self._look(self._top)
        return super().draw_lines(crop)

    def render_line(self, y: int) -> Strip:
        """One line of the page."""
        return to_strip(self._in_sight[y] if y < len(self._in_sight) else _BLANK, self._width, self.visual_style)

    def _look(self, top: int) -> None:
        self._width, height = self.size
        width = max(8, self._width)
        if (width, height) != self._made_for:
            title, lines = self._page(width)
            self._source, self._taken, self._made_for = iter(lines), [], (width, height)
            self._title = line(title, STRONG)
        self._taken += islice(self._source, max(0, top + height + 1 - len(self._taken)))
        self._top = max(0, min(top, len(self._taken) - height))
        self._in_sight = self._taken[self._top : self._top + height]
        self.set_frame(self._title, _MORE if len(self._taken) > self._top + height else _BLANK, lit=self.lit)
