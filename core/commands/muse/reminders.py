"""Commands for reminders."""

import re
from typing import Any

from ... import limits
from ...companion import Companion
from ...plans.records import PRIORITIES, RESOLUTIONS, Reminder
from ...text.strings import one_line
from ...text.wording import dot_join, format_instant
from ...views.reminders import format_quota, reminders_page
from ...when.almanac import describe_lunar_day
from ..declaration import LIMIT, Answer, command, option, switch, text, word

REMINDER_ID = word("id", completes=("reminder",))


@command(
    "muse remind",
    text("text"),
    option("due", "WHEN", help="When to say it"),
    option("every", "RULE", help="How it repeats"),
    option("goal", "ID", completes=("goal",), help="The goal it serves"),
    option("tags", flag="tag", many=True, phrase=False, help="A tag; give it again for more"),
    option("priority", choices=PRIORITIES, help="Where it sorts"),
    preview=True,
    remote=True,
    example="muse remind renew the passport on friday",
)
def remind(muse: Companion, text: str, due: str = "", every: str = "", **details: Any) -> Answer:
    """Keep a reminder, to be said once.

    A date or repeat phrase anywhere in the text is its time. With none, it is due now. In doubt the words stay whole,
    and a warning says what is unsure.
    """
    reminder, now = muse.reminders.add(text, due=due, every=every, **details), muse.clock.now()
    when = dot_join(
        format_instant(reminder.due, now), describe_lunar_day(muse.clock.day(reminder.due), muse.clock.country)
    )
    if reminder.due <= reminder.created:
        from ...when import read_sentence

        timeless = not (due or reminder.every or read_sentence(text, now, muse.clock.country).due)
        when = "no time found, so it is due now" if timeless else f"{when}, due now"
    unrepeated = due and not every and re.search(r"\bevery (?!one|time)|每[天周月年晚]", text, re.IGNORECASE)
    rest = when, reminder.every, one_line(reminder.text), unrepeated and "once only: with --due, a repeat needs --every"
    say, preview = dot_join(f"Kept {reminder.id}", *rest), dot_join("Reminder", *rest)
    return Answer(reminder, say, preview=preview, warning=reminder.doubt)


@command("muse reminders", switch("all", help="Resolved ones too"), LIMIT, remote=True)
def list_reminders(muse: Companion, all: bool = False, limit: int | None = None) -> Answer:
    """List the unresolved reminders by due time."""
    reminders = muse.reminders.list(all=all, limit=limit)
    return Answer(
        reminders, page=lambda: reminders_page(muse, "Reminders", reminders, "None. `remind TEXT` keeps one.")
    )


@command("muse due", LIMIT, remote=True)
def due(muse: Companion, limit: int | None = None) -> Answer:
    """Say the reminders that came due, and mark them said."""
    if muse.store.peers.joined and not muse.reminders.unsaid():
        muse.sync.catch_up()
    reminders = muse.reminders.say({each.id for each in limits.take_first(muse.reminders.unsaid(), limit)})
    return Answer(reminders, page=lambda: reminders_page(muse, "Due", reminders, "Nothing has come due."))


def resolved_answer(muse: Companion, reminder: Reminder, how: str) -> Answer:
    """The answer for a reminder that was resolved or snoozed."""
    verb = {"stop": "Stopped"}.get(how, how.capitalize())
    again = (
        reminder.status == "pending"
        and f"{'until' if how == 'snoozed' else 'next'} {format_instant(reminder.due, muse.clock.now())}"
    )
    return Answer(reminder, dot_join(verb, one_line(reminder.text), format_quota(reminder, muse.clock.now()), again))


@command("muse resolve", REMINDER_ID, word("how", required=False, choices=RESOLUTIONS), preview=True, remote=True)
def resolve(muse: Companion, id: str, how: str = "done") -> Answer:
    """Resolve a reminder; as done unless you say otherwise. Only `stop` ends a repeat."""
    return resolved_answer(muse, muse.reminders.resolve(id, how), how)


@command(
    "muse snooze",
    REMINDER_ID,
    text("when", required=False),
    preview=True,
    remote=True,
    example="muse snooze passport monday",
)
def snooze(muse: Companion, id: str, when: str = "") -> Answer:
    """Have a reminder said again later: by default in one day."""
    return resolved_answer(muse, muse.reminders.snooze(id, when), "snoozed")
