"""The palette. Enter always reads the line as it stands, never a suggestion that may be older than the last key."""

from collections.abc import Callable
from itertools import islice
from typing import Any, ClassVar

from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.timer import Timer
from textual.widgets import Input, Static

from ...core.capture.classify import has_slash
from ...core.commands import parse_line
from ...core.commands.parser import SLASHES
from ...core.commands.registry import COMMAND_GROUPS
from ...core.companion import Companion
from ...core.errors import MuseError
from ...core.log import log_error
from ...styles import sheet
from ..bindings import bind
from ..intents import RunLine
from ..text import TONES, line, safe
from ..widgets.key_bar import KeyBar
from ..widgets.row_list import RowList
from ..widgets.wrapping import wrap_hanging
from .choice_list import ChoiceList
from .history import PaletteHistory
from .input import Entry
from .suggestions import Choice, Suggestions, is_panel, suggest, suggest_panel

# A key is echoed first and looked at after, so that a burst of keys costs one look.
_PAUSE_SECONDS = 0.02
_MOST_ROWS = 12
_WIDEST = 90
_MARGINS_FROM = 72
_MARKS = {"good": "→ ", "warn": "! ", "bad": "✗ "}


class Palette(ModalScreen[None]):
    """A line, what it would do, and the ways to go on."""

    app: App[Any]  # pyright: ignore[reportIncompatibleVariableOverride, reportIncompatibleMethodOverride]
    CSS_PATH = sheet("palette")
    AUTO_FOCUS = "Entry"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("palette.complete", "tab", "complete", "complete", help="take the lit or the first completion"),
        bind("palette.close", "escape", "close", "close", show=True, help="close; the line stays in the history"),
    ]

    def __init__(self, muse: Companion, text: str = "", error: str = "") -> None:
        super().__init__()
        self._muse = muse
        self._opening = text, error
        self._history = PaletteHistory(muse.store.cache)
        self._entry, self._says, self._choices = Entry(), Static(classes="says"), ChoiceList()
        self._box, self._keys = Vertical(classes="dialog"), KeyBar("palette.close")
        self._outlook = Suggestions()
        self._looked_at: str | None = None
        self._pause: Timer | None = None
        self._written = False
        self._running_line = ""

    @property
    def typed(self) -> str:
        """The line, if there is more to it than its slash."""
        return self._entry.line if self._entry.value.strip().strip(SLASHES) else ""

    @property
    def stale(self) -> bool:
        """Whether what shows under the line is about an earlier state of it."""
        return self._looked_at != self._entry.line

    def compose(self) -> ComposeResult:
        """The line, then what it says, the choices and the keys."""
        with self._box:
            yield Horizontal(Static("›", classes="prompt"), self._entry, classes="line")
            yield self._says
            yield self._choices
            yield self._keys

    def on_mount(self) -> None:
        """Start with the given text, and its error if it has just failed."""
        text, error = self._opening
        self._show(Suggestions(), None)
        if error:
            self._entry.put(text)
            self._show(Suggestions(error, "bad"), self._entry.line)
        else:
            self._entry.take(text)
            self._look_soon()
        self._written = bool(error)

    def on_resize(self) -> None:
        """Fit the window."""
        self._fit()

    def on_unmount(self) -> None:
        """A line that was written and never run is kept, so that neither Esc nor quitting loses it."""
        if self._written and self.typed:
            self._history.add(self.typed)

    def on_input_changed(self, event: Input.Changed) -> None:
        """Look again once the keys pause."""
        if event.value != self._opening[0] or self._written:
            self._history.stop()
            self._written = True
        self._look_soon()

    def on_input_submitted(self) -> None:
        """Run the lit row, or else the line."""
        if not has_slash(self._entry.value):
            self._look()
        choice = self._choices.current if self._choices.lit and not self.stale else None
        if choice and (choice.runs or choice.line.strip() != self._entry.line.strip()):
            self._choose(choice)
        elif self.typed:
            self._run(self._entry.line)

    def on_entry_entered(self) -> None:
        """Run a pasted line."""
        self.on_input_submitted()

    def on_row_list_chosen(self, event: RowList.Chosen) -> None:
        """A row was clicked."""
        event.stop()
        self._choose(event.item)

    def action_complete(self) -> None:
        """Type the lit row's line, or the first completion."""
        self._look()
        completions = (each for each in self._choices.items if not each.runs)
        if self._entry.line.strip(SLASHES).lower() in COMMAND_GROUPS and not self._choices.lit:
            self._type(f"{self._entry.line} ")
        elif choice := self._choices.current if self._choices.lit else next(completions, None):
            self._type(choice.line)

    def action_step(self, by: int) -> None:
        """Move among the rows; above them, among the earlier lines."""
        self._look()
        if self._history.browsing or (by < 0 and not self._choices.lit):
            self._entry.put(self._history.step(-by, self._entry.line))
            self._look_soon()
        else:
            self._choices.step(by)
            self._name_keys()

    def action_close(self) -> None:
        """Close."""
        self.dismiss()

    def working(self, status: str) -> None:
        """The line waits its turn."""
        self._show(Suggestions(status), self._entry.line)

    def succeeded(self) -> None:
        """Remember the line, and close."""
        self._history.add(self._running_line)
        while self in self.app.screen_stack:
            self.app.pop_screen()

    def refused(self, reason: str) -> None:
        """Show why, and keep the line."""
        text, self._running_line = self._running_line, ""
        if self in self.app.screen_stack:
            self._written = True
            self._refuse(text, reason)
        else:
            self._history.add(text)
            self.app.notify(reason, title=text, severity="error")

    def _choose(self, choice: Choice) -> None:
        if choice.runs:
            self._run(choice.line)
        else:
            self._type(choice.line)

    def _type(self, text: str) -> None:
        self._history.stop()
        self._entry.put(text)
        self._look()

    def _run(self, text: str) -> None:
        if self._running_line:
            return
        try:
            request = parse_line(text)
            if is_panel(request):
                self._open_panel(text)
                return
        except MuseError as error:
            self._refuse(text, str(error))
            return
        self._running_line, self._written = text, False
        if request.command.slow:
            # It runs on another thread, which does not know the mind that the mind screen is showing.
            named = request.mind or request.json or len(self._muse.mind_names) == 1
            self.succeeded()
            self.app.post_message(RunLine(text if named else f"{text} --mind {self._muse.mind_name}"))
        else:
            self.app.post_message(RunLine(text, self))

    def _refuse(self, text: str, reason: str) -> None:
        self._look()
        others = self._outlook.choices if text == self._entry.line else ()
        self._show(Suggestions(reason, "bad", others), self._entry.line)

    def _open_panel(self, text: str) -> None:
        """The line stays, selected, so that typing starts a new one."""
        outlook = self._guarded(lambda: suggest_panel(self._muse, text))._replace(leads=True)
        self._entry.put(text.strip())
        self._entry.select_all()
        self._written = False
        self._show(outlook, self._entry.line)

    def _look_soon(self) -> None:
        if self._pause:
            self._pause.stop()
        self._pause = self.set_timer(_PAUSE_SECONDS, self._look)

    def _look(self) -> None:
        if self.stale and self.is_current:
            text = self._entry.line
            self._show(self._guarded(lambda: suggest(self._muse, text, self._history.lines)), text)

    def _guarded(self, look: Callable[[], Suggestions]) -> Suggestions:
        try:
            return look()
        except MuseError as error:
            return Suggestions(str(error), "warn")
        except Exception as error:  # a fault in a mere preview must not take the half-typed line with it
            log_error(self._muse.home, error)
            return Suggestions("There is no preview of this line.")

    def _show(self, outlook: Suggestions, about: str | None) -> None:
        self._outlook, self._looked_at = outlook, about
        self._box.border_title = line(outlook.title)
        self._box.set_class(outlook.tone == "bad", "refused")
        self._choices.offer(outlook)
        self._name_keys()
        self._fit()

    def _fit(self) -> None:
        outlook, (width, height) = self._outlook, self.app.size
        width = width if width < _MARGINS_FROM else min(width - 6, _WIDEST)
        tone, room = TONES[outlook.tone], height - height // 8 - 7
        text = wrap_hanging(safe(_MARKS.get(outlook.tone, "  "), tone), safe(outlook.says, tone), width - 4)
        says = list(islice(text, 3 if outlook.tone == "good" else max(1, room - min(3, len(outlook.choices)))))
        self._says.update(Content("\n").join(says))
        self._box.styles.width = width
        self._box.styles.offset = (0, height // 8)
        self._choices.display = bool(outlook.choices)
        self._choices.styles.height = max(1, min(len(outlook.choices), _MOST_ROWS, room - len(says) - 1))

    def _name_keys(self) -> None:
        choices = self._choices
        completes = bool(choices.items) and not choices.items[0].runs and not self._outlook.leads
        keys = {"palette.run": "take" if choices.lit and choices.current and not choices.current.runs else "run"}
        keys |= {"palette.complete": "complete"} if completes else {}
        keys |= {"palette.down": "choose"} if choices.items else {}
        self._keys.lead_with(keys | ({"palette.up": "history"} if self._history.lines and not choices.lit else {}))
