"""Shows toasts at the bottom right of whichever screen is on top."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from textual.app import App
from textual.content import Content
from textual.geometry import Region
from textual.notifications import SeverityLevel
from textual.widget import Widget

from ..core.plans.records import Reminder
from ..core.text.strings import one_line
from ..core.text.wording import format_count
from .text import line, safe
from .widgets.wrapping import wrap

_MOST_LINES = 8
_MOST_REMINDERS = 5
_WIDEST = 60
_FRAME = 4
_SECONDS = {"information": 4, "warning": 6, "error": 10}
_REMINDER_SECONDS = 30
_TONES = {"information": "$success", "warning": "$warning", "error": "$error"}


@dataclass(frozen=True, eq=False)
class ToastMessage:
    """The words of one toast."""

    text: str
    title: str
    severity: SeverityLevel
    reminders: Collection[str] = ()
    """The ids of the reminders that it says."""


class Toasts:
    """An answer replaces the one before it, so quick keys leave no pile. Reminders stay beside them."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self.showing: list[ToastMessage] = []
        self._answer: ToastMessage | None = None
        self._widgets: list[Widget] = []

    def say(self, text: str, title: str = "", severity: SeverityLevel = "information") -> None:
        """Show an answer or an error."""
        self.showing = [each for each in self.showing if each is not self._answer]
        self._answer = ToastMessage(text, title, severity)
        self._show(self._answer, _SECONDS[severity])

    def warn(self, text: str, title: str, reminders: Collection[str] = ()) -> None:
        """Show something that the next answer must not replace."""
        self._show(ToastMessage(text, title, "warning", reminders), _REMINDER_SECONDS)

    def remind(self, reminders: Collection[Reminder]) -> None:
        """Show reminders that came due."""
        lines = [one_line(each.text, max(50, 160 // len(reminders))) for each in reminders]
        if len(lines) > _MOST_REMINDERS + 1:
            lines[_MOST_REMINDERS:] = [f"and {len(lines) - _MOST_REMINDERS:,} more in Reminders"]
        title = "Reminder" if len(reminders) == 1 else format_count(len(reminders), "reminder")
        self.warn("\n".join(lines), title, [each.id for each in reminders])

    def close_resolved(self, is_said: Callable[[str], bool]) -> None:
        """Close the toasts whose reminders have all been resolved or put off."""
        for toast in [each for each in self.showing if each.reminders and not any(map(is_said, each.reminders))]:
            self._close(toast)

    def close_answer(self) -> None:
        """Drop the last answer, which would cover what the user opens next."""
        self._close(self._answer)

    def clear(self) -> None:
        """Close every toast."""
        self.showing = []
        self.place()

    def place(self, _: object = None) -> None:
        """Stack the toasts on the top screen, the newest lowest."""
        for widget in self._widgets:
            widget.remove()
        self._widgets = []
        if not (self.showing and self._app.screen_stack and self._app.screen.is_attached):
            return
        from .widgets.toast import Toast

        screen_width, above = self._app.size.width, 2
        text_width = max(8, min(_WIDEST, screen_width - 4) - _FRAME)
        for toast in reversed(self.showing):
            lines = list(islice(wrap(safe(toast.text), text_width), _MOST_LINES + 1))
            lines[_MOST_LINES:] = [Content("…")] * (len(lines) > _MOST_LINES)
            title = line(toast.title, f"bold $text-{_TONES[toast.severity][1:]}")
            width = min(text_width, max(title.cell_length + 2, *(each.cell_length for each in lines))) + _FRAME
            place = Region(screen_width - width - 2, above, width, len(lines) + 2)
            self._widgets.append(Toast(title, lines, _TONES[toast.severity], place, partial(self._close, toast)))
            above += place.height
        self._app.screen.mount_all(self._widgets)

    def _show(self, toast: ToastMessage, seconds: float) -> None:
        self.showing.append(toast)
        self._app.set_timer(seconds, partial(self._close, toast))
        self.place()

    def _close(self, toast: ToastMessage | None) -> None:
        if toast in self.showing:
            self.showing.remove(toast)
            self.place()
