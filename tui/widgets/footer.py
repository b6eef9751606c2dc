"""The bottom line: the keys that work here, from the live bindings."""

from textual import events
from textual.content import Content
from textual.strip import Strip
from textual.widget import Widget

from ..keys import by_id, key_name
from ..text import KEY, MUTED, safe
from .lines import strip_of

_GAP = 2


class KeyBar(Widget):
    """The shown bindings, nearest the focus first. Those named in `last` keep their place at the right edge."""

    ALLOW_SELECT = False

    def __init__(self, *last: str) -> None:
        super().__init__()
        self._last = last
        self._places: list[tuple[range, str]] = []

    def on_mount(self) -> None:
        """Follow the focus."""
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def on_click(self, event: events.Click) -> None:
        """A click on a key presses it."""
        for columns, key in self._places:
            if event.x in columns:
                self.app.simulate_key(key)

    def render_line(self, y: int) -> Strip:
        """As many keys as fit."""
        shown = {
            id: (first.key, Content.assemble(safe(key_name(first.key), KEY), " ", safe(first.description, MUTED)))
            for id, entries in by_id(self.screen.active_bindings.values()).items()
            if (first := entries[0].binding).show and entries[0].enabled
        }
        right = [shown.pop(id) for id in self._last if id in shown]
        edge = self.size.width + 1 - sum(hint.cell_length + _GAP for _, hint in right)
        text = Content(" ")
        self._places = []
        for key, hint in shown.values():
            if text.cell_length + hint.cell_length + _GAP <= edge:
                text = self._placed(text, key, hint)
        text = text.pad_right(max(0, edge - text.cell_length))
        for key, hint in right:
            text = self._placed(text, key, hint)
        return strip_of(text.rstrip(), self.size.width, self.visual_style)

    def _placed(self, text: Content, key: str, hint: Content) -> Content:
        self._places.append((range(text.cell_length, text.cell_length + hint.cell_length), key))
        return Content.assemble(text, hint, " " * _GAP)
