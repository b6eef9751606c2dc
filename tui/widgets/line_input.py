"""A one-line input that loses nothing of a paste."""

from typing import Any

from textual import events
from textual.app import App
from textual.widgets import Input

from ...core.text.strings import strip_controls


def flatten(text: str) -> str:
    """`text` on one line, with nothing that a terminal would obey."""
    return strip_controls(" ".join(text.splitlines())).replace("\t", " ")


class LineEntry(Input):
    """One line of text."""

    app: App[Any]  # pyright: ignore[reportIncompatibleVariableOverride, reportIncompatibleMethodOverride]

    def refill(self, text: str) -> None:
        """Replace the text."""
        self.value = flatten(text)

    def on_paste(self, event: events.Paste) -> None:
        """Keep all of a paste; `Input` would keep only its first line."""
        event.text = flatten(event.text)

    def action_paste(self) -> None:
        """Paste what was copied in the dashboard, which may have several lines."""
        self.replace(flatten(self.app.clipboard), *sorted(self.selection))
