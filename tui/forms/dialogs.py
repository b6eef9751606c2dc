"""Questions that need an answer before something happens."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Static

from ...styles import sheet
from ..bindings import bind
from ..modal import Modal
from ..text import line, safe
from ..widgets.key_bar import KeyBar
from ..widgets.line_input import LineEntry
from ..widgets.row_list import RowList


class Confirm(Modal[bool]):
    """Yes or no. Only `y` is yes, so that a habitual Enter or Esc loses nothing."""

    CSS_PATH = sheet("forms")
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("question.yes", "y", "dismiss(True)", "yes", show=True),
        bind("question.no", "n,escape,enter", "dismiss(False)", "no", show=True),
    ]

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def compose(self) -> ComposeResult:
        """The question and its two keys."""
        with Vertical(classes="dialog question"):
            yield Static(safe(self._question), classes="question-text")
            yield KeyBar()


class Choose(Modal[str | None]):
    """One of several answers, or none."""

    CSS_PATH = sheet("forms")
    AUTO_FOCUS = "RowList"
    BINDINGS: ClassVar[list[BindingType]] = [bind("question.cancel", "escape", "dismiss(None)", "cancel", show=True)]

    def __init__(self, question: str, choices: Sequence[str], current: str = "") -> None:
        super().__init__()
        self._question_text = Static(safe(question), classes="question-text")
        self._rows = RowList[str](lambda choice, _: line(choice), key=str, click_chooses=True)
        self._rows.show(choices)
        self._rows.styles.height = min(len(choices), 8)
        self._current = current

    def compose(self) -> ComposeResult:
        """The question above its answers."""
        with Vertical(classes="dialog question"):
            yield from (self._question_text, self._rows, KeyBar("question.cancel", first={"list.open": "choose"}))

    def on_mount(self) -> None:
        """Start on the present answer."""
        self._rows.go_to(self._current)

    def on_row_list_chosen(self, event: RowList.Chosen) -> None:
        """Answer with the row."""
        self.dismiss(event.item)


class Reply(Choose):
    """One of the likely answers, or any other that is typed."""

    AUTO_FOCUS = "LineEntry"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "move(1)"),
        Binding("up", "move(-1)"),
        Binding("enter", "reply", "answer", priority=True, id="question.answer"),
    ]

    def __init__(self, question: str, choices: Sequence[str]) -> None:
        super().__init__(question, choices)
        self._rows.can_focus = False
        self._entry = LineEntry("", "or type another" if choices else "", compact=True)

    def compose(self) -> ComposeResult:
        """The question, its likely answers, and room for another."""
        with Vertical(classes="dialog question"):
            yield from (self._question_text, self._rows, self._entry, KeyBar("question.cancel"))

    def action_move(self, rows: int) -> None:
        """Move among the likely answers."""
        self._rows.action_move(rows)

    def action_reply(self) -> None:
        """Answer with what was typed, or else with the row."""
        if reply := self._entry.value.strip() or self._rows.current:
            self.dismiss(reply)
