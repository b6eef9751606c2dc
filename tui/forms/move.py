"""The forms that move goals, to-dos and reminders to another day."""

from ...core.companion import Companion
from ...core.store import Record
from ...core.text.strings import one_line
from ...core.text.wording import format_count
from ..intents import Run, RunTogether
from .fields import Field
from .form import FormSpec, FormValues

_DEFAULT = "tomorrow"


def move_records(muse: Companion, *records: Record) -> FormSpec:
    """Ask for their new day or time."""
    return _move_form(records, [])


def move_next_turn(muse: Companion, reminder: Record) -> FormSpec:
    """Move a repeat's next turn, and skip the missed one before it."""
    return _move_form((reminder,), [Run("muse resolve", {"id": reminder.id, "how": "dismissed"})])


def _move_form(records: tuple[Record, ...], first: list[Run]) -> FormSpec:
    def runs(typed: FormValues) -> RunTogether:
        when = typed["when"].strip() or _DEFAULT
        return RunTogether("move", first + [Run("muse reschedule", {"id": each.id, "when": when}) for each in records])

    what = one_line(records[0].label, 40) if len(records) == 1 else format_count(len(records), "thing")
    field = Field("when", "To", "", "friday, monday 3pm, 下周三")
    return FormSpec(f"Move {what}", [field], runs, verb="move", hint=f"Left empty, it is {_DEFAULT}.")
