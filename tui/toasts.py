"""What the dashboard says in passing."""

from collections.abc import Collection
from typing import Any

from textual.app import App
from textual.notifications import Notification, Notify, SeverityLevel

from ..core.plans.records import Reminder
from ..core.text import counted, one_line, printable

_MOST_CHARS = 500
_MOST_LINES = 8
_MOST_REMINDERS = 5
_SECONDS = {"information": 4, "warning": 6, "error": 10}
_REMINDER_SECONDS = 30


class Toasts:
    """An answer replaces the one before it, so quick keys leave no pile. Reminders stay beside them."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._last: Notification | None = None

    def say(self, text: str, title: str = "", severity: SeverityLevel = "information") -> None:
        """Show an answer or an error."""
        if self._last:
            self._app._unnotify(self._last, refresh=False)  # pyright: ignore[reportPrivateUsage]
        self._last = self._show(text, title, severity, _SECONDS[severity])

    def warn(self, text: str, title: str) -> None:
        """Show something that the next answer must not replace."""
        self._show(text, title, "warning", _REMINDER_SECONDS)

    def remind(self, reminders: Collection[Reminder]) -> None:
        """Say reminders that came due."""
        lines = [one_line(each.text, max(50, 160 // len(reminders))) for each in reminders]
        if len(lines) > _MOST_REMINDERS + 1:
            lines[_MOST_REMINDERS:] = [f"and {len(lines) - _MOST_REMINDERS:,} more in Reminders"]
        self.warn("\n".join(lines), "Reminder" if len(reminders) == 1 else counted(len(reminders), "reminder"))

    def _show(self, text: str, title: str, severity: SeverityLevel, seconds: float) -> Notification:
        whole = printable(text).expandtabs(4)
        shown = "\n".join(whole[:_MOST_CHARS].split("\n")[:_MOST_LINES])
        toast = Notification(shown + "…" * (shown != whole), one_line(title), severity, seconds, markup=False)
        self._app.post_message(Notify(toast))
        return toast
