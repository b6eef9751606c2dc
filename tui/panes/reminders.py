"""The Reminders pane."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from ...core.plans.records import Reminder
from ...core.plans.reminders import is_open
from ...core.text.wording import short_day
from ..bindings import bind
from ..intents import OpenForm, Run
from ..text import FAINT, GOOD, MUTED, WARNING, line, spread
from .pane import ALL, WIDE_ROW, Pane


class RemindersPane(Pane[Reminder]):
    """Reminders by due time. One that has been said stays until it is resolved."""

    pane_id = "reminders"
    heading = "Reminders"
    areas = ("plans",)
    views = ("open", "done", ALL)
    kinds = (Reminder,)
    add_form = "new_reminder"
    empty_text = ("Things to be told, once.", "sets a reminder")

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("reminders.done", "d", "resolve('done')", "done", help="done; a repeat moves to its next time"),
        bind("reminders.snooze", "s", "snooze", "snooze", help="snooze for a day"),
        bind("reminders.snooze_until", "S", "snooze_until", "snooze until", help="snooze until a time"),
        bind("reminders.dismiss", "c", "resolve('dismissed')", "dismiss"),
        bind("reminders.stop", "C", "resolve('stop')", "stop", help="end a repeat"),
    ]

    def load(self, view: str) -> Sequence[Reminder]:
        """The unresolved ones first; the others last resolved first."""
        reminders = self.muse.reminders.list(all=view != "open")
        closed = sorted((each for each in reminders if not is_open(each)), key=lambda each: each.updated, reverse=True)
        return closed if view == "done" else [*filter(is_open, reminders), *closed]

    def summary(self) -> Content:
        """How many are due, or else how many lie ahead."""
        now = self.muse.clock.utc()
        due = sum(each.due <= now for each in self.unfiltered)
        return line(f"{due:,} due", WARNING) if due else line(f"{len(self.unfiltered):,} ahead", MUTED)

    def draw_row(self, record: Reminder, width: int) -> Content:
        """The words, then when."""
        if not is_open(record):
            mark = ("✓ ", GOOD) if record.resolution == "done" else ("✗ ", FAINT)
            return spread(Content.assemble(mark, line(record.text, MUTED)), line(record.resolution or "", FAINT), width)
        due = record.due <= self.muse.clock.utc()
        mark = ("! ", f"bold {WARNING}") if due else ("↻ " if record.every else "· ", MUTED)
        rule = line(record.every, FAINT).pad_left(2) if record.every and width >= WIDE_ROW else ""
        when = f"said · {self._format_due(record)}" if record.status == "delivered" else self._format_due(record)
        return spread(Content.assemble(mark, line(record.text), rule), line(when, WARNING if due else MUTED), width)

    def _format_due(self, reminder: Reminder) -> str:
        clock = self.muse.clock
        local, today = reminder.due.astimezone(clock.zone), clock.today()
        ahead = (local.date() - today).days
        if -7 < ahead < 0:
            return f"{-ahead}d ago"
        if 0 <= ahead < 7:
            return f"{local:%a %H:%M}" if ahead else f"{local:%H:%M}"
        return short_day(local.date(), today)

    def keys_for(self, record: Reminder) -> Mapping[str, str]:
        """Resolving and snoozing."""
        if not is_open(record):
            return {"reminders.snooze_until": "bring back"}
        keys = {"reminders.done": "done", "reminders.snooze": "snooze", "pane.add": "add"}
        return keys | {"reminders.snooze_until": "until"} | ({"reminders.stop": "stop"} if record.every else {})

    def action_resolve(self, how: str) -> None:
        """Resolve the open ones."""
        self.run_on_targets(
            how,
            lambda each: Run("muse resolve", {"id": each.id, "how": how}) if is_open(each) else None,
            "That one is resolved already. Snoozing brings it back.",
        )

    def action_snooze(self) -> None:
        """Put them off by a day."""
        self.run_on_targets("snooze", lambda each: Run("muse snooze", {"id": each.id}))

    def action_snooze_until(self) -> None:
        """Ask until when."""
        if targets := self.targets:
            self.post_message(OpenForm("snooze_reminders", targets))
            self.clear_marks()
