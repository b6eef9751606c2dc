"""The line in which a pane's filter is typed. It covers the footer while it is open."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input, Static

from ..bindings import bind
from ..panes.pane import AnyPane
from ..text import KEY, MUTED
from ..widgets.line_input import LineEntry


class FilterLine(Horizontal):
    """Narrows one pane at each key."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("filter.clear", "escape", "clear", "clear the filter"),
        Binding("down", "move(1)"),
        Binding("up", "move(-1)"),
    ]

    def __init__(self, pane: AnyPane) -> None:
        super().__init__()
        self._pane = pane
        self.entry = LineEntry(pane.filter_text, "words, a tag or a name", compact=True)

    def compose(self) -> ComposeResult:
        """What is filtered, the words, and how to leave."""
        yield Static(Content.styled(f"Filter {self._pane.heading}", KEY))
        yield self.entry
        yield Static(Content.assemble(("enter", KEY), (" keep  ", MUTED), ("esc", KEY), (" clear", MUTED)))

    def on_input_changed(self, event: Input.Changed) -> None:
        """Narrow the pane."""
        self._pane.filter_by(event.value)

    def on_input_submitted(self) -> None:
        """Keep the filter, and go back to the pane."""
        self.screen.set_focus(self._pane, scroll_visible=False)

    def on_descendant_blur(self) -> None:
        """Close when the focus leaves, however it does."""
        self.remove()

    def action_clear(self) -> None:
        """Drop the filter."""
        self._pane.filter_by("")
        self.on_input_submitted()

    def action_move(self, rows: int) -> None:
        """Move the pane's cursor without leaving."""
        self._pane.action_move(rows)
