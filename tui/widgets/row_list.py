"""A list that builds only its visible lines, and keeps its cursor on the same record."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from textual import events
from textual.binding import BindingType
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.style import Style

from ..bindings import bind
from ..text import ACCENT, FAINT, MUTED, PRIMARY
from .line_widget import LineWidget, to_strip

T = TypeVar("T")
Draw = Callable[[T, int], Content | Sequence[Content]]

_WHEEL_ROWS = 2


def _id_of(item: Any) -> Hashable:
    return item.id


class RowList(LineWidget, Generic[T], can_focus=True):
    """Rows of `row_height` lines. `draw(item, width)` is asked only for those on screen; `key` tells items apart."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"rows--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("list.down", "j,down", "move(1)", "down"),
        bind("list.up", "k,up", "move(-1)", "up"),
        bind("list.first", "g,home", "first", "first"),
        bind("list.last", "G,end", "last", "last"),
        bind("list.page_down", "pagedown", "page(1)", "page down"),
        bind("list.page_up", "pageup", "page(-1)", "page up"),
        bind("list.open", "enter", "choose", "open"),
    ]

    @dataclass(eq=False, repr=False)
    class Moved(Message):
        """The cursor is on another item, or on none."""

        rows: "RowList[Any]"
        item: Any

    @dataclass(eq=False, repr=False)
    class Chosen(Message):
        """Enter or a click chose an item."""

        rows: "RowList[Any]"
        item: Any

    def __init__(
        self,
        draw: Draw[T],
        *,
        key: Callable[[T], Hashable] = _id_of,
        row_height: int = 1,
        empty: Content | None = None,
        click_chooses: bool = False,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.items: Sequence[T] = ()
        self.index = 0
        self.marked: set[Hashable] = set()
        self.row_height = row_height
        self.empty = empty or Content()
        self._draw, self._key, self._click_chooses = draw, key, click_chooses
        self._top = 0
        self._drawn: dict[int, Sequence[Content]] = {}
        self.auto_links = False

    @property
    def current(self) -> T | None:
        """The item under the cursor."""
        return self.items[self.index] if self.items else None

    @property
    def targets(self) -> list[T]:
        """What an action lands on: the marked items, or else the one under the cursor."""
        if self.marked:
            return [item for item in self.items if self._key(item) in self.marked]
        return [self.items[self.index]] if self.items else []

    @property
    def shows_cursor(self) -> bool:
        """Whether the cursor's row is highlighted. A list that is moved from an input always shows it."""
        return self.has_focus or not self.can_focus

    def show(self, items: Sequence[T], *, keep_cursor: bool = True) -> None:
        """Replace the items. The cursor follows its record or, if that has gone, stays where it is."""
        before, was_at = self.current, self.index
        self.items = items
        found = self._index_of(self._key(before), was_at) if keep_cursor and before is not None else 0
        self.index = max(0, min(was_at, len(items) - 1)) if found is None else found
        self._top = self._top + self.index - was_at if keep_cursor and self._top else 0
        if self.marked:
            self.marked &= set(map(self._key, items))
        self._scroll_to_cursor()
        self.redraw()
        if self.current != before:
            self.notify_moved()

    def go_to(self, key: Hashable) -> bool:
        """Put the cursor on the item with `key`, if there is one."""
        found = self._index_of(key, self.index)
        if found is not None:
            self.move_to(found)
        return found is not None

    def move_to(self, index: int) -> None:
        """Put the cursor on row `index`, or as near as there is one."""
        index = max(0, min(index, len(self.items) - 1))
        if index == self.index:
            return
        was_at, top, self.index = self.index, self._top, index
        self._scroll_to_cursor()
        if top == self._top:
            self.refresh(self._region_of(was_at), self._region_of(index))
        else:
            self.refresh()
        self.notify_moved()

    def notify_moved(self) -> None:
        """Tell whoever follows the cursor."""
        self.post_message(self.Moved(self, self.current))

    def toggle_mark(self) -> None:
        """Mark or unmark the item under the cursor, and step on."""
        if self.items:
            self.marked ^= {self._key(self.items[self.index])}
            self.refresh()
            self.action_move(1)

    def redraw(self) -> None:
        """Build the visible rows again."""
        self._drawn.clear()
        self.refresh()

    def action_move(self, rows: int) -> None:
        """Move the cursor by `rows`."""
        self.move_to(self.index + rows)

    def action_page(self, pages: int) -> None:
        """Move the cursor by `pages`."""
        self.action_move(pages * self._visible_count)

    def action_first(self) -> None:
        """Go to the first row."""
        self.move_to(0)

    def action_last(self) -> None:
        """Go to the last row."""
        self.move_to(len(self.items) - 1)

    def action_choose(self) -> None:
        """Choose the item under the cursor."""
        if self.items:
            self.post_message(self.Chosen(self, self.current))

    def on_resize(self) -> None:
        """Keep the cursor in view."""
        self._scroll_to_cursor()
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        """A click moves the cursor, a double click chooses."""
        offset = event.get_content_offset(self)
        if offset is not None and (index := self._top + offset.y // self.row_height) < len(self.items):
            self.move_to(index)
            if self._click_chooses or event.chain == 2:
                self.action_choose()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        """The wheel moves the cursor, so that keys never act on a row out of sight."""
        event.stop()
        self.action_move(_WHEEL_ROWS)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        """See `on_mouse_scroll_down`."""
        event.stop()
        self.action_move(-_WHEEL_ROWS)

    def render_line(self, y: int) -> Strip:
        """One line: the cursor's bar or a mark, the row, and the scroll thumb."""
        (width, height), style = self.size, self.visual_style
        if not self.items:
            return self._empty_line(y, width, style)
        index, part = self._top + y // self.row_height, y % self.row_height
        if index >= len(self.items):
            return Strip.blank(width, style.rich_style)
        lines = self._lines_of(index, width - 2)
        highlighted = index == self.index and self.shows_cursor
        if highlighted:
            style = Style(reverse=True) if self.app.no_color else self.get_visual_style("rows--cursor")
        if self.marked and not part and self._key(self.items[index]) in self.marked:
            edge = ("◆", ACCENT)
        else:
            edge = ("▌", PRIMARY) if highlighted else (" ", "")
        row = (lines[part] if part < len(lines) else Content()).truncate(width - 2, ellipsis=True, pad=True)
        thumb = ("▕", FAINT) if self._on_thumb(y, height) else " "
        return to_strip(Content.assemble(edge, row, thumb), width, style)

    def _empty_line(self, y: int, width: int, style: Style) -> Strip:
        lines = self.empty.stylize_before(MUTED).wrap(max(1, width - 2)) if self.empty else []
        y -= max(0, self.size.height - len(lines)) // 2
        if not 0 <= y < len(lines):
            return Strip.blank(width, style.rich_style)
        text = lines[y].rstrip()
        return to_strip(text.pad_left((width - text.cell_length) // 2), width, style)

    def _lines_of(self, index: int, width: int) -> Sequence[Content]:
        if index not in self._drawn:
            if len(self._drawn) > 4 * self._visible_count:
                self._drawn.clear()
            drawn = self._draw(self.items[index], width)
            self._drawn[index] = [drawn] if isinstance(drawn, Content) else drawn
        return self._drawn[index]

    def _on_thumb(self, y: int, height: int) -> bool:
        room = max(1, height // self.row_height)
        if (hidden := len(self.items) - room) <= 0:
            return False
        length = max(1, height * room // len(self.items))
        start = round((height - length) * self._top / hidden)
        return start <= y < start + length

    @property
    def _visible_count(self) -> int:
        return max(1, self.size.height // self.row_height)

    def _scroll_to_cursor(self) -> None:
        if not self.size.height:  # not laid out yet; the resize will come back here
            return
        top = min(max(self._top, self.index - self._visible_count + 1), self.index)
        self._top = max(0, min(top, len(self.items) - self._visible_count))

    def _region_of(self, index: int) -> Region:
        return Region(0, (index - self._top) * self.row_height, self.size.width, self.row_height)

    def _index_of(self, key: Hashable, likely: int) -> int | None:
        if likely < len(self.items) and self._key(self.items[likely]) == key:
            return likely
        return next((index for index, item in enumerate(self.items) if self._key(item) == key), None)
