"""The buttons under a due reminder. Each names its occurrence, so it works on any machine, and only once."""

from datetime import datetime, timedelta

from ..commands import Answer, run
from ..commands.muse.reminders import resolved_answer
from ..companion import Companion
from ..plans.occurrences import Occurrences
from ..plans.records import Reminder
from ..plans.reminders import is_open
from .replies import ReplyButton, StalePressError

_LABELS = {"done": "Done", "snooze": "Snooze", "tomorrow": "Tomorrow"}
_SNOOZE = timedelta(hours=1)


def list_reminder_buttons(reminder_id: str, turn: datetime) -> list[ReplyButton]:
    """Done, Snooze for an hour, and Tomorrow at the same time."""
    return [ReplyButton(label, f"{verb}:{reminder_id}:{turn.timestamp():.0f}") for verb, label in _LABELS.items()]


def press_reminder_button(muse: Companion, verb: str, reminder_id: str, turn: str) -> Answer:
    """Resolve or snooze the occurrence that a button names, unless the reminder has moved on since."""
    with muse.store.session.lock():
        now = muse.clock.now()
        reminder = muse.store.table(Reminder).get(reminder_id) if verb in _LABELS else None
        if reminder is None or not is_open(reminder):
            raise StalePressError("That reminder is closed already.")
        current = Occurrences(reminder, now).current()
        if current is None or f"{current.timestamp():.0f}" != turn:
            raise StalePressError("That reminder has moved on since, so nothing was changed.")
        if verb == "done":
            return run(muse, "muse resolve", id=reminder.id)
        tomorrow = datetime.combine(now.date() + timedelta(1), current.astimezone(now.tzinfo).timetz())
        until = muse.clock.utc() + _SNOOZE if verb == "snooze" else tomorrow
        return resolved_answer(muse, muse.reminders.snooze(reminder.id, until), "snoozed")
