"""The list of offered texts under a long field."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from ..text import MUTED, PRIMARY, safe
from .fields import TextEntry


class OfferList(Vertical):
    """The texts that `entry` offers, with a filled dot at the chosen one. A click chooses too."""

    def __init__(self, entry: TextEntry) -> None:
        super().__init__()
        self._entry = entry
        self._rows = [(Static(classes="dot"), Static(classes="words")) for _ in entry.offers]

    def compose(self) -> ComposeResult:
        """A dot beside each text."""
        yield from (Horizontal(*row) for row in self._rows)

    def on_mount(self) -> None:
        """Follow the field's choice."""
        self.watch(self._entry, "offer", self._draw)

    def on_click(self, event: events.Click) -> None:
        """Choose the text under the pointer."""
        for text, row in zip(self._entry.offers, self._rows, strict=True):
            if event.widget in row:
                self._entry.choose_offer(text)

    def _draw(self) -> None:
        for text, (dot, words) in zip(self._entry.offers, self._rows, strict=True):
            chosen = text == self._entry.offer
            dot.update(safe("●" if chosen else "○", PRIMARY if chosen else MUTED))
            words.update(safe(text, "" if chosen else MUTED))
