"""The bottom line: the keys that work here, from the live bindings."""

from collections.abc import Mapping

from textual import events
from textual.content import Content
from textual.strip import Strip

from ..bindings import group_by_id, key_name
from ..text import KEY, MUTED, safe
from .line_widget import LineWidget, to_strip

_GAP = 2
_NARROW = 80
"""Under this width only the first and the last of the pinned keys stay."""
_ROOMY = 100
_SHORT_WORDS = {"command": "cmd"}
"""What a key is called where the line is not roomy."""


class KeyBar(LineWidget):
    """The shown bindings, nearest the focus first. Those named in `last` keep their place at the right edge.

    `first` gives the ids that lead the line, shown or not, each with its word.
    """

    def __init__(self, *last: str, first: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self._first = first or {}
        self._last = last
        self._click_areas: list[tuple[range, str]] = []

    def on_mount(self) -> None:
        """Follow the focus."""
        self.screen.bindings_updated_signal.subscribe(self, self._on_bindings_changed)  # pyright: ignore[reportUnknownMemberType]

    def _on_bindings_changed(self, _: object) -> None:
        self.refresh()

    def set_leading(self, first: Mapping[str, str]) -> None:
        """Change the keys that lead the line."""
        if list(first.items()) != list(self._first.items()):
            self._first = first
            self.refresh()

    def set_pinned(self, last: tuple[str, ...]) -> None:
        """Change the keys at the right edge."""
        if last != self._last:
            self._last = last
            self.refresh()

    def on_click(self, event: events.Click) -> None:
        """A click on a key presses it."""
        for columns, key in self._click_areas:
            if event.x in columns:
                self.app.simulate_key(key)

    def render_line(self, y: int) -> Strip:
        """As many keys as fit."""
        active = group_by_id(self.screen.active_bindings.values())
        live = {id: keys[0].binding for id, keys in active.items() if keys[0].enabled}
        words = {id: binding.description for id, binding in live.items() if binding.show and id not in self._first}
        if self.size.width < _ROOMY:
            words = {id: _SHORT_WORDS.get(word, word) for id, word in words.items()}
        shown = {
            id: (live[id].key, Content.assemble(safe(key_name(live[id].key), KEY), " ", safe(word, MUTED)))
            for id, word in {**self._first, **words}.items()
            if id in live
        }
        right = [shown.pop(id) for id in self._last if id in shown]
        if self.size.width < _NARROW:
            del right[1:-1]
        edge = self.size.width + 1 - sum(hint.cell_length + _GAP for _, hint in right)
        text = Content(" ")
        self._click_areas = []
        for key, hint in shown.values():
            if text.cell_length + hint.cell_length + _GAP <= edge:
                text = self._append_hint(text, key, hint)
        text = text.pad_right(max(0, edge - text.cell_length))
        for key, hint in right:
            text = self._append_hint(text, key, hint)
        return to_strip(text.rstrip(), self.size.width, self.visual_style)

    def _append_hint(self, text: Content, key: str, hint: Content) -> Content:
        self._click_areas.append((range(text.cell_length, text.cell_length + hint.cell_length), key))
        return Content.assemble(text, hint, " " * _GAP)
