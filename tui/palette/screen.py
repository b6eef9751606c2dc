"""The palette. Enter always reads the line as it stands, never a suggestion that may be older than the last key."""

from collections.abc import Callable
from itertools import islice
from time import monotonic
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Input, Static

from ...core.commands import parse_line
from ...core.commands.classify import has_slash
from ...core.commands.parser import SLASHES
from ...core.commands.registry import COMMAND_GROUPS
from ...core.commands.secrets import strip_secrets
from ...core.companion import Companion
from ...core.errors import MuseError
from ...core.log import log_error
from ...styles import sheet
from ..bindings import bind
from ..intents import RunLine
from ..modal import Modal
from ..text import TONES, line, safe
from ..unsaved import UnsavedText
from ..widgets.key_bar import KeyBar
from ..widgets.row_list import RowList
from ..widgets.wrapping import wrap_hanging
from .choice import Choice, Suggestions
from .choice_list import ChoiceList
from .history import PaletteHistory
from .input import PaletteInput
from .suggestions import is_panel, suggest, suggest_panel

# A lone key gets its suggestions at once. Keys nearer together than this compute them once, at the end.
_PAUSE_SECONDS = 0.02
_MOST_ROWS = 12
_WIDEST = 90
_MARGINS_FROM = 72
_MARKS = {"good": "→ ", "warn": "! ", "bad": "✗ "}


class Palette(Modal[None]):
    """A line, what it would do, and the ways to go on."""

    CSS_PATH = sheet("palette")
    takes_text = True
    AUTO_FOCUS = "PaletteInput"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("palette.complete", "tab", "complete", "complete", help="take the lit or the first completion"),
        bind("model.capture", "ctrl+g", "ask_model", "ask the model", help="have your model read the plain words"),
        bind("palette.close", "escape", "close", "close", show=True, help="close; the line stays in the history"),
    ]

    def __init__(self, muse: Companion, text: str = "", error: str = "", *, restored: bool = False) -> None:
        super().__init__()
        self._muse = muse
        self._initial = text, error
        self._history = PaletteHistory(muse.store.cache)
        self._entry, self._message, self._choices = PaletteInput(), Static(classes="message"), ChoiceList()
        self._box, self._keys = Vertical(classes="dialog"), KeyBar("palette.close")
        self._suggestions = Suggestions()
        self._suggested_for: str | None = None
        self._suggest_timer: Timer | None = None
        self._shown_message = Content()
        self._changed_at = 0.0
        self._edited = restored
        self._running_line = self._panel_line = self._title = ""

    @property
    def typed(self) -> str:
        """The line, if there is more to it than its slash."""
        return self._entry.line if self._entry.value.strip().strip(SLASHES) else ""

    @property
    def unsaved(self) -> UnsavedText | None:
        """The line, for the next start to offer. A secret is never written down."""
        text = strip_secrets(self.typed) if self.typed != self._panel_line else ""
        return UnsavedText(text, mind=self._muse.mind_name) if text else None

    @property
    def stale(self) -> bool:
        """Whether what shows under the line is about an earlier state of it."""
        return self._suggested_for != self._entry.line

    def compose(self) -> ComposeResult:
        """The line, then its preview, the choices and the keys."""
        with self._box:
            yield Horizontal(Static("›", classes="prompt"), self._entry, classes="line")
            yield self._message
            yield self._choices
            yield self._keys

    def on_mount(self) -> None:
        """Start with the given text, and its error if it has just failed."""
        text, error = self._initial
        self._show(Suggestions(), None)
        if error:
            self._entry.set_line(text)
            self._show(Suggestions(error, "bad"), self._entry.line)
        else:
            self._entry.insert_paste(text)
            self._schedule_suggestions()
        if self._edited:  # restored: new words replace the line, which the history still has
            self._history.add(self.typed)
            self._entry.select_all()
        self._edited |= bool(error)

    def on_resize(self) -> None:
        """Fit the window."""
        self._fit()

    def on_unmount(self) -> None:
        """A line that was written and never run is kept, so that neither Esc nor quitting loses it."""
        if self._edited and self.typed:
            self._history.add(self.typed)

    def on_input_changed(self, event: Input.Changed) -> None:
        """Update the suggestions: at once, or in a burst of keys once they pause."""
        if event.value != self._initial[0] or self._edited:
            self._history.stop()
            self._edited = True
        if monotonic() - self._changed_at < _PAUSE_SECONDS:
            self._schedule_suggestions()
        else:
            self._update_suggestions()
        self._changed_at = monotonic()

    def on_input_submitted(self) -> None:
        """Run the highlighted row, or else the line."""
        if not has_slash(self._entry.value):
            self._update_suggestions()
        choice = self._choices.current if self._choices.highlighted and not self.stale else None
        if choice and (choice.runs or choice.line.strip() != self._entry.line.strip()):
            self._choose(choice)
        elif self.typed:
            self._run(self._entry.line)

    def on_palette_input_entered(self) -> None:
        """Run a pasted line."""
        self.on_input_submitted()

    def on_row_list_chosen(self, event: RowList.Chosen) -> None:
        """A row was clicked."""
        event.stop()
        self._choose(event.item)

    def action_complete(self) -> None:
        """Type the highlighted row's line, or the first completion."""
        self._update_suggestions()
        completions = (each for each in self._choices.items if not each.runs)
        if self._entry.line.strip(SLASHES).lower() in COMMAND_GROUPS and not self._choices.highlighted:
            self._type(f"{self._entry.line} ")
        elif choice := self._choices.current if self._choices.highlighted else next(completions, None):
            self._type(choice.line)

    def action_step(self, by: int) -> None:
        """Move among the rows; above them, among the earlier lines."""
        self._update_suggestions()
        if self._history.browsing or (by < 0 and not self._choices.highlighted):
            self._entry.set_line(self._history.step(-by, self._entry.line))
            self._schedule_suggestions()
        else:
            self._choices.step(by)
            self._update_keys()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """The model reads plain words, once there is one."""
        return action != "ask_model" or bool(self._muse.settings.model.url and self.typed and not has_slash(self.typed))

    def action_ask_model(self) -> None:
        """Have the model propose records. The words stay in the history."""
        from ...core.capture.offer import format_line

        self._history.add(self.typed)
        self._run(format_line("muse capture --model --dry-run", self.typed.strip()))

    def action_close(self) -> None:
        """Close."""
        self.dismiss()

    def working(self, status: str) -> None:
        """Show that the command is waiting or running."""
        self._show(Suggestions(status), self._entry.line)

    def succeeded(self) -> None:
        """Remember the line, and close."""
        self._history.add(self._running_line)
        self.close_with_those_above()

    def refused(self, reason: str) -> None:
        """Show why, and keep the line."""
        text, self._running_line = self._running_line, ""
        if self in self.app.screen_stack:
            self._edited = True
            self._refuse(text, reason)
        else:
            self._history.add(text)
            self.app.notify(reason, title=text, severity="error")

    def _choose(self, choice: Choice) -> None:
        if choice.runs:
            self._run(choice.line, self.typed if choice.is_offer else "")
        else:
            self._type(choice.line)

    def _type(self, text: str) -> None:
        self._history.stop()
        self._entry.set_line(text)
        self._update_suggestions()

    def _run(self, text: str, words: str = "") -> None:
        """Run the line `text`. The history gets the plain `words` that it was made from, if any."""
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
        self._running_line, self._edited = words or text, False
        if request.is_slow:
            # It runs on another thread, which does not know the mind that the mind screen is showing.
            named = request.mind or request.json or len(self._muse.mind_names) == 1
            self.succeeded()
            self.app.post_message(RunLine(text if named else f"{text} --mind {self._muse.mind_name}"))
        else:
            self.app.post_message(RunLine(text, self))

    def _refuse(self, text: str, reason: str) -> None:
        self._update_suggestions()
        others = self._suggestions.choices if text == self._entry.line else ()
        self._show(Suggestions(reason, "bad", others), self._entry.line)

    def _open_panel(self, text: str) -> None:
        """The line stays, selected, so that typing starts a new one."""
        suggestions = self._suggest_safely(lambda: suggest_panel(self._muse, text))._replace(selects_first=True)
        self._entry.set_line(text.strip())
        self._entry.select_all()
        self._edited, self._panel_line = False, self._entry.line
        self._show(suggestions, self._entry.line)

    def _schedule_suggestions(self) -> None:
        if self._suggest_timer:
            self._suggest_timer.stop()
        self._suggest_timer = self.set_timer(_PAUSE_SECONDS, self._update_suggestions)

    def _update_suggestions(self) -> None:
        if self.stale and self.is_current:
            text = self._entry.line
            self._show(self._suggest_safely(lambda: suggest(self._muse, text, self._history.lines)), text)

    def _suggest_safely(self, build: Callable[[], Suggestions]) -> Suggestions:
        try:
            return build()
        except MuseError as error:
            return Suggestions(str(error), "warn")
        except Exception as error:  # a fault in a mere preview must not take the half-typed line with it
            log_error(self._muse.home, error)
            return Suggestions("There is no preview of this line.")

    def _show(self, suggestions: Suggestions, for_line: str | None) -> None:
        self._suggestions, self._suggested_for = suggestions, for_line
        if suggestions.title != self._title:
            self._box.border_title, self._title = line(suggestions.title), suggestions.title
        self._box.set_class(suggestions.tone == "bad", "refused")
        self._choices.show_suggestions(suggestions)
        self._entry.mark(suggestions.stretches)
        self._update_keys()
        self._fit()

    def _fit(self) -> None:
        suggestions, (width, height) = self._suggestions, self.app.size
        width = width if width < _MARGINS_FROM else min(width - 6, _WIDEST)
        tone, room = TONES[suggestions.tone], height - height // 8 - 7
        text = wrap_hanging(safe(_MARKS.get(suggestions.tone, "  "), tone), safe(suggestions.message, tone), width - 4)
        message = list(
            islice(text, 3 if suggestions.tone == "good" else max(1, room - min(3, len(suggestions.choices))))
        )
        # Each change of these lays the screen out afresh, which most keys do not need.
        if not (shown := Content("\n").join(message)).is_same(self._shown_message):
            self._message.update(shown)
            self._shown_message = shown
        self._box.styles.width = width
        self._box.styles.offset = (0, height // 8)
        self._choices.display = bool(suggestions.choices)
        self._choices.styles.height = max(1, min(len(suggestions.choices), _MOST_ROWS, room - len(message) - 1))

    def _update_keys(self) -> None:
        choices = self._choices
        completes = bool(choices.items) and not choices.items[0].runs and not self._suggestions.selects_first
        lit = choices.current if choices.highlighted else None
        keys = {"palette.run": "run" if lit is None else lit.verb if lit.runs else "take"}
        keys |= {"palette.complete": "complete"} if completes else {}
        keys |= {"model.capture": "ask the model"} if self.check_action("ask_model", ()) else {}
        keys |= {"palette.down": "choose"} if choices.items else {}
        self._keys.set_leading(
            keys | ({"palette.up": "history"} if self._history.lines and not choices.highlighted else {})
        )
