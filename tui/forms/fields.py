"""The three kinds of field: a line, a long text, and a choice of words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from rich.cells import cell_len
from textual import events
from textual.app import App
from textual.binding import BindingType
from textual.content import Content
from textual.geometry import Offset
from textual.message import Message
from textual.reactive import var
from textual.widget import Widget
from textual.widgets import TextArea

from ...core.text.strings import strip_controls
from ..bindings import bind
from ..text import MUTED, PRIMARY, safe
from ..widgets.line_input import LineEntry, flatten


@dataclass(frozen=True)
class Field:
    """One thing that a form asks for."""

    name: str
    label: str
    value: str = ""
    hint: str = ""
    long: bool = False
    choices: Mapping[str, str] = field(default_factory=dict[str, str])
    """The label of each value that can be chosen."""
    offers: Sequence[str] = ()
    """For a long field: texts to choose from. The chosen one stands in while it is empty."""

    def widget(self) -> "FieldWidget":
        """The widget that asks for it."""
        if self.choices:
            return ChoiceEntry(self.choices, self.value)
        if self.long:
            hint = safe(self.hint)
            entry = TextEntry(_clean_lines(self.value), placeholder=hint, compact=True, highlight_cursor_line=False)
            entry.offers = self.offers
            return entry
        return LineEntry(flatten(self.value), self.hint, compact=True, select_on_focus=False)


class TextEntry(TextArea):
    """Several lines of text. Enter belongs to the form, so a new line has a key of its own."""

    app: App[Any]  # pyright: ignore[reportIncompatibleVariableOverride, reportIncompatibleMethodOverride]
    BINDINGS: ClassVar[list[BindingType]] = [bind("form.new_line", "ctrl+j,shift+enter", "new_line", "new line")]
    offers: Sequence[str] = ()
    offer = var("")

    @property
    def value(self) -> str:
        """What was typed."""
        return self.text

    def refill(self, text: str) -> None:
        """Replace the text."""
        self.replace(_clean_lines(text), (0, 0), self.document.end, maintain_selection_offset=False)

    def on_mount(self) -> None:
        """Start after a short text, and at the top of a long one."""
        if self.offers:
            self.choose_offer(self.offers[0])
        if self.document.line_count <= 6 and len(self.text) <= 400:
            self.move_cursor(self.document.end)

    def on_paste(self, event: events.Paste) -> None:
        """Terminals paste line ends as carriage returns, and may paste control characters."""
        event.text = _clean_lines(event.text)
        event.stop()

    def action_paste(self) -> None:
        """Paste what was copied in the dashboard, without its control characters."""
        self.replace(_clean_lines(self.app.clipboard), *self.selection, maintain_selection_offset=False)

    def scroll_cursor_visible(self, center: bool = False, animate: bool = False) -> Offset:
        """Textual raises if an undo takes away the cursor's line and the scrollbar. It scrolls again after the undo."""
        is_on_a_line = self.cursor_location[0] < self.document.line_count
        return super().scroll_cursor_visible(center, animate) if is_on_a_line else Offset()

    def choose_offer(self, text: str) -> None:
        """Show `text` faintly while the field is empty. An offer that was taken unchanged gives way to it."""
        if self.text and self.text == self.offer:
            self.refill(text)
        self.offer, self.placeholder = text, safe(text)

    def action_cursor_down(self, select: bool = False) -> None:
        """Choose the next offer, or move down."""
        if not self._step_offer(1):
            super().action_cursor_down(select)

    def action_cursor_up(self, select: bool = False) -> None:
        """Choose the previous offer, or move up."""
        if not self._step_offer(-1):
            super().action_cursor_up(select)

    def _step_offer(self, by: int) -> bool:
        if choosing := bool(self.offers) and self.text in ("", self.offer):
            self.choose_offer(self.offers[(self.offers.index(self.offer) + by) % len(self.offers)])
        return choosing

    def action_cursor_right(self, select: bool = False) -> None:
        """Take the offered text, or move right."""
        if self.offer and not self.text:
            self.refill(self.offer)
        else:
            super().action_cursor_right(select)

    def action_new_line(self) -> None:
        """Break the line at the cursor."""
        self.replace("\n", *self.selection, maintain_selection_offset=False)


class ChoiceEntry(Widget, can_focus=True):
    """One of a few words. Arrows, Space, a first letter or a click choose it."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("form.next_choice", "right,space", "step(1)", "next choice"),
        bind("form.previous_choice", "left", "step(-1)", "previous choice"),
    ]

    class Changed(Message):
        """Another word was chosen."""

    def __init__(self, choices: Mapping[str, str], value: str) -> None:
        super().__init__()
        self._choices = choices
        self.value = value or next(iter(choices))

    def render(self) -> Content:
        """The words, with a filled dot at the chosen one."""
        return Content(" " * self._gap).join(
            safe(f"● {word}", f"bold {PRIMARY}") if value == self.value else safe(f"○ {word}", MUTED)
            for value, word in self._choices.items()
        )

    def action_step(self, by: int) -> None:
        """Choose a neighbour."""
        values = list(self._choices)
        self._choose(values[(values.index(self.value) + by) % len(values)])

    def on_key(self, event: events.Key) -> None:
        """Choose by the first letter."""
        if values := [value for value, word in self._choices.items() if word[0] == event.character]:
            self._choose(values[0])

    def on_click(self, event: events.Click) -> None:
        """Choose the word under the pointer."""
        edge = 0
        for value, word in self._choices.items():
            edge += cell_len(word) + 2 + self._gap
            if event.x < edge:
                self._choose(value)
                return

    @property
    def _gap(self) -> int:
        return 2 if sum(cell_len(word) + 4 for word in self._choices.values()) - 2 <= self.size.width else 1

    def _choose(self, value: str) -> None:
        self.value = value
        self.refresh()
        self.post_message(self.Changed())


FieldWidget = LineEntry | TextEntry | ChoiceEntry


def _clean_lines(text: str) -> str:
    return strip_controls("\n".join(f"{text}.".splitlines())[:-1])
