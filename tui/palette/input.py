"""The palette's line of text."""

from collections.abc import Sequence
from typing import Any, ClassVar

from rich.highlighter import Highlighter
from rich.text import Span, Text
from textual import events
from textual.app import App
from textual.binding import BindingType
from textual.message import Message
from textual.widgets import Input

from ...core.commands.classify import has_slash
from ...core.commands.parser import SLASHES
from ...core.text.strings import strip_controls
from ...core.when.reading import Stretch
from ..bindings import bind

_BREAK = "↵"


class StretchHighlighter(Highlighter):
    """Styles the stretches of time in a line. Those of the line as it was stay until the typing reaches them."""

    def __init__(self, line: str, spans: Sequence[Span]) -> None:
        self._line, self._spans = line, spans

    def highlight(self, text: Text) -> None:
        """Add the styles to `text`."""
        text.spans.extend(span for span in self._spans if text.plain[: span.end] == self._line[: span.end])


class PaletteInput(Input):
    """One line that keeps all of a paste. A pasted line break shows as ↵ and is a line break again when run."""

    app: App[Any]  # pyright: ignore[reportIncompatibleVariableOverride, reportIncompatibleMethodOverride]
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("palette.run", "enter", "submit", "run", help="run the line, or the lit row"),
        # Here and not on the screen, since an input has bindings of its own for the arrows.
        bind("palette.down", "down,ctrl+n", "screen.step(1)", "choose", help="the next row, or a newer line"),
        bind("palette.up", "up,ctrl+p", "screen.step(-1)", "history", help="the row above, or an older line"),
    ]

    COMPONENT_CLASSES: ClassVar[set[str]] = {"stretch--read", "stretch--subject", "stretch--unread", "stretch--filler"}

    class Entered(Message):
        """A whole command was pasted, Enter included."""

    def __init__(self) -> None:
        super().__init__(compact=True, select_on_focus=False)
        self._has_breaks = False

    @property
    def line(self) -> str:
        """What was typed."""
        return self.value.replace(_BREAK, "\n") if self._has_breaks else self.value

    def set_line(self, line: str) -> None:
        """Show `line`, with the cursor after it and no message about the change."""
        with self.prevent(Input.Changed):
            self.value = self._to_display(line)
        self.cursor_position = len(self.value)

    def mark(self, stretches: Sequence[Stretch]) -> None:
        """Show what became of each stretch of the line."""
        style = self.get_component_rich_style
        spans = [Span(start, end, style(f"stretch--{role}", partial=True)) for start, end, role in stretches]
        self.highlighter = StretchHighlighter(self.value, spans)
        self.refresh()

    def insert_paste(self, pasted: str) -> None:
        """Insert pasted text at the cursor."""
        start, end = sorted(self.selection)
        text = pasted.rstrip("\r\n")
        replaces_line = has_slash(text) and not (self.value[:start] + self.value[end:]).strip(SLASHES)
        if replaces_line:
            start, end, text = 0, len(self.value), text.lstrip()
        self.replace(self._to_display(text), start, end)
        one_command = self.value[:1] in tuple(SLASHES) and "\n" not in self.line and self.cursor_at_end
        if pasted.endswith(("\r", "\n")) and one_command:
            self.post_message(self.Entered())

    def on_paste(self, event: events.Paste) -> None:
        """`Input` would keep only the first line."""
        event.prevent_default().stop()
        self.insert_paste(event.text)

    def action_paste(self) -> None:
        """Paste what was copied in the dashboard. `Input` would show its line breaks raw."""
        self.insert_paste(self.app.clipboard.rstrip("\r\n"))

    def _to_display(self, text: str) -> str:
        lines = strip_controls(text.replace("\r\n", "\n").replace("\r", "\n")).replace("\t", " ").split("\n")
        self._has_breaks |= len(lines) > 1
        return _BREAK.join(lines)
